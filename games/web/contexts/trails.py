"""Marks on the board that show what has moved, and what was hit, in the last few turns."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from django.utils.safestring import SafeString, mark_safe

from exports import scene_svg
from games.engine.contract.cues import Cue, Hit, Travel
from games.engine.scenes.scene import RGB, Point, Scene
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

_NOBODYS_COLOUR, _LOSS_COLOUR, _GAIN_COLOUR = "#9fb0c0", "#a5281b", "#17692f"
# A piece that is nobody's moves in every turn, so its older trails would only be a tangle.
_MOST_LEGS_OF_NOBODYS = 1
_MOST_LEGS = 4


def trails(scene: Scene, cues: Mapping[int, Sequence[Cue]]) -> SafeString:
    """Draw the marks for some cues, which are given by their events' numbers.

    Each mark carries its number, so that a page can hold it back until the event has been shown.
    """
    marks = [*_legs(scene, cues), *_hits(scene, cues)]
    return mark_safe("".join(element("g", mark, data_seq=seq) for seq, mark in marks))


def _legs(scene: Scene, cues: Mapping[int, Sequence[Cue]]) -> list[tuple[int, str]]:
    drawn: list[tuple[int, str]] = []
    legs: Counter[str] = Counter()
    for seq in sorted(cues, reverse=True):
        for travel in (cue for cue in cues[seq] if isinstance(cue, Travel)):
            legs[travel.piece] += 1
            if legs[travel.piece] <= (_MOST_LEGS_OF_NOBODYS if travel.seat is None else _MOST_LEGS):
                drawn.insert(0, (seq, _leg(scene, travel)))
    return drawn


def _leg(scene: Scene, travel: Travel) -> str:
    """Draw an arrow from a dot, which is dashed if the piece was flung."""
    spaces = {space.name: space for space in scene.spaces}
    *passed, end = (spaces[name].centre for name in travel.spaces)
    radius = spaces[travel.spaces[-1]].radius
    colour = _NOBODYS_COLOUR if travel.seat is None else RGB[scene.colours[travel.seat]]
    heading = math.degrees(math.atan2(end[0] - passed[-1][0], passed[-1][1] - end[1]))
    # The arrow stops short, or the piece would hide its head.
    tip = point_at_angle(end, -radius * 0.9, heading)
    way, width = outline_through([*passed, tip]), _mark_size(scene) / 3.4
    dashes = {"stroke_dasharray": f"1 {width * 2.2:.0f}"} if travel.gait == "fling" else {}
    edge = {"stroke": INK, "stroke_width": 0.25}
    return "".join(
        [
            line(way, INK, width * 1.5, **dashes),
            line(way, colour, width, **dashes),
            placed(passed[0], circle((0, 0), 1.2, colour, **edge), scale=width),
            placed(tip, shape("M0-1.6L1.6 1H-1.6Z", colour, **edge), scale=width, turned=heading),
        ]
    )


def _hits(scene: Scene, cues: Mapping[int, Sequence[Cue]]) -> Iterator[tuple[int, str]]:
    """Draw beside each piece what it has lost, and what it has gained.

    The marks lie where the pieces are now, so they belong to the last event.
    """
    hits = [cue for some in cues.values() for cue in some if isinstance(cue, Hit)]
    size = _mark_size(scene)
    for placing in scene_svg.placings(scene):
        for sign, colour, angle in ((-1, _LOSS_COLOUR, 50), (1, _GAIN_COLOUR, -50)):
            own = (hit.amount for hit in hits if hit.piece == placing.piece.name)
            if amount := sum(one for one in own if one * sign > 0):
                at = point_at_angle(placing.centre, placing.width / 2 + size * 0.8, angle)
                yield max(cues), _amount(amount, _inside(scene, at, size * 1.4), size, colour)


def _amount(amount: int, at: Point, size: float, colour: str) -> str:
    """Draw a number in a burst, so that it is not taken for a mark on a space."""
    spikes = (point_at_angle(at, size * (1.45 - n % 2 * 0.45), n * 18) for n in range(20))
    burst = shape(outline_through(spikes) + "Z", colour, stroke="#fff", stroke_width=size / 8)
    return burst + label(f"{amount:+}", at, size * 1.25, "#fff")


def _inside(scene: Scene, at: Point, margin: float) -> Point:
    left, top, width, height = scene.focus
    x = min(max(at[0], left + margin), left + width - margin)
    return x, min(max(at[1], top + margin), top + height - margin)


def _mark_size(scene: Scene) -> float:
    """A length that looks the same on every board, once the board is fitted to a screen."""
    return max(scene.focus[2:]) / 32
