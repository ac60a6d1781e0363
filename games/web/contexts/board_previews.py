"""Drawing on the board what has not happened yet: choices, marks and laid-out steps."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from exports import scene_svg
from games.engine.contract.guide import Gesture
from games.engine.contract.previews import Mark
from games.engine.scenes.scene import Art, Point, Scene, Space
from games.engine.scenes.svg import (
    INK,
    circle,
    element,
    label,
    line,
    outline_through,
    placed,
    point_at_angle,
    shape,
)
from games.web.contexts.position import moving_layer

_RED, _GREEN = "#c62a1c", "#17692f"
_SYMBOL_RADIUS = 42


class Symbol(NamedTuple):
    """What ties a button to a place on the board. Shape and colour both differ."""

    name: str
    outline: str
    colour: str

    @property
    def art(self) -> Art:
        return Art(100, 100, self.drawn((50, 50), 46))

    def drawn(self, at: Point, radius: float) -> str:
        edge = shape(self.outline, "#fff", stroke="#fff", stroke_width=18)
        body = shape(self.outline, self.colour, stroke=INK, stroke_width=6)
        return placed(at, edge, body, scale=radius / 50)


SYMBOLS = (
    Symbol("triangle", "M0-44L46 36H-46Z", "#ffd23f"),
    Symbol("square", "M-34-34H34V34H-34Z", "#a877ff"),
    Symbol("heart", "M0 42C-72-8-30-62 0-22C30-62 72-8 0 42Z", "#ff7ab8"),
    Symbol("moon", "M14-42A44 44 0 1 0 40 22A36 36 0 0 1 14-42Z", "#ff9633"),
)


class BoardPreviews:
    """Draws on one scene. Artwork holds no users' text, so all of it is safe in a page."""

    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._spaces = {space.name: space for space in scene.spaces}
        self._placings = scene_svg.placings(scene)

    def targets(self, gestures: Iterable[Gesture]) -> str:
        """A shape for each space that a move touches, which the page's script lights up."""
        touched = {name for g in gestures for name in (g.lands or g.space, *g.trail)}
        return "".join(_target(space) for name, space in self._spaces.items() if name in touched)

    def reach(self, marks: Iterable[Mark]) -> str:
        """A red ring round each space that is within reach, and a tick on each that is safe."""
        return "".join(
            _for_card(mark, (_tick if mark.is_safe else _ring)(self._spaces[mark.space]))
            for mark in marks
            if not mark.damage
        )

    def damage(self, marks: Iterable[Mark]) -> str:
        """What would be taken away, on each empty space from which damage could be done."""
        occupied = set(_spaces_of_pieces(self._scene).values())
        return "".join(
            _for_card(mark, _damage(mark, self._spaces[mark.space]))
            for mark in marks
            if mark.damage and mark.space not in occupied
        )

    def routes(self, seat: int, choices: Sequence[tuple[Gesture, Symbol]]) -> str:
        """A line from the seat's pawn, for each choice that lands elsewhere than its count ends."""
        start = [pawn.space for pawn in self._scene.pawns if pawn.seat == seat]
        drawn = []
        for gesture, symbol in choices:
            if gesture.lands != gesture.space:
                points = [self._spaces[name].centre for name in (*start, *gesture.trail)]
                way = outline_through(points)
                edged = line(way, INK, 12) + line(way, symbol.colour, 8)
                drawn.append(element("g", edged, data_symbol=symbol.name))
        return "".join(drawn)

    def landings(self, choices: Sequence[tuple[Gesture, Symbol]]) -> str:
        """Each choice's symbol where it lands, or in a bubble beside it if a piece is in the way.

        Choices that land on the same space share one bubble.
        """
        landing: dict[Point, list[Symbol]] = defaultdict(list)
        for gesture, symbol in choices:
            landing[self._spaces[gesture.lands or ""].centre].append(symbol)
        taken = [*landing, *(placing.centre for placing in self._placings)]
        drawn = []
        for centre, symbols in landing.items():
            at = centre
            if any(math.dist(centre, other) < width * 0.6 for _, other, width in self._placings):
                at = self._beside(centre, taken)
                taken.append(at)
            drawn.append(_landing(centre, at, symbols))
        return "".join(drawn)

    def laid_out(self, earlier: Sequence[Scene]) -> str:
        """The pieces as they would stand, with the way that each came and what each would lose."""
        ways = []
        for before, after in pairwise(map(_spaces_of_pieces, (*earlier, self._scene))):
            for piece in before.keys() & after.keys():
                if before[piece] != after[piece]:
                    ends = [self._spaces[at[piece]].centre for at in (before, after)]
                    dots = line(outline_through(ends), INK, 16, stroke_dasharray="0 28")
                    ways.append(dots + circle(ends[0], 22, "#fff", stroke=INK, stroke_width=8))
        return "".join([*sorted(ways), moving_layer(self._scene), *self._changes(earlier[0])])

    def _changes(self, earlier: Scene) -> Iterator[str]:
        """A bubble that points at each piece whose gauge the steps would change."""
        taken = [placing.centre for placing in self._placings]
        centres = {piece.art: centre for piece, centre, _ in self._placings}
        for before, after in zip(earlier.badges, self._scene.badges, strict=True):
            centre = centres.get(after.art)
            if centre and (amount := after.change_since(before)):
                at = self._beside(centre, taken)
                taken.append(at)
                change = label(f"{amount:+}", at, 68)
                yield element("g", _bubble(at, centre, "#ffd23f"), change, data_change=after.role)

    def _beside(self, centre: Point, taken: Sequence[Point]) -> Point:
        """The place next to a point that is in view, and clearest of those that are taken."""
        left, top, width, height = self._scene.focus

        def room(at: Point) -> float:
            to_edge = min(at[0] - left, left + width - at[0], at[1] - top, top + height - at[1])
            gaps = (math.dist(at, other) for other in taken if other != centre)
            to_space = min(math.dist(at, space.centre) for space in self._scene.spaces)
            return min(2.5 * to_edge, 3.5 * _SYMBOL_RADIUS, *gaps) + to_space / 4

        around = (point_at_angle(centre, 3 * _SYMBOL_RADIUS, turn) for turn in range(0, 360, 30))
        return max(around, key=room)


def _target(space: Space) -> str:
    if not space.is_hex:
        return element("g", scene_svg.outline(space), data_space=space.name)
    # The light covers the name on the board, and a move's words go by it.
    x, y = space.centre
    name = label(space.name, (round(x), round(y)), 40, **{"class": "space-name"})
    return element("g", scene_svg.outline(space, 7), name, data_space=space.name)


def _landing(centre: Point, at: Point, symbols: Sequence[Symbol]) -> str:
    if at == centre and len(symbols) == 1:
        return element("g", symbols[0].drawn(at, 32), data_symbol=symbols[0].name)
    ring, radius = (25, 26) if len(symbols) > 1 else (0, 36)
    drawn = [_bubble(at, centre, "#fff")]
    for number, symbol in enumerate(symbols):
        spot = point_at_angle(at, ring, 360 * number / len(symbols) - 90)
        drawn.append(element("g", symbol.drawn(spot, radius), data_symbol=symbol.name))
    return "".join(drawn)


def _bubble(at: Point, about: Point, fill: str) -> str:
    """A round speech bubble, whose tail points at what it is about unless it lies on it."""
    edge = {"stroke": INK, "stroke_width": 5}
    if at == about:
        return circle(at, 56, fill, **edge)
    heading = math.degrees(math.atan2(about[0] - at[0], at[1] - about[1]))
    return placed(at, shape("M0-98L22-49A54 54 0 1 1-22-49Z", fill, **edge), turned=heading)


def _damage(mark: Mark, space: Space) -> str:
    """The number has a minus, so that it is not taken for the number of a piece."""
    parts = [scene_svg.outline(space, 12, fill="#fff8e7")]
    icon = placed((-19, -40), mark.icon.body, scale=38 / mark.icon.width) if mark.icon else ""
    number = label(f"-{mark.damage}", (-2, 16 if icon else 0), 42, "#47617a")
    parts.append(placed(space.centre, icon, number, scale=space.radius / 60))
    return element("g", *parts, data_from=space.name)


def _spaces_of_pieces(scene: Scene) -> dict[str, str]:
    pawns = {pawn.name: pawn.space for pawn in scene.pawns}
    return pawns | {disc.name: disc.space for disc in scene.discs if disc.space}


def _ring(space: Space) -> str:
    inset, width = (7, 8) if space.is_hex else (0, 5)
    edge = scene_svg.outline(space, inset, fill="none", stroke="#fff", stroke_width=width + 3)
    return edge + scene_svg.outline(space, inset, fill="none", stroke=_RED, stroke_width=width)


def _tick(space: Space) -> str:
    ground = scene_svg.outline(space, 10, fill="#8fe39a", stroke=_GREEN, stroke_width=5)
    tick = placed(space.centre, line("M-24 2L-7 20L24-18", _GREEN, 12))
    return element("g", ground, tick, data_safe=space.name)


def _for_card(mark: Mark, drawn: str) -> str:
    shown = {"display": "none"} if mark.card else {}
    return element("g", drawn, data_for_card=mark.card or "", **shown)
