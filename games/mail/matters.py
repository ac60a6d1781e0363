"""What, if anything, a match has to tell one address just now."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

from accounts.models import Player
from accounts.players import owner_of
from games.engine.contract.plans import NO_PLAN, Plan
from games.engine.contract.statuses import MatchStatus
from games.engine.match import turns_sent_ahead
from games.engine.match.leaving import MISSES_THAT_RESIGN
from games.engine.match.state import waiting_on
from games.engine.match.visibility import seat_of
from games.mail.suppression import block_of
from games.matches.store import event_store, invitations
from games.matches.store.stored_match import StoredMatch

Matter = Literal["invitation", "turn", "early", "left", "result"]


@dataclass(frozen=True)
class Recipient:
    """Someone who is written to about a match. A stranger has no `player`."""

    stored: StoredMatch
    address: str
    player: Player | None

    @classmethod
    def of(cls, match_id: str, address: str) -> "Recipient":
        return cls(event_store.read(match_id), address, owner_of(address))

    @property
    def player_id(self) -> int | None:
        return self.player.pk if self.player else None

    @cached_property
    def seat(self) -> int | None:
        return seat_of(self.stored.title, self.stored.state, self.player_id)

    @property
    def plan(self) -> Plan:
        return self.stored.plans.get(self.player_id or 0, NO_PLAN)

    @cached_property
    def is_offered(self) -> bool:
        """A seat waits for this address."""
        return self.stored.state.status == MatchStatus.OPEN and self.address in invitations.open_in(
            self.stored.id
        )

    @property
    def is_awaited(self) -> bool:
        state = self.stored.state
        return self.seat in waiting_on(self.stored.title, state) and not state.bot_at(self.seat)

    @cached_property
    def coming_table(self) -> Any:
        """The table for a turn that they could send ahead now, or None."""
        stored = self.stored
        return (
            None
            if self.seat is None
            else turns_sent_ahead.preview(stored.title, stored.state, self.seat)
        )

    @cached_property
    def matter(self) -> Matter | None:
        state = self.stored.state
        if state.status == MatchStatus.OPEN:
            return (
                "invitation" if self.is_offered or self.stored.is_invited(self.player_id) else None
            )
        if self.seat is None or self.player is None:
            return None
        if state.is_over:
            return "result"
        if state.misses[self.seat] >= MISSES_THAT_RESIGN and self.seat in state.resigned:
            return "left"
        if self.is_awaited:
            return "turn"
        wants_early = self.player.early_notices and not self.plan.ahead
        return "early" if wants_early and self.coming_table is not None else None

    @property
    def key(self) -> str:
        """Names the matter, so that each is told once."""
        if self.matter == "turn" and self.seat is not None:
            return f"turn {self.stored.state.decision(self.seat)}"
        if self.matter == "early":
            return f"early {self.stored.title.rules.turn_of(self.coming_table)}"
        return self.matter or ""

    @property
    def reminders(self) -> int:
        wait = self.stored.timing.running(self.seat) if self.seat is not None else None
        return wait.reminders if wait else 0

    def takes_notices(self) -> bool:
        block = block_of(self.address)
        if block.suspended_at or (block.refuses_invitations and self.is_offered):
            return False
        return self.player is None or self.player.notices != "none"
