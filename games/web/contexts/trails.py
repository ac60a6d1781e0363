"""Arrows on the board that show how each piece came to be where it is."""

import math
from collections.abc import Mapping, Sequence

from django.utils.safestring import SafeString, mark_safe

from games.engine.contract.cues import Cue, Travel
from games.engine.scenes.scene import RGB, Scene
from games.engine.scenes.svg import INK, element, line, outline_through, point_at_angle

# A line's width against the board's, so that it looks the same on every board.
_THINNESS = 170
_ARC_DEGREES = 45


def trails(scene: Scene, cues: Mapping[int, Sequence[Cue]]) -> SafeString:
    """Draw each piece's latest journey among some cues, which are given by their events' numbers.

    Each arrow carries its number, so that a page can hold it back until the event has been shown.
    """
    arrows: dict[str, str] = {}
    for seq in sorted(cues):
        for travel in (cue for cue in cues[seq] if isinstance(cue, Travel)):
            # A flight is shown with the journey that led to it.
            kept = arrows.get(travel.piece, "") if travel.gait == "fling" else ""
            arrows[travel.piece] = kept + element("g", _arrow(scene, travel), data_seq=seq)
    return mark_safe("".join(arrows.values()))


def _arrow(scene: Scene, travel: Travel) -> str:
    spaces = {space.name: space for space in scene.spaces}
    width = max(scene.focus[2:]) / _THINNESS
    # Each seat keeps to its own side of the way, so that one trail does not hide another.
    aside = 0 if travel.seat is None else width * (2 * travel.seat + 1 - len(scene.colours))
    *passed, end = (point_at_angle(spaces[name].centre, aside, 135) for name in travel.spaces)
    heading = math.degrees(math.atan2(end[0] - passed[-1][0], passed[-1][1] - end[1]))
    # A flight arcs, since it often goes back along the way that the piece has just come.
    heading += _ARC_DEGREES if travel.gait == "fling" else 0
    # The arrow stops short, or the piece would hide its head.
    tip = point_at_angle(end, -spaces[travel.spaces[-1]].radius, heading)
    left, right = (point_at_angle(tip, -3.5 * width, heading + turn) for turn in (-35, 35))
    way = outline_through([*passed, tip])
    if travel.gait == "fling":
        bend = point_at_angle(tip, -math.dist(passed[0], tip) / 2, heading)
        way = "M{:.0f} {:.0f}Q{:.0f} {:.0f} {:.0f} {:.0f}".format(*passed[0], *bend, *tip)
    way += outline_through([left, tip, right])
    edge, colour = ("#fff", INK) if travel.seat is None else (INK, RGB[scene.colours[travel.seat]])
    return line(way, edge, width * 1.5) + line(way, colour, width)
