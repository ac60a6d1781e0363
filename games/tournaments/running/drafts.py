"""Drafts: drawing them, and swapping two entrants. Players see none of this."""

import secrets

from accounts.models import Player
from games.common.child_processes import background
from games.engine.refusals import BadInput, Conflict
from games.tournaments.drawing.draws import draw_round, draw_schedule
from games.tournaments.drawing.seatings import Seating, check_field
from games.tournaments.models import Job, Round, Tournament
from games.tournaments.reading.knockout import survivors
from games.tournaments.reading.results import Results
from games.tournaments.running import job_queue
from games.tournaments.running.audit_trail import entrant_placeholder, log_action
from games.tournaments.running.job_queue import Kind
from games.tournaments.running.locking import locked

_MOST_TRIES = 5


def next_field(results: Results) -> list[int]:
    """Return the entrants who would play the next round, or none if there is no next round."""
    tournament, played = results.tournament, results.seatings
    if tournament.is_knockout:
        field = [] if played and len(played[-1]) == 1 else survivors(results)
    else:
        field = results.active if len(played) < tournament.round_count else []
    return field if field[1:] else []


def drafts_of(tournament: Tournament) -> list[Round]:
    """Return the rounds that have been drawn and not published, in order."""
    return list(tournament.rounds.filter(status=Round.Status.DRAFT))


def mark_drafts_stale(tournament: Tournament) -> None:
    """Mark the drafts as out of date, so that they must be drawn again."""
    tournament.rounds.filter(status=Round.Status.DRAFT).update(is_stale=True)


def request_draw(tournament: Tournament, by: Player) -> None:
    """Queue a draw for the worker. Raises a `Refusal` if no round can be drawn now."""
    _field_to_draw(Results(tournament))
    with locked(tournament):
        if not job_queue.is_pending(tournament, Kind.DRAW):
            job_queue.cancel(tournament, Kind.DRAW)
            job_queue.add(tournament, Kind.DRAW, by=by.pk)


def draw_as_job(job: Job) -> None:
    """Job step: make the draw that an organiser asked for."""
    draw(job.tournament, Player.objects.get(pk=job.arguments["by"]), job=job)


def draw(
    tournament: Tournament, by: Player | None, *, again: bool = True, job: Job | None = None
) -> None:
    """Draw the next round, or all that are left of a league.

    Without `again`, a draft that is up to date is kept. Raises a `Refusal`.
    """
    # A draw can take seconds, so it is made with no lock, and kept only if it still fits.
    for _ in range(_MOST_TRIES):
        inputs, results, drafts = (
            _draw_inputs(tournament),
            Results(tournament),
            drafts_of(tournament),
        )
        if drafts and not (again or drafts[0].is_stale):
            return
        seatings = _draw_seatings(results)
        with locked(tournament):
            if _draw_inputs(tournament) == inputs:
                if job:
                    job_queue.record_step(job)
                _store_drafts(tournament, seatings, len(results.published) + 1, by)
                return
    raise Conflict("busy", "The tournament kept changing while it was drawn. Try again.")


def swap(draft: Round, one: int, other: int, by: Player) -> None:
    """Exchange two entrants' places in a draft. Raises a `Refusal`."""
    with locked(draft.tournament):
        fresh = Round.objects.filter(pk=draft.pk, status=Round.Status.DRAFT).first()
        if fresh is None:
            raise Conflict("not_draft", "That draft has been published or drawn again.")
        seated = {entrant for seats in fresh.seating for entrant in seats}
        if one == other or not {one, other} <= seated:
            raise BadInput("Choose two different entrants of this round.")
        exchange = {one: other, other: one}
        fresh.seating = [[exchange.get(e, e) for e in seats] for seats in fresh.seating]
        fresh.save(update_fields=["seating"])
        pair = f"{entrant_placeholder(one)} and {entrant_placeholder(other)}"
        text = f"Swapped {pair} in round {fresh.number}."
        log_action(draft.tournament, by, text)


def _draw_inputs(tournament: Tournament) -> tuple[object, ...]:
    """Return all that a draw depends on. An entrant who only confirms does not change it."""
    return (
        (tournament.game, tournament.format, tournament.round_count),
        list(tournament.entrants.filter(is_withdrawn=False).values_list("id")),
        list(tournament.rounds.values_list("id", "status")),
        tournament.rulings.count(),
    )


def _field_to_draw(results: Results) -> list[int]:
    tournament, played = results.tournament, results.published
    if not played:
        check_field(tournament.title, len(results.active))
    elif not tournament.is_league and played[-1].status != Round.Status.FINISHED:
        raise Conflict("not_signed_off", f"Sign off round {len(played)} first.")
    if not (field := next_field(results)):
        raise Conflict("no_round", "There is no round left to draw.")
    return field


def _draw_seatings(results: Results) -> list[Seating]:
    tournament, earlier, field = results.tournament, results.seatings, _field_to_draw(results)
    seat_counts, seed = tournament.title.seat_counts, secrets.token_hex(8)
    if tournament.is_league:
        left = tournament.round_count - len(earlier)
        return background.call(draw_schedule, field, seat_counts, left, seed, earlier)
    points = {} if tournament.is_knockout else {e: s.points for e, s in results.scores().items()}
    return [background.call(draw_round, field, seat_counts, earlier, seed, points)]


def _store_drafts(
    tournament: Tournament, seatings: list[Seating], first: int, by: Player | None
) -> None:
    tournament.rounds.filter(status=Round.Status.DRAFT).delete()
    made = Round.objects.bulk_create(
        Round(tournament=tournament, number=number, seating=seating)
        for number, seating in enumerate(seatings, start=first)
    )
    log_action(tournament, by, f"Drew {describe_rounds(made)}.")


def describe_rounds(rounds: list[Round]) -> str:
    """Name consecutive rounds, as "round 2" or "rounds 1 to 4"."""
    first, last = rounds[0].number, rounds[-1].number
    return f"round {first}" if first == last else f"rounds {first} to {last}"
