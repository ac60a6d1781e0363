"""Mail in the admin. It quotes hands and tokens, so no body, subject or id is ever shown."""

from typing import Any

from django.contrib import admin, messages
from django.http import HttpRequest
from django.utils.html import format_html

from games.common.read_only_admin import ReadOnlyAdmin
from games.mail.models import Incoming, Letter
from games.mail.outbound.failures import sender_refusals


class _MailLogAdmin(ReadOnlyAdmin):
    ordering = ("-id",)
    list_display_links = None

    def get_fields(self, request: HttpRequest, obj: object = None) -> list[str]:  # type: ignore[override]
        return [str(name) for name in self.list_display]


@admin.register(Incoming)
class IncomingAdmin(_MailLogAdmin):
    list_display = ("received_at", "way", "sender", "outcome")
    list_filter = ("outcome", "way")
    search_fields = ("sender",)


@admin.register(Letter)
class LetterAdmin(_MailLogAdmin):
    list_display = ("created_at", "to", "due_at", "sent_at", "attempts", "bounces", "problem")
    list_filter = ("fault",)
    list_select_related = ("thread",)
    search_fields = ("thread__address",)

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> Any:
        if self.has_view_permission(request) and (warning := sender_refusals()):
            messages.warning(request, warning)
        return super().changelist_view(request, extra_context)

    def to(self, letter: Letter) -> str:
        return letter.thread.address

    def problem(self, letter: Letter) -> str:
        """Show the error's summary, with the server's own words as a tooltip."""
        summary = letter.error.partition(": ")[0]
        return format_html('<span title="{}">{}</span>', letter.error, summary)
