"""What has happened in a match, as one line for each turn."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any, NamedTuple

from games.engine.contract import events
from games.engine.contract.events import MATCH_EVENTS, Event, MovePlayed, SeatEvent
from games.engine.contract.summaries import Importance, SeenTurn, SummaryLine
from games.engine.contract.title import AnyTitle, Viewer
from games.engine.match.state import AnyState
from games.engine.match.visibility import redact
from games.engine.words.event_sentences import describe_event

_BEFORE_PLAY = (events.MatchCreated, events.SeatJoined, events.SeatDeclined)


@dataclass(frozen=True)
class RecapLine:
    """A turn, or an event such as a resignation. `seq` is the number of its first event."""

    seq: int
    text: str
    # The seat that it is about, if it is about one.
    seat: int | None


class _Part(NamedTuple):
    """A turn's redacted events, or one event about the match itself, from number `seq`."""

    seq: int
    seen: list[Event]
    is_turn: bool


@dataclass(frozen=True)
class Recap:
    """Tells a stream to one viewer, and calls the seat `you` "you".

    `states` holds the state after each event of `stream`. `players` are names by player id.
    """

    title: AnyTitle
    stream: Sequence[Event]
    states: Sequence[AnyState]
    viewer: Viewer
    you: int | None
    names: Sequence[str]
    players: Mapping[int, str]

    def lines(self, first: int = 1) -> list[RecapLine]:
        """Return the lines for the events from number `first` on."""
        return [line for line in map(self._line, self._parts(first)) if line.text]

    def summary(self, first: int = 1) -> list[SummaryLine]:
        """Return the same in a few words."""
        summarise = self.title.words.summarise_turns
        lines: list[SummaryLine] = []
        for is_play, run in groupby(self._parts(first), lambda part: part.is_turn):
            if is_play and summarise:
                turns = [SeenTurn(part.seen, self._view_before(part.seq)) for part in run]
                lines += summarise(turns, self.names, self.you)
            else:
                lines += filter(None, map(self._whole_line_as_summary, run))
        return lines

    def sentence(self, seq: int) -> str:
        """Return the sentence for one of the title's own events."""
        event = redact(self.title, self.stream[seq - 1], self.viewer)
        return with_capital_you(self.title.words.describe_event(event, self._names_with_you()))

    def _parts(self, first: int) -> Iterator[_Part]:
        for turn, run in groupby(range(first, len(self.stream) + 1), self._turn_at):
            seen = {seq: redact(self.title, self.stream[seq - 1], self.viewer) for seq in run}
            if turn is None:
                yield from (_Part(seq, [event], is_turn=False) for seq, event in seen.items())
            else:
                yield _Part(min(seen), list(seen.values()), is_turn=True)

    def _line(self, part: _Part) -> RecapLine:
        if part.is_turn:
            holder = holder_at(self.title, self.states, part.seq)
            return RecapLine(part.seq, self._describe_turn(part), holder)
        (event,) = part.seen
        seat = event.seat if isinstance(event, SeatEvent) else None
        return RecapLine(part.seq, self._describe_match_event(event), seat)

    def _whole_line_as_summary(self, part: _Part) -> SummaryLine | None:
        match part.seen[0]:
            case events.MatchStarted():
                return SummaryLine(None, "The match began.", Importance.ROUTINE)
            case events.MatchFinished():
                # A page that shows summaries shows the result beside them.
                return None
        line = self._line(part)
        return SummaryLine(line.seat, line.text) if line.text else None

    def _view_before(self, seq: int) -> Any:
        return self.title.secrets.view(self.states[seq - 2].position, self.viewer)

    def _turn_at(self, seq: int) -> tuple[object] | None:
        """Name the turn that an event is part of. Return None if it is about the match itself."""
        event = self.stream[seq - 1]
        if type(event) in MATCH_EVENTS and not isinstance(event, MovePlayed):
            return None
        return (self.title.rules.turn_of(self.states[seq - 1].position),)

    def _describe_match_event(self, event: Event) -> str:
        match event:
            case events.TurnTimedOut(seat=self.you):
                return "You ran out of time, so a stand-in played."
            case events.TurnCovered(seat=self.you):
                return "You could not play, so a stand-in did."
            case events.SeatResigned(seat=self.you):
                return "You resigned."
        if isinstance(event, _BEFORE_PLAY):
            return ""
        return with_capital_you(
            describe_event(self.title, event, self._names_with_you(), self.players)
        )

    def _describe_turn(self, turn: _Part) -> str:
        words, seen = self.title.words, turn.seen
        if words.describe_turn:
            text = words.describe_turn(seen, self._view_before(turn.seq), self.names, self.you)
        else:
            names = self._names_with_you()
            told = (words.describe_event(e, names) for e in seen if not isinstance(e, MovePlayed))
            text = " ".join(map(with_capital_you, told))
        own = [event for event in seen if isinstance(event, MovePlayed) and event.seat == self.you]
        if text and any(move.planned for move in own):
            return f"{text} Your part was played as you had arranged."
        if text and own and all(move.forced for move in own):
            return f"{text} You had no choice to make."
        return text

    def _names_with_you(self) -> list[str]:
        return ["you" if seat == self.you else name for seat, name in enumerate(self.names)]


def holder_at(title: AnyTitle, states: Sequence[AnyState], seq: int) -> int | None:
    """The seat whose turn an event is part of. `states` holds the state after each event."""
    # A title may clear the turn away before its last event, so look at how the turn began.
    began = states[seq - 1].turn_began
    positions = (state.position for state in states[max(began - 1, 0) : seq])
    first = next((position for position in positions if position is not None), None)
    return None if first is None else title.rules.turn_holder(first)


def with_capital_you(sentence: str) -> str:
    """Other names keep their case, since players choose it."""
    return f"Y{sentence[1:]}" if sentence.startswith("you ") else sentence
