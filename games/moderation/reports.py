"""Reporting a line of talk, and the queue in which staff deal with it."""

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts.models import Player
from games.common.limits import MAX_WAITING_REPORTS, check_quota, check_rate
from games.engine.contract.statuses import MatchStatus
from games.engine.refusals import BadInput, Missing
from games.matches.models import Message
from games.matches.play import talk
from games.matches.reading.selectors import visible_match
from games.matches.store import event_store
from games.moderation.models import Report

LINES_EITHER_SIDE = 10


def report(match_id: str, player: Player, message_id: int) -> Report:
    """Report a line that the player can see, unless they have already. Raises a `Refusal`."""
    stored = visible_match(match_id, player.pk)
    if earlier := player.reports.filter(match_id=stored.id, message_id=message_id).first():
        return earlier
    if (line := talk.heard_by(stored, player.pk).filter(id=message_id).first()) is None:
        raise Missing("There is no such message.")
    if line.player is None:
        raise BadInput("A bot wrote that message, so there is nobody to report.")
    if line.player_id == player.pk:
        raise BadInput("You cannot report your own message. You can delete it.")
    check_rate("reports", player.pk)
    waiting = player.reports.filter(status=Report.Status.WAITING)
    check_quota(waiting, MAX_WAITING_REPORTS, "reports that wait for the staff")
    copy = {"writer": line.player, "side": line.side, "text": line.text, "said_at": line.created_at}
    return player.reports.get_or_create(match_id=stored.id, message_id=line.id, defaults=copy)[0]


def visible_to(staff: Player) -> QuerySet[Report]:
    """The reports that one of the staff may know of.

    A report would show another team's talk to staff who play in its match, so it waits for a
    colleague or for the end. Only an admin sees the reports of their own lines.
    """
    reports = Report.objects.all() if staff.is_superuser else Report.objects.exclude(writer=staff)
    of_teams = reports.exclude(side=None).exclude(match__status=MatchStatus.FINISHED)
    for match_id in set(
        of_teams.filter(match__seats__player=staff).values_list("match", flat=True)
    ):
        own_team = talk.team_of(event_store.read(match_id), staff.pk)
        reports = reports.filter(~Q(match=match_id) | Q(side=None) | Q(side=own_team))
    return reports


def talk_around(report: Report) -> list[Message]:
    """The reported line, among the lines by people around it that its readers could all read."""
    heard = Message.objects.filter(Q(side=None) | Q(side=report.side), match=report.match_id)
    lines = heard.exclude(player=None).select_related("player")
    before = lines.filter(id__lt=report.message_id).order_by("-id")[:LINES_EITHER_SIDE]
    after = lines.filter(id__gt=report.message_id).order_by("id")[:LINES_EITHER_SIDE]
    reported = Message(
        id=report.message_id,
        player=report.writer,
        side=report.side,
        text=report.text,
        created_at=report.said_at,
    )
    return [*reversed(before), reported, *after]


def dismiss(report: Report, staff: Player) -> None:
    """Close every waiting report of a line, and leave the line."""
    _close(
        _of_same_line(report).filter(status=Report.Status.WAITING), staff, Report.Status.DISMISSED
    )


@transaction.atomic
def remove_line(report: Report, staff: Player) -> None:
    """Delete a line for everyone, and close every report of it."""
    talk.erase(Message.objects.filter(id=report.message_id))
    _close(
        _of_same_line(report).exclude(status=Report.Status.REMOVED), staff, Report.Status.REMOVED
    )


def reporters_of(report: Report) -> list[str]:
    """The names of all who have reported the same line."""
    return list(_of_same_line(report).order_by("pk").values_list("reporter__username", flat=True))


def _of_same_line(report: Report) -> QuerySet[Report]:
    return Report.objects.filter(message_id=report.message_id)


def _close(reports: QuerySet[Report], staff: Player, status: Report.Status) -> None:
    reports.update(status=status, closed_by=staff, closed_at=timezone.now())
