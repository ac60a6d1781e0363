"""The club's channel that a tournament posts to."""

from drf_spectacular.utils import extend_schema
from msgspec import Struct
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.authentication import caller, rights_of
from accounts.scopes import Scope
from games.common.api.serializers import StrictSerializer, Word
from games.common.guarded_http import MAX_URL_LENGTH
from games.matches.rest.schema import answer
from games.notices.webhooks import managing
from games.notices.webhooks.models import CHAT_FORMATS
from games.notices.webhooks.rest import ShownDelivery, ShownWebhook, show_delivery, show_webhook
from games.tournaments.models import Tournament
from games.tournaments.rest.organising import (
    OrganiserView,
    SeenQuery,
    SeenSerializer,
    as_button,
    own_tournament,
)
from games.tournaments.running import club_channel


class ClubChannel(Struct):
    """Where a tournament is posted, if anywhere, and the latest deliveries there."""

    webhook: ShownWebhook | None
    deliveries: list[ShownDelivery]


class NewChannelSerializer(SeenSerializer):
    url = serializers.CharField(max_length=MAX_URL_LENGTH, help_text="A public HTTPS address.")
    format = Word(
        [one.value for one in CHAT_FORMATS],
        required=False,
        help_text="By default it is told from `url`.",
    )


class ChannelView(OrganiserView):
    scopes = {"GET": Scope.ORGANISE, "PUT": Scope.ORGANISE, "DELETE": Scope.ORGANISE}

    @extend_schema(summary="The channel that it posts to", responses=answer(ClubChannel))
    def get(self, request: Request, id: str) -> Response:
        return _shown(own_tournament(request, id))

    @extend_schema(
        summary="Post its rounds and results to a channel",
        request=NewChannelSerializer,
        responses=answer(ClubChannel),
    )
    def put(self, request: Request, id: str) -> Response:
        rights_of(request).require_no_expiry("A channel")
        tournament, body = own_tournament(request, id), NewChannelSerializer.read(request.data)
        with as_button("set-channel", tournament, body):
            url, format = body["url"], body.get("format", "")
            club_channel.set_channel(tournament, url, format, caller(request))
        return _shown(tournament)

    @extend_schema(summary="Stop its posts", parameters=[SeenQuery], responses={204: None})
    def delete(self, request: Request, id: str) -> Response:
        tournament = own_tournament(request, id)
        with as_button("remove-channel", tournament, SeenQuery.read(request.query_params)):
            club_channel.remove_channel(tournament, caller(request))
        return Response(status=204)


class ChannelSwitchOnView(OrganiserView):
    scopes = {"POST": Scope.ORGANISE}

    @extend_schema(
        summary="Switch its channel on again", request=SeenSerializer, responses=answer(ClubChannel)
    )
    def post(self, request: Request, id: str) -> Response:
        tournament = own_tournament(request, id)
        with as_button("switch-channel-on", tournament, SeenSerializer.read(request.data)):
            managing.switch_on(club_channel.channel_of(tournament))
        return _shown(tournament)


class ChannelTestView(OrganiserView):
    scopes = {"POST": Scope.ORGANISE}

    @extend_schema(
        summary="Send a test to its channel",
        description="It waits for the receiver. The answer's `status` is `sent` or `failed`.",
        request=None,
        responses=answer(ShownDelivery),
    )
    def post(self, request: Request, id: str) -> Response:
        StrictSerializer.read(request.data)
        webhook = club_channel.channel_of(own_tournament(request, id))
        return Response(show_delivery(managing.send_test(webhook)))


def _shown(tournament: Tournament) -> Response:
    if (webhook := tournament.webhook) is None:
        return Response(ClubChannel(None, []))
    deliveries = [*map(show_delivery, managing.latest_deliveries(webhook))]
    return Response(ClubChannel(show_webhook(webhook), deliveries))
