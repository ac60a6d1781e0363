"""What has happened since a page last heard, as the frames of an animation."""

from typing import TypedDict

from exports import scene_svg
from games.engine.scenes.scene import Scene
from games.matches.reading.history import History
from games.matches.store.stored_match import StoredMatch
from games.web.contexts.position import moving_layer, scene_of

_MOST_FRAMES = 24


class FrameDial(TypedDict):
    value: int | None
    art: str


class Frame(TypedDict):
    """One step of an animation, which is sent as JSON to playback.js."""

    caption: str
    layer: str
    dials: list[FrameDial]


def frame_of(scene: Scene) -> Frame:
    """Return the moving parts of a scene, with no caption."""
    dials = [FrameDial(value=dial.value, art=dial.art.body) for dial in scene_svg.dials(scene)]
    return Frame(caption="", layer=moving_layer(scene), dials=dials)


def frames_since(stored: StoredMatch, history: History, after: int) -> list[Frame]:
    """Return a frame for each event since `after` that changed what the page shows."""
    version = stored.state.version
    frames: list[Frame] = []
    before = None
    for seq in range(max(after, version - 3 * _MOST_FRAMES, 1), version + 1):
        scene = scene_of(stored, history.view_at(seq))
        frame, gauges = frame_of(scene), [badge.gauge for badge in scene.badges]
        if before and (frame, gauges) != before:
            frames.append({**frame, "caption": history.text_at(seq)})
        before = frame, gauges
    return frames[-_MOST_FRAMES:]
