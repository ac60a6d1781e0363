"""Downloads in the admin, where staff see a match as spectators do."""

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html_join
from django.utils.safestring import SafeString

from exports.downloads import download
from exports.formats import FORMATS, ExportFormat
from exports.match_subjects import subject_of_match
from games.common.read_only_admin import ReadOnlyAdmin
from games.common.routes import RequestPool, in_pool
from games.engine.match.visibility import viewer_for
from games.engine.refusals import Missing, Refusal
from games.matches.models import Match
from games.matches.store import event_store


class MatchDownloadsAdmin(ReadOnlyAdmin):
    """A base class that gives an admin of matches a `downloads` column or read-only field."""

    def get_urls(self) -> list[URLPattern]:
        send = in_pool(RequestPool.EXPORTS, self.admin_site.admin_view(self._send))
        files = [
            path(
                f"<slug:id>/{export_format.page_name}",
                send,
                {"export_format": export_format},
                self._route(export_format.route),
            )
            for export_format in FORMATS
        ]
        return [*files, *super().get_urls()]

    @admin.display(description="Downloads, as a spectator sees it")
    def downloads(self, match: Match) -> SafeString:
        links = (
            (
                reverse(f"admin:{self._route(export_format.route)}", args=[match.id]),
                export_format.page_name,
            )
            for export_format in FORMATS
        )
        return format_html_join(" · ", '<a href="{}">{}</a>', links)

    def _route(self, name: str) -> str:
        return f"{self.opts.app_label}_{self.opts.model_name}_{name}"

    def _send(self, request: HttpRequest, id: str, export_format: ExportFormat) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        try:
            stored = event_store.read(id)
            subject = subject_of_match(stored, viewer_for(stored.title, stored.state, None))
            return download(request, subject, export_format)
        except Missing as refusal:
            raise Http404(refusal.detail) from refusal
        except Refusal as refusal:
            self.message_user(request, refusal.detail, messages.ERROR)
            return redirect(f"admin:{self._route('changelist')}")
