"""Talk in the admin, where staff can delete it."""

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest

from games.common.read_only_admin import ReadOnlyAdmin
from games.engine.contract.statuses import MatchStatus
from games.matches.models import Message
from games.matches.play import talk


@admin.register(Message)
class MessageAdmin(ReadOnlyAdmin):
    list_display = ("text", "player", "match", "created_at")
    search_fields = ("text", "player__username", "match__id")
    ordering = ("-id",)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Message]:
        """Hide a team's talk until its match is finished, since staff may be playing too."""
        return Message.objects.filter(Q(side=None) | Q(match__status=MatchStatus.FINISHED))

    def has_delete_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return self.has_view_permission(request)

    def delete_model(self, request: HttpRequest, obj: Message) -> None:
        talk.erase(Message.objects.filter(id=obj.id))

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Message]) -> None:
        talk.erase(queryset)
