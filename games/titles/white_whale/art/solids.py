"""The Whale, the boats and their crew in three dimensions."""

from functools import cache

from games.engine.scenes.scene import RGB, Colour
from games.engine.scenes.solids import (
    Part,
    Solid,
    ball,
    both_sides,
    chain,
    disc,
    hollow,
    part,
    slab,
)
from games.engine.scenes.svg import INK, PAPER
from games.titles.white_whale.art.figures import GOLD, WOOD

_WHITE, _PALE, _SPRAY, _SKIN, _PLANKS = "#ffffff", "#b9d3e6", "#3d9be9", "#ffd9b0", "#5c3a1c"
_DECK, _RAIL = 0.1, 0.15
# In the order in which they are filled, so that the last of a crew sits in the middle.
SEATS = ((0, _DECK, 0), (0, _DECK, -0.21), (0, _DECK, 0.21))


@cache
def whale() -> Solid:
    """A sperm whale, with a blunt head, a spout and its flukes in the air."""
    chest, waist = ball(0, 0.19, -0.1, (0.2, 0.19, 0.17)), ball(0, 0.13, 0.1, 0.125)
    bend, wrist = ball(0, 0.19, 0.22, 0.078), ball(0, 0.31, 0.27, 0.045)
    brow = ball(0, 0.28, -0.34, (0.16, 0.13, 0.14))
    return Solid(
        (
            part(_WHITE, brow, ball(0, 0.18, -0.35, (0.165, 0.09, 0.135)), chest),
            *chain(_WHITE, chest, waist, bend, wrist),
            part(
                INK,
                ball(0, 0.115, -0.33, (0.155, 0.03, 0.14)),
                ball(0, 0.125, -0.2, (0.19, 0.012, 0.05)),
            ),
            part(
                _PALE,
                ball(0, 0.06, -0.32, (0.15, 0.06, 0.15)),
                ball(0, 0.075, -0.08, (0.185, 0.075, 0.2)),
            ),
            *both_sides(
                part(
                    _WHITE,
                    wrist,
                    ball(0.11, 0.36, 0.34, (0.11, 0.035, 0.09)),
                    ball(0.22, 0.44, 0.435, 0.012),
                ),
                part(
                    _PALE,
                    ball(0.16, 0.1, -0.06, (0.04, 0.035, 0.07)),
                    ball(0.32, 0.025, 0.06, (0.03, 0.02, 0.04)),
                ),
                part(INK, ball(0.175, 0.235, -0.21, 0.034)),
            ),
            part(_SPRAY, ball(0, 0.39, -0.33, 0.016), ball(0, 0.56, -0.33, 0.026)),
            *chain(
                _SPRAY,
                ball(0, 0.52, -0.33, 0.018),
                ball(0, 0.6, -0.385, 0.026),
                ball(0, 0.56, -0.45, 0.033),
            ),
            *both_sides(
                *chain(
                    _SPRAY,
                    ball(0, 0.52, -0.33, 0.018),
                    ball(0.05, 0.6, -0.29, 0.026),
                    ball(0.1, 0.56, -0.24, 0.033),
                )
            ),
        )
    )


@cache
def boat(seat: int, colour: Colour) -> Solid:
    """Each boat has a shape of its own: with oars, with curled ends, and with a sail."""
    return Solid(tuple((_rowing_boat, _longboat, _sailing_boat)[seat - 1](RGB[colour])))


@cache
def sailor() -> Solid:
    """One of the crew, in a yellow hat, on the scale of a boat."""
    return Solid(
        (
            part(_PALE, disc(0, 0.08), ball(0, 0.11, 0, (0.085, 0.05, 0.065))),
            part(_SKIN, ball(0, 0.21, 0, 0.07)),
            part(GOLD, disc(0.24, 0.092), disc(0.258, 0.07)),
            part(GOLD, ball(0, 0.275, 0, (0.06, 0.05, 0.06))),
            *both_sides(part(INK, ball(0.028, 0.213, -0.058, 0.012))),
        )
    )


def _round_hull(rgb: str, beam: float, length: float) -> list[Part]:
    return [
        part(
            rgb,
            ball(0, 0, 0, (beam * 0.6, 0, length * 0.72)),
            ball(0, 0.08, 0, (beam * 0.92, 0, length * 0.92)),
            ball(0, _RAIL, 0, (beam, 0, length)),
        ),
        hollow(
            _PLANKS,
            *(
                ball(0, y, 0, (beam - wall, 0, length - wall))
                for y, wall in ((_DECK, 0.075), (0.16, 0.055))
            ),
        ),
    ]


def _rowing_boat(rgb: str) -> list[Part]:
    oars = (
        oar
        for z in (-0.13, 0.09)
        for oar in (
            part(WOOD, ball(0.13, 0.19, z, 0.014), ball(0.34, 0.07, z + 0.05, 0.014)),
            part(
                PAPER,
                ball(0.31, 0.085, z + 0.043, 0.018),
                ball(0.43, 0.02, z + 0.07, (0.02, 0.015, 0.045)),
            ),
        )
    )
    return [*_round_hull(rgb, 0.22, 0.48), *both_sides(*oars)]


def _longboat(rgb: str) -> list[Part]:
    parts = _round_hull(rgb, 0.18, 0.43)
    for end in (-1, 1):
        curl = ((0.07, 0.35, 0.044), (0.18, 0.44, 0.04), (0.32, 0.46, 0.034), (0.4, 0.41, 0.03))
        parts += chain(rgb, *(ball(0, y, end * z, radius) for y, z, radius in curl))
        parts.append(part(PAPER, ball(0, 0.38, end * 0.37, 0.044)))
    shields = (
        part(PAPER, ball(x, 0.12, z, (0.022, 0.044, 0.044)))
        for x, z in ((0.155, -0.17), (0.175, 0), (0.155, 0.17))
    )
    return [*parts, *both_sides(*shields)]


def _sailing_boat(rgb: str) -> list[Part]:
    return [
        part(
            rgb,
            *slab(0, 0.12, -0.15, 0.37),
            ball(0, 0, -0.36),
            *slab(_RAIL, 0.19, -0.22, 0.45),
            ball(0, _RAIL, -0.5),
        ),
        hollow(
            _PLANKS,
            *slab(_DECK, 0.115, -0.2, 0.34),
            ball(0, _DECK, -0.37),
            *slab(0.16, 0.135, -0.21, 0.37),
            ball(0, 0.16, -0.41),
        ),
        part(WOOD, disc(0.05, 0.018, -0.335), disc(0.88, 0.014, -0.335)),
        part(_WHITE, *slab(0.47, 0.012, -0.335, 0.25), *slab(0.85, 0.008, -0.335, -0.31)),
        part(rgb, ball(0, 0.89, -0.335, 0.03)),
    ]
