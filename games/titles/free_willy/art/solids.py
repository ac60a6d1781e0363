"""The pawns and Stone's vessel in three dimensions."""

from functools import cache

from games.engine.scenes.scene import RGB
from games.engine.scenes.solids import (
    Ball,
    Part,
    Solid,
    ball,
    both_sides,
    chain,
    disc,
    hollow,
    leaning,
    part,
    slab,
)
from games.engine.scenes.svg import INK, point_at_angle
from games.titles.free_willy.art.figures import COLOURS, GOLD

_WHITE, _PINK, _FIN, _SAND = "#ffffff", "#f9cfe0", "#9fd0ff", "#e8c783"
_HULL, _DECK, _ALARM = "#232e3b", "#c3ccd6", "#ff3b24"
# Degrees clockwise that show each pawn best to the near seats. The fish is seen from its side.
PAWN_TURNS = (0, 0, 270, 0)


@cache
def pawn(seat: int) -> Solid:
    """A seat's figure, on a round base of sand."""
    rgb = RGB[COLOURS[seat]]
    base = part(_SAND, disc(0, 0.33), disc(0.04, 0.33), disc(0.07, 0.28))
    return Solid((base, *(_star, _shell, _fish, _anchor)[seat](rgb)))


@cache
def vessel() -> Solid:
    """A black ship with a shark's grin, and the claw held out in front."""
    teeth = (
        part(
            _WHITE,
            *(ball(x + dx, 0.185, z + dz, 0.008) for dx, dz in ((-0.011, -0.022), (0.011, 0.022))),
            ball(x - 0.012, 0.125, z, 0.008),
        )
        for x, z in ((0.067, -0.32), (0.094, -0.265), (0.121, -0.21), (0.148, -0.155))
    )
    return Solid(
        (
            part(
                _ALARM,
                *slab(0, 0.135, -0.08, 0.41),
                ball(0, 0, -0.33),
                *slab(0.06, 0.155, -0.09, 0.44),
                ball(0, 0.06, -0.38),
            ),
            part(
                _HULL,
                *slab(0.05, 0.145, -0.085, 0.425),
                ball(0, 0.05, -0.36),
                *slab(0.22, 0.18, -0.1, 0.46),
                ball(0, 0.22, -0.46),
            ),
            hollow(
                _DECK,
                *(
                    corner
                    for y in (0.2, 0.3)
                    for corner in (*slab(y, 0.15, -0.09, 0.43), ball(0, y, -0.39))
                ),
            ),
            part(
                _ALARM,
                *slab(0.185, 0.165, -0.125, -0.12),
                ball(0, 0.185, -0.455),
                *slab(0.115, 0.145, -0.145, -0.14),
                ball(0, 0.115, -0.42),
            ),
            *both_sides(*teeth),
            part(_WHITE, *slab(0.19, 0.115, 0.06, 0.36), *slab(0.37, 0.105, 0.08, 0.36)),
            part(GOLD, *slab(0.28, 0.116, 0.062, 0.2), *slab(0.34, 0.113, 0.068, 0.2)),
            part(_ALARM, *slab(0.365, 0.125, 0.05, 0.375), *slab(0.39, 0.125, 0.05, 0.375)),
            part(_HULL, disc(0.38, 0.06, 0.25), disc(0.57, 0.06, 0.28)),
            part(_ALARM, disc(0.47, 0.068, 0.264), disc(0.53, 0.068, 0.274)),
            *chain(
                _HULL,
                ball(0, 0.2, -0.04, 0.04),
                ball(0, 0.52, -0.08, 0.032),
                ball(0, 0.48, -0.22, 0.03),
            ),
            part(GOLD, ball(0, 0.48, -0.24, 0.055)),
            *both_sides(
                *chain(
                    GOLD,
                    ball(0.02, 0.48, -0.25, 0.035),
                    ball(0.13, 0.47, -0.31, 0.04),
                    ball(0.125, 0.45, -0.4, 0.03),
                    ball(0.04, 0.43, -0.48, 0.008),
                )
            ),
        )
    )


def _face(y: float, eyes_z: float, mouth_z: float) -> list[Part]:
    return both_sides(
        part(_WHITE, ball(0.08, y, eyes_z, 0.065)),
        part(INK, ball(0.08, y, eyes_z + 0.04, 0.036)),
        part(INK, ball(0, y - 0.14, mouth_z, 0.02), ball(0.06, y - 0.105, mouth_z, 0.02)),
    )


def _around(y: float, reach: float, degrees: float, radius: float, z: float = 0) -> Ball:
    """A ball at an angle clockwise from straight above a point."""
    right, down = point_at_angle((0, 0), reach, degrees)
    return ball(right, y - down, z, radius)


def _star(rgb: str) -> list[Part]:
    arms = (part(rgb, ball(0, 0.38, 0, 0.18), _around(0.38, 0.44, 72 * n, 0.044)) for n in range(5))
    return leaning(32, (0, 0.04, 0.17), [*arms, *_face(0.44, 0.135, 0.16)])


def _shell(rgb: str) -> list[Part]:
    ribs = (
        part(
            _PINK if n % 2 else rgb,
            ball(0, 0.06, 0, 0.044),
            _around(0.06, 0.62 - 0.019 * n * n, 17 * n, 0.1),
        )
        for n in range(-3, 4)
    )
    hinge = part(rgb, *(ball(x, y, 0, 0.04) for x in (-0.18, 0.18) for y in (0, 0.1)))
    return leaning(32, (0, 0.07, 0.17), [*ribs, hinge, *_face(0.41, 0.07, 0.055)])


def _fish(rgb: str) -> list[Part]:
    root = ball(0, 0.4, 0.24, 0.044)
    return [
        part(_SAND, disc(0.05, 0.08), disc(0.25, 0.05, -0.05)),
        part(rgb, ball(0, 0.4, -0.13, (0.17, 0.24, 0.31)), root),
        *(
            part(_FIN, root, ball(0, 0.4, 0.36, 0.03), ball(0, y, 0.47, 0.025))
            for y in (0.18, 0.62)
        ),
        part(_FIN, ball(0, 0.6, -0.22, 0.03), ball(0, 0.77, 0.02, 0.02), ball(0, 0.52, 0.08, 0.03)),
        part(_PINK, ball(0, 0.37, -0.43, (0.06, 0.04, 0.05))),
        *both_sides(
            part(
                _FIN,
                ball(0.15, 0.37, -0.12, 0.025),
                ball(0.28, 0.4, 0.06, 0.015),
                ball(0.22, 0.26, 0.04, 0.015),
            ),
            part(_WHITE, ball(0.1, 0.48, -0.27, 0.07)),
            part(INK, ball(0.138, 0.495, -0.282, 0.04)),
        ),
    ]


def _anchor(rgb: str) -> list[Part]:
    ring = chain(rgb, *(_around(0.8, 0.11, 45 * n, 0.042) for n in range(9)))
    arm = chain(rgb, *(_around(0.4, 0.36, 180 - 25 * n, 0.06) for n in range(4)))
    fluke = part(
        rgb, ball(0.38, 0.45, 0, 0.012), ball(0.23, 0.3, 0, 0.03), ball(0.45, 0.24, 0, 0.03)
    )
    shank = part(rgb, ball(0, 0.02, 0, 0.07), ball(0, 0.66, 0, 0.055))
    stock = part(rgb, ball(-0.21, 0.57, 0, 0.05), ball(0.21, 0.57, 0, 0.05))
    return leaning(32, (0, 0.07, 0.17), [shank, stock, *ring, *both_sides(*arm, fluke)])
