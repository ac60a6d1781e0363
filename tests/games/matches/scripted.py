"""White Whale matches with chosen cards."""

import pytest

from games.engine.match.draft import MatchDraft
from games.matches.play import moving
from tests.factories import MatchFactory
from tests.playing import Script


def dealt(players, *hands, clock=None, **options):
    """A match in which each seat was dealt these cards."""
    script = Script(*(card for hand in hands for card in hand.split()))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(MatchDraft, "chance", lambda draft: script)
        return MatchFactory(game="white-whale", players=players, options=options, clock=clock)


def smashed_at(players, *boat_hands, clock=None, whale="e5"):
    """A hunt in which the Whale, near both boats, has just declared a Smash."""
    match = dealt(players, "smash smash dive dive", *boat_hands, clock=clock)
    for seat, moves in [(0, [f"start {whale}"]), (1, ["end"]), (2, ["end"])]:
        moving.play_moves(match.id, players[seat], moves=moves)
    return moving.play_moves(match.id, players[0], moves=[f"move {whale}", "smash"])[0]
