"""A tournament's stages: announcing, publishing, signing off and finishing. Each happens once."""

from collections.abc import Collection

from django.utils import timezone

from accounts.models import Player
from games.engine.match.timekeeping import SECOND
from games.engine.refusals import Conflict
from games.engine.words.english import counted
from games.matches.store import service_time
from games.tournaments.drawing.seatings import present
from games.tournaments.models import Job, Round, Tournament
from games.tournaments.reading.results import Results
from games.tournaments.running import club_posts, drafts, entries, job_queue, knockouts, tables
from games.tournaments.running.announcing import round_headline
from games.tournaments.running.audit_trail import log_action
from games.tournaments.running.entrant_accounts import check_accounts
from games.tournaments.running.job_queue import Kind
from games.tournaments.running.locking import locked


def announce(tournament: Tournament, by: Player | None) -> None:
    """Make the tournament public, and invite its entrants."""
    with locked(tournament):
        if tournament.announced_at is None:
            tournament.announced_at = timezone.now()
            tournament.save(update_fields=["announced_at"])
            log_action(tournament, by, "Announced the tournament.")
            entries.invite(tournament)


def publish(draft: Round, by: Player | None) -> None:
    """Publish a draft, or all of a league's, and queue its work. Doing it again changes nothing."""
    tournament = draft.tournament
    with locked(tournament):
        if Round.objects.filter(pk=draft.pk).exclude(status=Round.Status.DRAFT).exists():
            return
        if tournament.announced_at is None:
            raise Conflict("not_announced", "Announce the tournament first.")
        waiting = drafts.drafts_of(tournament)
        if not waiting or waiting[0].pk != draft.pk or waiting[0].is_stale:
            raise Conflict("stale_draft", "That draft is out of date. Draw again, and look at it.")
        if tournament.rounds.filter(status=Round.Status.RUNNING).exists():
            raise Conflict("not_signed_off", f"Sign off round {draft.number - 1} first.")
        rounds = waiting if tournament.plays_all_at_once else waiting[:1]
        _publish(tournament, rounds)
        log_action(tournament, by, f"Published {drafts.describe_rounds(rounds)}.")


def sign_off(
    tournament: Tournament, by: Player | None, *, without_result: Collection[str] = ()
) -> None:
    """Close the running rounds. Raises `Conflict` if a match is unfinished.

    In a knockout, each match must have a result, unless its id is in `without_result`.
    """
    with locked(tournament):
        if rounds := list(tournament.rounds.filter(status=Round.Status.RUNNING).defer("seating")):
            tables.require_tables_made(tournament)
            if left := tables.unfinished().filter(round__in=rounds).count():
                raise Conflict("not_finished", f"{counted(left, 'table')} must finish first.")
            knockouts.require_results(tournament, without_result, by)
            tournament.rounds.filter(status=Round.Status.RUNNING).update(
                status=Round.Status.FINISHED
            )
            log_action(tournament, by, f"Signed off {drafts.describe_rounds(rounds)}.")


def finish(tournament: Tournament, by: Player | None) -> None:
    """End the tournament, even with rounds unplayed. No ruling can follow."""
    with locked(tournament):
        if tournament.status == Tournament.Status.OPEN:
            raise Conflict("not_started", "No round has been played. Delete the event instead.")
        sign_off(tournament, by)
        tournament.rounds.filter(status=Round.Status.DRAFT).delete()
        tournament.status = Tournament.Status.FINISHED
        tournament.save(update_fields=["status"])
        log_action(tournament, by, "Signed off the tournament.")
        job_queue.cancel(tournament)
        job_queue.add(tournament, Kind.RANK)


def start(tournament: Tournament, by: Player) -> None:
    """Announce, draw and publish, unless the first round is out already."""
    if tournament.status == Tournament.Status.OPEN:
        announce(tournament, by)
        try:
            _draw_and_publish(tournament, by, played=0)
        except Conflict:
            tournament.refresh_from_db()
            if tournament.status == Tournament.Status.OPEN:
                raise


def advance(
    tournament: Tournament, by: Player | None = None, *, without_result: Collection[str] = ()
) -> None:
    """Sign off what has been played, and publish the next round or finish. Raises a `Refusal`."""
    sign_off(tournament, by, without_result=without_result)
    results = Results(tournament)
    # Someone else has just gone on.
    if any(one.status == Round.Status.RUNNING for one in results.published):
        return
    if results.published and not drafts.next_field(results):
        finish(tournament, by)
    else:
        _draw_and_publish(tournament, by, played=len(results.published))


def advance_as_job(job: Job) -> None:
    """Job step: advance a tournament automatically, unless its organiser has done so meanwhile."""
    tournament = job.tournament
    playing = tables.unfinished().filter(round__tournament=tournament)
    if tournament.auto_advance and not playing.exists():
        if knockouts.stop_advancing(job):
            return
        advance(tournament)
    Job.objects.filter(pk=job.pk).delete()


def _draw_and_publish(tournament: Tournament, by: Player | None, *, played: int) -> None:
    drafts.draw(tournament, by, again=False)
    for draft in drafts.drafts_of(tournament)[:1]:
        if draft.number == played + 1:
            publish(draft, by)


def _publish(tournament: Tournament, rounds: list[Round]) -> None:
    seated = {entrant for seats in rounds[0].seating for entrant in present(seats)}
    everyone = tournament.entrants.filter(bot="").values_list("id", "player", "address")
    people = [(number, player, address) for number, player, address in everyone if number in seated]
    newcomers = {number: address for number, player, address in people if player is None}
    check_accounts(tournament, newcomers)
    numbers, due = (
        [one.pk for one in rounds],
        service_time.now().now + tournament.round_seconds * SECOND,
    )
    tournament.rounds.filter(pk__in=numbers).update(status=Round.Status.RUNNING)
    tournament.status = Tournament.Status.RUNNING
    tournament.save(update_fields=["status"])
    job_queue.cancel(tournament, Kind.DRAW, Kind.ADVANCE)
    job_queue.add(tournament, Kind.SET_TABLES, numbers, due=due)
    job_queue.add(tournament, Kind.GIVE_ACCOUNTS, newcomers)
    job_queue.add(
        tournament, Kind.MAIL_ROUND, (number for number, *_ in people), rounds=numbers, due=due
    )
    deadline = service_time.now().on_the_wall(due)
    club_posts.post_rounds(tournament, rounds, round_headline(rounds), deadline)
