"""`me/`: the caller's profile and tokens."""

from datetime import date
from typing import Any

from django.urls import path
from django.utils import timezone
from drf_spectacular.utils import extend_schema, inline_serializer
from rest_framework import serializers
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.authentication import caller
from accounts.credentials import issue_token
from accounts.models import Player, Token
from accounts.players import update
from accounts.scopes import Scope
from accounts.time_zones import read_time_zone
from games.common.api.serializers import StrictSerializer
from games.engine.refusals import Missing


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
    class Meta:
        model = Token
        fields = ("id", "label", "created_at")


class IssuedTokenSerializer(TokenSerializer):
    token = serializers.CharField(read_only=True, help_text="Shown only this once.")

    class Meta(TokenSerializer.Meta):
        fields: Any = (*TokenSerializer.Meta.fields, "token")


class NewTokenSerializer(StrictSerializer):
    label = serializers.CharField(max_length=60, default="", allow_blank=True)  # type: ignore[assignment]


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


class TokensView(APIView):
    permission_classes = [IsAuthenticated]
    scopes = {"GET": Scope.READ | Scope.ACCOUNT, "POST": Scope.ACCOUNT}

    @extend_schema(summary="Your API tokens", responses=_TOKEN_LIST)
    def get(self, request: Request) -> Response:
        tokens = TokenSerializer(caller(request).tokens.order_by("pk"), many=True)
        return Response({"results": tokens.data, "next": None})

    @extend_schema(
        summary="Make an API token",
        request=NewTokenSerializer,
        responses={201: IssuedTokenSerializer},
    )
    def post(self, request: Request) -> Response:
        token, text = issue_token(caller(request), **NewTokenSerializer.read(request.data))
        return Response({**TokenSerializer(token).data, "token": text}, status=201)


class TokenView(APIView):
    permission_classes = [IsAuthenticated]
    scopes = {"DELETE": Scope.ACCOUNT}

    @extend_schema(summary="Revoke an API token", responses={204: None})
    def delete(self, request: Request, id: int) -> Response:
        if not caller(request).tokens.filter(pk=id).delete()[0]:
            raise Missing("You have no such token.")
        return Response(status=204)


urlpatterns = [
    path("me/", ProfileView.as_view()),
    path("me/tokens/", TokensView.as_view()),
    path("me/tokens/<int:id>/", TokenView.as_view()),
]
