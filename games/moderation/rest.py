"""`me/blocks/`, and reporting a line of talk."""

from drf_spectacular.utils import extend_schema
from msgspec import Struct
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.authentication import caller
from accounts.scopes import Scope
from games.idempotency.api_retries import RetryableView
from games.matches.rest.schema import answer
from games.moderation import blocks, reports


class BlockList(Struct):
    """The names of the players whom you have blocked."""

    results: list[str]
    next: str | None


class BlocksView(APIView):
    permission_classes = [IsAuthenticated]
    scopes = {"GET": Scope.READ | Scope.ACCOUNT}

    @extend_schema(summary="The players whom you have blocked", responses=answer(BlockList))
    def get(self, request: Request) -> Response:
        return Response(BlockList(blocks.blocked_by(caller(request)), None))


class BlockView(APIView):
    permission_classes = [IsAuthenticated]
    scopes = {"PUT": Scope.ACCOUNT, "DELETE": Scope.ACCOUNT}

    @extend_schema(summary="Block a player", request=None, responses={204: None})
    def put(self, request: Request, name: str) -> Response:
        blocks.block(caller(request), name)
        return Response(status=204)

    @extend_schema(summary="Unblock a player", responses={204: None})
    def delete(self, request: Request, name: str) -> Response:
        blocks.unblock(caller(request), name)
        return Response(status=204)


class ReportView(RetryableView):
    scopes = {"POST": Scope.PLAY}

    @extend_schema(summary="Report a message to the staff", request=None, responses={204: None})
    def post(self, request: Request, id: str, message: int) -> Response:
        reports.report(id, caller(request), message)
        return Response(status=204)
