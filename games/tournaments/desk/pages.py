"""What each page of the desk shows."""

from collections.abc import Iterable
from html import escape
from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest
from django.utils.safestring import SafeString

from games.engine.words.english import span
from games.mail.suppression import suspended_among
from games.matches.store import service_time
from games.tournaments.desk.time_usage import seats_at
from games.tournaments.drawing.seatings import PairingHistory, fairness, present
from games.tournaments.models import DAY, Entrant, Job, Round, Tournament
from games.tournaments.reading import standings as ranking
from games.tournaments.reading.results import Results
from games.tournaments.reading.terms import likely_length, terms
from games.tournaments.running import drafts
from games.tournaments.running.audit_trail import with_names
from games.tournaments.running.rulings import describe
from games.tournaments.running.tables import unfinished

Context = dict[str, Any]
_EXTENSIONS = [(seconds, span(seconds)) for seconds in (600, 3600, DAY, 3 * DAY, 7 * DAY)]
_PAGE = 50


def progress(tournament: Tournament) -> Context:
    """The work that is under way or has failed, which every page shows."""
    jobs = list(tournament.jobs.defer("items"))
    under_way = {job.kind for job in jobs if job.due_at and not job.failure}
    return {
        "jobs": jobs,
        "is_pending": any(job.due_at for job in jobs),
        "is_drawing": Job.Kind.DRAW in under_way,
        "is_setting_tables": any(job.kind == Job.Kind.SET_TABLES for job in jobs),
    }


def steps(request: HttpRequest, results: Results) -> Context:
    tournament, waiting = results.tournament, drafts.drafts_of(results.tournament)
    running = [one for one in results.published if one.status == Round.Status.RUNNING]
    field = drafts.next_field(results)
    return {
        "active": len(field or results.active),
        "unconfirmed": _unconfirmed(results),
        "terms": terms(tournament),
        "length": likely_length(tournament, max(2, len(results.active))),
        "played": len(results.published),
        "running": drafts.named(running) if running else "",
        "unfinished": unfinished().filter(round__in=running).count(),
        "draft": waiting[0] if waiting else None,
        "has_next": bool(field),
    }


def entrants(request: HttpRequest, results: Results) -> Context:
    bounced = suspended_among(one.address for one in results.entrants.values())
    return {
        "entrants": [
            (
                one,
                results.player_names.get(number),
                results.status_of(number),
                one.address in bounced,
            )
            for number, one in results.entrants.items()
        ]
    }


def draw(request: HttpRequest, results: Results) -> Context:
    waiting, shown = drafts.drafts_of(results.tournament), []
    past = PairingHistory(results.seatings if waiting else ())
    chosen = next((one for one in waiting if str(one.number) == request.GET.get("round")), None)
    chosen = chosen or (waiting[0] if waiting else None)
    for earlier in (one for one in waiting if chosen and one.number < chosen.number):
        past.add(earlier.seating)
    scores = results.scores() if chosen else {}
    for seats in chosen.seating if chosen else ():
        people = present(seats)
        rows = [
            {
                "entrant": results.entrants[one],
                "points": f"{float(scores[one].points):g}",
                "first_seats": past.seats[one, 0] + (one == seats[0]),
                "met": [
                    results.name_of(o) for o in people if past.meetings[min(one, o), max(one, o)]
                ],
            }
            for one in people
        ]
        shown.append({"rows": rows, "has_filler": None in seats})
    seated = [row["entrant"] for table in shown for row in table["rows"]]  # type: ignore[attr-defined]
    return {
        "drafts": waiting,
        "draft": chosen,
        "tables": shown,
        "one_options": _entrant_options(seated, None),
        "other_options": _entrant_options(
            seated, str(max(seated, key=_by_name).pk) if seated else None
        ),
        "fairness": waiting and fairness([*results.seatings, *(one.seating for one in waiting)]),
        "unconfirmed": _unconfirmed(results),
        "publishes": waiting
        and drafts.named(waiting if results.tournament.plays_all_at_once else waiting[:1]),
        "is_blocked": any(one.status == Round.Status.RUNNING for one in results.published),
        "has_next": bool(drafts.next_field(results)),
        "played": len(results.published),
    }


def tables(request: HttpRequest, results: Results) -> Context:
    """The unfinished tables, and under them those that wait to be signed off."""
    running = {one.number for one in results.published if one.status == Round.Status.RUNNING}
    current = [one for one in results.tables if one.round in running]
    page = Paginator(sorted(current, key=lambda one: one.is_over), _PAGE).get_page(
        request.GET.get("page")
    )
    moment = service_time.now()
    return {
        "page": page,
        "tables": [
            {
                "result": one,
                "deadline": one.due and moment.on_the_wall(one.due),
                **seats_at(one, results),
            }
            for one in page
        ],
        "unfinished": sum(not one.is_over for one in current),
        "extensions": _EXTENSIONS,
        "played": len(results.published),
    }


def rulings(request: HttpRequest, results: Results) -> Context:
    wanted = request.GET.get("table")
    chosen = next((one for one in results.tables if str(one.pk) == wanted), None)
    made = results.tournament.rulings.select_related("by", "table__round", "undoes").order_by("-id")
    return {
        "has_tables": bool(results.tables),
        "table_options": _options((one.pk, one) for one in reversed(results.tables)),
        "chosen": chosen,
        "seats": seats_at(chosen, results)["seats"] if chosen else [],
        "entrant_options": _entrant_options(results.entrants.values(), request.POST.get("entrant")),
        "rulings": [
            (one, with_names(describe(one), results.entrants), one in results.rulings)
            for one in made
        ],
    }


def standings(request: HttpRequest, results: Results) -> Context:
    headings, rows = ranking.as_grid(ranking.standings(results))
    return {"headings": headings, "rows": rows}


def trail(request: HttpRequest, results: Results) -> Context:
    acts = results.tournament.acts.select_related("by").order_by("-id")
    page = Paginator(acts, 4 * _PAGE).get_page(request.GET.get("page"))
    return {"page": page, "acts": [(act, with_names(act.text, results.entrants)) for act in page]}


def _by_name(entrant: Entrant) -> str:
    return entrant.name.casefold()


def _entrant_options(entrants: Iterable[Entrant], selected: str | None) -> SafeString:
    return _options(((one.pk, one) for one in sorted(entrants, key=_by_name)), selected)


def _options(choices: Iterable[tuple[int, object]], selected: str | None = None) -> SafeString:
    """A template's loop takes several times as long over thousands of them."""
    options = (
        f'<option value="{pk}"{" selected" * (str(pk) == selected)}>{escape(str(label))}</option>'
        for pk, label in choices
    )
    return SafeString("".join(options))


def _unconfirmed(results: Results) -> list[str]:
    return [results.name_of(n) for n in results.active if not results.entrants[n].is_confirmed]
