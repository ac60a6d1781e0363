"""`pairings/` for a table, and `matches/{id}/pairings/` for a player."""

from datetime import datetime

from django.urls import reverse
from drf_spectacular.utils import extend_schema
from msgspec import Struct
from rest_framework import serializers
from rest_framework.permissions import AllowAny, IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.authentication import caller, rights_of
from accounts.scopes import InsufficientScope, Scope
from games.common.api.links import site_address
from games.common.api.serializers import StrictSerializer
from games.common.limits import client_of
from games.common.request_meta import TOKEN
from games.idempotency.api_retries import RetryableView
from games.matches.reading.selectors import visible_match
from games.matches.rest.schema import answer
from games.pairings import approving, requesting
from games.pairings.models import Pairing
from games.pairings.selectors import own_pairings


class PairingCodes(Struct):
    """A secret code for the table to keep, and a short one for it to show. Times are in seconds."""

    device_code: str
    user_code: str
    verification_uri: str
    verification_uri_complete: str
    expires_in: int
    interval: int


class PairingToken(Struct):
    """A `play` token for one match alone. It is shown only this once."""

    token: str
    match: str


class ApprovedPairing(Struct):
    """A table that may play your seat."""

    id: int
    approved_at: datetime | None
    last_used_at: datetime | None


class PairingList(Struct):
    """The tables that may play your seat, newest first."""

    results: list[ApprovedPairing]
    next: str | None


class DeviceCodeSerializer(StrictSerializer):
    device_code = serializers.CharField(max_length=100)


class UserCodeSerializer(StrictSerializer):
    user_code = serializers.CharField(max_length=100, help_text="In any case and spacing.")


class CodesView(RetryableView):
    permission_classes = [AllowAny]
    scopes = {"POST": Scope.PLAY}

    @extend_schema(
        summary="Ask for a code to pair a table",
        description="It needs no token. A table that is paired already sends a token that it has.",
        request=None,
        responses=answer(PairingCodes),
    )
    def post(self, request: Request) -> Response:
        StrictSerializer.read(request.data)
        device, user = requesting.request_codes(client_of(request), request.META.get(TOKEN))
        page = site_address(request) + reverse("pair")
        times = requesting.CODE_LIFETIME.seconds, requesting.POLL_INTERVAL.seconds
        return Response(PairingCodes(device, user, page, f"{page}?code={user}", *times))


class CollectView(RetryableView):
    permission_classes = [AllowAny]
    scopes = {"POST": Scope.PLAY}

    @extend_schema(
        summary="Collect a table's token",
        description="It needs no token. Until it gives one, it answers 400 with the code "
        "`authorization_pending`, `slow_down`, `access_denied` or `expired_token`.",
        request=DeviceCodeSerializer,
        responses=answer(PairingToken),
    )
    def post(self, request: Request) -> Response:
        body = DeviceCodeSerializer.read(request.data)
        return Response(PairingToken(*requesting.collect_token(**body)))


class PairingsView(RetryableView):
    permission_classes = [IsAuthenticated]
    scopes = {"GET": Scope.READ, "POST": Scope.PLAY}

    @extend_schema(summary="The tables that may play your seat", responses=answer(PairingList))
    def get(self, request: Request, id: str) -> Response:
        player = caller(request).pk
        own = own_pairings(visible_match(id, player).id, player)
        return Response(PairingList([_show(pairing) for pairing in own], None))

    @extend_schema(
        summary="Let a table play your seat",
        description="Its host can then see your hand, and move, talk and resign for you. "
        "A token for one match cannot approve a table.",
        request=UserCodeSerializer,
        responses=answer(ApprovedPairing),
    )
    def post(self, request: Request, id: str) -> Response:
        if (rights := rights_of(request)).match:
            raise InsufficientScope("A token for one match cannot approve a pairing.")
        code = UserCodeSerializer.read(request.data)["user_code"]
        return Response(_show(approving.approve(id, caller(request), code, rights.expires_at)))


class PairingView(APIView):
    scopes = {"DELETE": Scope.PLAY}

    @extend_schema(summary="Revoke a table's pairing", responses={204: None})
    def delete(self, request: Request, id: str, pairing: int) -> Response:
        player = caller(request)
        approving.revoke(visible_match(id, player.pk).id, player, pairing)
        return Response(status=204)


def _show(pairing: Pairing) -> ApprovedPairing:
    last_use = pairing.token.last_used_at if pairing.token else None
    return ApprovedPairing(pairing.pk, pairing.approved_at, last_use)
