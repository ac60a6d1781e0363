"""The desk's Trail page."""

from typing import NamedTuple, TypedDict

from django.core.paginator import Page
from django.http import HttpRequest

from games.common.paging import requested_page
from games.tournaments.models import Act
from games.tournaments.reading.results import Results
from games.tournaments.running.audit_trail import fill_in_names

_AUDIT_LINES_A_PAGE = 200


class AuditLine(NamedTuple):
    entry: Act
    text: str


class AuditTrailContext(TypedDict):
    page: "Page[Act]"
    lines: list[AuditLine]


def audit_trail(request: HttpRequest, results: Results) -> AuditTrailContext:
    """List a page of the audit trail, newest first."""
    entries = results.tournament.acts.select_related("by").order_by("-id")
    page = requested_page(request, entries, _AUDIT_LINES_A_PAGE)
    removed = results.tournament.removed_entrants.in_bulk()
    lines = [
        AuditLine(entry, fill_in_names(entry.text, results.entrants, removed)) for entry in page
    ]
    return AuditTrailContext(page=page, lines=lines)
