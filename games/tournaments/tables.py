"""Published tables: starting their matches, and nudging, extending and adjudicating them."""

from collections.abc import Iterable
from datetime import timedelta

from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.utils import timezone

from accounts.models import Player
from games.engine.events import Seat
from games.engine.refusals import BadInput
from games.engine.state import STAND_IN
from games.engine.timekeeping import DAY, SECOND
from games.engine.words import counted, span
from games.mail import following
from games.matches import refereeing, store, uptime
from games.tournaments.models import Entrant, Table, Tournament
from games.tournaments.results import in_force
from games.tournaments.trail import locked, note

MAX_EXTENSION = 30 * 86_400
NUDGES_APART = timedelta(hours=1)
# As many as one round can have. The rest of a large league is left to the sweep.
_AT_ONCE = 250


def unfinished() -> QuerySet[Table]:
    return Table.objects.filter(Q(match=None) | Q(match__status="active"))


def start_waiting(tournament: Tournament) -> None:
    """Make the matches that published tables lack, each in a transaction of its own."""
    waiting = Table.objects.filter(match=None)
    own = waiting.filter(round__tournament=tournament).values_list("id", flat=True)
    for number in list(own[:_AT_ONCE]):
        with transaction.atomic():
            if table := waiting.select_for_update().filter(id=number).first():
                _start(table)


def adjudicate_overdue() -> None:
    for table in Table.objects.filter(due__lte=uptime.now().now).exclude(match=None)[:_AT_ONCE]:
        with transaction.atomic():
            # Not if it has just been extended.
            if Table.objects.filter(pk=table.pk, due=table.due).update(due=None) and (
                unfinished().filter(pk=table.pk).exists()
            ):
                refereeing.adjudicate(table.match_id or "")
                note(
                    table.round.tournament,
                    None,
                    f"{table} was handed to stand-ins at its deadline.",
                )


def adjudicate(tournament: Tournament, chosen: Iterable[Table], by: Player) -> str:
    """Hand tables to stand-ins before their deadline."""
    with locked(tournament):
        tables = list(chosen)
        for table in tables:
            if table.match_id:
                refereeing.adjudicate(table.match_id)
            else:
                Table.objects.filter(pk=table.pk).update(due=0)
        return _noted(tournament, by, f"Handed {_named(tables)} to stand-ins.")


def extend(tournament: Tournament, chosen: Iterable[Table], seconds: int, by: Player) -> str:
    """Put off tables' deadlines, and give as much more time to whoever they wait on."""
    if not 0 < seconds <= MAX_EXTENSION:
        raise BadInput(f"An extension can be {span(MAX_EXTENSION)} at most.")
    with locked(tournament):
        tables = list(chosen)
        for table in tables:
            Table.objects.filter(pk=table.pk).update(due=F("due") + seconds * SECOND)
            if table.match_id:
                refereeing.extend_clocks(table.match_id, seconds)
        return _noted(tournament, by, f"Extended {_named(tables)} by {span(seconds)}.")


def nudge(tournament: Tournament, chosen: Iterable[Table], by: Player) -> str:
    """Mail a reminder to whoever these tables wait on, at most once an hour."""
    with locked(tournament):
        now = timezone.now()
        rested = Table.objects.exclude(nudged_at__gt=now - NUDGES_APART)
        tables = [one for one in chosen if rested.filter(pk=one.pk).update(nudged_at=now)]
        if not tables:
            raise BadInput("A table can be nudged once an hour.")
        told = sum(following.nudge(table.match_id) for table in tables if table.match_id)
        return _noted(tournament, by, f"Nudged {_named(tables)}, with {counted(told, 'reminder')}.")


def _start(table: Table) -> None:
    tournament = table.round.tournament
    entrants = Entrant.objects.in_bulk([entrant for entrant in table.seats if entrant])
    sitting = [entrants.get(entrant) for entrant in table.seats]
    stored = refereeing.start_match(
        tournament.title,
        [
            Seat("seated", one.player_id, reserved=True)
            if one and one.player_id
            else Seat("seated", bot=one.bot if one else STAND_IN)
            for one in sitting
        ],
        tournament=tournament.pk,
        clock=tournament.clock,
        holiday_left=[_holiday_left(tournament, one) for one in sitting],
    )
    table.match_id = stored.id
    table.save(update_fields=["match"])
    # They may have left since the round was published.
    barred = in_force().filter(kind="disqualification", entrant__in=entrants).values_list("entrant")
    for seat, entrant in enumerate(sitting):
        if entrant and (entrant.is_withdrawn or (entrant.pk,) in barred):
            refereeing.resign_seat(stored.id, seat)


def _holiday_left(tournament: Tournament, entrant: Entrant | None) -> int:
    """The event's allowance, less what the entrant's earlier rounds took."""
    left = [tournament.holiday_days * DAY]
    if entrant and entrant.player and entrant.player.holidays.exists():
        earlier = entrant.player.seats.filter(match__table__round__tournament=tournament)
        for match_id, seat in earlier.values_list("match_id", "number"):
            if tally := store.read(match_id).timing.tally:
                left.append(tally.holiday_left[seat])
    return min(left)


def _named(tables: list[Table]) -> str:
    return str(tables[0]).lower() if len(tables) == 1 else counted(len(tables), "table")


def _noted(tournament: Tournament, by: Player, text: str) -> str:
    note(tournament, by, text)
    return text
