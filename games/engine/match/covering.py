"""Stand-ins for players who cannot play for now.

A seat is covered for one turn or answer at a time, so it never has to be handed back.
"""

from collections.abc import Collection

from games.engine.contract.events import TurnCovered
from games.engine.match import turns_sent_ahead
from games.engine.match.draft import MatchDraft


def cover(draft: MatchDraft, absent: Collection[int]) -> None:
    """Drop the turns that some players sent ahead, and hand what waits on them to stand-ins.

    A match against bots with no clock is left to wait, since it holds nobody up.
    """
    for player in absent:
        draft.replan(player, ahead=())
    state = draft.state
    people = {seat.player for seat in state.seats} - {None}
    if len(people) == 1 and not (state.clock or state.tournament):
        return
    while True:
        turns_sent_ahead.play_due(draft)
        awaited = (seat for seat in draft.waiting_on if not draft.state.bot_at(seat))
        if not (seats := [seat for seat in awaited if state.seats[seat].player in absent]):
            return
        draft.record(*(TurnCovered(seat=seat) for seat in seats))
        # A standing order to be asked does not hold for the stand-in.
        draft.play_forced()
