"""`me/mail/`: what mail the caller gets."""

from django.urls import path
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.authentication import caller
from accounts.models import NOTICES, Player
from accounts.players import update
from accounts.scopes import Scope
from games.common.api.serializers import StrictSerializer, Word
from games.engine.refusals import BadInput
from games.mail import channel, suppression


# Not OpenAPI's format "time", which would need seconds and an offset from UTC.
@extend_schema_field({"type": "string", "pattern": "^[0-2]?[0-9]:[0-5][0-9](:[0-5][0-9])?$"})
class TimeOfDay(serializers.TimeField):
    """A time in the player's own zone, such as "20:30"."""


class MailSerializer(StrictSerializer):
    notices = Word(list(NOTICES), required=False)
    quiet_from = TimeOfDay(required=False, allow_null=True, format="%H:%M")
    quiet_until = TimeOfDay(required=False, allow_null=True, format="%H:%M")
    early_notices = serializers.BooleanField(
        required=False, help_text="Be mailed as soon as you can send a turn ahead."
    )
    receipts = serializers.BooleanField(
        required=False, help_text="Be answered even when a reply was played just as written."
    )
    suspended = serializers.CharField(
        required=False,
        allow_null=True,
        help_text="Why mail has stopped. Send null to start it again.",
    )


class MailView(APIView):
    permission_classes = [IsAuthenticated]
    scopes = {"GET": Scope.READ | Scope.ACCOUNT, "PATCH": Scope.ACCOUNT}

    @extend_schema(summary="Your mail preferences", responses=MailSerializer)
    def get(self, request: Request) -> Response:
        player = Player.objects.get(pk=caller(request).pk)
        shown = MailSerializer(player).data
        return Response({**shown, "suspended": suppression.why_mail_stopped(player)})

    @extend_schema(
        summary="Change your mail preferences", request=MailSerializer, responses=MailSerializer
    )
    def patch(self, request: Request) -> Response:
        player, changes = caller(request), MailSerializer.read(request.data)
        ends = [changes.get(name, getattr(player, name)) for name in ("quiet_from", "quiet_until")]
        if ends.count(None) == 1:
            raise BadInput("Give both ends of the quiet hours, or neither.", field="quiet_from")
        if changes.pop("suspended", "") is None:
            channel.resume(player)
        update(player, **changes)
        return self.get(request)


urlpatterns = [path("me/mail/", MailView.as_view())]
