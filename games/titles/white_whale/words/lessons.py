"""The rules in brief."""

from games.engine.contract.lessons import Lesson
from games.engine.scenes.scene import Art
from games.engine.scenes.svg import element, placed
from games.titles.white_whale.art import card_art, figures
from games.titles.white_whale.rules.cards import EFFECTS, NAMES, ROPE_LENGTH


def _card_lesson(card: str) -> Lesson:
    ground = element("rect", width=260, height=260, rx=40, fill="#d3f1f7")
    art = Art(260, 260, ground + placed((130, 130), card_art.PICTURES[card], scale=0.95))
    return Lesson(NAMES[card], EFFECTS[card], art)


LESSONS = (
    Lesson(
        "The boats",
        "You win together by taking the Whale's last hit point. On your turn, row one space "
        "for each of your crew and play any cards, in any order. Then draw up to your crew.",
        figures.boat_piece(1, "Red", 3),
    ),
    Lesson(
        "The Whale",
        "You win by emptying every boat. Swim up to 3 spaces first, then play up to 4 cards "
        "and draw back up to 4.",
        figures.whale_piece(submerged=False, unseen=False),
    ),
    Lesson(
        "Under water",
        "A submerged Whale swims unseen, somewhere in the dotted spaces. It comes up to "
        "attack, or after its next turn unless it submerges again.",
        figures.whale_piece(submerged=True, unseen=True),
    ),
    Lesson(
        "Ropes",
        f"Each rope slows the Whale by 1, and tows its boat along within {ROPE_LENGTH} spaces. "
        "A roped Whale cannot submerge, and loses 1 hit point whenever it attacks.",
    ),
    Lesson(
        "Dodging",
        "When a Charge or Smash threatens you, Sprint out of reach or brace and lose 1 crew. "
        "With no Sprint you brace at once.",
    ),
    *map(_card_lesson, NAMES),
    Lesson("A draw", "Nobody wins if both sides fall together, or the last round ends."),
)
