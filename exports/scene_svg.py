"""Drawing a scene as SVG, for pages and pictures."""

import math
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from games.engine.scenes.scene import AreaKind, Art, Disc, Pawn, Point, Scene, Space, Tie
from games.engine.scenes.spinner_and_die import die_face, sector_angle, spinner_face
from games.engine.scenes.svg import (
    INK,
    circle,
    element,
    hexagon,
    label,
    line,
    placed,
    point_at_angle,
    shape,
)

# A piece's width against its full width, by how many share the space.
_SHARES = {1: 1.0, 2: 0.78, 3: 0.7, 4: 0.66, 5: 0.6}
# Neighbours on a space are this share of their width apart, so that they stay on that space.
_HUDDLE = 0.66


class Placing(NamedTuple):
    piece: Pawn | Disc
    centre: Point
    width: float


class Dial(NamedTuple):
    """A spinner or a die. It has no value until it has been spun or rolled."""

    name: str
    value: int | None
    art: Art


def picture(scene: Scene) -> Art:
    """Draw the part of the board that is in play, with all that stands on it."""
    left, top, width, height = scene.focus
    body = placed((-left, -top), scene.board.body, markings(scene), pieces(scene))
    return Art(math.ceil(width), math.ceil(height), body)


def placings(scene: Scene) -> list[Placing]:
    """Place each piece, from the back to the front. Several on one space stand in a ring."""
    sharing: dict[str | None, list[Pawn | Disc]] = defaultdict(list)
    everything: tuple[Pawn | Disc, ...] = (*scene.discs, *scene.pawns)
    for piece in everything:
        sharing[piece.space].append(piece)
    found = []
    for space in scene.spaces:
        count = len(here := sharing.get(space.name, []))
        for number, piece in enumerate(here):
            size = (scene.piece_width or space.radius * 1.45) * _SHARES[count]
            ring = size * _HUDDLE / 2 / math.sin(math.pi / count) if count > 1 else 0
            at = point_at_angle(space.centre, ring, 360 * number / count - 60)
            found.append(Placing(piece, at, size))
    return sorted(found, key=lambda placing: placing.centre[1])


def pieces(scene: Scene) -> str:
    """Draw the pieces, each with its name, so that a page can slide it from where it was."""
    return "".join(_piece(*placing) for placing in placings(scene))


def markings(scene: Scene) -> str:
    """Draw what lies under the pieces: marked areas and ropes."""
    spaces = {space.name: space for space in scene.spaces}
    centres = {piece.name: at for piece, at, _ in placings(scene)}
    areas = (_mark(area.kind, [spaces[name] for name in area.spaces]) for area in scene.areas)
    return "".join([*areas, *(_rope(tie, centres) for tie in scene.ties)])


def outline(space: Space, inset: float = 0, **attributes: object) -> str:
    """Draw a space's shape."""
    if space.is_hex:
        return element("path", d=hexagon(space.centre, space.radius - inset), **attributes)
    x, y = space.centre
    return element("circle", cx=x, cy=y, r=space.radius - inset, **attributes)


def dials(scene: Scene) -> Iterator[Dial]:
    """Draw each spinner and die."""
    for spinner in scene.spinners:
        arrow = shape("M0-56L15-22H6V22H-6V-22H-15Z", INK) + circle((0, 0), 11, INK)
        turned = placed((0, 0), arrow, turned=sector_angle(spinner.sectors, spinner.value))
        needle = placed((100, 100), element("g", turned, **{"class": "needle"}))
        yield Dial(
            "Spin",
            spinner.value,
            Art(200, 200, spinner_face(spinner.sectors, (100, 100), 95) + needle),
        )
    for die in scene.dice:
        face = element("g", die_face(die.value), **{"class": "die"})
        yield Dial("Roll", die.value, Art(200, 200, placed((100, 100), face, scale=1.7)))


def _piece(piece: Pawn | Disc, at: Point, size: float) -> str:
    art = piece.art
    turned = piece.turned if isinstance(piece, Disc) else 0
    centred = placed((-art.width / 2, -art.height / 2), art.body)
    body = placed((0, 0), centred, turned=turned) if turned else centred
    transform = f"translate({at[0]:.1f},{at[1]:.1f}) scale({size / art.width:.3f})"
    return element("g", body, transform=transform, data_piece=piece.name)


def _mark(kind: AreaKind, spaces: list[Space]) -> str:
    """Tint some spaces, and add a pattern for those who cannot see the tint."""
    tints = [outline(space, 2) for space in spaces]
    if kind == AreaKind.UNSEEN:
        dots = (
            f"M{_within(space, 0.66, turn)}h0" for space in spaces for turn in range(0, 360, 120)
        )
        return element("g", *tints, fill="#0c3a70", opacity=0.4) + line("".join(dots), "#fff", 12)
    stripes = (
        f"M{_within(space, 0.78, 45 - turn)}L{_within(space, 0.78, 225 + turn)}"
        for space in spaces
        for turn in (-42, 0, 42)
    )
    pattern = line("".join(stripes), "#a5170b", 5, opacity=0.55)
    return element("g", *tints, fill="#ff5a47", opacity=0.55) + pattern


def _within(space: Space, share_of_radius: float, degrees: float) -> str:
    x, y = point_at_angle(space.centre, space.radius * share_of_radius, degrees)
    return f"{x:.0f} {y:.0f}"


def _rope(tie: Tie, centres: dict[str, Point]) -> str:
    (x0, y0), (x1, y1) = (centres[end] for end in tie.ends)
    slack = ((x0 + x1) / 2 + (y1 - y0) / 5, (y0 + y1) / 2 - (x1 - x0) / 5)
    curve = f"M{x0:.0f} {y0:.0f}Q{slack[0]:.0f} {slack[1]:.0f} {x1:.0f} {y1:.0f}"
    rope = line(curve, "#5b3a17", 14) + line(curve, "#e9c27f", 8, stroke_dasharray="10 13")
    if tie.count > 1:
        middle = ((x0 + x1) / 4 + slack[0] / 2, (y0 + y1) / 4 + slack[1] / 2)
        rope += circle(middle, 22, "#5b3a17") + label(str(tie.count), middle, 32, "#fff")
    return element("g", rope, data_ties="|".join(tie.ends))
