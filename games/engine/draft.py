"""A match being advanced in memory, before anything is stored."""

from collections.abc import Sequence

from games.engine.chance import Chance, KeyedChance
from games.engine.events import Event, MatchFinished, MovePlayed
from games.engine.ranking import final_places
from games.engine.refusals import Conflict
from games.engine.state import AnyState, evolve, waiting_on
from games.engine.title import AnyTitle

_NOT_ACTIVE = {
    "open": "The match has not started: it is still waiting for players.",
    "finished": "The match is over.",
    "cancelled": "The match was cancelled.",
}


class Draft:
    """A state, and the new events that led to it."""

    def __init__(self, title: AnyTitle, state: AnyState, secret: bytes) -> None:
        self.title = title
        self.state = state
        self.secret = secret
        self.events: list[Event] = []

    @property
    def waiting_on(self) -> tuple[int, ...]:
        return waiting_on(self.title, self.state)

    def legal(self, seat: int) -> list[str]:
        """The moves that a seat may play now."""
        return self.title.legal(self.state.table, seat) if self.state.status == "active" else []

    def require_active(self) -> None:
        """Raise `Conflict` unless the match is being played."""
        if self.state.status != "active":
            raise Conflict("not_active", _NOT_ACTIVE[self.state.status])

    def chance(self) -> Chance:
        """The chance that belongs to the next event."""
        return KeyedChance(self.secret, self.state.entropy, self.state.version + 1)

    def record(self, *events: Event) -> None:
        """Add facts to the stream."""
        for event in events:
            self.state = evolve(self.title, self.state, event)
            self.events.append(event)

    def play(self, seat: int, move: str, *, forced: bool = False) -> None:
        """Play one move and what it causes. Raises `IllegalMove`, having changed nothing."""
        title, table = self.title, self.state.table
        caused = title.decide(table, seat, move, self.chance())
        shown_as = title.conceal(table, seat, move)
        self.record(MovePlayed(move, forced, shown_as, seat=seat), *caused)
        if outcome := title.outcome(self.state.table):
            final = final_places(outcome, self.state.resigned)
            self.record(MatchFinished("played-out", final.winners, final.places))

    def play_forced(self) -> Sequence[tuple[int, str]]:
        """Play for every awaited seat that has only one move, until someone has a choice."""
        played = []
        while forced := self._forced_move():
            self.play(*forced, forced=True)
            played.append(forced)
        return played

    def _forced_move(self) -> tuple[int, str] | None:
        for seat in self.waiting_on:
            if len(moves := self.legal(seat)) == 1:
                return seat, moves[0]
        return None
