"""`me/program/`: marking the caller's account as a program."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.authentication import caller
from accounts.scopes import Scope
from games.common.api.serializers import StrictSerializer, Word
from games.matches.play import programs
from games.matches.rest.schema import answer
from games.titles import TITLES


class ProgramChangeSerializer(StrictSerializer):
    is_program = serializers.BooleanField()
    offered_games = serializers.ListField(
        child=Word(list(TITLES)),
        required=False,
        max_length=100,
        help_text="The titles for which the lobby offers it while it polls. By default, none.",
    )


class ProgramView(APIView):
    permission_classes = [IsAuthenticated]
    scopes = {"GET": Scope.READ | Scope.ACCOUNT, "PUT": Scope.ACCOUNT}

    @extend_schema(summary="Whether you are a program", responses=answer(programs.ProgramSettings))
    def get(self, request: Request) -> Response:
        return Response(programs.show_settings(caller(request)))

    @extend_schema(
        summary="Mark your account as a program, and offer it in the lobby",
        description="The mark is permanent once a rated match has started with it.",
        request=ProgramChangeSerializer,
        responses=answer(programs.ProgramSettings),
    )
    def put(self, request: Request) -> Response:
        wanted = ProgramChangeSerializer.read(request.data)
        return Response(programs.show_settings(programs.change_settings(caller(request), **wanted)))
