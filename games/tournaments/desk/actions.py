"""What the desk's buttons do, by the names that they send in the `do` field."""

from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal, InvalidOperation
from typing import NamedTuple, TypeVar

from django.db.models import Model, QuerySet
from django.http import QueryDict

from accounts.models import Player
from games.engine.refusals import BadInput
from games.engine.words.english import counted, quoted
from games.notices.webhooks import managing
from games.notices.webhooks.addresses import as_pasted
from games.tournaments.desk import roster_import, shown
from games.tournaments.desk.page_names import Page
from games.tournaments.drawing.seatings import MAX_ENTRANTS
from games.tournaments.models import Table, Tournament
from games.tournaments.reading.prospects import why_nothing_to_play
from games.tournaments.reading.results import Results
from games.tournaments.running import (
    club_channel,
    drafts,
    entrant_names,
    entries,
    lifecycle,
    removing,
    rulings,
    series,
    tables,
)
from games.tournaments.running.candidates import read_candidates
from games.tournaments.running.locking import locked

Row = TypeVar("Row", bound=Model)


class ActionResult(NamedTuple):
    """What to tell the organiser, and the page to go to, if it is another.

    A message that needs every result is a function, to be called once the lock is released.
    """

    message: str | Callable[[], str]
    next_page: Page | None = None


@dataclass(frozen=True)
class DeskRequest:
    """A submitted form. `target` is the id of the row that its button belongs to, if any."""

    tournament: Tournament
    by: Player
    form: QueryDict
    target: str

    def text(self, name: str) -> str:
        return str(self.form.get(name, "")).strip()

    def number(self, name: str) -> int:
        return whole_number(self.text(name))

    def pick(self, rows: QuerySet[Row], field: str = "") -> Row:
        """Return the row that a field names, or else the target. Raises `BadInput`."""
        if found := rows.filter(
            pk=self.number(field) if field else whole_number(self.target)
        ).first():
            return found
        raise BadInput(f"Choose the {field}." if field else "That is no longer there. Look again.")

    def tables(self) -> list[int]:
        """Return the id of the target table, or of every unfinished one."""
        target = whole_number(self.target) if self.target else None
        return tables.in_play(self.tournament, table=target)


def whole_number(text: str) -> int:
    return int(text) if text.isascii() and text.isdecimal() and len(text) < 10 else 0


def _enter(request: DeskRequest) -> ActionResult:
    [candidate] = read_candidates([request.text("who")])
    count = min(request.number("count"), MAX_ENTRANTS) if candidate.bot else 1
    if not (added := entries.enter(request.tournament, [candidate] * max(1, count), request.by)):
        raise BadInput(f"{quoted(request.text('who'))} is entered already.")
    return ActionResult(f"Entered {added[0] if len(added) == 1 else counted(len(added), 'bot')}.")


def _import(request: DeskRequest) -> ActionResult:
    candidates = roster_import.confirmed_candidates(request.form)
    added = entries.enter(request.tournament, candidates, request.by)
    return ActionResult(f"Imported {counted(len(added), 'entrant')}.", Page.ENTRANTS)


def _confirm(request: DeskRequest) -> ActionResult:
    entries.confirm(entrant := request.pick(request.tournament.entrants.all()), request.by)

    def message() -> str:
        if why := why_nothing_to_play(entrant, Results(request.tournament)):
            return f"{entrant} is listed as in, but has nothing left to play: {why}."
        return f"{entrant} is in."

    return ActionResult(message)


def _withdraw(request: DeskRequest) -> ActionResult:
    entries.withdraw(entrant := request.pick(request.tournament.entrants.all()), request.by)
    return ActionResult(f"{entrant} is withdrawn.")


def _rename(request: DeskRequest) -> ActionResult:
    entrant = request.pick(request.tournament.entrants.all())
    entrant_names.rename(entrant, request.text("name"), request.by)
    at_the_table = f" They play as {entrant.player}." if entrant.player else ""
    return ActionResult(f"The name is now {quoted(entrant)}.{at_the_table}", Page.ENTRANTS)


def _remove(request: DeskRequest) -> ActionResult:
    entrant = request.pick(request.tournament.entrants.all())
    was_drawn = removing.remove(entrant, request.by)
    return ActionResult(
        f"{entrant} is removed." + " The draft is discarded, so draw again." * was_drawn
    )


def _announce(request: DeskRequest) -> ActionResult:
    lifecycle.announce(request.tournament, request.by)
    return ActionResult("The tournament is public, and the invitations are on their way.")


def _draw(request: DeskRequest) -> ActionResult:
    drafts.request_draw(request.tournament, request.by)
    return ActionResult("The draw has begun. Players cannot see a draft.", Page.DRAW)


def _swap(request: DeskRequest) -> ActionResult:
    draft = request.pick(request.tournament.rounds.all())
    drafts.swap(draft, request.number("one"), request.number("other"), request.by)
    return ActionResult("Swapped.")


def _publish(request: DeskRequest) -> ActionResult:
    lifecycle.publish(request.pick(request.tournament.rounds.all()), request.by)
    return ActionResult("Published. The matches are starting.", Page.TABLES)


def _extend(request: DeskRequest) -> ActionResult:
    return ActionResult(
        tables.extend(request.tournament, request.tables(), request.number("seconds"), request.by)
    )


def _sign_off(request: DeskRequest) -> ActionResult:
    accepted = request.form.getlist("without_result")
    lifecycle.sign_off(request.tournament, request.by, without_result=accepted)

    def message() -> str:
        has_next = drafts.next_field(Results(request.tournament))
        return "Signed off." if has_next else "Signed off. That was the last round."

    return ActionResult(message, Page.NEXT_STEP)


def _finish(request: DeskRequest) -> ActionResult:
    lifecycle.finish(request.tournament, request.by)
    return ActionResult(
        "The tournament is signed off, and its standings are fixed.", Page.STANDINGS
    )


def _rule_result(request: DeskRequest) -> ActionResult:
    table = request.pick(Table.objects.filter(round__tournament=request.tournament))
    places = [request.number(f"place{seat}") for seat in range(len(table.seats))]
    rulings.rule_result(table, places, request.text("reason"), request.by)
    return ActionResult("The result is ruled, and the table has been told.", Page.RULINGS)


def _penalise(request: DeskRequest) -> ActionResult:
    entrant = request.pick(request.tournament.entrants.all(), "entrant")
    try:
        points = Decimal(request.text("points").replace(",", ".")).quantize(Decimal("0.01"))
    except InvalidOperation:
        points = Decimal(0)
    rulings.penalise(
        entrant, Decimal(0) if points.is_nan() else points, request.text("reason"), request.by
    )
    return ActionResult(f"{entrant} has the penalty, and has been told.")


def _disqualify(request: DeskRequest) -> ActionResult:
    entrant = request.pick(request.tournament.entrants.all(), "entrant")
    rulings.disqualify(entrant, request.text("reason"), request.by)
    return ActionResult(f"{entrant} is disqualified, and has been told.")


def _undo(request: DeskRequest) -> ActionResult:
    rulings.undo(request.pick(request.tournament.rulings.all()), request.text("reason"), request.by)
    return ActionResult("The ruling is undone.")


def _nudge(request: DeskRequest) -> ActionResult:
    return ActionResult(tables.nudge(request.tournament, request.tables(), request.by))


def _adjudicate(request: DeskRequest) -> ActionResult:
    return ActionResult(tables.adjudicate(request.tournament, request.tables(), request.by))


def _stop_series(request: DeskRequest) -> ActionResult:
    last = series.stop(request.tournament, request.by)
    return ActionResult(f"The series is stopped. {last} is its last tournament.")


def _set_channel(request: DeskRequest) -> ActionResult:
    url, format = as_pasted(request.text("url")), request.text("format")
    webhook = club_channel.set_channel(request.tournament, url, format, request.by)
    return ActionResult(f"Posts go to {webhook.get_format_display()} from now on. Send a test.")


def _remove_channel(request: DeskRequest) -> ActionResult:
    club_channel.remove_channel(request.tournament, request.by)
    return ActionResult("This tournament is no longer posted there.")


def _switch_channel_on(request: DeskRequest) -> ActionResult:
    managing.switch_on(club_channel.channel_of(request.tournament))
    return ActionResult("The channel is switched on again.")


def _about_the_tournament(request: DeskRequest) -> shown.Subject:
    return shown.Subject(request.tournament)


def _about_a_table(request: DeskRequest) -> shown.Subject:
    return shown.Subject(request.tournament, table=whole_number(request.target) or None)


def _about_an_entrant(request: DeskRequest) -> shown.Subject:
    entrant = whole_number(request.target) or request.number("entrant")
    return shown.Subject(request.tournament, entrant=entrant or None)


def _about_a_ruling(request: DeskRequest) -> shown.Subject:
    ruling = request.pick(request.tournament.rulings.all())
    return shown.Subject(request.tournament, ruling.table_id, ruling.entrant_id)


class Action(NamedTuple):
    """A button. It is refused if its `checks` find that its subject is not as the page showed."""

    run: Callable[[DeskRequest], ActionResult]
    checks: tuple[shown.Check, ...]
    subject: Callable[[DeskRequest], shown.Subject] = _about_the_tournament
    even_if_finished: bool = False


ACTIONS = {
    "enter": Action(_enter, (shown.stage,)),
    "import": Action(_import, (shown.stage,)),
    "confirm": Action(_confirm, (shown.stage, shown.withdrawal), _about_an_entrant),
    "withdraw": Action(_withdraw, (shown.stage, shown.withdrawal), _about_an_entrant),
    "rename": Action(_rename, (shown.name,), _about_an_entrant, even_if_finished=True),
    "remove": Action(_remove, (shown.stage, shown.draft)),
    "announce": Action(_announce, (shown.stage, shown.settings, shown.field)),
    "draw": Action(_draw, (shown.stage, shown.draft)),
    "swap": Action(_swap, (shown.stage, shown.draft)),
    "publish": Action(_publish, (shown.stage, shown.draft, shown.settings, shown.field)),
    "nudge": Action(_nudge, (shown.stage,)),
    "extend": Action(_extend, (shown.stage, shown.deadlines), _about_a_table),
    "adjudicate": Action(_adjudicate, (shown.stage, shown.deadlines), _about_a_table),
    "sign-off": Action(_sign_off, (shown.stage, shown.rulings)),
    "finish": Action(_finish, (shown.stage, shown.rulings, shown.settings, shown.field)),
    "result": Action(_rule_result, (shown.stage, shown.rulings, shown.result), _about_a_table),
    "penalise": Action(_penalise, (shown.stage, shown.rulings), _about_an_entrant),
    "disqualify": Action(_disqualify, (shown.stage, shown.rulings), _about_an_entrant),
    "undo": Action(_undo, (shown.stage, shown.rulings), _about_a_ruling),
    "stop-series": Action(_stop_series, (shown.series,), even_if_finished=True),
    "set-channel": Action(_set_channel, (shown.channel,), even_if_finished=True),
    "remove-channel": Action(_remove_channel, (shown.channel,), even_if_finished=True),
    "switch-channel-on": Action(_switch_channel_on, (shown.channel,), even_if_finished=True),
}


def run_action(name: str, request: DeskRequest) -> ActionResult:
    """Do what a button asks, if its page is not stale. Raises a `Refusal`."""
    if any("\x00" in text for text in request.form.values()):
        raise BadInput("That text holds a null character.")
    if (action := ACTIONS.get(name)) is None:
        raise BadInput("There is no such action.")
    was = shown.read_shown(request.text("shown"), request.tournament)
    # One lock for both, so that nothing changes between the check and the action.
    with locked(request.tournament, even_if_finished=action.even_if_finished):
        shown.require_unchanged(was, action.subject(request), action.checks)
        return action.run(request)
