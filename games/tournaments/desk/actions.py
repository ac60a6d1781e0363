"""What the desk's buttons do. Each gives what to say, and the page to go to if it is another."""

from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal, InvalidOperation
from typing import TypeVar

from django.db.models import Model, QuerySet
from django.http import QueryDict

from accounts.models import Player
from games.engine.refusals import BadInput, Conflict
from games.engine.words.english import counted, quoted
from games.tournaments.desk import importing
from games.tournaments.models import Table, Tournament
from games.tournaments.reading.results import Results
from games.tournaments.running import drafts, entries, lifecycle, rulings, tables

Row = TypeVar("Row", bound=Model)
Done = tuple[str, str]


@dataclass(frozen=True)
class DeskRequest:
    """A press of a button. `target` is the id of what it stood beside, if anything."""

    tournament: Tournament
    by: Player
    form: QueryDict
    target: str

    def text(self, name: str) -> str:
        return str(self.form.get(name, "")).strip()

    def number(self, name: str) -> int:
        return _whole(self.text(name))

    def pick(self, rows: QuerySet[Row], field: str = "") -> Row:
        if found := rows.filter(pk=self.number(field) if field else _whole(self.target)).first():
            return found
        raise BadInput(f"Choose the {field}." if field else "That is no longer there. Look again.")

    def tables(self) -> list[int]:
        """The id of one unfinished table, or of all in the rounds that the page showed."""
        running = tables.unfinished().filter(
            round__tournament=self.tournament, round__number__lte=self.number("played")
        )
        running = running.filter(pk=_whole(self.target)) if self.target else running
        if chosen := list(running.values_list("id", flat=True)):
            return chosen
        tables.require_set(self.tournament)
        raise Conflict("not_active", "That is no longer being played.")


def _whole(text: str) -> int:
    return int(text) if text.isascii() and text.isdecimal() and len(text) < 10 else 0


def _enter(order: DeskRequest) -> Done:
    [candidate] = entries.read_candidates([order.text("who")])
    count = min(order.number("count"), 1000) if candidate.bot else 1
    if not (added := entries.enter(order.tournament, [candidate] * max(1, count), order.by)):
        raise BadInput(f"{quoted(order.text('who'))} is entered already.")
    return f"Entered {added[0] if len(added) == 1 else counted(len(added), 'bot')}.", ""


def _import(order: DeskRequest) -> Done:
    candidates = importing.confirmed(order.form)
    added = entries.enter(order.tournament, candidates, order.by)
    return f"Imported {counted(len(added), 'entrant')}.", "entrants"


def _confirm(order: DeskRequest) -> Done:
    entries.confirm(entrant := order.pick(order.tournament.entrants.all()), order.by)
    return f"{entrant} is in.", ""


def _withdraw(order: DeskRequest) -> Done:
    entries.withdraw(entrant := order.pick(order.tournament.entrants.all()), order.by)
    return f"{entrant} is withdrawn.", ""


def _announce(order: DeskRequest) -> Done:
    lifecycle.announce(order.tournament, order.by)
    return "The tournament is public, and the invitations are on their way.", ""


def _draw(order: DeskRequest) -> Done:
    drafts.request_draw(order.tournament, order.by)
    return "The draw has begun. Players cannot see a draft.", "draw"


def _swap(order: DeskRequest) -> Done:
    draft = order.pick(order.tournament.rounds.all())
    drafts.swap(draft, order.number("one"), order.number("other"), order.by)
    return "Swapped.", ""


def _publish(order: DeskRequest) -> Done:
    lifecycle.publish(order.pick(order.tournament.rounds.all()), order.by)
    return "Published. The matches are starting.", "tables"


def _extend(order: DeskRequest) -> Done:
    return tables.extend(order.tournament, order.tables(), order.number("seconds"), order.by), ""


def _sign_off(order: DeskRequest) -> Done:
    lifecycle.sign_off(order.tournament, order.by)
    is_last = not drafts.next_field(Results(order.tournament))
    return "Signed off." + " That was the last round." * is_last, "steps"


def _finish(order: DeskRequest) -> Done:
    lifecycle.finish(order.tournament, order.by)
    return "The tournament is signed off, and its standings are fixed.", "standings"


def _rule_result(order: DeskRequest) -> Done:
    table = order.pick(Table.objects.filter(round__tournament=order.tournament))
    places = [order.number(f"place{seat}") for seat in range(len(table.seats))]
    rulings.rule_result(table, places, order.text("reason"), order.by)
    return "The result is ruled, and the table has been told.", ""


def _penalise(order: DeskRequest) -> Done:
    entrant = order.pick(order.tournament.entrants.all(), "entrant")
    try:
        points = Decimal(order.text("points").replace(",", ".")).quantize(Decimal("0.01"))
    except InvalidOperation:
        points = Decimal(0)
    rulings.penalise(
        entrant, Decimal(0) if points.is_nan() else points, order.text("reason"), order.by
    )
    return f"{entrant} has the penalty, and has been told.", ""


def _disqualify(order: DeskRequest) -> Done:
    entrant = order.pick(order.tournament.entrants.all(), "entrant")
    rulings.disqualify(entrant, order.text("reason"), order.by)
    return f"{entrant} is disqualified, and has been told.", ""


def _undo(order: DeskRequest) -> Done:
    rulings.undo(order.pick(order.tournament.rulings.all()), order.text("reason"), order.by)
    return "The ruling is undone.", ""


ACTIONS: dict[str, Callable[[DeskRequest], Done]] = {
    "enter": _enter,
    "import": _import,
    "confirm": _confirm,
    "withdraw": _withdraw,
    "announce": _announce,
    "draw": _draw,
    "swap": _swap,
    "publish": _publish,
    "nudge": lambda order: (tables.nudge(order.tournament, order.tables(), order.by), ""),
    "extend": _extend,
    "adjudicate": lambda order: (tables.adjudicate(order.tournament, order.tables(), order.by), ""),
    "sign-off": _sign_off,
    "finish": _finish,
    "result": _rule_result,
    "penalise": _penalise,
    "disqualify": _disqualify,
    "undo": _undo,
}
