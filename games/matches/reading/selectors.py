"""Finding the matches that a player may see."""

from datetime import datetime

import msgspec
from django.db.models import Exists, OuterRef, Q, QuerySet

from accounts.names import name_key
from accounts.players import find_player
from games.engine.contract.bots import LEVELS
from games.engine.contract.statuses import MatchStatus, SeatStatus
from games.engine.match.visibility import seat_of
from games.engine.refusals import BadInput, Forbidden, Missing
from games.matches.models import Event, Match, Seat
from games.matches.store import event_store
from games.matches.store.invitations import offered_to
from games.matches.store.stored_match import StoredMatch
from games.titles import TITLES

_ABOUT_CANCELLING = ("cancel.requested", "cancel.withdrawn", "cancel.declined")


def visible_match(match_id: str, player: int | None) -> StoredMatch:
    """Read a match for a player or an anonymous visitor. Raises `Missing`."""
    stored = event_store.read(match_id)
    require_visible(stored, player)
    return stored


def require_visible(stored: StoredMatch, player: int | None) -> None:
    """Raise `Missing` for an outsider, to whom a private match is the same as no match."""
    if not stored.is_visible_to(player):
        raise Missing(event_store.NO_SUCH_MATCH)


def own_seat(stored: StoredMatch, player: int) -> int:
    """The seat that a player acts for. Raises a `Refusal` if they have none."""
    require_visible(stored, player)
    if (seat := seat_of(stored.title, stored.state, player)) is None:
        raise Forbidden("not_seated", "You have no seat in this match.")
    return seat


def visible_matches(
    viewer: int | None,
    *,
    game: str = "",
    status: str = "",
    player: str = "",
    before: str = "",
    only: str | None = None,
) -> QuerySet[Match]:
    """List matches, newest first. `before` is the id of the last one on the previous page.

    With `only`, every other match is treated as unseen.
    """
    allowed = Q(visibility="public")
    if viewer is not None:
        allowed |= Q(creator=viewer) | _with_a_seat(Q(player=viewer)) | _offered(viewer)
    if only:
        allowed &= Q(id=only)
    visible = matches = Match.objects.filter(allowed).order_by("-created_at", "-id")
    if game:
        matches = matches.filter(game=game)
    if status:
        matches = matches.filter(status=status)
    if (key := name_key(player)).startswith("bot:"):
        matches = matches.filter(_with_a_seat(Q(bot=key.removeprefix("bot:").strip() or None)))
    elif key:
        matches = matches.filter(_with_a_seat(Q(player__name_key=key)))
    if before:
        last = visible.filter(id=before).values_list("created_at", flat=True).first()
        if last is None:
            raise BadInput("before must be the id of a match in the list.", field="before")
        matches = matches.filter(Q(created_at__lt=last) | Q(id__lt=before), created_at__lte=last)
    return matches


def names_anyone(player: str) -> bool:
    """Say whether the filter `player` names a player or a bot that exists."""
    if (key := name_key(player)).startswith("bot:"):
        return key.removeprefix("bot:").strip() in LEVELS
    return find_player(player) is not None


def own_matches(player: int) -> QuerySet[Match]:
    """The matches that a player created, sits in or is invited to."""
    return Match.objects.filter(Q(creator=player) | _with_a_seat(Q(player=player)))


def usual_level(player: int, game: str) -> str:
    """The bot for a player who names no level: gentle until they have finished the game once."""
    finished = Seat.objects.filter(
        player=player, match__game=game, match__status=MatchStatus.FINISHED
    )
    return "casual" if finished.exists() else "gentle"


def read_all(matches: QuerySet[Match]) -> list[StoredMatch]:
    """Read some listed matches whole, leaving out any whose title is not known here."""
    listed = matches.values_list("id", "game")
    return [event_store.read(match_id) for match_id, game in listed if game in TITLES]


def last_activity(stored: StoredMatch) -> datetime:
    """When something last happened. Requests to cancel, and answers to them, do not count."""
    events = Event.objects.filter(match_id=stored.id).exclude(type__in=_ABOUT_CANCELLING)
    return datetime.fromisoformat(events.latest("seq").at)


def cancel_requests_this_turn(stored: StoredMatch, player: int) -> int:
    """How often a player has asked to call the match off since this turn began."""
    this_turn = Event.objects.filter(match_id=stored.id, seq__gt=stored.state.turn_began)
    requests = this_turn.filter(type="cancel.requested").values_list("data", flat=True)
    return sum(msgspec.json.decode(data)["player"] == player for data in requests)


def invitations_of(player: int | None) -> QuerySet[Match]:
    """The matches that wait for a player to join, under their name or their address."""
    named = Seat.objects.filter(player=player or 0, is_live=True, status=SeatStatus.INVITED)
    ids = named.values_list("match_id", flat=True).union(offered_to(player).values_list("match_id"))
    return Match.objects.filter(id__in=ids)


def rematches_among(matches: QuerySet[Match]) -> QuerySet[Match]:
    """Those of some matches that were offered as a rematch."""
    return matches.filter(Exists(Match.objects.filter(rematch_id=OuterRef("id"))))


def _offered(player: int) -> Q:
    return Q(id__in=offered_to(player).values("match_id"))


def _with_a_seat(condition: Q) -> Q:
    return Q(id__in=Seat.objects.filter(condition).values("match_id"))
