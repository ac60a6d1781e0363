"""`me/`: the caller's profile and tokens."""

from datetime import UTC, date, datetime
from typing import Any

from django.urls import path
from django.utils import timezone
from drf_spectacular.utils import extend_schema, inline_serializer
from rest_framework import serializers
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.authentication import caller, rights_of
from accounts.credentials import issue_token, revoke_token
from accounts.models import NEVER, Player, Token
from accounts.players import update
from accounts.rights import Rights
from accounts.scopes import SCOPE_NAMES, Scope
from accounts.time_zones import read_time_zone
from games.common.api.serializers import StrictSerializer, Word
from games.idempotency.api_retries import RetryableView


class ProfileSerializer(serializers.ModelSerializer[Player]):
    name = serializers.CharField(source="username")

    class Meta:
        model = Player
        fields = ("name", "email", "birth_date", "time_zone")


class ProfileChangeSerializer(StrictSerializer):
    birth_date = serializers.DateField(required=False, allow_null=True)
    time_zone = serializers.CharField(required=False, max_length=100, help_text="A zone or city.")

    def validate_time_zone(self, text: str) -> str:
        return read_time_zone(text)

    def validate_birth_date(self, born: date | None) -> date | None:
        if born and born > timezone.now().date():
            raise serializers.ValidationError("It cannot be in the future.")
        return born


class TokenSerializer(serializers.ModelSerializer[Token]):
    scopes = serializers.ListField(
        child=Word(SCOPE_NAMES),
        source="rights.scopes.names",
        allow_null=True,
        help_text="Null if it can do all that you can.",
    )
    match = serializers.CharField(source="rights.match", allow_null=True)

    class Meta:
        model = Token
        fields = ("id", "label", "scopes", "match", "created_at", "expires_at", "last_used_at")


class IssuedTokenSerializer(TokenSerializer):
    token = serializers.CharField(read_only=True, help_text="Shown only this once.")

    class Meta(TokenSerializer.Meta):
        fields: Any = (*TokenSerializer.Meta.fields, "token")


_NAME_A_SCOPE = "Name at least one, or leave it out for all your rights."


class NewTokenSerializer(StrictSerializer):
    label = serializers.CharField(max_length=60, default="", allow_blank=True)  # type: ignore[assignment]
    scopes = serializers.ListField(
        child=Word(SCOPE_NAMES),
        required=False,
        min_length=1,
        max_length=20,
        error_messages={"min_length": _NAME_A_SCOPE},
        help_text="Leave it out for a token that can do all that you can. `play` includes `read`.",
    )
    match = serializers.CharField(
        required=False, max_length=100, help_text="The id of the one match that it is for."
    )
    expires_at = serializers.DateTimeField(
        required=False,
        default_timezone=UTC,
        error_messages={"invalid": 'Write it like "2031-01-31T18:00:00Z".'},
        help_text="A time with no offset is in UTC.",
    )

    def to_internal_value(self, data: Any) -> Any:
        # If a null counted as left out, a program's unset variable would give away all rights.
        if isinstance(data, dict) and data.get("scopes", ()) is None:
            raise serializers.ValidationError({"scopes": [_NAME_A_SCOPE]})
        return super().to_internal_value(data)

    def validate_scopes(self, names: list[str]) -> Scope:
        return Scope.named(names)

    def validate_match(self, text: str) -> str:
        return text.lower()

    def validate_expires_at(self, end: datetime) -> datetime:
        # Later times overflow in some time zones.
        if end >= NEVER:
            raise serializers.ValidationError("Leave it out for a token that never expires.")
        return end


_TOKEN_LIST = inline_serializer(
    "TokenList",
    {"results": TokenSerializer(many=True), "next": serializers.URLField(allow_null=True)},
)


class ProfileView(APIView):
    permission_classes = [IsAuthenticated]
    scopes = {"GET": Scope.READ | Scope.ACCOUNT, "PATCH": Scope.ACCOUNT}

    @extend_schema(summary="Your profile", responses=ProfileSerializer)
    def get(self, request: Request) -> Response:
        return Response(ProfileSerializer(caller(request)).data)

    @extend_schema(
        summary="Set your birth date or time zone",
        request=ProfileChangeSerializer,
        responses=ProfileSerializer,
    )
    def patch(self, request: Request) -> Response:
        update(caller(request), **ProfileChangeSerializer.read(request.data))
        return self.get(request)


class TokensView(RetryableView):
    permission_classes = [IsAuthenticated]
    scopes = {"GET": Scope.READ | Scope.ACCOUNT, "POST": Scope.ACCOUNT}

    @extend_schema(summary="Your API tokens", responses=_TOKEN_LIST)
    def get(self, request: Request) -> Response:
        tokens = TokenSerializer(caller(request).tokens.order_by("pk"), many=True)
        return Response({"results": tokens.data, "next": None})

    @extend_schema(
        summary="Make an API token",
        description="It cannot be broader, or last longer, than the token that makes it.",
        request=NewTokenSerializer,
        responses={201: IssuedTokenSerializer},
    )
    def post(self, request: Request) -> Response:
        body = NewTokenSerializer.read(request.data)
        label, issuer = body.pop("label"), rights_of(request)
        token, text = issue_token(caller(request), label, Rights(**body), issuer=issuer)
        return Response({**TokenSerializer(token).data, "token": text}, status=201)


class TokenView(APIView):
    permission_classes = [IsAuthenticated]
    scopes = {"DELETE": Scope.ACCOUNT}

    @extend_schema(summary="Revoke an API token", responses={204: None})
    def delete(self, request: Request, id: int) -> Response:
        revoke_token(caller(request), id, revoker=rights_of(request))
        return Response(status=204)


urlpatterns = [
    path("me/", ProfileView.as_view()),
    path("me/tokens/", TokensView.as_view()),
    path("me/tokens/<int:id>/", TokenView.as_view()),
]
