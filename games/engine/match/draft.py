"""A match being advanced in memory, before anything is stored."""

from collections.abc import Sequence

from msgspec.structs import replace

from games.engine.contract.chance import Chance, KeyedChance
from games.engine.contract.events import Event, FinishReason, MatchFinished, MovePlayed
from games.engine.contract.plans import NO_PLAN, Plan, Plans
from games.engine.contract.statuses import MatchStatus
from games.engine.contract.title import AnyTitle
from games.engine.match.ranking import final_places
from games.engine.match.state import AnyState, evolve, waiting_on
from games.engine.refusals import Conflict

_NOT_ACTIVE = {
    MatchStatus.OPEN: "The match has not started: it is still waiting for players.",
    MatchStatus.FINISHED: "The match is over.",
    MatchStatus.CANCELLED: "The match was cancelled.",
}


class MatchDraft:
    """A match's state, with the events that have been added to it and are not yet stored."""

    def __init__(
        self, title: AnyTitle, state: AnyState, secret: bytes, plans: Plans | None = None
    ) -> None:
        self.title = title
        self.state = state
        self.secret = secret
        self.plans: Plans = plans or {}
        self.events: list[Event] = []

    @property
    def waiting_on(self) -> tuple[int, ...]:
        return waiting_on(self.title, self.state)

    def legal(self, seat: int) -> list[str]:
        """The moves that a seat may play now."""
        return (
            self.title.rules.legal(self.state.position, seat)
            if self.state.status == MatchStatus.ACTIVE
            else []
        )

    def plan_of(self, seat: int) -> Plan:
        """The plan of a seat's player. A stand-in follows none."""
        player = self.state.seats[seat].player
        is_theirs = player is not None and not self.state.bot_at(seat)
        return self.plans.get(player or 0, NO_PLAN) if is_theirs else NO_PLAN

    def replan(self, player: int, **changes: object) -> None:
        """Change some fields of a player's plan. An empty plan is dropped."""
        plans = {**self.plans, player: replace(self.plans.get(player, NO_PLAN), **changes)}
        self.plans = {owner: plan for owner, plan in plans.items() if plan != NO_PLAN}

    def require_active(self) -> None:
        """Raise `Conflict` unless the match is being played."""
        if self.state.status != MatchStatus.ACTIVE:
            raise Conflict("not_active", _NOT_ACTIVE[self.state.status])

    def chance(self) -> Chance:
        """The source of random numbers for the next event."""
        return KeyedChance(self.secret, self.state.entropy, self.state.version + 1)

    def record(self, *events: Event) -> None:
        """Apply events to the state, and add them to `events`."""
        for event in events:
            self.state = evolve(self.title, self.state, event)
            self.events.append(event)

    def play(self, seat: int, move: str, *, forced: bool = False, planned: bool = False) -> None:
        """Play one move and what it causes. Raises `IllegalMove`, having changed nothing."""
        title, position = self.title, self.state.position
        caused = title.rules.decide(position, seat, move, self.chance())
        shown_as = title.secrets.conceal(position, seat, move)
        self.record(MovePlayed(move, forced, shown_as, planned, seat=seat), *caused)
        if outcome := title.rules.outcome(self.state.position):
            final = final_places(outcome, self.state.resigned)
            self.record(MatchFinished(FinishReason.PLAYED_OUT, final.winners, final.places))

    def play_forced(self) -> Sequence[tuple[int, str]]:
        """Play forced moves and standing orders until a seat has to choose. Returns them."""
        played = []
        while unasked := self._unasked_move():
            seat, move, is_only = unasked
            self.play(seat, move, forced=is_only, planned=not is_only)
            played.append((seat, move))
        return played

    def _unasked_move(self) -> tuple[int, str, bool] | None:
        for seat in self.waiting_on:
            legal = self.legal(seat)
            move = legal[0] if len(legal) == 1 else None
            if self.plans:
                for name, choice in self.plan_of(seat).orders.items():
                    move = self.title.rules.orders[name].choose_move(
                        self.state.position, seat, choice, move
                    )
            if move:
                return seat, move, len(legal) == 1
        return None
