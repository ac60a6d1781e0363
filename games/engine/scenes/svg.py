"""A few helpers for writing SVG."""

import math
from collections.abc import Iterable
from html import escape

from games.engine.scenes.scene import Art, Point

FONT = "Fredoka One"
INK = "#14304a"
PAPER = "#fff8e7"


def element(name: str, *children: str, **attributes: object) -> str:
    """Write one element. An underscore in an attribute's name becomes a hyphen."""
    written = "".join(
        f' {key.replace("_", "-")}="{escape(_value(value))}"' for key, value in attributes.items()
    )
    return f"<{name}{written}>{''.join(children)}</{name}>" if children else f"<{name}{written}/>"


def circle(at: Point, radius: float, fill: str, **attributes: object) -> str:
    """A filled circle."""
    return element("circle", cx=at[0], cy=at[1], r=radius, fill=fill, **attributes)


def shape(outline: str, fill: str, **attributes: object) -> str:
    """A filled path."""
    return element("path", d=outline, fill=fill, stroke_linejoin="round", **attributes)


def line(outline: str, colour: str, width: float, **attributes: object) -> str:
    """A stroked path with round ends."""
    return shape(
        outline, "none", stroke=colour, stroke_width=width, stroke_linecap="round", **attributes
    )


def outlined(outline: str, fill: str, width: float = 7) -> str:
    """A filled path with a dark edge."""
    return shape(outline, fill, stroke=INK, stroke_width=width)


def halo(outline: str) -> str:
    """A white border to draw behind a piece, so that it stands out from dark and pale alike."""
    return shape(outline, "#fff", stroke="#fff", stroke_width=22)


def figure(outline: str, fill: str) -> str:
    """A piece's silhouette, with a dark edge and a halo."""
    return halo(outline) + outlined(outline, fill, 9)


def outline_through(points: Iterable[Point]) -> str:
    """The outline that joins some points with straight lines."""
    return "M" + "L".join(f"{_value(x)} {_value(y)}" for x, y in points)


def label(text: str, at: Point, size: float, fill: str = INK, **attributes: object) -> str:
    """One line of text, centred on a point."""
    return element(
        "text",
        escape(text),
        x=at[0],
        y=at[1] + size * 0.35,
        font_size=size,
        fill=fill,
        text_anchor="middle",
        **attributes,
    )


def coordinate(name: str, at: Point, size: float, fill: str = INK) -> str:
    """A space's name, which a page may show faintly."""
    return label(name, at, size, fill, **{"class": "coordinate"})


def placed(at: Point, *children: str, scale: float = 1, turned: float = 0) -> str:
    """Draw elements with their origin at a point."""
    transform = f"translate({_value(at[0])} {_value(at[1])})"
    transform += f" rotate({turned:g})" if turned else ""
    transform += f" scale({scale:g})" if scale != 1 else ""
    return element("g", *children, transform=transform)


def mirrored(*children: str) -> str:
    """Draw elements with left and right swapped about their origin."""
    return element("g", *children, transform="scale(-1 1)")


def hexagon(centre: Point, radius: float) -> str:
    """The outline of a hexagon that stands on a corner."""
    return outline_through(point_at_angle(centre, radius, turn) for turn in range(0, 360, 60)) + "Z"


def backdrop(width: int, height: int, fill: str) -> str:
    """A ground that runs far past a picture's edges, to fill a frame of any shape."""
    return element(
        "rect", x=-2 * width, y=-2 * height, width=5 * width, height=5 * height, fill=fill
    )


def wavy_water(width: int, top: float, bottom: float, fill: str, shift: int = 0) -> str:
    """Water with a wavy surface."""
    waves = "t60 0" * (width // 60)
    return shape(f"M{-shift} {top}q30-20 60 0{waves}V{bottom}H{-shift}Z", fill)


def point_at_angle(centre: Point, radius: float, degrees: float) -> Point:
    """The point at an angle clockwise from straight up."""
    angle = math.radians(degrees)
    return centre[0] + radius * math.sin(angle), centre[1] - radius * math.cos(angle)


def document(art: Art) -> str:
    """A whole SVG file."""
    return element(
        "svg",
        art.body,
        xmlns="http://www.w3.org/2000/svg",
        width=art.width,
        height=art.height,
        viewBox=f"0 0 {art.width} {art.height}",
        font_family=f"{FONT}, sans-serif",
    )


def _value(value: object) -> str:
    return f"{round(value, 2) + 0:g}" if isinstance(value, float) else str(value)
