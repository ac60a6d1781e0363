"""Laying out steps: working out where a seat's moves would lead, without playing them."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from games.engine.contract.title import AnyTitle
from games.engine.match.state import AnyState
from games.engine.match.visibility import view_of
from games.engine.refusals import Conflict, IllegalMove
from games.engine.words.english import quoted


class Step(NamedTuple):
    """A move that is laid out, and the position that it is made in."""

    move: str
    before: Any


class Layout(NamedTuple):
    """Some steps, and the position that they leave, as far as their seat knows it."""

    steps: tuple[Step, ...]
    position: Any


def lay_out(title: AnyTitle, state: AnyState, seat: int, moves: Sequence[str] = ()) -> Layout:
    """Try moves, in notation, on what the seat knows of a match. Raises `Conflict`."""
    previews, position = title.words.guide.previews, state.position
    if previews.known_position:
        position = previews.known_position(view_of(title, state, seat), state.options, seat)
    steps = []
    for move in moves:
        if move not in title.rules.legal(position, seat):
            raise IllegalMove(f"{quoted(move)} cannot be played now.")
        steps.append(Step(move, position))
        if (position := previews.lay_out(position, seat, move)) is None:
            detail = f"{quoted(move)} cannot be laid out. It must be sent to see what happens."
            raise Conflict("must_be_sent", detail)
    return Layout(tuple(steps), position)
