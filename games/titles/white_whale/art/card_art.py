"""The cards' faces and backs."""

from functools import cache
from textwrap import wrap

from games.engine.scenes.scene import Art
from games.engine.scenes.svg import (
    INK,
    PAPER,
    circle,
    element,
    label,
    line,
    outline_through,
    placed,
    point_at_angle,
    shape,
)
from games.titles.white_whale.art.figures import BLUE, GOLD, RED, SPOUT, WHALE, WOOD, boat
from games.titles.white_whale.rules.cards import EFFECTS, NAMES, WHALE_DECK

_CARD_WIDTH, _CARD_HEIGHT = 400, 560

_HARPOON = line("M-80 0H56", WOOD, 8) + shape("M88 0L44-20L56 0L44 20Z", "#6c7a89", stroke=INK)
_WAVES = line("M-120 0q15-16 30 0t30 0t30 0t30 0t30 0t30 0t30 0t30 0", "#3b9bd6", 7)
_STREAKS = line("M0-24H44M10 0H64M0 24H44", INK, 6)
PICTURES = {
    "charge": placed((-30, 6), WHALE, scale=1.25) + placed((84, 14), _STREAKS),
    "submerge": placed((0, -62), _WAVES)
    + placed((0, 34), WHALE, scale=1.1)
    + "".join(circle(at, 7, "#3b9bd6") for at in ((-84, -24), (-62, -38))),
    "dive": placed((0, -34), _WAVES) + placed((0, 4), WHALE, scale=1.1, turned=-60),
    "smash": "".join(
        line(
            outline_through([point_at_angle((0, 0), 84, turn), point_at_angle((0, 0), 108, turn)]),
            "#f08c00",
            8,
        )
        for turn in range(0, 360, 30)
    )
    + placed((0, 2), WHALE, scale=0.85, turned=20),
    "sprint": placed((40, 0), boat(3), scale=1.25) + placed((-130, 6), _STREAKS),
    "harpoon": placed((0, 0), _HARPOON, scale=1.45, turned=-32),
    "rope": line("M-62 8C-140 60-60 104-20 70S-50 30-40 70S70 100 116 60", "#c2924a", 7)
    + placed((20, -32), _HARPOON, scale=1.15, turned=-26),
    "keen-eye": shape("M-112 0Q0-112 112 0Q0 112-112 0Z", "#fff", stroke=INK, stroke_width=7)
    + circle((0, 0), 44, "#3b9bd6")
    + circle((0, 0), 21, INK)
    + circle((13, -14), 9, "#fff"),
    "first-aid": circle((0, 0), 68, "none", stroke=INK, stroke_width=48)
    + circle((0, 0), 68, "none", stroke="#fff", stroke_width=38)
    + circle((0, 0), 68, "none", stroke=RED, stroke_width=38, stroke_dasharray=53.4),
}


@cache
def icon(card: str) -> Art:
    """A card's picture alone."""
    ground = element("rect", width=260, height=260, rx=40, fill="#d3f1f7")
    return Art(260, 260, ground + placed((130, 130), PICTURES[card], scale=0.95))


@cache
def face(card: str) -> Art:
    """A card with its name, picture and effect."""
    colour = BLUE if card in WHALE_DECK else RED
    effect = [
        label(words, (200, 402 + 34 * row), 26) for row, words in enumerate(wrap(EFFECTS[card], 23))
    ]
    return _card(
        colour,
        element("rect", x=22, y=104, width=356, height=434, rx=18, fill=PAPER),
        element("rect", x=36, y=118, width=328, height=246, rx=12, fill="#d3f1f7"),
        label(NAMES[card], (200, 56), 50, "#fff"),
        placed((200, 240), PICTURES[card]),
        *effect,
    )


@cache
def back(deck: str) -> Art:
    """The back of the `whale` or the `whaler` deck."""
    picture = SPOUT + WHALE if deck == "whale" else boat(3)
    return _card(
        BLUE if deck == "whale" else RED,
        circle((200, 250), 150, "#d3f1f7", stroke=GOLD, stroke_width=10),
        placed((196, 262), picture, scale=1.4),
        label(deck.title(), (200, 474), 60, "#fff"),
    )


def _card(colour: str, *parts: str) -> Art:
    ground = element("rect", width=_CARD_WIDTH, height=_CARD_HEIGHT, fill=colour)
    return Art(_CARD_WIDTH, _CARD_HEIGHT, ground + "".join(parts))
