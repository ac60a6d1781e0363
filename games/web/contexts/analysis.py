"""The analysis panel of the replay page."""

from dataclasses import dataclass
from typing import NamedTuple, TypedDict

from games.analysis.explanation import Explanation
from games.analysis.figures import percent, signed
from games.analysis.report import Analysis, JudgedMove, SideAccount
from games.engine.contract.events import FinishReason
from games.engine.match.event_stream import read_event
from games.engine.match.visibility import view_of
from games.engine.scenes.scene import RGB
from games.matches.reading.ruling_text import describe_ruled_result
from games.matches.reading.seat_names import display_names
from games.matches.store import event_store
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
    follow_up: list[str]


@dataclass(frozen=True, kw_only=True)
class AnalysisPanel:
    """A finished analysis. It has no chart if no move was played."""

    is_exact: bool
    what_decided: str
    caveats: list[str]
    had_choices: bool
    chart: ChanceChart | None
    sides: list[SideSummary]
    mistakes: list[Mistake]


class AnalysisContext(TypedDict):
    """While the analysis is being made, there is neither a panel nor a refusal."""

    analysis: AnalysisPanel | None
    refusal: str


def analysis_panel(stored: StoredMatch, analysis: Analysis) -> AnalysisPanel:
    """Put an analysis into the words, colours and figures that the page shows."""
    title, state = stored.title, stored.state
    events = [read_event(title, entry) for entry in event_store.entries(stored.id)]
    explanation = Explanation(title, events, analysis, display_names(stored))
    scene = title.art.scene(view_of(title, state, None), state.options)
    colours = [_FILLS[colour] for colour in scene.colours]
    off_board = ""
    if state.result and any(side.off_board for side in analysis.sides):
        off_board = "Ruling" if state.result.reason == FinishReason.RULED else "Resigning"
    sides = [
        SideSummary(
            explanation.side_name(side),
            colours[side.seats[0]],
            _figures(side, off_board, analysis.exact),
        )
        for side in analysis.sides
    ]
    mistakes = [
        Mistake(
            move=move,
            who=explanation.mover(move),
            before=percent(move.before[move.seat], analysis.exact),
            after=percent(move.chances[move.seat], analysis.exact),
            follow_up=explanation.follow_up(move),
        )
        for move in analysis.costliest
    ]
    return AnalysisPanel(
        is_exact=analysis.exact,
        what_decided=" ".join(_what_decided(stored, explanation)),
        caveats=list(explanation.caveats()),
        had_choices=explanation.had_choices,
        chart=chance_chart(analysis, colours, state.version) if analysis.moves else None,
        sides=sides,
        mistakes=mistakes,
    )


def _what_decided(stored: StoredMatch, explanation: Explanation) -> list[str]:
    """An analysis is made from the stream, so it must say when that result no longer counts."""
    if not stored.is_overruled:
        return explanation.what_decided()
    standing = describe_ruled_result(stored)
    if stored.played_result is None:
        return [standing, "The figures end with the ruling that stopped the match."]
    return [standing, "The rest is about the match as it was played.", *explanation.what_decided()]


def _figures(side: SideAccount, off_board: str, is_exact: bool) -> list[Figure]:
    """`off_board` names what changed the result away from the board, if anything did."""
    changes = {
        "Luck": side.luck,
        "Own choices": side.own_choices,
        "Others\u2019 choices": side.others_choices,
        **({off_board: side.off_board} if off_board else {}),
    }
    return [
        Figure("Start", percent(side.start, is_exact)),
        *(Figure(name, signed(change, is_exact)) for name, change in changes.items()),
        Figure("Result", percent(side.result, is_exact)),
    ]
