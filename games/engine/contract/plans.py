"""What a player arranges beforehand: standing orders, and a turn sent ahead. Both are secret."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Generic, TypeVar

from msgspec import Struct

Position = TypeVar("Position")


@dataclass(frozen=True, kw_only=True)
class StandingOrder(Generic[Position]):
    """A question that a player can answer once for a whole match."""

    question: str
    # Each choice with what it means. The first is the default.
    choices: Mapping[str, str]
    # Whether it applies to a seat.
    concerns: Callable[[int], bool]
    # (position, seat, choice, the move that would be forced) -> the move to play, or None to ask.
    choose_move: Callable[[Position, int, str, str | None], str | None]

    @property
    def default(self) -> str:
        return next(iter(self.choices))


@dataclass(frozen=True, kw_only=True)
class SendAheadRules(Generic[Position]):
    """How a title lets turns be sent ahead."""

    # A sentence that tells players when they may.
    when: str
    # Whether it applies to a seat.
    concerns: Callable[[int], bool]
    # The position as if the seat's turn began now, or None if it may not send ahead now.
    preview: Callable[[Position, int], Position | None]
    # The move shows its player something hidden, so what follows it cannot be tried in advance.
    reveals: Callable[[str], bool]


class Plan(Struct, frozen=True, omit_defaults=True):
    """One player's plan. `dropped` says why moves that were sent ahead were not played."""

    orders: dict[str, str] = {}
    ahead: tuple[str, ...] = ()
    dropped: str = ""


Plans = Mapping[int, Plan]
NO_PLAN = Plan()
