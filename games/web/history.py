"""A match's past, for the log and for animation, as one viewer may see it."""

from dataclasses import dataclass
from typing import Any

from games.engine.events import Event, MovePlayed
from games.engine.state import AnyState, evolve, replay
from games.engine.stream import read_event
from games.engine.title import Viewer
from games.engine.viewing import redact, view_of
from games.engine.wording import describe
from games.matches import store
from games.matches.showing import with_past_players
from games.matches.stored import Stored

LOG_LENGTH = 200


@dataclass(frozen=True)
class LogLine:
    seq: int
    text: str
    opens_turn: bool
    # This is the first line since the viewer's last turn.
    is_first_unseen: bool


def display_names(stored: Stored) -> list[str]:
    """What a page calls each seat."""
    return [
        f"{seat.bot.title()} bot" if seat.bot else "An open seat" if seat.status == "open" else name
        for seat, name in zip(stored.state.seats, stored.names, strict=True)
    ]


class History:
    """The states are the whole truth, so only lines and views leave this class."""

    def __init__(self, stored: Stored, viewer: Viewer, until: int | None = None) -> None:
        self._stored, self._viewer, title = stored, viewer, stored.title
        stream = store.entries(stored.id, limit=until or stored.state.version)
        self._players, self._names = with_past_players(stored, stream), display_names(stored)
        self._events: list[Event] = [read_event(title, entry) for entry in stream]
        self._states: list[AnyState] = [replay(title, self._events[:1])]
        for event in self._events[1:]:
            self._states.append(evolve(title, self._states[-1], event))

    def view_at(self, seq: int) -> Any:
        return view_of(self._stored.title, self._states[seq - 1], self._viewer)

    def text_at(self, seq: int, *, with_moves: bool = False) -> str:
        """An event's sentence. A chosen move usually has none: what it caused says it better."""
        title = self._stored.title
        event = redact(title, self._events[seq - 1], self._viewer)
        if isinstance(event, MovePlayed) and not event.forced and not with_moves:
            return ""
        return describe(title, event, self._names, self._players)

    def log(self, seat: int | None = None) -> list[LogLine]:
        """The latest lines, with a mark where `seat` last chose a move."""
        last, unseen = len(self._events), self._first_unseen(seat)
        lines: list[LogLine] = []
        for seq in range(max(1, last - LOG_LENGTH + 1), last + 1):
            if text := self.text_at(seq):
                is_first = unseen is not None and seq >= unseen
                unseen = None if is_first else unseen
                lines.append(LogLine(seq, text, self._opens_turn(seq), is_first))
        return lines

    def _opens_turn(self, seq: int) -> bool:
        before, after = (self._states[max(0, n)].table for n in (seq - 2, seq - 1))
        turn_of = self._stored.title.turn_of
        return before is not None and turn_of(before) != turn_of(after)

    def _first_unseen(self, seat: int | None) -> int | None:
        moves = [(n, e) for n, e in enumerate(self._events, start=1) if isinstance(e, MovePlayed)]
        mine = max((n for n, e in moves if e.seat == seat and not e.forced), default=None)
        if mine is None:
            return None
        others = {n for n, event in moves if event.seat != seat}
        later = range(mine + 1, len(self._events) + 1)
        return next((n for n in later if n in others or self._opens_turn(n)), None)
