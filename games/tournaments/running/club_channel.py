"""Choosing the channel that a tournament posts to. Its copies and its series share that channel."""

from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import Player
from games.engine.refusals import Conflict
from games.notices.webhooks import managing
from games.notices.webhooks.models import Webhook
from games.tournaments.models import Tournament
from games.tournaments.running import club_posts
from games.tournaments.running.audit_trail import log_action
from games.tournaments.running.locking import locked


def set_channel(tournament: Tournament, url: str, format: str, by: Player) -> Webhook:
    """Post what happens from now on to this address, and not to any other. Raises a `Refusal`."""
    with locked(tournament, even_if_finished=True):
        if tournament.webhook_id is None:
            club_posts.unposted().filter(round__tournament=tournament).update(
                posted_at=timezone.now()
            )
        _replace(tournament, webhook := managing.add_for_club(by, url, format))
        log_action(tournament, by, f"Set the club's channel, on {webhook.get_format_display()}.")
        return webhook


def remove_channel(tournament: Tournament, by: Player) -> None:
    """Stop this tournament's posts. Raises a `Refusal`."""
    with locked(tournament, even_if_finished=True):
        channel_of(tournament)
        _replace(tournament, None)
        log_action(tournament, by, "Removed the club's channel.")


def share_channel(original: Tournament, copy: Tournament) -> None:
    """Have a new copy of a tournament post where the original does."""
    _replace(copy, original.webhook)


def channel_of(tournament: Tournament) -> Webhook:
    """Return a tournament's channel. Raises `Conflict` if it has none."""
    if tournament.webhook is None:
        raise Conflict("no_channel", "This tournament has no channel.")
    return tournament.webhook


def unused() -> QuerySet[Webhook]:
    """Return the clubs' channels that no tournament posts to."""
    return Webhook.objects.filter(is_for_club=True, tournaments=None)


def _replace(tournament: Tournament, webhook: Webhook | None) -> None:
    earlier, tournament.webhook = tournament.webhook_id, webhook
    tournament.save(update_fields=["webhook"])
    unused().filter(pk=earlier or 0).delete()
