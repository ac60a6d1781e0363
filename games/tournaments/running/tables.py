"""Published tables: starting their matches, and nudging, extending and adjudicating them.

What is asked of one table is done at once. For several, it is recorded and left to a job.
"""

from collections.abc import Iterable, Sequence
from datetime import timedelta

from django.db.models import F, Q, QuerySet
from django.utils import timezone

from accounts.models import Player
from games.common.site_identity import site_name
from games.engine.contract.events import Seat
from games.engine.contract.statuses import MatchStatus, SeatStatus
from games.engine.match.state import STAND_IN
from games.engine.match.timekeeping import DAY, SECOND
from games.engine.refusals import BadInput, Conflict
from games.engine.words.english import counted, duration
from games.matches.play import refereeing
from games.matches.store import event_store, service_time
from games.notices import creating
from games.tournaments.drawing.seatings import present
from games.tournaments.models import Entrant, Job, Round, Ruling, Table, Tournament
from games.tournaments.reading.knockout import legs
from games.tournaments.reading.results import rulings_in_force
from games.tournaments.running import entries, job_queue
from games.tournaments.running.audit_trail import log_action
from games.tournaments.running.job_queue import Kind
from games.tournaments.running.locking import locked

MAX_EXTENSION = 30 * 86_400
NUDGES_APART = timedelta(hours=1)
# Few, because a busy worker may wait for the GIL after each statement, with the lock held.
_STARTS_A_STEP, _NUDGES_A_STEP, _TABLES_A_STEP = 2, 2, 4


def unfinished() -> QuerySet[Table]:
    """Return the tables whose match is running or has not been made yet."""
    return Table.objects.filter(Q(match=None) | Q(match__status=MatchStatus.ACTIVE))


def in_play(
    tournament: Tournament, *, table: int | None = None, round_number: int | None = None
) -> list[int]:
    """Return the ids of the unfinished tables, or of one table or round. Raises `Conflict`."""
    running = unfinished().filter(round__tournament=tournament)
    if table is not None:
        running = running.filter(pk=table)
    if round_number is not None:
        running = running.filter(round__number=round_number)
    if chosen := list(running.values_list("id", flat=True)):
        return chosen
    require_tables_made(tournament)
    raise Conflict("not_active", "That is no longer being played.")


def require_tables_made(tournament: Tournament) -> None:
    """Raise `Conflict` while a published round has no tables yet."""
    if job_queue.is_pending(tournament, Kind.SET_TABLES):
        raise Conflict("not_finished", "The tables are still being set up. Try again in a moment.")


def set_tables(job: Job) -> None:
    """Job step: make one round's tables, and after the last round queue their matches."""
    [number] = job_queue.next_items(job, 1)
    made = _tables_of(job.tournament.rounds.get(pk=number), job.arguments["due"])
    with job_queue.step(job):
        Table.objects.bulk_create(made)
        if job.is_at_last_step:
            waiting = Table.objects.filter(round__tournament=job.tournament, match=None)
            job_queue.add(job.tournament, Kind.START_MATCHES, waiting.values_list("id", flat=True))


def start_matches(job: Job) -> None:
    """Job step: make the matches of a few tables."""
    waiting = Table.objects.filter(pk__in=job_queue.next_items(job, _STARTS_A_STEP), match=None)
    seated = [one for seats in waiting.values_list("seats", flat=True) for one in present(seats)]
    holidays = _holidays_left(job.tournament, seated)
    with job_queue.step(job):
        entrants = Entrant.objects.in_bulk(seated)
        barred = rulings_in_force().filter(kind=Ruling.Kind.DISQUALIFICATION, entrant__in=seated)
        disqualified = set(barred.values_list("entrant", flat=True))
        for table in waiting:
            sitting = [entrants.get(number) for number in table.seats]
            _start_match(job.tournament, table, sitting, holidays, disqualified)


def adjudicate(tournament: Tournament, chosen: Sequence[int], by: Player) -> str:
    """Hand tables, given by id, to stand-ins before their deadline."""
    with locked(tournament):
        if len(chosen) == 1:
            _adjudicate(chosen)
        else:
            _queue(tournament, Kind.ADJUDICATE, chosen)
        return _log_and_return(tournament, by, f"Handed {describe_tables(chosen)} to stand-ins.")


def hand_to_stand_ins(job: Job) -> None:
    """Job step: hand a few tables to stand-ins."""
    numbers = job_queue.next_items(job, _TABLES_A_STEP)
    with job_queue.step(job):
        _adjudicate(numbers)


def apply_deadlines(job: Job) -> None:
    """Job step: hand a few overdue tables to stand-ins, unless they have been extended since."""
    numbers = job_queue.next_items(job, _TABLES_A_STEP)
    with job_queue.step(job):
        overdue = Table.objects.filter(pk__in=numbers, due__lte=service_time.now().now)
        for table in (
            overdue.filter(match__status=MatchStatus.ACTIVE)
            .select_related("round")
            .defer("round__seating")
        ):
            refereeing.adjudicate(table.match_id or "")
            log_action(job.tournament, None, f"{table} was handed to stand-ins at its deadline.")
        overdue.update(due=None)


def extend(tournament: Tournament, chosen: Sequence[int], seconds: int, by: Player) -> str:
    """Put off tables' deadlines, and give as much more time to whoever they wait on."""
    if not 0 < seconds <= MAX_EXTENSION:
        raise BadInput(f"An extension can be {duration(MAX_EXTENSION)} at most.")
    with locked(tournament):
        Table.objects.filter(pk__in=chosen).update(due=F("due") + seconds * SECOND)
        if len(chosen) == 1:
            _extend_clocks(chosen, seconds)
        else:
            _queue(tournament, Kind.EXTEND, chosen, seconds=seconds)
        return _log_and_return(
            tournament, by, f"Extended {describe_tables(chosen)} by {duration(seconds)}."
        )


def extend_clocks(job: Job) -> None:
    """Job step: add time to the running clocks of a few tables."""
    numbers = job_queue.next_items(job, _TABLES_A_STEP)
    with job_queue.step(job):
        _extend_clocks(numbers, job.arguments["seconds"])


def nudge(tournament: Tournament, chosen: Sequence[int], by: Player) -> str:
    """Mail a reminder to whoever these tables wait on, at most once an hour."""
    with locked(tournament):
        now = timezone.now()
        rested = Table.objects.filter(pk__in=chosen).exclude(nudged_at__gt=now - NUDGES_APART)
        if not (numbers := list(rested.values_list("id", flat=True))):
            raise BadInput("A table can be nudged once an hour.")
        rested.update(nudged_at=now)
        if len(numbers) == 1:
            told = counted(_remind(numbers), "reminder")
            return _log_and_return(
                tournament, by, f"Nudged {describe_tables(numbers)}, with {told}."
            )
        _queue(tournament, Kind.NUDGE, numbers)
        return _log_and_return(tournament, by, f"Nudged {describe_tables(numbers)}.")


def send_reminders(job: Job) -> None:
    """Job step: remind those whom a few tables wait on."""
    numbers = job_queue.next_items(job, _NUDGES_A_STEP)
    with job_queue.step(job):
        _remind(numbers)


def _queue(tournament: Tournament, kind: Job.Kind, chosen: Sequence[int], **more: int) -> None:
    require_tables_made(tournament)
    if tournament.jobs.filter(kind=kind, failure="").exists():
        why = f"{site_name()} is still {kind.label.lower()}. Wait until that is done."
        raise Conflict("busy", why)
    job_queue.add(tournament, kind, chosen, **more)


def _adjudicate(numbers: Iterable[int]) -> None:
    for match_id in _running_matches(numbers):
        refereeing.adjudicate(match_id)
    # These are overdue as soon as their matches are made.
    Table.objects.filter(pk__in=numbers, match=None).update(due=0)


def _extend_clocks(numbers: Iterable[int], seconds: int) -> None:
    for match_id, due in _running_matches(numbers).items():
        refereeing.extend_clocks(match_id, seconds, round_ends=due)


def _remind(numbers: Iterable[int]) -> int:
    return sum(creating.remind(match_id) for match_id in _running_matches(numbers))


def _running_matches(numbers: Iterable[int]) -> dict[str, int | None]:
    """Return the id of each of some tables' running matches, with its deadline."""
    running = Table.objects.filter(pk__in=numbers, match__status=MatchStatus.ACTIVE)
    return dict(running.values_list("match", "due"))


def _tables_of(published: Round, due: int) -> list[Table]:
    tournament, made = published.tournament, []
    for number, seats in enumerate(published.seating, start=1):
        matches = legs(tournament.title, seats) if tournament.is_knockout else [seats]
        for leg, order in enumerate(matches, start=1 if matches[1:] else 0):
            made.append(Table(round=published, number=number, leg=leg, seats=order, due=due))
    return made


def _start_match(
    tournament: Tournament,
    table: Table,
    sitting: Sequence[Entrant | None],
    holidays: dict[int, int],
    disqualified: set[int],
) -> None:
    for entrant in filter(None, sitting):
        entries.give_account_or_withdraw(entrant)
    stored = refereeing.start_match(
        tournament.title,
        [
            Seat(SeatStatus.SEATED, one.player_id, reserved=True)
            if one and one.player_id
            else Seat(SeatStatus.SEATED, bot=(one and one.bot) or STAND_IN)
            for one in sitting
        ],
        tournament=tournament.pk,
        variant=tournament.played_variant,
        clock=tournament.clock,
        holiday_left=[holidays.get(one, tournament.holiday_days * DAY) for one in table.seats],
        round_ends=table.due,
    )
    table.match_id = stored.id
    table.save(update_fields=["match"])
    # They may have left since the round was published.
    for seat, one in enumerate(sitting):
        if one and (one.is_withdrawn or one.pk in disqualified):
            refereeing.resign_seat(stored.id, seat)


def _holidays_left(tournament: Tournament, seated: Iterable[int]) -> dict[int, int]:
    """Return the holiday allowance that is left, for each entrant who has had a holiday."""
    left: dict[int, int] = {}
    away = tournament.entrants.filter(pk__in=seated, player__holidays__isnull=False).distinct()
    for entrant, player in away.values_list("id", "player"):
        earlier = Table.objects.filter(round__tournament=tournament, match__seats__player=player)
        left[entrant] = tournament.holiday_days * DAY
        for match_id, seats in earlier.values_list("match", "seats"):
            if tally := event_store.read(match_id).timing.tally:
                left[entrant] = min(left[entrant], tally.holiday_left[seats.index(entrant)])
    return left


def describe_tables(numbers: Sequence[int]) -> str:
    """Name one table, or count several."""
    if len(numbers) == 1:
        return str(Table.objects.get(pk=numbers[0])).lower()
    return counted(len(numbers), "table")


def _log_and_return(tournament: Tournament, by: Player, text: str) -> str:
    log_action(tournament, by, text)
    return text
