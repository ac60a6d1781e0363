"""The Whale and the boats, drawn around their origin, and their round pieces."""

from functools import cache

from games.engine.scenes.scene import RGB, Art, Colour
from games.engine.scenes.svg import INK, PAPER, circle, element, label, line, placed, shape

BLUE, RED, WOOD, GOLD = "#1f5f9e", "#b8352c", "#8a5a2b", "#ffd23f"

WHALE = (
    shape(
        "M-78-4C-78-30-62-36-30-34C6-32 30-14 50-10C56-12 58-20 56-28C46-32 42-42 44-50C54-48 "
        "62-44 65-37C70-44 80-46 88-44C86-34 80-28 72-26C74 8 40 32-10 32L-2 46C-16 46-26 40-30 "
        "32C-62 31-78 22-78-4Z",
        "#fff",
        stroke=INK,
        stroke_width=4,
    )
    + circle((-42, -2), 4.5, INK)
    + line("M-76 12C-62 19-50 19-38 14", INK, 3.5)
)
SPOUT = line("M-52-42V-58M-52-54C-56-68-68-68-72-60M-52-54C-48-68-36-68-32-60", "#3b9bd6", 5)
_HULL = shape(
    "M-70 0H70C62 26 44 38 20 38H-20C-44 38-62 26-70 0Z", WOOD, stroke=INK, stroke_width=4
)


def boat(crew: int) -> str:
    """A boat from the side, with its crew in yellow hats."""
    sailor = (
        shape("M-14 4V-8a14 14 0 0 1 28 0V4Z", INK)
        + circle((0, -31), 12, "#f3c9a0", stroke=INK, stroke_width=3)
        + shape("M-17-34C-12-36-12-49 0-49S12-36 17-34Z", GOLD, stroke=INK, stroke_width=3)
    )
    seats = (38 * place - 19 * (crew - 1) for place in range(crew))
    return "".join(placed((x, 0), sailor) for x in seats) + _HULL


@cache
def whale_piece(*, submerged: bool, unseen: bool) -> Art:
    """The Whale on the surface, under water, or as a guess where it was last seen."""
    disc = circle((100, 100), 96, "#0c2a4a" if submerged else BLUE, stroke="#fff", stroke_width=8)
    if not submerged:
        return Art(200, 200, disc + placed((98, 112), SPOUT, WHALE, scale=0.98))
    waves = line("M34 54q11-14 22 0t22 0t22 0t22 0t22 0t22 0", "#8fd0e8", 8)
    whale = placed((98, 124), WHALE, scale=0.85)
    if unseen:
        whale = element("g", whale, opacity=0.35) + label("?", (100, 120), 120, GOLD)
    return Art(200, 200, disc + waves + whale)


@cache
def boat_piece(seat: int, colour: Colour, crew: int) -> Art:
    """A boat with its crew aboard, and its seat's number."""
    disc = circle((100, 100), 92, PAPER if crew else "#c9ced4", stroke=RGB[colour], stroke_width=16)
    number = circle((100, 156), 38, INK, stroke="#fff", stroke_width=5) + label(
        str(seat), (100, 156), 62, "#fff"
    )
    return Art(200, 200, disc + placed((100, 92), boat(crew), scale=1.08) + number)
