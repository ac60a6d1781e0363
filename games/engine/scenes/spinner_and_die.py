"""Pictures of a spinner and a die."""

from collections.abc import Sequence

from games.engine.scenes.scene import Point
from games.engine.scenes.svg import (
    INK,
    circle,
    element,
    label,
    line,
    outline_through,
    point_at_angle,
    shape,
)

_SECTOR_FILLS = ("#ffe9a8", "#bfe8f5", "#ffd0c7")
_PIPS = {
    1: "4",
    2: "08",
    3: "048",
    4: "0268",
    5: "02468",
    6: "023568",
}


def spinner_face(sectors: Sequence[int], centre: Point, radius: float) -> str:
    """Draw a spinner with equal sectors, clockwise from the top."""
    step = 360 / len(sectors)
    parts = [circle(centre, radius, _SECTOR_FILLS[0])]
    for index, value in enumerate(sectors):
        rim = [point_at_angle(centre, radius, (index + part / 12) * step) for part in range(13)]
        parts.append(shape(outline_through([centre, *rim]) + "Z", _SECTOR_FILLS[index % 3]))
        where = point_at_angle(centre, radius * 0.76, (index + 0.5) * step)
        parts.append(label(str(value), where, radius * min(0.36, 3 / len(sectors))))
    spokes = (point_at_angle(centre, radius, index * step) for index in range(len(sectors)))
    parts += [line(outline_through([centre, end]), INK, radius / 40) for end in spokes]
    return "".join([*parts, circle(centre, radius, "none", stroke=INK, stroke_width=radius / 20)])


def sector_angle(sectors: Sequence[int], value: int | None) -> float:
    """The angle in degrees at which the arrow shows a value."""
    return ((sectors.index(value) if value else 0) + 0.5) * 360 / len(sectors)


def die_face(value: int | None) -> str:
    """A die in a box of 100 around the origin; blank until it is rolled."""
    box = {"x": -46, "y": -46, "width": 92, "height": 92, "rx": 20}
    places = [int(place) for place in _PIPS.get(value or 0, "")]
    pips = (circle((place % 3 * 25 - 25, place // 3 * 25 - 25), 9, INK) for place in places)
    return element("rect", **box, fill="#fff", stroke=INK, stroke_width=5) + "".join(pips)
