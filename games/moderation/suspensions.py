"""Suspending a player, and lifting it. A suspension that runs out needs nothing done."""

import logging
from datetime import datetime

from django.conf import settings
from django.core.mail import EmailMessage
from django.db import transaction
from django.template.loader import render_to_string
from django.utils import timezone

from accounts.models import NEVER, Player, Suspension
from accounts.players import addresses_of, update
from accounts.suspended import describe_end
from games.common.pacing import paced
from games.engine.contract.statuses import UNFINISHED, MatchStatus
from games.engine.refusals import Conflict, Forbidden
from games.matches.play import seating
from games.matches.reading.selectors import invitations_of, own_matches, read_all
from games.matches.store import write_path

log = logging.getLogger(__name__)


def why_not_allowed(staff: Player, player: Player) -> str | None:
    """Say why someone may not suspend a player or lift their suspension, or return None."""
    if not staff.is_staff:
        return "Only staff can suspend a player."
    if staff == player:
        return "You cannot suspend yourself."
    if player.is_superuser:
        return f"{player} is an admin, and an admin cannot be suspended."
    if player.is_staff and not staff.is_superuser:
        return f"{player} is staff, so only an admin can do that."
    return None


def suspend(player: Player, staff: Player, *, reason: str, until: datetime | None) -> Suspension:
    """Suspend a player, in place of any suspension in force. Raises `Forbidden`."""
    with transaction.atomic():
        _end_current(player, staff)
        suspension = player.suspensions.create(
            reason=reason, ends_at=until or NEVER, suspended_by=staff
        )
        update(player, suspended_until=suspension.ends_at)
    # They may have hundreds of matches, so each is changed in a transaction of its own.
    unfinished = own_matches(player.pk).filter(status__in=UNFINISHED) | invitations_of(player.pk)
    for stored in paced(read_all(unfinished)):
        # A move that read the match before the suspension then has to read it again.
        write_path.touch(stored.id)
        if stored.state.status == MatchStatus.OPEN:
            seating.unseat(stored.id, player)
        else:
            write_path.cover_suspended(stored.id)
    return suspension


@transaction.atomic
def lift(suspension: Suspension, staff: Player) -> None:
    """End a suspension now. Raises a `Refusal`."""
    if suspension.pk not in _end_current(suspension.player, staff):
        raise Conflict("not_in_force", "That suspension has already ended, or been replaced.")
    update(suspension.player, suspended_until=None)
    suspension.refresh_from_db()


def mail_player(suspension: Suspension) -> bool:
    """Mail that a suspension has begun or been lifted, and say whether the mail went.

    It is about the account, as a code is, so no preference holds it back.
    """
    if (address := addresses_of(suspension.player_id).first()) is None:
        return False
    subject = "is suspended" if suspension.is_in_force else "is no longer suspended"
    context = {"suspension": suspension, "until": describe_end(suspension)}
    message = EmailMessage(
        f"{settings.ACCOUNT_EMAIL_SUBJECT_PREFIX}Your account {subject}",
        render_to_string("moderation/suspension.txt", context).strip(),
        to=[address],
        reply_to=[settings.SPYHOP_CONTACT] if settings.SPYHOP_CONTACT else None,
        headers={"Auto-Submitted": "auto-generated"},
    )
    try:
        message.send()
    # Each back end has errors of its own.
    except Exception:
        log.exception("A suspension cannot be mailed. `spyhop mailcheck` says more.")
        return False
    return True


def _end_current(player: Player, staff: Player) -> list[int]:
    """End whatever suspension is in force, and return its id in a list. Raises `Forbidden`."""
    locked = Player.objects.select_for_update(no_key=True).get(pk=player.pk)
    if why := why_not_allowed(staff, locked):
        raise Forbidden("not_allowed", why)
    in_force = player.suspensions.filter(ends_at__gt=(now := timezone.now()))
    ended = list(in_force.values_list("pk", flat=True))
    in_force.update(ends_at=now, ended_by=staff)
    return ended
