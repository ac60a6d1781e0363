"""What each page of the desk shows, as typed contexts."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from html import escape
from typing import NamedTuple, TypedDict

from django.core.paginator import Page, Paginator
from django.http import HttpRequest
from django.utils.safestring import SafeString

from games.engine.words.english import duration
from games.mail.suppression import suspended_among
from games.matches.store import service_time
from games.tournaments.desk.time_usage import SeatUsage, TableUsage, time_usage
from games.tournaments.drawing.seatings import Fairness, PairingHistory, fairness, present
from games.tournaments.models import DAY, Act, Entrant, Job, Round, Ruling, Tournament
from games.tournaments.reading import standings as ranking
from games.tournaments.reading.regulations import Regulation, likely_length, regulations_of
from games.tournaments.reading.results import Results, TableResult
from games.tournaments.running import drafts
from games.tournaments.running.audit_trail import fill_in_names
from games.tournaments.running.rulings import describe
from games.tournaments.running.tables import unfinished

_EXTENSIONS = {seconds: duration(seconds) for seconds in (600, 3600, DAY, 3 * DAY, 7 * DAY)}
_TABLES_A_PAGE, _AUDIT_LINES_A_PAGE = 50, 200


class ProgressContext(TypedDict):
    jobs: list[Job]
    is_pending: bool
    is_drawing: bool
    is_setting_tables: bool


def progress(tournament: Tournament) -> ProgressContext:
    """Describe the jobs that are under way or have failed, which every page shows."""
    jobs = list(tournament.jobs.defer("items"))
    under_way = {job.kind for job in jobs if job.due_at and not job.failure}
    return ProgressContext(
        jobs=jobs,
        is_pending=any(job.due_at for job in jobs),
        is_drawing=Job.Kind.DRAW in under_way,
        is_setting_tables=any(job.kind == Job.Kind.SET_TABLES for job in jobs),
    )


class NextStepContext(TypedDict):
    """`played` counts the published rounds, and `running` names those not yet signed off."""

    active: int
    unconfirmed: list[str]
    regulations: list[Regulation]
    length: str
    played: int
    running: str
    unfinished: int
    draft: Round | None
    has_next: bool


def next_step(request: HttpRequest, results: Results) -> NextStepContext:
    """Describe how far the tournament has got, so that the page can say what to do next."""
    tournament, all_drafts = results.tournament, drafts.drafts_of(results.tournament)
    running, field = _running_rounds(results), drafts.next_field(results)
    return NextStepContext(
        active=len(field or results.active),
        unconfirmed=_unconfirmed(results),
        regulations=regulations_of(tournament),
        length=likely_length(tournament, max(2, len(results.active))),
        played=len(results.published),
        running=drafts.describe_rounds(running) if running else "",
        unfinished=unfinished().filter(round__in=running).count(),
        draft=all_drafts[0] if all_drafts else None,
        has_next=bool(field),
    )


class EntrantRow(NamedTuple):
    entrant: Entrant
    player: str | None
    status: Entrant.Status
    has_bounced: bool


class EntrantsContext(TypedDict):
    entrants: list[EntrantRow]


def entrants(request: HttpRequest, results: Results) -> EntrantsContext:
    """List every entrant, with their account and whether mail reaches them."""
    bounced = suspended_among(one.address for one in results.entrants.values())
    rows = [
        EntrantRow(one, results.player_names.get(pk), results.status_of(pk), one.address in bounced)
        for pk, one in results.entrants.items()
    ]
    return EntrantsContext(entrants=rows)


@dataclass(frozen=True, kw_only=True)
class DraftSeat:
    """An entrant in a draft. `met` names those at the table whom they have met before."""

    entrant: Entrant
    points: str
    first_seats: int
    met: list[str]


class DraftTable(NamedTuple):
    rows: list[DraftSeat]
    has_filler: bool


class DrawContext(TypedDict):
    """`draft` is the one on show, and `publishes` names the rounds that the button publishes."""

    drafts: list[Round]
    draft: Round | None
    tables: list[DraftTable]
    one_options: SafeString
    other_options: SafeString
    fairness: Fairness | None
    unconfirmed: list[str]
    publishes: str
    is_blocked: bool
    has_next: bool
    played: int


def draw(request: HttpRequest, results: Results) -> DrawContext:
    """Describe the draft that the `round` parameter names, or else the first."""
    all_drafts = drafts.drafts_of(results.tournament)
    chosen = next((one for one in all_drafts if str(one.number) == request.GET.get("round")), None)
    chosen = chosen or (all_drafts[0] if all_drafts else None)
    shown = _draft_tables(chosen, all_drafts, results) if chosen else []
    seated = [row.entrant for table in shown for row in table.rows]
    seatings = [*results.seatings, *(one.seating for one in all_drafts)]
    to_publish = all_drafts if results.tournament.plays_all_at_once else all_drafts[:1]
    return DrawContext(
        drafts=all_drafts,
        draft=chosen,
        tables=shown,
        one_options=_entrant_options(seated, None),
        other_options=_entrant_options(
            seated, str(max(seated, key=_by_name).pk) if seated else None
        ),
        fairness=fairness(seatings) if all_drafts else None,
        unconfirmed=_unconfirmed(results),
        publishes=drafts.describe_rounds(to_publish) if to_publish else "",
        is_blocked=bool(_running_rounds(results)),
        has_next=bool(drafts.next_field(results)),
        played=len(results.published),
    )


class RunningTable(NamedTuple):
    result: TableResult
    deadline: datetime | None
    usage: TableUsage


class TablesContext(TypedDict):
    page: "Page[TableResult]"
    tables: list[RunningTable]
    unfinished: int
    extensions: dict[int, str]
    played: int


def tables(request: HttpRequest, results: Results) -> TablesContext:
    """List the unfinished tables, and under them those that wait to be signed off."""
    running = {one.number for one in _running_rounds(results)}
    current = sorted((t for t in results.tables if t.round in running), key=lambda t: t.is_over)
    page = Paginator(current, _TABLES_A_PAGE).get_page(request.GET.get("page"))
    moment = service_time.now()
    rows = [
        RunningTable(t, moment.on_the_wall(t.due) if t.due else None, time_usage(t, results))
        for t in page
    ]
    return TablesContext(
        page=page,
        tables=rows,
        unfinished=sum(not one.is_over for one in current),
        extensions=_EXTENSIONS,
        played=len(results.published),
    )


class RulingRow(NamedTuple):
    ruling: Ruling
    text: str
    is_in_force: bool


class RulingsContext(TypedDict):
    has_tables: bool
    table_options: SafeString
    chosen: TableResult | None
    seats: list[SeatUsage]
    entrant_options: SafeString
    rulings: list[RulingRow]


def rulings(request: HttpRequest, results: Results) -> RulingsContext:
    """List the rulings, with the seats of the table that the `table` parameter names."""
    wanted = request.GET.get("table")
    chosen = next((one for one in results.tables if str(one.pk) == wanted), None)
    made = results.tournament.rulings.select_related("by", "table__round", "undoes").order_by("-id")
    return RulingsContext(
        has_tables=bool(results.tables),
        table_options=_options((one.pk, one) for one in reversed(results.tables)),
        chosen=chosen,
        seats=time_usage(chosen, results).seats if chosen else [],
        entrant_options=_entrant_options(results.entrants.values(), request.POST.get("entrant")),
        rulings=[
            RulingRow(one, fill_in_names(describe(one), results.entrants), one in results.rulings)
            for one in made
        ],
    )


class StandingsContext(TypedDict):
    standings: ranking.StandingsGrid


def standings(request: HttpRequest, results: Results) -> StandingsContext:
    """Format the standings so far."""
    return StandingsContext(standings=ranking.as_grid(ranking.standings(results)))


class AuditLine(NamedTuple):
    entry: Act
    text: str


class AuditTrailContext(TypedDict):
    page: "Page[Act]"
    lines: list[AuditLine]


def audit_trail(request: HttpRequest, results: Results) -> AuditTrailContext:
    """List a page of the audit trail, newest first."""
    entries = results.tournament.acts.select_related("by").order_by("-id")
    page = Paginator(entries, _AUDIT_LINES_A_PAGE).get_page(request.GET.get("page"))
    lines = [AuditLine(entry, fill_in_names(entry.text, results.entrants)) for entry in page]
    return AuditTrailContext(page=page, lines=lines)


def _running_rounds(results: Results) -> list[Round]:
    return [one for one in results.published if one.status == Round.Status.RUNNING]


def _draft_tables(draft: Round, all_drafts: list[Round], results: Results) -> list[DraftTable]:
    earlier = (one.seating for one in all_drafts if one.number < draft.number)
    past, scores, shown = PairingHistory([*results.seatings, *earlier]), results.scores(), []
    for seats in draft.seating:
        people = present(seats)
        rows = [
            DraftSeat(
                entrant=results.entrants[one],
                points=f"{float(scores[one].points):g}",
                first_seats=past.seats[one, 0] + (one == seats[0]),
                met=[results.name_of(o) for o in people if past.meetings[min(one, o), max(one, o)]],
            )
            for one in people
        ]
        shown.append(DraftTable(rows, has_filler=None in seats))
    return shown


def _by_name(entrant: Entrant) -> str:
    return entrant.name.casefold()


def _entrant_options(entrants: Iterable[Entrant], selected: str | None) -> SafeString:
    return _options(((one.pk, one) for one in sorted(entrants, key=_by_name)), selected)


def _options(choices: Iterable[tuple[int, object]], selected: str | None = None) -> SafeString:
    """Render `<option>` elements. A template's loop is several times slower over thousands."""
    options = (
        f'<option value="{pk}"{" selected" * (str(pk) == selected)}>{escape(str(label))}</option>'
        for pk, label in choices
    )
    return SafeString("".join(options))


def _unconfirmed(results: Results) -> list[str]:
    return [results.name_of(n) for n in results.active if not results.entrants[n].is_confirmed]
