"""A board that is being built, and the edits that change it.

The server keeps no draft. It travels in the page's address as a signed token, with its history.
"""

import contextlib
from copy import deepcopy

import msgspec
from django.core import signing
from msgspec import Struct

from games.engine.contract.board_editor import BoardEditor, SpaceValue, Track, Tracks
from games.engine.refusals import BadInput
from games.engine.words.english import quoted

MAX_UNDOS = 50
# Proxies refuse an address of 8,000 characters, and unanswered taps need room too.
MAX_TOKEN_LENGTH = 3000


class Space(Struct, array_like=True):
    """A tap names a space by its id, since taps before it may have changed its index."""

    id: int
    value: SpaceValue


class Layout(Struct, array_like=True):
    """What Undo brings back: each track's spaces and selected index, and the track on show."""

    spaces: dict[str, list[Space]]
    selected: dict[str, int]
    open_track: str


class _Stored(Struct, array_like=True):
    now: Layout
    history: list[Layout]
    last_id: int
    is_changing: bool


class BoardDraft:
    """A new space goes after the selected one, or in its place while `is_changing`."""

    def __init__(self, editor: BoardEditor, token: str = "") -> None:
        """Open a token, or with none begin an empty board. Raises `BadInput`."""
        self.editor = editor
        # Why the last edit did nothing.
        self.notice = ""
        self._signer = signing.Signer(salt=f"board draft {editor.option}")
        self.now = Layout({}, {}, editor.tracks[0].name)
        self.history: list[Layout] = []
        self._last_id, self.is_changing = 0, False
        if token:
            self._open(token)
        else:
            for track in editor.tracks:
                self._fill(track, [*track.initial])

    @property
    def token(self) -> str:
        """The draft as text, with as much of its history as fits."""
        history = self.history[-MAX_UNDOS:]
        while True:
            stored = _Stored(self.now, history, self._last_id, self.is_changing)
            token = self._signer.sign_object(msgspec.to_builtins(stored), compress=True)
            if len(token) <= MAX_TOKEN_LENGTH or not history:
                return token
            history = history[1 + len(history) // 4 :]

    @property
    def tracks(self) -> dict[str, list[SpaceValue]]:
        return {name: [one.value for one in spaces] for name, spaces in self.now.spaces.items()}

    @property
    def open_track(self) -> Track:
        return self.editor.track(self.now.open_track)

    def load(self, tracks: Tracks) -> None:
        """Replace the whole board, in a way that can be undone."""
        self._remember()
        for track in self.editor.tracks:
            self._fill(track, [*tracks[track.name]])

    def apply(self, edit: str) -> None:
        """Make an edit, written as a button of the page sends it. Raises `BadInput`."""
        names, was_changing = self.now.spaces.keys(), self.is_changing
        self.notice, self.is_changing = "", False
        match edit.split(":"):
            case ["open", name] if name in names:
                self.now.open_track = name
            case ["select", id]:
                self._select(id)
            case ["add", name, value] if name in names:
                self._add(self.editor.track(name), value, replaces=was_changing)
            case ["change"]:
                self.is_changing = not was_changing and self._has_loose_space("changed")
            case ["remove"]:
                self._remove()
            case ["clear"]:
                self._remember()
                self._fill(self.open_track, [])
            case ["undo"] if self.history:
                self.now = self.history.pop()
            case ["undo"]:
                self.notice = "There is nothing more to undo."
            case _:
                raise BadInput(f"{quoted(edit)} is not an edit of a board.")

    def _open(self, token: str) -> None:
        try:
            stored = msgspec.convert(self._signer.unsign_object(token), _Stored)
        except signing.BadSignature as error:
            why = "The board in this address cannot be read. Part of the address may be missing."
            raise BadInput(why) from error
        self.now, self.history, self._last_id, self.is_changing = msgspec.structs.astuple(stored)

    def _remember(self) -> None:
        self.history.append(deepcopy(self.now))

    def _new(self, value: SpaceValue) -> Space:
        self._last_id += 1
        return Space(self._last_id, value)

    def _fill(self, track: Track, values: list[SpaceValue]) -> None:
        """Give a track these spaces, and its ends if they lack them."""
        if track.ends:
            first, last = (end.value for end in track.ends)
            inner = values[1:] if values[:1] == [first] else values
            values = [first, *(inner[:-1] if inner[-1:] == [last] else inner), last]
        self.now.spaces[track.name] = [self._new(value) for value in values]
        self.now.selected[track.name] = len(values) - (2 if track.ends else 1)

    def _select(self, id: str) -> None:
        # An earlier tap may have removed it.
        for name, spaces in self.now.spaces.items():
            with contextlib.suppress(ValueError):
                self.now.selected[name] = [str(space.id) for space in spaces].index(id)
                self.now.open_track = name

    def _add(self, track: Track, typed: str, *, replaces: bool) -> None:
        values = {str(kind.value): kind.value for kind in track.kinds}
        if typed not in values:
            raise BadInput(f"The {track.label.lower()} cannot hold {quoted(typed)}.")
        replaces = replaces and track is self.open_track
        self.now.open_track = track.name
        spaces, index = self.now.spaces[track.name], self.now.selected[track.name]
        if not replaces and len(spaces) >= track.most:
            self.notice = f"The {track.label.lower()} is full: it can hold {track.most}."
            return
        self._remember()
        if replaces:
            spaces[index].value = values[typed]
        else:
            index = min(index + 1, len(spaces) - bool(track.ends))
            spaces.insert(index, self._new(values[typed]))
            self.now.selected[track.name] = index

    def _remove(self) -> None:
        if self._has_loose_space("removed"):
            self._remember()
            name = self.now.open_track
            spaces, index = self.now.spaces[name], self.now.selected[name]
            del spaces[index]
            self.now.selected[name] = min(max(index - 1, 0), len(spaces) - 1)

    def _has_loose_space(self, done: str) -> bool:
        """Say whether the selected space can be changed or removed, and note why if not."""
        track = self.open_track
        spaces, index = self.now.spaces[track.name], self.now.selected[track.name]
        if not spaces:
            self.notice = f"The {track.label.lower()} is empty."
        elif track.ends and index in (0, len(spaces) - 1):
            self.notice = f"The ends of the {track.label.lower()} cannot be {done}."
        return not self.notice
