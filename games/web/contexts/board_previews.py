"""Drawing on the board what has not happened yet: choices, marks and laid-out steps."""

from collections.abc import Iterable, Sequence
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

_RED = "#c62a1c"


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
        self._occupied = set(_spaces_of_pieces(scene).values())

    def targets(self, gestures: Iterable[Gesture]) -> str:
        """A shape for each space that a move touches, which the page's script lights up."""
        touched = {name for g in gestures for name in (g.lands or g.space, *g.trail)}
        return "".join(
            element("g", scene_svg.outline(space, 7 if space.is_hex else 0), data_space=name)
            for name, space in self._spaces.items()
            if name in touched
        )

    def reach(self, marks: Iterable[Mark]) -> str:
        """A red ring round each space that is within reach."""
        return "".join(
            _for_card(mark, _ring(self._spaces[mark.space])) for mark in marks if not mark.damage
        )

    def damage(self, marks: Iterable[Mark]) -> str:
        """A number on each space from which damage could be done."""
        return "".join(_for_card(mark, self._number(mark)) for mark in marks if mark.damage)

    def routes(self, seat: int, choices: Sequence[tuple[Gesture, Symbol]]) -> str:
        """A line in each choice's colour, from the seat's pawn to where it lands."""
        start = [pawn.space for pawn in self._scene.pawns if pawn.seat == seat]
        drawn = []
        # The shortest comes last, since it may lie along a longer one.
        for gesture, symbol in sorted(choices, key=lambda choice: -len(choice[0].trail)):
            points = [self._spaces[name].centre for name in (*start, *gesture.trail)]
            way = outline_through(points)
            edged = line(way, INK, 20) + line(way, symbol.colour, 13)
            drawn.append(element("g", edged, data_symbol=symbol.name))
        return "".join(drawn)

    def landings(self, choices: Sequence[tuple[Gesture, Symbol]]) -> str:
        """Each choice's symbol, where it lands."""
        drawn = []
        for gesture, symbol in choices:
            space = self._spaces[gesture.lands or ""]
            sharing = [other for g, other in choices if g.lands == gesture.lands]
            at, radius = space.centre, max(space.radius, 46)
            if len(sharing) > 1 or space.name in self._occupied:
                at = point_at_angle(at, radius * 0.9, 60 - 120 * sharing.index(symbol))
            drawn.append(element("g", symbol.drawn(at, radius), data_symbol=symbol.name))
        return "".join(drawn)

    def laid_out(self, earlier: Sequence[Scene]) -> str:
        """The pieces as they would stand, with a dotted line along the way that each came."""
        ways = []
        for before, after in pairwise(map(_spaces_of_pieces, (*earlier, self._scene))):
            for piece in before.keys() & after.keys():
                if before[piece] != after[piece]:
                    ends = [self._spaces[at[piece]].centre for at in (before, after)]
                    dots = line(outline_through(ends), INK, 16, stroke_dasharray="0 28")
                    ways.append(dots + circle(ends[0], 22, "#fff", stroke=INK, stroke_width=8))
        return "".join(sorted(ways)) + moving_layer(self._scene)

    def _number(self, mark: Mark) -> str:
        space = self._spaces[mark.space]
        at, radius = space.centre, space.radius * (0.4 if mark.is_faint else 0.52)
        if space.name in self._occupied:
            at, radius = point_at_angle(at, space.radius * 0.85, 140), space.radius * 0.4
        fill, ink = ("#fff", _RED) if mark.is_faint else (_RED, "#fff")
        disc = circle(at, radius, fill, stroke=ink, stroke_width=4)
        number = label(str(mark.damage), at, radius * 1.6, ink)
        return element("g", disc, number, opacity=0.7 if mark.is_faint else 1, data_from=space.name)


def _spaces_of_pieces(scene: Scene) -> dict[str, str]:
    pawns = {pawn.name: pawn.space for pawn in scene.pawns}
    return pawns | {disc.name: disc.space for disc in scene.discs if disc.space}


def _ring(space: Space) -> str:
    inset = 7 if space.is_hex else -5
    edge = scene_svg.outline(space, inset, fill="none", stroke="#fff", stroke_width=14)
    ring = scene_svg.outline(space, inset, fill=_RED, fill_opacity=0.2, stroke=_RED, stroke_width=8)
    return edge + ring


def _for_card(mark: Mark, drawn: str) -> str:
    shown = {"display": "none"} if mark.card else {}
    return element("g", drawn, data_for_card=mark.card or "", **shown)
