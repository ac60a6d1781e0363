"""The Whale and the boats, drawn around their origin, and the pieces made of them."""

from functools import cache

from games.engine.scenes.scene import RGB, Art, Colour
from games.engine.scenes.svg import (
    INK,
    circle,
    figure,
    halo,
    label,
    line,
    outlined,
    placed,
    shape,
)

BLUE, RED, WOOD, GOLD = "#1f5f9e", "#b8352c", "#8a5a2b", "#ffd23f"
ABYSS, FOAM = "#0c2a4a", "#d3f1f7"

_WHALE_OUTLINE = (
    "M-84-10C-84-42-70-48-34-46C4-44 20-14 42-10C52-10 56-18 54-28C42-32 36-46 38-60C50-58 "
    "60-52 64-44C70-54 80-58 92-56C90-42 84-32 74-27C78 16 42 44-6 44L2 60C-14 62-26 54-30 "
    "44C-68 44-84 30-84-10Z"
)
WHALE = (
    shape(_WHALE_OUTLINE, "#fff")
    + shape("M-78 24C-30 36 40 34 72-6C62 28 30 44-6 44H-30C-56 44-70 38-78 24Z", "#c9dfee")
    + line(_WHALE_OUTLINE, INK, 8)
    + circle((-36, -8), 8, INK)
    + line("M-82 14C-64 23-46 23-30 15M-50-24L-26-20", INK, 6)
)
SPOUT = line("M-54-56V-70M-54-68C-58-84-72-84-77-74M-54-68C-50-84-36-84-31-74", "#2277c4", 8)

# The seats' chips count hit points and crew with the same shapes.
HIT_POINT = Art(100, 100, shape("M50 94C-28 40 20-14 50 28C80-14 128 40 50 94Z", "#d6281e"))
CREW_MEMBER = Art(
    100, 100, circle((50, 26), 23, BLUE) + shape("M12 98V88a38 36 0 0 1 76 0V98Z", BLUE)
)

# Each boat has a hull of its own shape: round, with curled ends, and square.
_HULLS = (
    "M-80 4H80C76 46 50 66 0 66S-76 46-80 4Z",
    "M-86-26Q-70-26-68 4H68Q70-26 86-26C88 30 66 66 30 66H-30C-66 66-88 30-86-26Z",
    "M-84 4H84L54 66H-54Z",
)
_SEATS = (0, -42, 42)


def boat(crew: int, fill: str = WOOD, hull: str = _HULLS[0]) -> str:
    """A boat from the side, with its crew in yellow hats."""
    return (
        shape(_for_each(crew, "m-19 8v-16a19 14 0 0 1 38 0v16z"), INK)
        + outlined(_for_each(crew, "m-17-36v7a17 17 0 0 0 34 0v-7z"), "#ffd9b0", 5)
        + outlined(_for_each(crew, "m-22-36c7-3 6-22 22-22s15 19 22 22z"), GOLD, 5)
        + line(_for_each(crew, "m-6-27v1m12 0v-1"), INK, 5)
        + outlined(hull, fill, 8)
    )


def _for_each(crew: int, outline: str) -> str:
    """Repeat a relative outline at the seat of each of the crew."""
    return "".join(f"M{x} 0{outline}" for x in _SEATS[:crew])


# In nobody's colour, so that no player takes it for one boat in particular.
ANY_BOAT = Art(200, 200, placed((100, 96), boat(len(_SEATS))))


@cache
def whale_piece(*, submerged: bool, unseen: bool) -> Art:
    """The Whale on the surface, under water, or as a guess where it was last seen."""
    if not submerged:
        return Art(200, 200, placed((98, 104), SPOUT, halo(_WHALE_OUTLINE), WHALE))
    pool = circle((100, 100), 82, ABYSS, stroke="#fff", stroke_width=8)
    shadow = shape(_WHALE_OUTLINE, "#2f6396" if unseen else "#7db7e3") + circle((-36, -8), 8, ABYSS)
    whale = placed((98, 116), shadow, scale=0.7)
    if unseen:
        return Art(200, 200, pool + whale + label("?", (100, 98), 124, GOLD))
    return Art(200, 200, pool + whale + line("M52 62q12-14 24 0t24 0t24 0t24 0", "#fff", 8))


@cache
def boat_piece(seat: int, colour: Colour, crew: int) -> Art:
    """A boat with its crew aboard and its seat's number. With no crew it has capsized."""
    if not crew:
        return Art(200, 200, placed((100, 100), _wreck(seat, colour)))
    heads = _for_each(crew, "m-14 8v-46a14 14 0 0 1 28 0v46z")
    hull = _HULLS[seat - 1]
    parts = halo(hull + heads), boat(crew, RGB[colour], hull), label(str(seat), (0, 35), 60, "#fff")
    return Art(200, 200, placed((100, 96), *parts))


def bare_boat(seat: int) -> str:
    """A white hull under a large number, for a table where pegs count the crew."""
    hull = placed((0, 24), outlined(_HULLS[seat - 1], "#fff", 8), scale=0.84)
    return hull + label(str(seat), (0, -32), 124, "#fff")


def _wreck(seat: int, colour: Colour) -> str:
    hull = figure(_HULLS[seat - 1], "#8d99a6") + line("M-64 15H64", RGB[colour], 14)
    number = label(str(seat), (-2, -10), 52, "#fff")
    waves = "M-78 38q13-14 26 0t26 0t26 0t26 0t26 0t26 0"
    upturned = placed((4, 26), hull, scale=0.9, turned=168)
    return upturned + number + line(waves, "#fff", 26) + line(waves, "#2277c4", 12)
