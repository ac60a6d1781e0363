"""Middleware that shows a suspended player why, in place of any page.

Their session is kept, since it is a guest's only way in, and it works again afterwards.
"""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from accounts.suspended import Suspended, require_not_suspended
from games.web.error_pages import suspended_page
from games.web.request_input import optional_player

_STILL_OPEN = ("account_logout", "my-data", "ascii-font", "manifest", "service-worker")


class StopSuspendedPlayers(MiddlewareMixin):
    def process_view(self, request: Any, *view: object) -> HttpResponse | None:
        if (
            player := optional_player(request)
        ) and request.resolver_match.url_name not in _STILL_OPEN:
            try:
                require_not_suspended(player)
            except Suspended as refusal:
                return suspended_page(request, refusal)
        return None

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        """Answer a suspended player who has just tried to sign in."""
        return suspended_page(request, error) if isinstance(error, Suspended) else None
