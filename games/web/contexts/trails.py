"""Faint arrows on the board that show where each piece last came from."""

import math
from collections.abc import Mapping, Sequence

from django.utils.safestring import SafeString, mark_safe

from games.engine.contract.cues import Cue, Travel
from games.engine.scenes.scene import Scene
from games.engine.scenes.svg import INK, element, line, outline_through, point_at_angle

# A line's width against the board's, so that it looks the same on every board.
_THINNESS = 200


def trails(scene: Scene, cues: Mapping[int, Sequence[Cue]]) -> SafeString:
    """Draw each piece's latest journey among some cues, which are given by their events' numbers.

    Each arrow carries its number, so that a page can hold it back until the event has been shown.
    """
    latest = {
        cue.piece: (seq, cue)
        for seq in sorted(cues)
        for cue in cues[seq]
        if isinstance(cue, Travel)
    }
    arrows = (element("g", _arrow(scene, travel), data_seq=seq) for seq, travel in latest.values())
    return mark_safe("".join(arrows))


def _arrow(scene: Scene, travel: Travel) -> str:
    spaces = {space.name: space for space in scene.spaces}
    *passed, end = (spaces[name].centre for name in travel.spaces)
    heading = math.degrees(math.atan2(end[0] - passed[-1][0], passed[-1][1] - end[1]))
    width = max(scene.focus[2:]) / _THINNESS
    # The arrow stops short, or the piece would hide its head.
    tip = point_at_angle(end, -spaces[travel.spaces[-1]].radius, heading)
    left, right = (point_at_angle(tip, -4 * width, heading + turn) for turn in (-35, 35))
    way = outline_through([*passed, tip]) + outline_through([left, tip, right])
    return line(way, "#fff", width * 1.8) + line(way, INK, width)
