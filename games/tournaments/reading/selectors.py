"""Finding the tournaments that someone may see or run."""

from django.db.models import Q, QuerySet

from accounts.models import Player
from games.common.limits import MAX_UNFINISHED_TOURNAMENTS, check_quota
from games.engine.refusals import Forbidden, Missing
from games.tournaments.models import Tournament


def existing() -> QuerySet[Tournament]:
    """Return the tournaments that have not been deleted."""
    return Tournament.objects.exclude(status=Tournament.Status.DELETED)


def visible(viewer: Player | None) -> QuerySet[Tournament]:
    """Return the announced tournaments and those that the viewer runs, newest first."""
    shown = Q(announced_at__isnull=False)
    if viewer and viewer.can_organise:
        shown |= Q(pk__in=run_by(viewer).values("pk"))
    return existing().filter(shown).select_related("organiser").order_by("-id")


def find(number: object, viewer: Player | None) -> Tournament:
    """Return the tournament with this id, if the viewer may see it. Raises `Missing`."""
    text = str(number)
    is_id = text.isascii() and text.isdecimal() and len(text) < 10
    if not (found := is_id and visible(viewer).filter(pk=text).first()):
        raise Missing("There is no such tournament.")
    return found


def check_may_create(player: Player) -> None:
    """Raise `Forbidden` or `OverLimit` unless the player may create another tournament."""
    unfinished = run_by(player).filter(organiser=player).exclude(status=Tournament.Status.FINISHED)
    check_quota(unfinished, MAX_UNFINISHED_TOURNAMENTS, "unfinished tournaments")


def run_by(player: Player) -> QuerySet[Tournament]:
    """Return all tournaments for staff, and an organiser's own for them. Raises `Forbidden`."""
    if not player.can_organise:
        raise Forbidden("not_organiser", "Only organisers can run tournaments.")
    return existing() if player.is_staff else existing().filter(organiser=player)
