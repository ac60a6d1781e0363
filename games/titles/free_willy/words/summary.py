"""Some turns of a race in a few words: one sentence for each pawn."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from games.engine.contract.events import MovePlayed
from games.engine.contract.summaries import Importance, SeenTurn, SummaryLine
from games.titles.free_willy.rules import events
from games.titles.free_willy.rules.routes import FINISH
from games.titles.free_willy.rules.view import FreeWillyView


class _Deed(NamedTuple):
    """A part of a sentence. The steps of like deeds in a row are added up in one `{}`."""

    words: str
    steps: int = 0
    is_routine: bool = False


def summarise_turns(
    turns: Sequence[SeenTurn[FreeWillyView]], names: Sequence[str], you: int | None
) -> list[SummaryLine]:
    """Say how far each pawn went, and what befell it. A spin and a roll alone are not told."""
    deeds: dict[int, list[_Deed]] = defaultdict(list)
    for turn in turns:
        for seat, deed in _deeds(turn, you):
            deeds[seat].append(deed)
    # Three or four whole stories would not fit on a phone.
    is_crowd, own = len(names) > 2, []
    if you is not None and you in deeds:
        done = deeds.pop(you)
        kept = (_befell(done)[-2:] or done) if is_crowd and done[2:] else done
        own.append(SummaryLine(you, f"You {_in_order(kept)}.", Importance.VITAL))
    told = _most_notable if is_crowd else _in_order
    return own + [SummaryLine(seat, f"{names[seat]} {told(done)}.") for seat, done in deeds.items()]


def _deeds(turn: SeenTurn[FreeWillyView], you: int | None) -> Iterator[tuple[int, _Deed]]:
    roll, move = turn.before.roll or 0, None
    for event in turn.events:
        match event:
            case events.DieRolled(value=value):
                roll = value
            case MovePlayed():
                move = event
            case events.PawnMoved(seat=seat, to=to) if move:
                # Meeting Stone cuts the count short.
                if not isinstance(turn.events[-1], events.PawnDetected):
                    yield seat, _going(move, roll, to, you)
            case events.PawnDetected(seat=seat):
                met = "ran into Stone and went back" if move else "got sent back by Stone"
                yield seat, _Deed(met)
            case events.PawnDrifted(seat=seat):
                yield seat, _Deed("hit a buoy and went back")
            case events.PawnLeapt(seat=seat):
                yield seat, _Deed("leapt ahead with Willy")


def _going(move: MovePlayed, roll: int, to: str, you: int | None) -> _Deed:
    if to == FINISH:
        return _Deed("finished")
    if move.move.endswith("stop"):
        return _Deed(f"stopped on {to}", is_routine=True)
    is_unchosen = move.forced and move.seat == you
    return _Deed("had to go {}" if is_unchosen else "went {}", roll, is_routine=True)


def _in_order(deeds: Sequence[_Deed]) -> str:
    *earlier, last = (
        words.format(_distance([deed.steps for deed in run]))
        for words, run in groupby(deeds, lambda deed: deed.words)
    )
    return ", ".join([*earlier, f"then {last}"]) if earlier else last


def _distance(counts: Sequence[int]) -> str:
    return f"{sum(counts)} in {len(counts)} turns" if counts[1:] else str(counts[0])


def _befell(deeds: Sequence[_Deed]) -> list[_Deed]:
    return [deed for deed in deeds if not deed.is_routine]


def _most_notable(deeds: Sequence[_Deed]) -> str:
    """The last thing that befell a pawn, or else how far it went."""
    if befell := _befell(deeds):
        return befell[-1].words
    if all(deed.steps for deed in deeds):
        return f"went {sum(deed.steps for deed in deeds)}"
    return "moved on" if deeds[-1].steps else deeds[-1].words
