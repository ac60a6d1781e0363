"""What, if anything, a match has to tell one person just now."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from accounts.membership import may_be_told
from accounts.models import Player
from accounts.players import owner_of
from games.engine.contract.plans import NO_PLAN, Plan
from games.engine.contract.statuses import MatchStatus
from games.engine.match import turns_sent_ahead
from games.engine.match.leaving import MISSES_THAT_RESIGN
from games.engine.match.state import waiting_on
from games.engine.match.visibility import seat_of
from games.matches.store import event_store, invitations
from games.matches.store.stored_match import StoredMatch
from games.notices.kinds import NoticeKind


@dataclass(frozen=True)
class Recipient:
    """Someone to tell of a match, as it was just read. A stranger has only a mail `address`."""

    stored: StoredMatch
    address: str
    player: Player | None

    @classmethod
    def of(cls, match_id: str, address: str) -> "Recipient":
        """Read a match for the owner of a mail address."""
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
        """Whether a seat was offered to this mail address, and is still free."""
        is_possible = bool(self.address) and self.stored.state.status == MatchStatus.OPEN
        return is_possible and self.address in invitations.open_in(self.stored.id)

    @property
    def is_awaited(self) -> bool:
        state = self.stored.state
        return self.seat in waiting_on(self.stored.title, state) and not state.bot_at(self.seat)

    @property
    def has_unfinished_turn(self) -> bool:
        """Whether they have moved in a turn that goes on until they close it, and it waits."""
        title, state = self.stored.title, self.stored.state
        return (
            self.is_awaited
            and state.is_turn_taken
            and title.words.guide.closing_move is not None
            and title.rules.turn_holder(state.position) == self.seat
        )

    @cached_property
    def coming_position(self) -> Any:
        """The position for a turn that they could send ahead now, or None."""
        stored = self.stored
        return (
            None
            if self.seat is None
            else turns_sent_ahead.preview(stored.title, stored.state, self.seat)
        )

    @cached_property
    def kind(self) -> NoticeKind | None:
        """What they should be told now, if anything. A reminder repeats `TURN`."""
        state = self.stored.state
        if not may_be_told(self.player, self.address):
            return None
        if state.status == MatchStatus.OPEN:
            is_invited = self.is_offered or self.stored.is_invited(self.player_id)
            return NoticeKind.INVITATION if is_invited else None
        if self.seat is None or self.player is None:
            return None
        if state.is_over:
            return NoticeKind.RESULT
        if state.misses[self.seat] >= MISSES_THAT_RESIGN and self.seat in state.resigned:
            return NoticeKind.SEAT_LOST
        if self.is_awaited:
            return NoticeKind.TURN
        wants_early = self.player.early_notices and not self.plan.ahead
        return (
            NoticeKind.CAN_SEND_AHEAD if wants_early and self.coming_position is not None else None
        )

    @property
    def key(self) -> str:
        """The kind, with the decision, turn or ruling that it is about. Each key is told once."""
        if self.kind == NoticeKind.TURN and self.seat is not None:
            return f"{self.kind} {self.stored.state.decision(self.seat)}"
        if self.kind == NoticeKind.CAN_SEND_AHEAD:
            return f"{self.kind} {self.stored.title.rules.turn_of(self.coming_position)}"
        if self.kind == NoticeKind.RESULT and self.stored.ruling:
            return f"{self.kind} {self.stored.ruling.count}"
        return self.kind or ""

    @property
    def version(self) -> int:
        """A number that rises with each event, and with each ruling after the last."""
        ruling = self.stored.ruling
        return self.stored.state.version + (ruling.count if ruling else 0)

    @property
    def reminders(self) -> int:
        """How many reminders their clock has called for in this wait."""
        wait = self.stored.timing.running(self.seat) if self.seat is not None else None
        return wait.reminders if wait else 0
