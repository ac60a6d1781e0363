"""The options of a White Whale match, and their limits."""

from collections.abc import Mapping
from typing import Annotated

from msgspec import Meta, Struct, field

from games.engine.contract.option_values import BadOption
from games.engine.contract.options import OptionSpec
from games.engine.json_schema import Schema
from games.titles.white_whale.rules.cards import NAMES, WHALE_DECK, WHALER_DECK

MAX_DECK = 60
HIT_POINTS_BY_SEATS = {3: 10, 4: 20}


def _card_counts(deck: Mapping[str, int]) -> Schema:
    count = {"type": "integer", "minimum": 0, "maximum": MAX_DECK, "default": 0}
    cards = {card: {"title": NAMES[card], **count} for card in deck}
    return {"properties": cards, "propertyNames": {"enum": list(deck)}}


class WhiteWhaleOptions(Struct, frozen=True):
    """The options of a White Whale match."""

    hit_points: Annotated[
        int,
        Meta(
            title="Hit points",
            description="The Whale's hit points, 1 to 40. "
            "If left out, 10 with two boats, 20 with three.",
            ge=1,
            le=40,
        ),
    ]
    whale_deck: Annotated[
        dict[str, int],
        Meta(
            title="Whale deck",
            description="How many of each Whale card, 8 to 60 in all. A card left out counts 0.",
            extra_json_schema=_card_counts(WHALE_DECK),
        ),
    ] = field(default_factory=WHALE_DECK.copy)
    whaler_deck: Annotated[
        dict[str, int],
        Meta(
            title="Whaler deck",
            description="How many of each whaler card, 12 to 60 in all. A card left out counts 0.",
            extra_json_schema=_card_counts(WHALER_DECK),
        ),
    ] = field(default_factory=WHALER_DECK.copy)
    radius: Annotated[
        int,
        Meta(
            title="Radius",
            description="Steps from the centre of the board to its edge, 3 to 8.",
            ge=3,
            le=8,
        ),
    ] = 5
    round_limit: Annotated[
        int,
        Meta(
            title="Round limit",
            description="The round after which the match is a draw, 1 to 200.",
            ge=1,
            le=200,
        ),
    ] = 40


def _check_deck_sizes(options: WhiteWhaleOptions) -> None:
    decks = ("whale_deck", options.whale_deck, 8), ("whaler_deck", options.whaler_deck, 12)
    for name, deck, least in decks:
        if not least <= (size := sum(deck.values())) <= MAX_DECK:
            raise BadOption(name, f"must hold {least} to {MAX_DECK} cards, not {size}.")


OPTIONS = OptionSpec(
    type=WhiteWhaleOptions,
    defaults_by_seats={seats: {"hit_points": n} for seats, n in HIT_POINTS_BY_SEATS.items()},
    check=_check_deck_sizes,
)
