"""Tries moves on a copy of the position, as far as the seat can know what they do.

A trial stops wherever it would rest on a secret: after a move that reveals something, and after
an attack that others must answer. Later moves are then added without being tried.
"""

from dataclasses import dataclass, replace
from typing import Any

from games.engine.contract.chance import KeyedChance
from games.engine.refusals import IllegalMove
from games.mail.parsing.context import Moves, SeatContext
from games.mail.parsing.grammar.steps import Step


@dataclass(frozen=True)
class Trial:
    """Some moves, and where they lead. `position` is None once the seat cannot know it."""

    position: Any
    moves: Moves = ()
    # What each move does, in words.
    descriptions: tuple[str, ...] = ()
    # The seat has nothing more to decide.
    is_finished: bool = False
    # The step for which a move had to be guessed, if there was one.
    guessed: Step | None = None
    # The last position that the seat could know, once `position` is None.
    last_known: Any = None


def after(trial: Trial, move: str, decision: SeatContext) -> Trial:
    """Add a move to a trial. Raises `IllegalMove`."""
    rules, seat, position = decision.title.rules, decision.seat, trial.position
    moves, is_closing = (*trial.moves, move), move == decision.closing_move
    if position is None:
        told = (*trial.descriptions, move)
        return replace(trial, moves=moves, descriptions=told, is_finished=is_closing)
    # Not the match's own chance, and nothing that it decides is looked at.
    events = rules.decide(position, seat, move, KeyedChance(b"", "", 0))
    told = (*trial.descriptions, decision.title.words.describe_move(position, seat, move))
    untried = Trial(None, moves, told, is_closing, trial.guessed, last_known=position)
    if is_closing or (rules.send_ahead and rules.send_ahead.reveals(move)):
        return untried
    was_awaited, turn = seat in rules.waiting_on(position), rules.turn_of(position)
    for event in events:
        position = rules.evolve(position, event)
    if rules.outcome(position):
        return replace(untried, is_finished=decision.closing_move is None)
    if rules.turn_of(position) != turn:
        return replace(untried, is_finished=True)
    if was_awaited and seat not in rules.waiting_on(position):
        return replace(untried, is_finished=rules.turn_holder(position) != seat)
    return Trial(position, moves, told, False, trial.guessed)


def describe(moves: Moves, decision: SeatContext) -> str:
    """Say in words what some moves would do, as far as the seat can know."""
    trial = Trial(decision.position)
    for move in moves:
        try:
            trial = after(trial, move, decision)
        except IllegalMove:
            # In a turn that is sent ahead, or after a forced move.
            trial = after(replace(trial, position=None), move, decision)
    first, *later = trial.descriptions
    return "; then ".join([first, *(text[0].lower() + text[1:] for text in later)])
