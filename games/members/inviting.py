"""Sending invitations to the site, sending them again, and revoking them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import timedelta

import msgspec
from allauth.account.models import EmailAddress
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import Player
from games.common.limits import MAX_SITE_INVITATIONS_A_DAY, check_quota
from games.common.pacing import paced
from games.common.site_identity import get_in_touch, link, site_name
from games.engine.refusals import BadInput
from games.engine.words.english import duration
from games.mail import suppression
from games.mail.channel import MAIL
from games.mail.composing.parts import AnnouncementText, Section
from games.mail.models import Letter, Thread
from games.members.models import LIFETIME, SiteInvitation, new_key
from games.notices.channels import Person
from games.tournaments.roster.entrants import read_roster

_MISTAKES_SHOWN = 5


@dataclass
class Outcome:
    """The addresses that were invited, and the others by the reason that they were not."""

    invited: list[str] = field(default_factory=list)
    skipped: dict[str, list[str]] = field(default_factory=dict)


def invitations_of(organiser: Player) -> QuerySet[SiteInvitation]:
    """An organiser's own invitations, or everyone's for staff."""
    return (SiteInvitation.objects if organiser.is_staff else organiser.site_invitations).all()


def read_invitees(text: str) -> dict[str, str]:
    """Read a pasted list as a roster is read, into names by address. Raises `BadInput`."""
    if "@" not in text:
        raise BadInput("Type at least one mail address, such as ann@example.org.")
    roster = read_roster(text.encode())
    if wrong := [f"Line {line}: {why}" for line, why in roster.unreadable]:
        raise BadInput(" ".join(wrong[:_MISTAKES_SHOWN]))
    return {entry.email: entry.name for entry in roster.entries}


def invite(organiser: Player, names: Mapping[str, str]) -> Outcome:
    """Invite some addresses, or invite them again. Raises `OverLimit`, and then sends nothing."""
    outcome = _sort(organiser, names)
    today = organiser.site_invitations.filter(sent_at__gt=timezone.now() - timedelta(days=1))
    check_quota(
        today.exclude(address__in=outcome.invited),
        MAX_SITE_INVITATIONS_A_DAY,
        f"invitations sent today, and the limit is {MAX_SITE_INVITATIONS_A_DAY} a day",
        wanted=len(outcome.invited),
    )
    for address in paced(outcome.invited):
        _send(organiser, address, names[address])
    return outcome


@transaction.atomic
def revoke(invitation: SiteInvitation) -> None:
    """Stop an invitation's link from working, and its mail from going if it has not gone."""
    _drop_unsent_mail(invitation)
    invitation.delete()


def forget(player: Player) -> None:
    """Delete the invitations that a player sent, and the one that they came by."""
    for invitation in player.site_invitations.all() | SiteInvitation.objects.filter(member=player):
        revoke(invitation)


def _sort(organiser: Player, names: Mapping[str, str]) -> Outcome:
    taken = EmailAddress.objects.filter(email__in=names, verified=True)
    others = SiteInvitation.waiting().exclude(pk__in=invitations_of(organiser))
    reasons = {
        "Already has an account": set(taken.values_list("email", flat=True)),
        "Already invited by another organiser": set(others.values_list("address", flat=True)),
        "Has asked for no more invitations": suppression.refusing_among(names),
        "Our mail to this address bounces": suppression.stopped_among(names),
    }
    outcome = Outcome()
    for address in names:
        why = next((why for why, addresses in reasons.items() if address in addresses), None)
        (outcome.skipped.setdefault(why, []) if why else outcome.invited).append(address)
    return outcome


@transaction.atomic
def _send(organiser: Player, address: str, name: str) -> None:
    changes = {"inviter": organiser, "sent_at": timezone.now()} | ({"name": name} if name else {})
    # Its member has moved to another address since, so its link must not come back to life.
    used = SiteInvitation.objects.filter(address=address).exclude(member=None)
    used.update(member=None, key=new_key())
    invitation, _ = SiteInvitation.objects.update_or_create(address=address, defaults=changes)
    _drop_unsent_mail(invitation)
    thread, _ = Thread.objects.get_or_create(
        match=None, topic=invitation.topic, address=address, defaults={"subject": "You are invited"}
    )
    words = msgspec.json.encode(_words(invitation)).decode()
    thread.letters.create(kind=Letter.Kind.ANNOUNCEMENT, answer=words)


def _drop_unsent_mail(invitation: SiteInvitation) -> None:
    MAIL.withdraw(invitation.topic, [Person(None, invitation.address)])


def _words(invitation: SiteInvitation) -> AnnouncementText:
    by_link = Section(
        paragraphs=["Its members play whale board games, in a browser or by mail."],
        links=[("Accept the invitation", link(f"/invitations/{invitation.key}/"))],
    )
    by_reply = Section(
        paragraphs=[
            'If you would rather play by mail alone, reply "join". To say no, reply "decline".',
            f"The invitation is for you only, and lasts {duration(LIFETIME.total_seconds())}. "
            + get_in_touch("If you have a question"),
        ]
    )
    headline = f"{invitation.inviter} invites you to join {site_name()}."
    return AnnouncementText(headline, [by_link, by_reply])
