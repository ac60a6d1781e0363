"""Matches in the admin: staff can find any, read it as a spectator, and cancel it."""

from collections.abc import Iterator
from typing import Any

from django.contrib import admin, messages
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from accounts.names import name_key
from exports.admin import MatchDownloadsAdmin
from games.engine.match.visibility import viewer_for
from games.engine.refusals import Refusal
from games.matches.models import Match, Seat
from games.matches.play import refereeing
from games.matches.reading.for_viewer import show_events
from games.matches.reading.headlines import listing
from games.matches.store import event_store
from games.titles import TITLES
from games.web.request_input import current_player


def _in_words(stored: str) -> str:
    """Turn a match's stored game, status or visibility into what people call it."""
    return TITLES[stored].name if stored in TITLES else stored.capitalize()


class WordFilter(admin.AllValuesFieldListFilter):
    def choices(self, changelist: Any) -> Iterator[Any]:
        for choice in super().choices(changelist):
            yield choice | {"display": _in_words(str(choice["display"]))}


@admin.register(Match)
class MatchAdmin(MatchDownloadsAdmin):
    """A read-only list of matches, with an action that cancels them."""

    list_display = ("id", "title", "players", "state", "seen_by", "updated_at")
    fields = readonly_fields = (*list_display, "standing", "downloads", "events_so_far")
    list_filter = (("status", WordFilter), ("game", WordFilter), ("visibility", WordFilter))
    search_fields = ("id",)
    search_help_text = "A match's id, or a player's name"
    ordering = ("-created_at", "-id")
    list_per_page, show_full_result_count = 50, False
    actions = ("cancel",)

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Match], search_term: str
    ) -> tuple[QuerySet[Match], bool]:
        if key := name_key(search_term):
            theirs = Seat.objects.filter(player__name_key=key).values("match_id")
            queryset = queryset.filter(Q(id=key) | Q(id__in=theirs))
        return queryset, False

    @admin.display(description="Game", ordering="game")
    def title(self, match: Match) -> str:
        return _in_words(match.game)

    @admin.display(description="Status", ordering="status")
    def state(self, match: Match) -> str:
        return _in_words(match.status)

    @admin.display(description="Visibility", ordering="visibility")
    def seen_by(self, match: Match) -> str:
        return _in_words(match.visibility)

    def players(self, match: Match) -> str:
        return listing(event_store.read(match.id), None).names

    def standing(self, match: Match) -> str:
        return listing(event_store.read(match.id), None).headline

    @admin.display(description="Events, as a spectator sees them")
    def events_so_far(self, match: Match) -> SafeString:
        stored = event_store.read(match.id)
        viewer = viewer_for(stored.title, stored.state, None)
        shown = show_events(stored, viewer, 0, stored.state.version)
        lines = format_html_join("", "<li>{}</li>", ((event.text,) for event in shown))
        return format_html('<ol class="events">{}</ol>', lines)

    @admin.action(description="Cancel the selected matches, with no result")
    def cancel(self, request: HttpRequest, queryset: QuerySet[Match]) -> None:
        for match in queryset[: self.list_per_page]:
            try:
                refereeing.call_off(match.id, current_player(request).pk)
                self.log_change(request, match, "Cancelled.")
                messages.success(request, f"Match {match} is cancelled.")
            except Refusal as refusal:
                messages.error(request, f"Match {match}: {refusal.detail}")

    def has_module_permission(self, request: HttpRequest) -> bool:
        return request.user.is_staff

    def has_view_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return request.user.is_staff
