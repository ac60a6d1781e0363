"""The rules in brief, and when each first matters."""

from functools import partial

from games.engine.contract.lessons import Lesson, Situation
from games.titles.white_whale.art import card_art, figures
from games.titles.white_whale.rules.cards import EFFECTS, NAMES, ROPE_LENGTH
from games.titles.white_whale.rules.events import CardPlayed
from games.titles.white_whale.rules.position import FULL_CREW, WHALE
from games.titles.white_whale.rules.view import WhiteWhaleView

Hunt = Situation[WhiteWhaleView]

_LAST_ROUNDS = 3


def _is_own_turn(now: Hunt) -> bool:
    return now.view.turn == now.seat and now.view.phase != "start"


def _is_roped(now: Hunt) -> bool:
    return any(boat.ropes for boat in now.view.boats)


def _card_matters(card: str, now: Hunt) -> bool:
    """A card matters when someone plays it, or when its holder could plan a turn round it."""
    if any(isinstance(event, CardPlayed) and event.card == card for event in now.recent):
        return True
    view = now.view
    hand = view.whale.hand if now.seat == WHALE else view.boats[now.seat - 1].hand
    has_a_use = {
        "dive": _is_roped(now),
        "submerge": not _is_roped(now),
        "keen-eye": view.whale.submerged,
        "first-aid": any(boat.crew < FULL_CREW for boat in view.boats if boat.seat != now.seat),
    }
    return _is_own_turn(now) and card in (hand or ()) and has_a_use.get(card, True)


def _card_lesson(card: str) -> Lesson:
    return Lesson(NAMES[card], EFFECTS[card], card_art.icon(card), partial(_card_matters, card))


_BOAT = figures.ANY_BOAT
_WHALE = figures.whale_piece(submerged=False, unseen=False)

LESSONS = (
    Lesson(
        "The boats' goal",
        "Work together to take the Whale's last hit point before it empties every boat.",
        _BOAT,
        lambda now: now.seat != WHALE,
    ),
    Lesson(
        "The Whale's goal",
        "Knock all the crew out of every boat before they take your last hit point.",
        _WHALE,
        lambda now: now.seat == WHALE,
    ),
    Lesson(
        "Dodging",
        "When a Charge or Smash threatens you, Sprint out of reach or brace and lose 1 crew. "
        "With no Sprint you brace at once.",
        matters=lambda now: now.view.attack is not None and "brace" in now.legal,
    ),
    Lesson(
        "A boat's turn",
        "Row one space for each of your crew and play any cards, in any order. Then you draw "
        "until you hold a card for each of your crew.",
        _BOAT,
        lambda now: now.seat != WHALE and _is_own_turn(now),
    ),
    Lesson(
        "The Whale's turn",
        "First swim up to 3 spaces, or fewer if roped or under water. Then play your cards.",
        _WHALE,
        lambda now: now.seat == WHALE and _is_own_turn(now),
    ),
    Lesson(
        "Under water",
        "When a submerged Whale swims, the boats see only dots where it may be. It comes up to "
        "attack, or after its next turn unless it submerges again.",
        figures.whale_piece(submerged=True, unseen=True),
        lambda now: now.view.whale.submerged,
    ),
    Lesson(
        "Ropes",
        f"Each rope slows the Whale by 1, and tows its boat along within {ROPE_LENGTH} spaces. "
        "A roped Whale cannot submerge, and loses 1 hit point whenever it attacks.",
        matters=_is_roped,
    ),
    *map(_card_lesson, sorted(NAMES, key=lambda card: card == "sprint")),
    Lesson(
        "A draw",
        "Nobody wins if both sides fall together, or the last round ends.",
        matters=lambda now: now.options.round_limit - now.view.round < _LAST_ROUNDS,
    ),
)
