"""The options of a hunt, and their limits."""

from collections.abc import Mapping

from msgspec import Struct

from games.engine.contract.options import BadOption, named_values, whole_number
from games.titles.white_whale.rules.cards import WHALE_DECK, WHALER_DECK

MAX_DECK = 60
_HIT_POINTS_BY_SEATS = {3: 10, 4: 20}
_RADIUS, _ROUND_LIMIT = 5, 40

DEFAULTS: Mapping[str, object] = {
    "hit_points": None,
    "whale_deck": WHALE_DECK,
    "whaler_deck": WHALER_DECK,
    "radius": _RADIUS,
    "round_limit": _ROUND_LIMIT,
}
HELP = {
    "hit_points": "The Whale's hit points, 1 to 40. If left out, 10 with two boats, 20 with three.",
    "whale_deck": "How many of each Whale card, 8 to 60 in all. A card left out counts 0.",
    "whaler_deck": "How many of each whaler card, 12 to 60 in all. A card left out counts 0.",
    "radius": "Steps from the centre of the board to its edge, 3 to 8.",
    "round_limit": "The round after which the match is a draw, 1 to 200.",
}


class WhiteWhaleOptions(Struct, frozen=True):
    """The options of a White Whale match."""

    hit_points: int
    whale_deck: dict[str, int]
    whaler_deck: dict[str, int]
    radius: int
    round_limit: int


def read_options(given: object, seats: int) -> WhiteWhaleOptions:
    """Fill in the defaults and check the rest. Raises `BadOption`."""
    values = {**DEFAULTS, "hit_points": _HIT_POINTS_BY_SEATS[seats]}
    values |= named_values(given, DEFAULTS, "options")
    return WhiteWhaleOptions(
        hit_points=whole_number(values["hit_points"], 1, 40, "hit_points"),
        whale_deck=_read_deck(values["whale_deck"], WHALE_DECK, 8, "whale_deck"),
        whaler_deck=_read_deck(values["whaler_deck"], WHALER_DECK, 12, "whaler_deck"),
        radius=whole_number(values["radius"], 3, 8, "radius"),
        round_limit=whole_number(values["round_limit"], 1, 200, "round_limit"),
    )


def _read_deck(given: object, cards: Mapping[str, int], least: int, what: str) -> dict[str, int]:
    counts = named_values(given, cards, what, aliases={"rope-harpoon": "rope"})
    deck = {
        card: whole_number(counts.get(card, 0), 0, MAX_DECK, f"The count of {card} in {what}")
        for card in cards
    }
    if not least <= (size := sum(deck.values())) <= MAX_DECK:
        raise BadOption(f"{what} must hold {least} to {MAX_DECK} cards, not {size}.")
    return deck
