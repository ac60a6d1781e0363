"""What a tournament posts to its club's channel. It is all on the tournament's public page.

Call each function under the tournament's lock, so that a post is queued once and in order.
"""

from collections.abc import Mapping, Sequence
from datetime import datetime

from django.contrib.humanize.templatetags.humanize import ordinal
from django.db.models import QuerySet
from django.utils import timezone

from games.engine.contract.statuses import ENDED
from games.matches.store import event_store
from games.notices.webhooks import queueing
from games.notices.webhooks.models import Webhook
from games.notices.wording import time_in_zone
from games.tournaments.models import Round, Table, Tournament, table_name
from games.tournaments.reading.results import Results
from games.tournaments.reading.standings import Standing
from games.tournaments.roster.names import listed_names
from games.tournaments.running.audit_trail import fill_in_names
from games.tournaments.scoring import points_in_words

_RESULTS_AT_ONCE = 200
_TOP = 10

Names = Mapping[int | None, str]


def unposted() -> QuerySet[Table]:
    """Return the tables that have ended, and whose result no channel has been given."""
    return Table.objects.filter(posted_at=None, match__status__in=ENDED)


def post_rounds(
    tournament: Tournament, rounds: Sequence[Round], headline: str, deadline: datetime
) -> None:
    """Post who sits where in the rounds that have just been published."""
    if webhook := _open_channel(tournament):
        post_results(tournament)
        names, ends = _names(tournament), time_in_zone(deadline, tournament.time_zone)
        lines = [f"{headline} Play until {ends}."] + [
            f"{table_name(one.number, number, 0)}: {listed_names(names[seat] for seat in seats)}"
            for one in rounds
            for number, seats in enumerate(one.seating, start=1)
        ]
        queueing.post(webhook, tournament.name, lines, tournament.path)


def post_results(tournament: Tournament) -> None:
    """Post the results that have come in. A channel that is switched off misses them."""
    waiting = unposted().filter(round__tournament=tournament)
    tables = list(waiting.select_related("round").defer("round__seating")[:_RESULTS_AT_ONCE])
    Table.objects.filter(pk__in=[one.pk for one in tables]).update(posted_at=timezone.now())
    if tables and (webhook := _open_channel(tournament)):
        names = _names(tournament)
        _post_gathered(webhook, tournament, [_result_line(table, names) for table in tables])


def post_ruled_result(table: Table, tournament: Tournament) -> None:
    """Post a table's result as a ruling, or the undoing of one, has left it."""
    if tournament.webhook_id:
        Table.objects.filter(pk=table.pk).update(posted_at=None)
        post_results(tournament)


def post_ruling(tournament: Tournament, ruling: str) -> None:
    """Post a ruling on an entrant, who is named as in the audit trail. Its reason is not public."""
    if webhook := _open_channel(tournament):
        names = {entrant: name for entrant, name in _names(tournament).items() if entrant}
        _post_gathered(webhook, tournament, [f"A ruling: {fill_in_names(ruling, names)}"])


def post_standings(tournament: Tournament, rows: Sequence[Standing]) -> None:
    """Post the top of the final standings."""
    if webhook := _open_channel(tournament):
        post_results(tournament)
        lines = ["The tournament is over."] + [
            f"{ordinal(row.rank)}: {row.name}, with {points_in_words(row.score.points)}"
            for row in rows[:_TOP]
        ]
        queueing.post(webhook, tournament.name, lines, tournament.path)


def _open_channel(tournament: Tournament) -> Webhook | None:
    return tournament.webhook if tournament.webhook and tournament.webhook.is_on else None


def _names(tournament: Tournament) -> Names:
    results = Results(tournament)
    return {entrant: results.name_of(entrant) for entrant in (None, *results.entrants)}


def _post_gathered(webhook: Webhook, tournament: Tournament, lines: Sequence[str]) -> None:
    queueing.post_gathered(webhook, f"{tournament}: results", lines, tournament.path)


def _result_line(table: Table, names: Names) -> str:
    stored = event_store.read(table.match_id or "")
    note = ""
    if ruling := stored.ruling:
        note = " (a ruling is undone)" if ruling.is_undoing else " (by a ruling)"
    seated = [names[seat] for seat in table.seats]
    if stored.result is None:
        return f"{table}{note}: no result for {listed_names(seated)}"
    if not stored.result.winners:
        return f"{table}{note}: a draw between {listed_names(seated)}"
    ranked = sorted(zip(stored.result.places, seated, strict=True), key=lambda one: one[0])
    return f"{table}{note}: {', '.join(f'{ordinal(place)} {name}' for place, name in ranked)}"
