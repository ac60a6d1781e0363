"""Creating a match, taking a seat in it, and leaving it."""

import hmac
import secrets
from collections.abc import Sequence
from datetime import timedelta

from django.utils import timezone

from accounts.addresses import read_address
from accounts.models import Player
from accounts.names import name_key
from accounts.players import addresses_of, find_player, read_name
from games.common.limits import MAX_UNFINISHED_MATCHES, check_quota, check_rate
from games.common.site_identity import ask_its_organiser
from games.engine.contract.bots import LEVELS, read_level
from games.engine.contract.events import (
    CancelReason,
    Clock,
    MatchCancelled,
    Seat,
    Seating,
    Visibility,
)
from games.engine.contract.statuses import UNFINISHED, MatchStatus, SeatStatus
from games.engine.match import leaving, setup
from games.engine.match.draft import MatchDraft
from games.engine.match.timekeeping import Timing
from games.engine.refusals import BadInput, Conflict, Forbidden
from games.engine.words.english import listed, quoted
from games.matches.play import admission
from games.matches.reading.selectors import (
    cancel_requests_this_turn,
    last_activity,
    require_visible,
)
from games.matches.store import invitations, service_time, write_path
from games.matches.store.stored_match import StoredMatch
from games.titles import find_title
from games.variants.selectors import find_variant

CANCEL_REQUESTS_A_TURN = 3
_BY_ADDRESS = Seat(SeatStatus.INVITED, reserved=True)


def create_match(
    creator: Player,
    *,
    game: str,
    seats: Sequence[str],
    names: Sequence[str | None] = (),
    kept_names: Sequence[str | None] = (),
    options: object = None,
    variant: str | None = None,
    seating: Seating = Seating.LISTED,
    visibility: Visibility = Visibility.PUBLIC,
    clock: Clock | None = None,
    rated: bool = False,
    lapse_after: timedelta | None = None,
) -> StoredMatch:
    """Set a match up, and start it if nobody has to join. Raises a `Refusal`.

    `names` are for the creator's own seats; `kept_names` come from an earlier match, for anyone's.
    `lapse_after` replaces the usual time that the others have to join.
    """
    title = find_title(game)
    setup.check_seat_count(title, len(seats))
    taken = [_read_seat(text, creator) for text in seats]
    addresses = {n: read_address(seats[n]) for n, seat in enumerate(taken) if seat == _BY_ADDRESS}
    draft = setup.create(
        title,
        taken,
        options,
        secrets.token_bytes(32),
        creator=creator.pk,
        seating=seating,
        visibility=visibility,
        clock=clock,
        rated=rated,
        variant=find_variant(title, variant) if variant else None,
    )
    if rated:
        _check_ratable(draft)
    seat_names = kept_names or _read_seat_names(names, draft.state.seats, creator)
    if addresses:
        invitations.check_may_invite(creator, addresses)
    check_rate("new matches", creator.pk)
    unfinished = creator.created_matches.filter(status__in=UNFINISHED)
    check_quota(unfinished, MAX_UNFINISHED_MATCHES, "unfinished matches. Finish or cancel some")
    _start_if_ready(draft)
    lapse = lapse_after and service_time.now().in_service(timezone.now() + lapse_after)
    return write_path.create(draft, seat_names, addresses, Timing(due=lapse) if lapse else None)


def join(match_id: str, player: Player, *, entropy: str = "", invitation: str = "") -> StoredMatch:
    """Take an invitation or an open seat. The match starts when it is full."""

    def act(stored: StoredMatch, draft: MatchDraft) -> None:
        if not hmac.compare_digest(invitation.lower().encode(), stored.invitation.encode()):
            require_visible(stored, player.pk)
        setup.join(draft, player.pk, entropy, stored.offers.get(player.pk))
        if draft.events:
            admission.check_may_join(stored.state, player)
        if draft.state.rated and draft.events:
            if not addresses_of(player.pk).exists():
                raise Forbidden(
                    "not_verified", "A rated match is for players with a verified address."
                )
            if len(draft.state.seats_of(player.pk)) > 1:
                raise Conflict("no_seat", "Nobody may hold two seats of a rated match.")
        _start_if_ready(draft)

    return write_path.change(match_id, act)


def decline(match_id: str, player: Player) -> StoredMatch:
    """Turn an invitation down, or give an open seat back."""

    def act(stored: StoredMatch, draft: MatchDraft) -> None:
        require_visible(stored, player.pk)
        setup.decline(draft, player.pk, stored.offers.get(player.pk))

    return write_path.change(match_id, act)


def decline_for_address(match_id: str, address: str) -> StoredMatch:
    """Turn an invitation down for someone who has no account."""

    def act(stored: StoredMatch, draft: MatchDraft) -> None:
        if (seat := invitations.open_in(stored.id).get(address)) is None:
            raise Conflict("not_open", "This invitation is no longer open.")
        setup.decline(draft, None, seat)

    return write_path.change(match_id, act)


def resign(match_id: str, player: Player, *, seat: int | None = None) -> StoredMatch:
    """Give up one of the player's seats, or else all of them."""

    def act(stored: StoredMatch, draft: MatchDraft) -> None:
        require_visible(stored, player.pk)
        if not (own := draft.state.seats_of(player.pk)):
            raise Forbidden("not_seated", "You have no seat in this match.")
        draft.require_active()
        if seat is not None and seat not in own:
            why = f"Seat {seat} is not yours. You can resign seat {listed(own, 'or')}."
            raise Forbidden("not_seated", why)
        _resign_seats(draft, own if seat is None else [seat])

    return write_path.change(match_id, act)


def leave_for_good(match_id: str, player: Player) -> StoredMatch:
    """Take a player whose account is being deleted out of a match, and let the others go on."""

    def act(stored: StoredMatch, draft: MatchDraft) -> None:
        state = draft.state
        if state.status == MatchStatus.ACTIVE and state.seats_of(player.pk):
            _resign_seats(draft, state.seats_of(player.pk))
        elif state.status == MatchStatus.OPEN:
            _leave_open_match(stored, draft, player, CancelReason.CREATOR)

    return write_path.change(match_id, act)


def unseat(match_id: str, player: Player) -> StoredMatch:
    """Take a suspended or blocked player out of a match, unless it has started."""

    def act(stored: StoredMatch, draft: MatchDraft) -> None:
        if draft.state.status == MatchStatus.OPEN:
            _leave_open_match(stored, draft, player, CancelReason.STAFF)

    return write_path.change(match_id, act)


def _leave_open_match(
    stored: StoredMatch, draft: MatchDraft, player: Player, reason: CancelReason
) -> None:
    """Open a player's seats, or call their own match off if nobody else has sat down."""
    seated = {seat.player for seat in draft.state.seats if seat.status == SeatStatus.SEATED}
    if draft.state.creator == player.pk and seated <= {None, player.pk}:
        draft.record(MatchCancelled(reason))
    else:
        setup.vacate(draft, player.pk, stored.offers.get(player.pk))


def _resign_seats(draft: MatchDraft, seats: Sequence[int]) -> None:
    leaving.resign_seats(draft, seats)
    # A standing order to be asked no longer holds for the stand-in.
    draft.play_forced()


def cancel(match_id: str, player: Player) -> StoredMatch:
    """Call the match off, or record that this player would like to."""

    def act(stored: StoredMatch, draft: MatchDraft) -> None:
        if not player.is_staff:
            require_visible(stored, player.pk)
        try_cancel(stored, draft, player)

    return write_path.change(match_id, act)


def try_cancel(stored: StoredMatch, draft: MatchDraft, player: Player) -> None:
    """Add to a draft what the player's asking to cancel would do. Raises a `Refusal`."""
    silence = timezone.now() - last_activity(stored)
    leaving.cancel(
        draft, player.pk, silence=silence, is_staff=player.is_staff, advice=ask_its_organiser()
    )
    # Each withdrawal or refusal needs a request before it, so this bounds them too.
    is_only_asking = draft.events and not draft.state.is_over
    if is_only_asking and cancel_requests_this_turn(stored, player.pk) >= CANCEL_REQUESTS_A_TURN:
        why = (
            f"You have asked to call the match off {CANCEL_REQUESTS_A_TURN} times in this turn. "
            "You can ask again in the next."
        )
        raise Conflict("asked_too_often", why)


def withdraw_cancel(match_id: str, player: Player) -> StoredMatch:
    """Take back the player's request to call the match off."""

    def act(stored: StoredMatch, draft: MatchDraft) -> None:
        require_visible(stored, player.pk)
        leaving.withdraw_cancel(draft, player.pk)

    return write_path.change(match_id, act)


def decline_cancel(match_id: str, player: Player) -> StoredMatch:
    """Turn down the others' requests to call the match off."""

    def act(stored: StoredMatch, draft: MatchDraft) -> None:
        require_visible(stored, player.pk)
        leaving.decline_cancel(draft, player.pk)

    return write_path.change(match_id, act)


def _check_ratable(draft: MatchDraft) -> None:
    state = draft.state
    people = [seat.player for seat in state.seats if seat.player]
    needs = {
        "the default options or a built-in variant": _has_built_in_rules(draft),
        "a clock": state.clock is not None,
        "random seating": state.seating == "random",
        "a different person in each seat": len(set(people)) == len(people)
        and not any(seat.bot for seat in state.seats),
        "players with verified addresses": all(addresses_of(one).exists() for one in people),
    }
    if lacking := [need for need, is_met in needs.items() if not is_met]:
        raise BadInput(f"A rated match needs {listed(lacking)}.", field="rated")


def _has_built_in_rules(draft: MatchDraft) -> bool:
    title, state = draft.title, draft.state
    if state.variant:
        return title.built_in_variant(state.variant) is not None
    return bool(state.options == title.options.read({}, len(state.seats)))


def _read_seat(text: str, creator: Player) -> Seat:
    key = name_key(text)
    if key == "open":
        return Seat(SeatStatus.OPEN)
    if key.replace(" ", "").startswith("bot:"):
        return Seat(SeatStatus.SEATED, bot=read_level(text))
    if "@" in text:
        is_own = read_address(text, "seats") in addresses_of(creator.pk)
        return Seat(SeatStatus.SEATED, creator.pk, reserved=True) if is_own else _BY_ADDRESS
    if player := find_player(text):
        admission.check_may_invite(creator, player)
        return Seat(
            SeatStatus.SEATED if player == creator else SeatStatus.INVITED, player.pk, reserved=True
        )
    if key in LEVELS:
        why = f'There is no player {quoted(text)}. Did you mean "bot:{key}"?'
    else:
        why = f"There is no player {quoted(text)}. Check the spelling, or leave the seat open."
    raise BadInput(why, field="seats")


def _read_seat_names(
    names: Sequence[str | None], seats: Sequence[Seat], creator: Player
) -> list[str | None]:
    if names and len(names) != len(seats):
        raise BadInput("Give a name, or null, for each seat.", field="names")
    if any(name and seat.player != creator.pk for name, seat in zip(names, seats, strict=False)):
        raise BadInput("Only seats that you hold yourself can be named.", field="names")
    return [read_name(name, "names") if name else None for name in names]


def _start_if_ready(draft: MatchDraft) -> None:
    if setup.is_ready(draft):
        players = Player.objects.filter(pk__in=[s.player for s in draft.state.seats if s.player])
        born = players.values_list("pk", "birth_date")
        setup.start(draft, {player: date for player, date in born if date})
