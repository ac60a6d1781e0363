"""The cards, and the numbers that are printed on them."""

from collections.abc import Mapping

from games.titles.white_whale.rules.hexes import distance, in_line

THROW, CLOSE_RANGE = 3, 2
# What a Harpoon does at close range. Every other throw does 1.
CLOSE_DAMAGE = 2
ROPE_LENGTH = 3
SMASH_REACH = 2
PUSH = 3

# Ruling (Set-up and options): the rulebook gives each deck's size, but not its mix.
WHALE_DECK = {"charge": 7, "submerge": 6, "dive": 4, "smash": 3}
WHALER_DECK = {"sprint": 8, "harpoon": 7, "rope": 4, "keen-eye": 4, "first-aid": 5}

NAMES = {card: card.replace("-", " ").title() for card in WHALE_DECK | WHALER_DECK} | {
    "rope": "Rope Harpoon"
}
EFFECTS = {
    "charge": "An unroped boat next to the Whale is pushed 3 spaces and loses 1 crew.",
    "submerge": "The Whale swims unseen under water, 1 step slower. Not while roped.",
    "dive": "A roped boat loses 1 crew and one rope. It cannot dodge.",
    "smash": "Every boat within 2 spaces of the Whale loses 1 crew.",
    "sprint": "A boat moves 1 space, on anyone's turn. It can dodge an attack.",
    "harpoon": (
        f"In a straight line: {CLOSE_DAMAGE} damage within {CLOSE_RANGE} spaces, "
        f"1 damage at {THROW}."
    ),
    "rope": "In a straight line, up to 3 spaces. It ropes the Whale and does 1 damage.",
    "keen-eye": "A boat finds the submerged Whale, and may harpoon it this turn.",
    "first-aid": "A boat gives 1 crew back to another within 1 space.",
}


def throw_damage(card: str, boat: str, whale: str) -> int:
    """What a Harpoon or Rope Harpoon does from a space: 0 if it cannot reach."""
    gap = distance(boat, whale)
    if gap > THROW or not in_line(boat, whale):
        return 0
    return CLOSE_DAMAGE if card == "harpoon" and gap <= CLOSE_RANGE else 1


def pile_of(deck: Mapping[str, int]) -> tuple[str, ...]:
    """A deck's cards, sorted."""
    return tuple(sorted(card for card, count in deck.items() for _ in range(count)))
