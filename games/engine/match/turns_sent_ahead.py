"""Turns sent ahead: trying a list without playing it, and playing it when its turn comes."""

from collections.abc import Sequence
from itertools import takewhile
from typing import Any

from msgspec.structs import replace

from games.engine.contract.statuses import MatchStatus
from games.engine.contract.title import AnyTitle
from games.engine.match.draft import MatchDraft
from games.engine.match.move_lists import play_list
from games.engine.match.state import AnyState
from games.engine.refusals import IllegalMove
from games.engine.words.english import quoted


def preview(title: AnyTitle, state: AnyState, seat: int) -> Any:
    """The position as if the seat's turn began now, or None if it cannot send that turn ahead."""
    if title.rules.send_ahead is None or state.status != MatchStatus.ACTIVE or state.bot_at(seat):
        return None
    return title.rules.send_ahead.preview(state.position, seat)


def why_unplayable(
    title: AnyTitle, state: AnyState, position: object, seat: int, moves: Sequence[str]
) -> str | None:
    """Say why a list of moves would fail, or return None. It uses only what the seat may know."""
    reveals = title.rules.send_ahead.reveals if title.rules.send_ahead else lambda _move: False
    # Beyond such a move, being told that the list fails would be a free look.
    known = len(list(takewhile(lambda move: not reveals(move), moves))) + 1
    # Not the match's secret, so that no trial depends on the chance to come.
    trial = MatchDraft(title, replace(state, position=position), b"")
    try:
        left = play_list(trial, seat, moves[:known]).unplayed
    except IllegalMove as refusal:
        return f"{quoted(moves[0])} cannot be played: {refusal.detail}"
    if left and trial.waiting_on == (seat,):
        return f"{quoted(left.moves[0])} cannot be played: {left.detail}"
    return None


def play_due(draft: MatchDraft) -> None:
    """Play or drop each list whose turn has come, and forget what is out of date."""
    while True:
        holder = draft.title.rules.turn_holder(draft.state.position) if draft.waiting_on else None
        if holder not in draft.waiting_on or not draft.plan_of(holder).ahead:
            break
        play_now(draft, holder, draft.plan_of(holder).ahead)
    for seat, occupant in enumerate(draft.state.seats):
        if (plan := draft.plans.get(occupant.player or 0)) and occupant.player and seat != holder:
            is_waiting = plan.ahead and preview(draft.title, draft.state, seat) is not None
            draft.replan(occupant.player, ahead=plan.ahead if is_waiting else (), dropped="")


def play_now(draft: MatchDraft, seat: int, moves: Sequence[str]) -> None:
    """Play a list that was sent ahead, or drop it whole if it is no longer legal."""
    why = why_unplayable(draft.title, draft.state, draft.state.position, seat, moves)
    player = draft.state.seats[seat].player or 0
    if why is None and (left := play_list(draft, seat, moves, planned=True).unplayed):
        why = f"It stopped at {quoted(left.moves[0])}: {left.detail}"
    draft.replan(player, ahead=(), dropped=why or "")
