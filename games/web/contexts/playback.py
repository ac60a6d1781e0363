"""What has happened since a page last heard, as the frames of an animation."""

from typing import TypedDict

from exports import scene_svg
from games.engine.scenes.scene import Scene
from games.matches.reading.history import History
from games.matches.store.stored_match import StoredMatch
from games.web.contexts.position import moving_layer, scene_of
from games.web.contexts.viewing import Viewing

_MOST_FRAMES = 24
# The template of each part that is drawn again after a change, by the id of its element.
PARTS = {"story": "web/match/story.html"}


class FrameDial(TypedDict):
    value: int | None
    art: str


class Frame(TypedDict):
    """One step of an animation, which is sent as JSON to playback.js."""

    caption: str
    layer: str
    dials: list[FrameDial]


class PlaybackContext(TypedDict):
    pass


class PlaybackUpdate(TypedDict, total=False):
    """The keys of the page's update that playback.js reads."""

    frames: list[Frame]
    last: Frame


def playback_context(viewing: Viewing) -> PlaybackContext:
    """Return the context of the story and the ending."""
    return PlaybackContext()


def playback_update(viewing: Viewing) -> PlaybackUpdate:
    """Return the frames that lead from what the page shows to the present."""
    after = viewing.old_version
    frames = frames_since(viewing.stored, viewing.history, after) if after else []
    return PlaybackUpdate(frames=frames, last=frame_of(viewing.scene))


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
