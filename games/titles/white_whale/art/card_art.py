"""The cards' icons, faces and backs."""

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
    outlined,
    placed,
    point_at_angle,
)
from games.titles.white_whale.art.figures import (
    ABYSS,
    BLUE,
    FOAM,
    GOLD,
    RED,
    SPOUT,
    WHALE,
    WOOD,
    boat,
)
from games.titles.white_whale.rules.cards import EFFECTS, NAMES, WHALE_DECK

_CARD_WIDTH, _CARD_HEIGHT = 400, 560
_LETTERS_IN_A_LINE = 20


def _burst(radius: int, fill: str) -> str:
    points = (point_at_angle((0, 0), radius * (0.62 if n % 2 else 1), 20 * n) for n in range(18))
    return outlined(outline_through((round(x), round(y)) for x, y in points) + "Z", fill, 6)


_HARPOON = outlined("M-100-8H50V8H-100Z", "#b9783a") + outlined("M104 0L30-34L46 0L30 34Z", "#fff")
_COIL = "M-44 2C-96 30-80 76-40 72S-14 26-34 38S-10 90 30 74S60 40 84 62"
_TAIL = (
    "M-26 60C-20 30-14 10-16-8C-52-8-78-34-80-72C-46-72-14-62 0-40C14-62 46-72 80-72"
    "C78-34 52-8 16-8C14 10 20 30 26 60Z"
)
_SURFACE = "q15-20 30 0t30 0t30 0t30 0t30 0t30 0"
# Each card has a ground of its own colour and a picture within 100 of the origin, so that a hand
# can be read when its cards are the size of a fingertip.
_GROUNDS_AND_PICTURES = {
    "charge": (
        "#ff9a4d",
        placed((-54, 0), _burst(44, GOLD))
        + placed((22, 6), WHALE, scale=0.8)
        + line("M4-62H70M24 74H84", INK, 9),
    ),
    "submerge": (
        ABYSS,
        line(f"M-90-66{_SURFACE}", "#7db7e3", 12)
        + placed((16, 34), WHALE, scale=0.78)
        + outlined("M-80-36H-56V8H-40L-68 46L-96 8H-80Z", GOLD, 5),
    ),
    "dive": (
        "#4fb3e8",
        outlined(_TAIL, "#fff", 8)
        + line(f"M-90 58{_SURFACE}", BLUE, 20)
        + line("M-48 30L-64 14M48 30L64 14", "#fff", 10),
    ),
    "smash": ("#d8402f", _burst(98, GOLD) + placed((0, 4), WHALE, scale=0.66, turned=20)),
    "sprint": (
        "#8fe0a0",
        placed((22, 0), boat(3), scale=0.86, turned=-8)
        + line("M-92-22H-56M-86 16H-62M-92 52H-44", INK, 10),
    ),
    "harpoon": ("#ff9d8a", placed((0, 0), _HARPOON, scale=1.08, turned=-45)),
    "rope": (
        "#c9b0f2",
        line(_COIL, INK, 20)
        + line(_COIL, "#f5d08c", 11)
        + placed((16, -34), _HARPOON, scale=0.74, turned=-32),
    ),
    "keen-eye": (
        GOLD,
        outlined("M-90 0Q0-104 90 0Q0 104-90 0Z", "#fff", 9)
        + circle((0, 0), 42, "#2277c4")
        + circle((0, 0), 22, INK)
        + circle((13, -14), 10, "#fff"),
    ),
    "first-aid": (
        "#9fdfee",
        circle((0, 0), 60, "none", stroke=INK, stroke_width=54)
        + circle((0, 0), 60, "none", stroke="#fff", stroke_width=40)
        + circle((0, 0), 60, "none", stroke="#e5352b", stroke_width=40, stroke_dasharray=47.1),
    ),
}


@cache
def icon(card: str) -> Art:
    """A card's picture alone."""
    fill, picture = _GROUNDS_AND_PICTURES[card]
    ground = element("rect", width=210, height=210, rx=28, fill=fill)
    return Art(210, 210, ground + placed((105, 105), picture))


@cache
def face(card: str) -> Art:
    """A card with its name, picture and effect."""
    fill, picture = _GROUNDS_AND_PICTURES[card]
    lines = _even_lines(EFFECTS[card])
    top = 438 - 20 * (len(lines) - 1)
    return _card(
        BLUE if card in WHALE_DECK else RED,
        element("rect", x=16, y=96, width=368, height=448, rx=18, fill=PAPER),
        element("rect", x=28, y=108, width=344, height=226, rx=12, fill=fill),
        label(NAMES[card], (200, 50), 52, "#fff"),
        placed((200, 221), picture, scale=1.08),
        *(label(words, (200, top + 40 * row), 33) for row, words in enumerate(lines)),
    )


@cache
def back(deck: str) -> Art:
    """The back of the `whale` or the `whaler` deck."""
    picture = SPOUT + WHALE if deck == "whale" else boat(3, WOOD)
    return _card(
        BLUE if deck == "whale" else RED,
        circle((200, 250), 150, FOAM, stroke=GOLD, stroke_width=10),
        placed((200, 254), picture, scale=1.25),
        label(deck.title(), (200, 474), 60, "#fff"),
    )


def _even_lines(text: str) -> list[str]:
    """Wrap a text as narrowly as adds no line, so that no word is left alone on the last."""
    fewest = len(wrap(text, _LETTERS_IN_A_LINE))
    tries = (wrap(text, width) for width in range(1, _LETTERS_IN_A_LINE + 1))
    return next(lines for lines in tries if len(lines) == fewest)


def _card(colour: str, *parts: str) -> Art:
    ground = element("rect", width=_CARD_WIDTH, height=_CARD_HEIGHT, fill=colour)
    return Art(_CARD_WIDTH, _CARD_HEIGHT, ground + "".join(parts))
