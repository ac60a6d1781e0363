"""Exporting and deleting all that the service holds about one player."""

import json
from typing import Any

from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db import transaction

from accounts import players
from accounts.models import Player
from accounts.rest import TokenSerializer
from games.common.pacing import paced
from games.engine.contract.statuses import UNFINISHED
from games.mail import retention
from games.matches.models import Mute
from games.matches.play import seating, talk
from games.matches.reading.for_viewer import summarise
from games.matches.reading.selectors import invitations_of, own_matches, read_all
from games.matches.store import write_path
from games.matches.store.stored_match import StoredMatch
from games.members import inviting
from games.members.models import SiteInvitation
from games.moderation import blocks
from games.notices.housekeeping import forget as forget_notices
from games.notices.push import devices
from games.tournaments.models import RemovedEntrant
from games.tournaments.running import entries
from games.variants.saving import forget as forget_variants

_PROFILE = (
    *("username", "email", "birth_date", "time_zone", "is_guest", "date_joined", "last_login"),
    *("notices", "notify_by", "quiet_from", "quiet_until", "early_notices", "receipts"),
    *("program_since", "offered_games", "polled_at"),
)
_VARIANT = (
    *("id", "game", "name", "options", "options_by_seats", "seat_counts"),
    *("is_listed", "created_at"),
)


def export_data(player: Player) -> dict[str, Any]:
    """Return a player's data, for them to download."""
    said = player.messages.select_related("player").order_by("id")
    removals = RemovedEntrant.objects.filter(entries.belonging_to(player))
    accepted = SiteInvitation.objects.filter(member=player)
    return {
        "profile": {field: getattr(player, field) for field in _PROFILE},
        "tokens": TokenSerializer(player.tokens.order_by("pk"), many=True).data,
        "pairings": list(player.pairings.values("match", "approved_at")),
        "holidays": list(player.holidays.values("starts_at", "ends_at")),
        "mail_received": list(retention.received_from(player).values("received_at", "outcome")),
        "push_devices": list(player.devices.values("label", "service", "created_at", "working_at")),
        "webhooks": [
            {"url": one.masked_url, "format": one.format, "created_at": one.created_at}
            for one in player.webhooks.order_by("pk")
        ],
        "match_visits": list(player.visits.values("match", "seen_at", "left_at")),
        "tournaments": list(player.entries.values("tournament", "name", "address", "is_withdrawn")),
        "removed_from_tournaments": list(removals.values("tournament", "name", "address")),
        "ratings": list(player.ratings.values("game", "match", "at", "mu", "sigma")),
        "variants": list(player.variants.values(*_VARIANT)),
        "invitations_sent": list(player.site_invitations.values("address", "name", "sent_at")),
        "invitations_accepted": list(accepted.values("address", "name", "sent_at")),
        "muted": talk.muted_by(player),
        "blocked": blocks.blocked_by(player),
        "reports": list(player.reports.values("match", "message_id", "created_at", "status")),
        "suspensions": [
            {"reason": one.reason, "starts_at": one.starts_at, "ends_at": one.end}
            for one in player.suspensions.order_by("pk")
        ],
        "messages": [{"match": line.match_id, "message": talk.show_line(line)} for line in said],
        "matches": [summarise(stored) for stored in read_all(own_matches(player.pk))],
    }


def delete(player: Player) -> None:
    """Delete an account: leave its unfinished matches, and keep only its seats in played ones.

    The account goes last and at once, so after a failure its owner can sign in and try again.
    """
    entries.forget(player)
    inviting.forget(player)
    # Before any seat is opened, while it is still known whose names these are.
    for stored in paced(read_all(own_matches(player.pk).exclude(seat_names=""))):
        _forget_seat_names(stored, player)
    unfinished = own_matches(player.pk).filter(status__in=UNFINISHED)
    for stored in paced(read_all(unfinished | invitations_of(player.pk))):
        seating.leave_for_good(stored.id, player)
    talk.erase(player.messages.all())
    kind = ContentType.objects.get_for_model(Player)
    with transaction.atomic():
        for mutes in (player.mutes.all(), Mute.objects.filter(muted=player)):
            mutes.delete()
        LogEntry.objects.filter(content_type=kind, object_id=str(player.pk)).update(object_repr="")
        player.pairings.all().delete()
        player.reports_against.all().delete()
        retention.forget(player)
        forget_notices(player)
        forget_variants(player)
        devices.forget_all(player)
        player.webhooks.all().delete()
        player.forget_codes()
        players.blank(player)


def _forget_seat_names(stored: StoredMatch, player: Player) -> None:
    names, state = list(stored.seat_names), stored.state
    for seat, place in zip(state.seats, state.listed, strict=True):
        if seat.player == player.pk:
            names[place] = None
    write_path.touch(stored.id, seat_names=json.dumps(names))
