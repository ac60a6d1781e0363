"""Setting standing orders and sending turns ahead. Neither is an event, and both are secret."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from accounts.models import Player
from games.engine.contract.plans import NO_PLAN
from games.engine.contract.title import AnyTitle
from games.engine.match import turns_sent_ahead
from games.engine.match.draft import MatchDraft
from games.engine.refusals import BadInput, Conflict
from games.engine.words.english import hint, quoted, slug
from games.matches.play.moving import require_own_play, seat_to_move
from games.matches.reading.for_viewer import LegalMove, legal_moves
from games.matches.reading.selectors import own_seat
from games.matches.store import write_path
from games.matches.store.stored_match import StoredMatch


class Ahead(Struct):
    """Your turn sent ahead. `legal_moves` is empty unless you can send one now.

    `warning` says why `moves` would be dropped as the position stands, and `dropped` why they were.
    """

    moves: tuple[str, ...]
    legal_moves: list[LegalMove]
    warning: str | None
    dropped: str | None


def orders_of(stored: StoredMatch, player: int) -> dict[str, str]:
    """Every standing order of the title, as a seated player has it."""
    own_seat(stored, player)
    given = stored.plans.get(player, NO_PLAN).orders
    return {
        name: given.get(name, order.default) for name, order in stored.title.rules.orders.items()
    }


def set_orders(match_id: str, player: Player, orders: Mapping[str, object]) -> StoredMatch:
    """Change some standing orders. One that answers what the match waits for does so at once."""

    def act(stored: StoredMatch, draft: MatchDraft) -> None:
        chosen = orders_of(stored, player.pk) | _read_orders(stored.title, orders)
        if stored.state.is_over:
            draft.require_active()
        unusual = {n: c for n, c in chosen.items() if c != stored.title.rules.orders[n].default}
        draft.replan(player.pk, orders=unusual)
        draft.play_forced()

    return write_path.change(match_id, act)


def ahead_of(stored: StoredMatch, player: int) -> Ahead:
    title, state, seat = stored.title, stored.state, own_seat(stored, player)
    plan, position = stored.plans.get(player, NO_PLAN), turns_sent_ahead.preview(title, state, seat)
    if position is None:
        return Ahead((), [], None, plan.dropped or None)
    warning = (
        turns_sent_ahead.why_unplayable(title, state, position, seat, plan.ahead)
        if plan.ahead
        else None
    )
    return Ahead(plan.ahead, legal_moves(title, position, seat), warning, None)


def send_ahead(match_id: str, player: Player, moves: Sequence[str]) -> StoredMatch:
    """Leave a list for the player's coming turn; an empty one takes it back.

    If that turn has just begun, the list is played or dropped at once.
    """

    def act(stored: StoredMatch, draft: MatchDraft) -> None:
        title, state, seat = stored.title, stored.state, seat_to_move(stored, draft, player)
        notation = tuple(title.words.read_move(state.position, move) for move in moves)
        if notation:
            require_own_play(draft, seat)
            if title.rules.send_ahead is None:
                raise Conflict("not_ahead", f"{title.name} has no turns to send ahead.")
            has_come = title.rules.turn_holder(state.position) == seat and not state.is_turn_taken
            if not (has_come and title.rules.send_ahead.concerns(seat)) and (
                turns_sent_ahead.preview(title, state, seat) is None
            ):
                raise Conflict("not_ahead", title.rules.send_ahead.when)
        draft.replan(player.pk, ahead=notation, dropped="")

    return write_path.change(match_id, act)


def _read_orders(title: AnyTitle, given: Mapping[str, object]) -> dict[str, str]:
    chosen = {}
    for key, value in given.items():
        if (order := title.rules.orders.get(name := slug(key))) is None:
            meant = (
                hint(name, title.rules.orders) if title.rules.orders else f"{title.name} has none."
            )
            raise BadInput(f"There is no standing order {quoted(key)}. {meant}", field="body")
        chosen[name] = order.default if value is None else slug(str(value))
        if chosen[name] not in order.choices:
            meant = hint(chosen[name], order.choices)
            raise BadInput(f"{name} cannot be {quoted(value)}. {meant}", field=name)
    return chosen
