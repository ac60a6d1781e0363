"""What a knockout refuses, so that nobody goes on by accident and its bracket stays true."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager

from accounts.models import Player
from games.engine.refusals import Conflict
from games.tournaments.models import Entrant, Job, Round, Tournament, table_name
from games.tournaments.reading.knockout import passed_over
from games.tournaments.reading.results import Results, TableResult
from games.tournaments.running import announcing
from games.tournaments.running.audit_trail import log_action
from games.tournaments.running.locking import locked

_MOST_NAMED = 3


def require_results(tournament: Tournament, accepted: Collection[str], by: Player | None) -> None:
    """Before a sign-off: raise `Conflict` for a match with no result whose id is not `accepted`."""
    missing = _missing_results(tournament)
    if unaccepted := [one for one in missing if one.match_id not in accepted]:
        raise Conflict("no_result", _what_to_do(unaccepted))
    for table in missing:
        log_action(tournament, by, f"Chose to go on with no result from {str(table).lower()}.")
    _resume_advancing(tournament)


def stop_advancing(job: Job) -> bool:
    """If a match has no result, set automatic advancing aside, tell the organiser, and say so."""
    tournament = job.tournament
    if not tournament.is_knockout:
        return False
    with locked(tournament):
        if missing := _missing_results(tournament):
            why = _what_to_do(missing)
            if Job.objects.filter(pk=job.pk).exclude(due_at=None).update(due_at=None, failure=why):
                headline = "The tournament has stopped advancing, and waits for you."
                announcing.alert_organiser(tournament, headline, why)
    return bool(missing)


@contextmanager
def keeping_the_bracket(tournament: Tournament, round_number: int) -> Iterator[None]:
    """Check a ruling that changes a round's scores. Use it under the tournament's lock.

    Once the next round is published, raises `Conflict` if the ruling would change who went on.
    Before that, a round that it leaves with a match with no result must be signed off again.
    """
    before = Results(tournament)
    if not tournament.is_knockout:
        yield
    elif round_number < len(before.published):
        # Read now, since `Results` reads nothing until it is asked.
        was_passed_over, had_no_result = passed_over(before), before.without_result
        yield
        after = Results(tournament)
        for table in after.without_result:
            if table not in had_no_result:
                raise _too_late(table.round, f"{table} would have no result")
        for one in passed_over(after):
            if one not in was_passed_over and after.status_of(one.entrant) == Entrant.Status.ACTIVE:
                who, other = after.name_of(one.entrant), after.name_of(one.instead)
                where = table_name(one.round, one.table, 0).lower()
                raise _too_late(one.round, f"{who} would rank above {other} at {where}")
    else:
        had_no_result = before.without_result
        yield
        after = Results(tournament)
        if any(one not in had_no_result for one in after.without_result):
            _reopen(tournament, round_number)
        elif not after.awaiting_result:
            _resume_advancing(tournament)


def _missing_results(tournament: Tournament) -> list[TableResult]:
    """Return the matches with no result that hold a knockout's round up."""
    return Results(tournament).awaiting_result if tournament.is_knockout else []


def _resume_advancing(tournament: Tournament) -> None:
    # The sweep queues another job once the one that was set aside has gone.
    tournament.jobs.filter(kind=Job.Kind.ADVANCE, due_at=None).delete()


def _reopen(tournament: Tournament, number: int) -> None:
    signed_off = tournament.rounds.filter(number=number, status=Round.Status.FINISHED)
    if signed_off.update(status=Round.Status.RUNNING):
        log_action(tournament, None, f"Round {number} must be signed off again.")


def _have_no_result(missing: list[TableResult]) -> str:
    names = [str(one) for one in missing[:_MOST_NAMED]]
    if more := len(missing) - len(names):
        names.append(f"and {more} more")
    return f"{'; '.join(names)} {'have' if missing[1:] else 'has'} no result."


def _what_to_do(missing: list[TableResult]) -> str:
    return (
        f"{_have_no_result(missing)} Make a ruling, or choose to go on without one, "
        "in which case lots may decide who goes on."
    )


def _too_late(round_number: int, consequence: str) -> Conflict:
    return Conflict(
        "round_closed",
        f"That cannot be done now. {consequence}, but round {round_number + 1} is already "
        "published with those who went on. You can still disqualify an entrant.",
    )
