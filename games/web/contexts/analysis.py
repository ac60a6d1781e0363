"""The analysis panel of the replay page."""

from dataclasses import dataclass
from typing import NamedTuple, TypedDict

from games.analysis.report import Analysis, JudgedMove, SideAccount
from games.engine.match.visibility import view_of
from games.engine.scenes.scene import RGB
from games.engine.words.english import listed
from games.matches.reading.history import display_names
from games.matches.store.stored_match import StoredMatch
from games.web.contexts.chance_chart import ChanceChart, chance_chart

# A white band would look like no band.
_FILLS = RGB | {"White": "#c3d5e6"}


class Figure(NamedTuple):
    name: str
    text: str


@dataclass(frozen=True)
class SideSummary:
    """How much of a side's result came from luck, and how much from choices."""

    name: str
    colour: str
    figures: list[Figure]


@dataclass(frozen=True, kw_only=True)
class Mistake:
    """A costly move, with its seat's chance of winning before and after it."""

    move: JudgedMove
    who: str
    before: str
    after: str
    has_follow_up: bool


@dataclass(frozen=True, kw_only=True)
class AnalysisPanel:
    """A finished analysis. `luck` and `choice` are shares of the result, in per cent."""

    is_exact: bool
    chart: ChanceChart
    sides: list[SideSummary]
    mistakes: list[Mistake]
    luck: int
    choice: int


class AnalysisContext(TypedDict):
    """While the analysis is being made, there is neither a panel nor a refusal."""

    analysis: AnalysisPanel | None
    refusal: str


def analysis_panel(stored: StoredMatch, analysis: Analysis) -> AnalysisPanel:
    """Put an analysis into the words, colours and figures that the page shows."""
    title, names = stored.title, display_names(stored)
    scene = title.art.scene(view_of(title, stored.state, None), stored.state.options)
    colours = [_FILLS[colour] for colour in scene.colours]
    # An estimate is not shown more finely than it is known.
    digits = 1 if analysis.exact else 0

    def name_of(side: SideAccount) -> str:
        seat = side.seats[0]
        if side_name := title.words.guide.sides.get(seat):
            people = listed(dict.fromkeys(names[seat] for seat in side.seats))
            return f"{side_name[0].upper()}{side_name[1:]} ({people})"
        return title.words.describe_seat(seat, names)

    shows_off_board = any(side.off_board for side in analysis.sides)
    sides = [
        SideSummary(name_of(side), colours[side.seats[0]], _figures(side, shows_off_board, digits))
        for side in analysis.sides
    ]
    mistakes = [
        Mistake(
            move=move,
            who=title.words.describe_seat(move.seat, names),
            before=_percent(move.before[move.seat], digits),
            after=_percent(move.chances[move.seat], digits),
            has_follow_up=bool(move.better and len(move.better.moves) > 1),
        )
        for move in analysis.costliest
    ]
    luck = round(100 * analysis.luck_share)
    return AnalysisPanel(
        is_exact=analysis.exact,
        chart=chance_chart(analysis, colours, stored.state.version),
        sides=sides,
        mistakes=mistakes,
        luck=luck,
        choice=100 - luck,
    )


def _figures(side: SideAccount, shows_off_board: bool, digits: int) -> list[Figure]:
    changes = {
        "Luck": side.luck,
        "Own choices": side.own_choices,
        "Others\u2019 choices": side.others_choices,
        **({"Off the board": side.off_board} if shows_off_board else {}),
    }
    signed = [Figure(name, _points(change, digits)) for name, change in changes.items()]
    return [
        Figure("Start", _percent(side.start, digits)),
        *signed,
        Figure("Result", _percent(side.result, digits)),
    ]


def _percent(chance: float, digits: int) -> str:
    return f"{round(100 * chance, digits):g}%"


def _points(change: float, digits: int) -> str:
    points = round(100 * change, digits)
    return f"{points:+g}".replace("-", "\u2212") if points else "0"
