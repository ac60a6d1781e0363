"""Counting cards in a sentence."""

from collections import Counter
from collections.abc import Iterable

from games.engine.words.english import listed
from games.titles.white_whale.rules.cards import NAMES


def cards_in_words(cards: Iterable[str]) -> str:
    """Write `2 Harpoons and a Rope Harpoon`."""
    return listed(
        f"a {NAMES[card]}" if count == 1 else f"{count} {NAMES[card]}{'e' * (card == 'smash')}s"
        for card, count in Counter(cards).items()
    )
