"""The seats of a match, as the chips above the board and the list of players show them."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from games.engine.contract.statuses import SeatStatus
from games.engine.scenes.scene import Badge, Face, Scene
from games.matches.reading.seat_names import plain_names
from games.matches.store.stored_match import StoredMatch
from games.web.contexts.clocks import SeatTime, seat_time

# More than this cannot be counted at a glance.
_MOST_PIPS = 5


class Gauge(NamedTuple):
    """A figure that is drawn as a row of people, such as a crew, or as a heart and a bar."""

    name: str
    value: int
    most: int

    @property
    def pips(self) -> list[bool]:
        """Whether each pip is full. There are none if the figure needs a bar."""
        is_countable = self.most <= _MOST_PIPS and "points" not in self.name.lower()
        return [n < self.value for n in range(self.most)] if is_countable else []


@dataclass(frozen=True, kw_only=True)
class SeatRow:
    """One seat. `cards` is its hand, if that is visible and not our own."""

    name: str
    username: str | None
    bot: str | None
    is_program: bool
    badge: Badge
    # The name of its piece on the board, or "".
    piece: str
    gauge: Gauge | None
    # What the gauge has gained or lost in the last turns.
    change: int
    status: SeatStatus
    side: int
    # The seat that the viewer plays now. At a shared screen it passes from seat to seat.
    is_you: bool
    is_shared: bool
    is_on_your_side: bool
    is_awaited: bool
    cards: list[Face]
    time: SeatTime | None


def seat_rows(
    stored: StoredMatch,
    scene: Scene,
    hands: Mapping[int, list[Face]],
    *,
    awaited: tuple[int, ...],
    seat: int | None,
    with_clocks: bool,
    earlier: Scene,
) -> list[SeatRow]:
    """Describe each seat for the viewer in `seat`, or for a spectator."""
    names, state, side_of = plain_names(stored), stored.state, stored.title.rules.side_of
    pieces = [pawn.name for pawn in scene.pawns] + [disc.name for disc in scene.discs]
    return [
        SeatRow(
            name=names[number],
            username=stored.players.get(holder.player or 0),
            bot=holder.bot,
            is_program=holder.player in stored.programs,
            badge=badge,
            piece=next((name for name in pieces if badge.role.endswith(name)), ""),
            gauge=Gauge(*badge.gauge) if badge.gauge else None,
            change=badge.change_since(earlier.badges[number]),
            status=holder.status,
            side=side_of(number),
            is_you=number == seat,
            is_shared=len(state.seats_of(holder.player)) > 1,
            is_on_your_side=seat is not None and side_of(number) == side_of(seat),
            is_awaited=number in awaited,
            cards=hands.get(number, []) if number != seat else [],
            time=seat_time(stored, number) if with_clocks else None,
        )
        for number, (holder, badge) in enumerate(zip(state.seats, scene.badges, strict=False))
    ]
