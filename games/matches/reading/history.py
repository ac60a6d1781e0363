"""A match's past, for the log and for animation, as one viewer may see it."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from games.engine.contract.cues import Cue, SeenEvent
from games.engine.contract.events import (
    MATCH_EVENTS,
    Event,
    MovePlayed,
    SeatEvent,
    TurnCovered,
    TurnTimedOut,
)
from games.engine.contract.summaries import SummaryLine
from games.engine.contract.title import Viewer
from games.engine.match.event_stream import read_event
from games.engine.match.state import AnyState, evolve, replay
from games.engine.match.visibility import redact, view_of
from games.engine.words.event_sentences import describe_event
from games.engine.words.recap import Recap, RecapLine, holder_at
from games.matches.reading.for_viewer import with_past_players
from games.matches.reading.ruling_text import describe_ruled_result
from games.matches.reading.seat_names import display_names, with_labels
from games.matches.store import event_store
from games.matches.store.stored_match import StoredMatch

LOG_LENGTH = 200
_MOST_RECENT_TURNS = 8


@dataclass(frozen=True)
class LogLine:
    seq: int
    text: str
    opens_turn: bool
    # This is the first line since the viewer's last turn.
    is_first_unseen: bool


class History:
    """A replayed match. It holds every secret, and gives out only redacted lines and views."""

    def __init__(self, stored: StoredMatch, viewer: Viewer, until: int | None = None) -> None:
        self._stored, self._viewer, title = stored, viewer, stored.title
        stream = event_store.entries(stored.id, limit=until or stored.state.version)
        self._players = with_labels(stored, with_past_players(stored, stream))
        self._names = display_names(stored)
        self.times = [entry.at for entry in stream]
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
        if isinstance(event, MovePlayed) and not (event.forced or event.planned or with_moves):
            return ""
        if self._is_overruled(seq):
            return describe_ruled_result(self._stored)
        return describe_event(title, event, self._names, self._players)

    def _is_overruled(self, seq: int) -> bool:
        """Say whether an event tells a result that no longer counts."""
        return seq == self._stored.state.version and self._stored.is_overruled

    def events_from(self, first: int) -> list[Event]:
        """The redacted events from number `first` on."""
        title = self._stored.title
        return [redact(title, event, self._viewer) for event in self._events[first - 1 :]]

    def cues_at(self, seq: int) -> Sequence[Cue]:
        """How to act an event out. Only a title's own events have cues."""
        title, event = self._stored.title, self._events[seq - 1]
        if type(event) in MATCH_EVENTS:
            return ()
        cause = self._cause_of(seq)
        move = redact(title, self._events[cause - 1], self._viewer) if cause else None
        seen = SeenEvent(
            event=redact(title, event, self._viewer),
            move=move if isinstance(move, MovePlayed) else None,
            before=self.view_at(seq - 1),
            after=self.view_at(seq),
            options=self._stored.state.options,
        )
        return title.words.cues(seen)

    def is_chosen_by(self, seq: int, seats: Collection[int]) -> bool:
        """Say whether one of these seats' players chose the move that caused an event.

        What opens the next turn, such as its roll, is not counted as that move's doing.
        """
        cause = self._cause_of(seq)
        if cause is None or self._states[seq - 1].turn_began > cause:
            return False
        return any(self._is_choice(cause, seat) for seat in seats)

    def holder_at(self, seq: int) -> int | None:
        """The seat whose turn an event is part of."""
        return holder_at(self._stored.title, self._states, seq)

    def subject_at(self, seq: int) -> int | None:
        """The seat that an event is about, or else the one whose turn it is part of."""
        event = redact(self._stored.title, self._events[seq - 1], self._viewer)
        return event.seat if isinstance(event, SeatEvent) else self.holder_at(seq)

    def first_recent(self, seat: int | None) -> int:
        """The first event since the last whole turn in which a seat's player chose a move.

        The turn before this one always counts as recent. A spectator gets the last round.
        """
        starts = sorted({state.turn_began or 1 for state in self._states})
        most = _MOST_RECENT_TURNS if seat is not None else len(self._names)
        turns = list(pairwise(starts))[-most:]
        for start, end in reversed(turns):
            is_own = self.holder_at(end - 1) == seat
            if is_own and any(self._is_choice(seq, seat) for seq in range(start, end)):
                return min(end, turns[-1][0])
        return turns[0][0] if turns else 1

    def first_choice_in_turn(self, seq: int, seat: int | None) -> int | None:
        """The first move that a seat's player chose in its own turn, up to an event of it."""
        turn = range(self._states[seq - 1].turn_began or 1, seq + 1)
        chosen = (number for number in turn if self._is_choice(number, seat))
        return next(chosen, None) if self.holder_at(seq) == seat else None

    def last_title_event(self) -> int | None:
        """The number of the last event that the title's rules made."""
        numbered = reversed(list(enumerate(self._events, start=1)))
        return next((seq for seq, event in numbered if type(event) not in MATCH_EVENTS), None)

    def _cause_of(self, seq: int) -> int | None:
        """The number of the last move at or before an event."""
        moves = (n for n in range(seq, 0, -1) if isinstance(self._events[n - 1], MovePlayed))
        return next(moves, None)

    def _is_choice(self, seq: int, seat: int | None) -> bool:
        event = self._events[seq - 1]
        if not isinstance(event, MovePlayed) or event.forced or event.planned:
            return False
        return event.seat == seat and not self._states[seq - 2].bot_at(event.seat)

    def recap(self, you: int | None, first: int = 1) -> list[RecapLine]:
        """Return a line for each turn from event `first` on. The seat `you` is called "you"."""
        return [
            RecapLine(line.seq, self.text_at(line.seq), line.seat)
            if self._is_overruled(line.seq)
            else line
            for line in self._recap_for(you).lines(first)
        ]

    def summary(self, you: int | None, first: int) -> list[SummaryLine]:
        """Return the same in a few words."""
        return self._recap_for(you).summary(first)

    def caption_at(self, seq: int, you: int | None) -> str:
        """The sentence for one of the title's events, in which the seat `you` is called "you"."""
        return self._recap_for(you).sentence(seq)

    def _recap_for(self, you: int | None) -> Recap:
        title, names = self._stored.title, self._names
        return Recap(title, self._events, self._states, self._viewer, you, names, self._players)

    def log(self, seat: int | None = None) -> list[LogLine]:
        """The latest lines, with a mark where `seat` last chose a move."""
        last, unseen = len(self._events), self.first_unseen(seat)
        lines: list[LogLine] = []
        for seq in range(max(1, last - LOG_LENGTH + 1), last + 1):
            if text := self.text_at(seq):
                is_first = unseen is not None and seq >= unseen
                unseen = None if is_first else unseen
                lines.append(LogLine(seq, text, self._opens_turn(seq), is_first))
        return lines

    def _opens_turn(self, seq: int) -> bool:
        before, after = (self._states[max(0, n)].position for n in (seq - 2, seq - 1))
        turn_of = self._stored.title.rules.turn_of
        return before is not None and turn_of(before) != turn_of(after)

    def last_choice(self, seat: int | None) -> int | None:
        """The last move that a seat's player chose there and then."""
        latest_first = range(len(self._events), 0, -1)
        return next((seq for seq in latest_first if self._is_choice(seq, seat)), None)

    def first_unseen(self, seat: int | None) -> int | None:
        """The first event after that move and what it caused."""
        if (mine := self.last_choice(seat)) is None:
            return None
        for seq, event in enumerate(self._events[mine:], start=mine + 1):
            is_own_doing = not isinstance(event, MovePlayed) or event.seat == seat
            if (
                isinstance(event, TurnTimedOut | TurnCovered)
                or not is_own_doing
                or self._opens_turn(seq)
            ):
                return seq
        return None
