"""Events as the frames of an animation, which are sent as JSON to playback.js."""

import re
from collections.abc import Collection, Sequence
from typing import Any, TypedDict, assert_never

from exports import scene_svg
from games.engine.contract.cues import (
    Cue,
    Hit,
    Ripple,
    ShowCard,
    Slide,
    Sound,
    Spin,
    Throw,
    Travel,
)
from games.engine.scenes.scene import Art, Badge, Point, Scene
from games.matches.reading.history import History
from games.matches.reading.seat_names import display_names
from games.matches.store.stored_match import StoredMatch
from games.web.contexts.position import moving_layer, scene_at
from games.web.templatetags.artwork import drawn

MOST_FRAMES = 48
# A piece's opening tag says where it stands. What follows it seldom changes.
_PIECE_TAG = re.compile(r"(<g [^>]*data-piece=[^>]*>)")


class FrameDial(TypedDict):
    value: int | None
    art: int


class FrameBadge(TypedDict):
    art: int
    is_out: bool


class Still(TypedDict):
    """The table after event number `seq`. `layer` and each `art` are places in `drawings`."""

    seq: int
    layer: list[int]
    dials: list[FrameDial]
    badges: list[FrameBadge]
    gauges: list[int | None]
    progress: list[float | None]
    places: list[int | None]


class Frame(Still):
    """The table after an event, with the cues that lead to it."""

    cues: list[dict[str, Any]]
    caption: str
    # The piece of the seat that the caption is about.
    art: int | None
    # Whose turn it is part of, as a seat and in words.
    seat: int | None
    heading: str
    # The viewer chose this move, so knows what is coming.
    is_own: bool


class Animation(TypedDict):
    """Frames, with the table before and after them. Each bit of SVG is sent once, in `drawings`."""

    drawings: list[str]
    first: Still
    frames: list[Frame]
    last: Still


def animation(
    stored: StoredMatch, history: History, after: int, until: int, own_seats: Collection[int] = ()
) -> Animation:
    """Animate the events that follow `after`, up to `until`. Of too many, the latest are kept."""
    cued: list[tuple[int, Sequence[Cue]]] = []
    for seq in range(until, max(after, 1), -1):
        if len(cued) < MOST_FRAMES and (cues := history.cues_at(seq)):
            cued.insert(0, (seq, cues))
    animator = _Animator(stored, history, own_seats)
    first = animator.still(cued[0][0] - 1 if cued else until)
    frames = [animator.frame(seq, cues) for seq, cues in cued]
    last = animator.still(until)
    return Animation(drawings=list(animator.drawings), first=first, frames=frames, last=last)


class _Animator:
    """Makes stills and frames in order, and numbers the drawings that they use."""

    def __init__(self, stored: StoredMatch, history: History, own_seats: Collection[int]) -> None:
        self.drawings: dict[str, int] = {}
        self._stored, self._history, self._own_seats = stored, history, own_seats
        self._names = display_names(stored)
        # At a shared screen, "you" would not say who.
        self._you = min(own_seats) if len(own_seats) == 1 else None
        self._scenes: dict[int, Scene] = {}

    def still(self, seq: int) -> Still:
        scene = self._scene_at(seq)
        return Still(
            seq=seq,
            layer=[self._number(part) for part in _PIECE_TAG.split(moving_layer(scene))],
            dials=[
                FrameDial(value=dial.value, art=self._number(dial.art.body))
                for dial in scene_svg.dials(scene)
            ],
            badges=[
                FrameBadge(art=self._picture(badge.art), is_out=badge.is_out)
                for badge in scene.badges
            ],
            gauges=[badge.gauge[1] if badge.gauge else None for badge in scene.badges],
            progress=[badge.progress for badge in scene.badges],
            places=[badge.place for badge in scene.badges],
        )

    def frame(self, seq: int, cues: Sequence[Cue]) -> Frame:
        scene, seat = self._scene_at(seq), self._history.holder_at(seq)
        badges: dict[int | None, Badge] = dict(enumerate(scene.badges))
        # A piece that belongs to no seat has no badge, and must not borrow one.
        is_ownerless = any(isinstance(cue, Travel) and cue.seat is None for cue in cues)
        badge = None if is_ownerless else badges.get(self._history.subject_at(seq))
        return {
            **self.still(seq),
            "cues": [self._laid_out(cue, scene) for cue in cues],
            "caption": self._history.caption_at(seq, self._you),
            "seat": seat,
            "art": self._picture(badge.art) if badge else None,
            "heading": self._heading(seat),
            "is_own": self._history.is_chosen_by(seq, self._own_seats),
        }

    def _heading(self, seat: int | None) -> str:
        if seat is None:
            return self._stored.title.name
        return "Your turn" if seat == self._you else f"{self._names[seat]}'s turn"

    def _laid_out(self, cue: Cue, scene: Scene) -> dict[str, Any]:
        """Put points in place of spaces, and pictures in place of cards."""
        match cue:
            case Travel(piece=piece, gait=gait):
                points = [(round(x), round(y)) for x, y in _waypoints(cue, scene)]
                return {"kind": "travel", "piece": piece, "gait": gait, "points": points}
            case Throw(thing=thing, origin=origin, target=target):
                art = self._picture(thing)
                return {"kind": "throw", "art": art, "origin": origin, "target": target}
            case Hit(piece=piece, amount=amount):
                return {"kind": "hit", "piece": piece, "amount": amount}
            case Ripple(piece=piece):
                return {"kind": "ripple", "piece": piece}
            case ShowCard(card=card, piece=piece):
                face = next(f for deck in scene.decks for f in deck.faces if f.card == card)
                return {"kind": "card", "art": self._picture(face.art), "piece": piece}
            case Spin(dial=dial):
                return {"kind": "spin", "dial": dial}
            case Sound(name=name):
                return {"kind": "sound", "name": name}
            case Slide():
                return {"kind": "slide"}
        assert_never(cue)

    def _scene_at(self, seq: int) -> Scene:
        if seq not in self._scenes:
            self._scenes[seq] = scene_at(self._stored, self._history.view_at(seq), seq)
        return self._scenes[seq]

    def _picture(self, art: Art) -> int:
        return self._number(drawn(art))

    def _number(self, drawing: str) -> int:
        return self.drawings.setdefault(drawing, len(self.drawings))


def _waypoints(travel: Travel, scene: Scene) -> list[Point]:
    """The middle of each space that a piece enters, and last the spot where it comes to rest."""
    centres = {space.name: space.centre for space in scene.spaces}
    resting = {
        (placing.piece.name, placing.piece.space): placing.centre
        for placing in scene_svg.placings(scene)
    }
    *passed, end = travel.spaces[1:]
    return [*(centres[space] for space in passed), resting.get((travel.piece, end), centres[end])]
