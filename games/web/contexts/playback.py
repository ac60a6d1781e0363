"""What has happened lately in a match: as an animation, as trails, and as a line for each turn."""

from dataclasses import dataclass
from typing import NamedTuple, TypedDict

from django.utils.safestring import SafeString

from games.engine.contract.summaries import Importance
from games.engine.scenes.scene import Art, Scene
from games.matches.reading.history import History
from games.matches.store.stored_match import StoredMatch
from games.web.contexts.ending import Ending, ending_of
from games.web.contexts.frames import Animation, animation
from games.web.contexts.position import scene_of
from games.web.contexts.trails import trails
from games.web.contexts.viewing import Viewing

# The template of each part that is drawn again after a change, by the id of its element.
PARTS = {
    "story": "web/match/story.html",
    "trails": "web/match/trails.html",
    "podium": "web/match/podium.html",
}


class StoryLine(NamedTuple):
    """Some words, with the piece that they are about."""

    art: Art | None
    text: str
    importance: Importance = Importance.NOTABLE


@dataclass(frozen=True)
class Story:
    """The turns since the viewer's last. They follow the event whose number is `after`."""

    after: int
    lines: list[StoryLine]
    summary: list[StoryLine]
    can_show_again: bool
    scene_before: Scene


class PlaybackContext(TypedDict):
    story: Story
    trails: SafeString
    ending: Ending | None


class PlaybackUpdate(TypedDict, total=False):
    """The key of the page's update that playback.js reads."""

    animation: Animation


def playback_context(viewing: Viewing) -> PlaybackContext:
    """Return the context of the story, the trails and the ending."""
    history, state = viewing.history, viewing.stored.state
    first = history.first_recent(None if viewing.seat in state.resigned else viewing.seat)
    # At a shared screen, "you" would not say who.
    you = viewing.seat if len(state.seats_of(viewing.request.user.pk)) == 1 else None
    pieces: dict[int | None, Art] = {n: badge.art for n, badge in enumerate(viewing.scene.badges)}
    after = max(first - 1, 1)
    # The viewer's own last turn is told too, although it is not shown again.
    start = history.first_choice_in_turn(after, viewing.seat) or first
    cues = {seq: history.cues_at(seq) for seq in range(start, state.version + 1)}
    lines = [StoryLine(pieces.get(turn.seat), turn.text) for turn in history.recap(you, start)]
    summary = [
        StoryLine(pieces.get(line.seat), line.text, line.importance)
        for line in history.summary(you, start)
    ]
    can_show_again = any(cued for seq, cued in cues.items() if seq >= first)
    earlier = scene_of(viewing.stored, history.view_at(max(start - 1, 1)))
    return PlaybackContext(
        story=Story(after, lines, summary, can_show_again, earlier),
        trails=trails(viewing.scene, cues),
        ending=ending_of(viewing),
    )


def playback_update(viewing: Viewing) -> PlaybackUpdate:
    """Return the frames that lead from what the page shows to the present."""
    stored, version = viewing.stored, viewing.stored.state.version
    own_seats = stored.state.seats_of(viewing.request.user.pk)
    after = viewing.old_version or version
    return PlaybackUpdate(animation=animation(stored, viewing.history, after, version, own_seats))


def replay_frame(stored: StoredMatch, history: History, at: int) -> Animation:
    """Return the animation of one event, for the replay."""
    return animation(stored, history, at - 1, at)
