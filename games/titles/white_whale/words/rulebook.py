"""The whole rules, for players who have no service to keep them."""

from collections.abc import Mapping

from games.engine.contract.lessons import Lesson
from games.engine.words.english import counted, listed
from games.titles.white_whale.rules.cards import NAMES
from games.titles.white_whale.rules.hexes import centre
from games.titles.white_whale.rules.options import HIT_POINTS_BY_SEATS, WhiteWhaleOptions
from games.titles.white_whale.rules.variants import EVEN, even_options

_PLAY = (
    Lesson(
        "A boat's turn",
        "Row up to one space for each peg aboard, and play as many cards as you like, mixing the "
        "two in any order. Any card may be discarded instead of played. At the end, discard or "
        "draw until you hold one card for each peg. Pieces can share a space, and nothing blocks "
        "a move or a throw.",
    ),
    Lesson(
        "The boats' cards",
        "Sprint: move 1 space, on anyone's turn. During an attack, only threatened boats may.\n"
        "Harpoon: throw along a straight line of spaces. It takes 2 hit points from up to 2 "
        "spaces away, and 1 from 3 away.\n"
        "Rope Harpoon: thrown the same way, but never at a submerged Whale. It takes 1 hit point "
        "and ties a rope from your boat. A boat can hold several.\n"
        "Keen Eye: once a turn. Everyone learns where the submerged Whale is, and until your turn "
        "ends your Harpoons can reach it. Otherwise none can.\n"
        "First Aid: return a lost peg to another boat on your space or next to it.",
    ),
    Lesson(
        "The Whale's turn",
        "Swim first: up to 3 spaces, less 1 for each rope and 1 if you are under water. Then play "
        "or discard up to 4 cards, and draw until you hold 4.",
    ),
    Lesson(
        "The Whale's cards",
        "Charge: name a boat exactly 1 space away that has crew and no rope, and lunge into its "
        "space. Unless it has dodged, it loses a peg and is pushed 3 spaces straight on, or as "
        "far as the edge.\n"
        "Smash: every boat within 2 spaces loses a peg, unless it dodges.\n"
        "Dive: a roped boat loses a peg and one rope. It cannot dodge, and you do not submerge.\n"
        "Submerge: go under water. You cannot while any rope holds you.",
    ),
    Lesson(
        "Dodging",
        "Before a Charge or Smash lands, each boat that it threatens may play Sprints. A boat "
        "that gets off the charged space, or more than 2 from a smashing Whale, is unhurt.",
    ),
    Lesson(
        "Ropes",
        "A roped boat may not go more than 3 spaces from the Whale. When the Whale moves farther "
        "off, pull the boat straight toward it, a space at a time, until it is 3 away. Each "
        "Charge, Smash or Dive begun while any rope is tied costs the Whale 1 hit point, however "
        "many ropes there are and whether or not it hits.",
    ),
    Lesson(
        "Under water",
        "A submerged Whale's piece stays where it was last seen, turned over, and the Whale swims "
        "in secret on the second map. It stays down through the boats' turns and its own next "
        "swim, and comes up at the end of that turn unless it plays another Submerge. It must "
        "come up to Charge or Smash.",
    ),
    Lesson(
        "An empty boat",
        "A boat with no pegs loses its ropes and its hand, cannot be attacked and misses its "
        "turns. First Aid brings it back; it has no cards until the end of its next turn.",
    ),
    Lesson(
        "What is ours",
        "The published rules give neither the grid nor the mix of cards, so both are our own. So "
        "are the round limit, discarding at will, what becomes of an empty boat, and the finer "
        "points of towing, dodging and staying under.",
    ),
)
ON_SCREEN = (
    Lesson(
        "To begin",
        "The Whale takes the White seat, and the boats the others. Press Set up: it shuffles and "
        "deals for those who are seated, or with a right-click for every seat. The Whale drags "
        "its piece from the board's corner to any space but the centre, and presses End turn.",
    ),
    Lesson(
        "A turn",
        "Drag your piece, and drop the cards that you play anywhere on the table. End turn clears "
        "them to the discards, fills your hand, reshuffles when a deck runs out, and says who is "
        "next. Draw only fills your hand.",
    ),
    Lesson(
        "Hits and ropes",
        "Press Lose 1 for each hit point that the Whale loses. Moving a red counter or changing "
        "the number does the same. When a boat loses one of its crew, lift that figure out and "
        "drop it off the board. The number under each boat's lost crew counts its ropes.",
    ),
    Lesson(
        "Under water",
        "The Whale presses Submerge with each Submerge card, and then swims by dragging its "
        "second piece on the dark map, which nobody else can see. Surface brings it up to attack, "
        "and End turn does so when its time is up. A boat presses Keen Eye with that card.",
    ),
    Lesson(
        "What the table leaves to you",
        "It does not check your moves or throws, or push and tow boats. Anyone may press for an "
        "empty seat, and the game's own Rewind takes any slip back.",
    ),
)
ON_PAPER = (
    "The Whale keeps the map under water out of sight, behind a book, and swims there with the "
    "second Whale piece. Lay a rope by a boat's crew for each that it ties, and tally the rounds."
)
_ABOUT_EVEN = Lesson(
    f"The variant {EVEN.name}",
    "We chose the Whale's cards and the size of the sea to give both sides a fair chance.",
)


def rules(options: WhiteWhaleOptions, boats: int) -> tuple[Lesson, ...]:
    """The rules, with a match's own numbers in them."""
    health = counted(options.hit_points, "hit point")
    if boats == 3 and options.hit_points == HIT_POINTS_BY_SEATS[4]:
        health += f", or {HIT_POINTS_BY_SEATS[3]} against two boats"
    return (
        Lesson(
            "The hunt",
            "One player is the Whale, and two or three others each crew a boat. The boats win "
            "together by taking the Whale's last hit point. The Whale wins by emptying every "
            "boat. If both happen at once, or neither has by the end of round "
            f"{options.round_limit}, it is a draw.",
        ),
        Lesson(
            "Setting up",
            f"Each boat starts on the centre, {centre(options.radius)}, with 3 pegs and 3 red "
            f"cards. The Whale takes 4 blue cards and {health}, then starts on any other space. "
            "Hands are secret. In each round the boats play in order, and then the Whale.",
        ),
        Lesson(
            "The decks",
            f"The Whale's blue deck holds {_mix(options.whale_deck)}. The boats share the red "
            f"deck: {_mix(options.whaler_deck)}. Used cards lie face up beside their deck, and are "
            "shuffled to make a new one when someone must draw and it is empty.",
        ),
        *([_ABOUT_EVEN] if options == even_options(boats + 1) else []),
        *_PLAY,
    )


def _mix(deck: Mapping[str, int]) -> str:
    return listed(f"{count} {NAMES[card]}" for card, count in deck.items() if count)
