"""White Whale matches with chosen cards."""

import pytest

from games.engine.draft import Draft
from tests.factories import MatchFactory
from tests.playing import Script


def dealt(players, *hands, **options):
    """A match in which each seat was dealt these cards."""
    script = Script(*(card for hand in hands for card in hand.split()))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Draft, "chance", lambda draft: script)
        return MatchFactory(game="white-whale", players=players, options=options)
