"""What a player arranges beforehand: standing orders, turns sent ahead, and holidays."""

from drf_spectacular.utils import extend_schema, inline_serializer
from rest_framework import serializers
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.authentication import caller
from accounts.scopes import Scope
from games.engine.refusals import BadInput
from games.matches.clocks import holidays
from games.matches.play import planning
from games.matches.reading.selectors import visible_match
from games.matches.rest import inputs
from games.matches.rest.schema import answer
from games.titles import TITLES

_ORDERS = inline_serializer(
    "Orders",
    {
        name: serializers.ChoiceField(list(order.choices.items()), required=False)
        for title in TITLES.values()
        for name, order in title.rules.orders.items()
    },
)


class OrdersView(APIView):
    permission_classes = [IsAuthenticated]
    scopes = {"GET": Scope.READ, "PUT": Scope.PLAY}

    @extend_schema(summary="Your standing orders", responses=_ORDERS)
    def get(self, request: Request, id: str) -> Response:
        player = caller(request).pk
        return Response(planning.orders_of(visible_match(id, player), player))

    @extend_schema(summary="Set standing orders", request=_ORDERS, responses=_ORDERS)
    def put(self, request: Request, id: str) -> Response:
        if not isinstance(request.data, dict):
            raise BadInput("It must be a JSON object.", field="body")
        stored = planning.set_orders(id, caller(request), request.data)
        return Response(planning.orders_of(stored, caller(request).pk))


class AheadView(APIView):
    permission_classes = [IsAuthenticated]
    scopes = {"GET": Scope.READ, "PUT": Scope.PLAY, "DELETE": Scope.PLAY}

    @extend_schema(summary="Your turn sent ahead", responses=answer(planning.Ahead))
    def get(self, request: Request, id: str) -> Response:
        player = caller(request).pk
        return Response(planning.ahead_of(visible_match(id, player), player))

    @extend_schema(
        summary="Send your turn ahead",
        request=inputs.AheadSerializer,
        responses=answer(planning.Ahead),
    )
    def put(self, request: Request, id: str) -> Response:
        moves = inputs.AheadSerializer.read(request.data)["moves"]
        stored = planning.send_ahead(id, caller(request), moves)
        return Response(planning.ahead_of(stored, caller(request).pk))

    @extend_schema(summary="Take your turn back", responses=answer(planning.Ahead))
    def delete(self, request: Request, id: str) -> Response:
        stored = planning.send_ahead(id, caller(request), [])
        return Response(planning.ahead_of(stored, caller(request).pk))


class HolidayView(APIView):
    permission_classes = [IsAuthenticated]
    scopes = {"GET": Scope.READ | Scope.ACCOUNT, "PUT": Scope.ACCOUNT}

    @extend_schema(summary="Your holiday", responses=answer(holidays.Holiday))
    def get(self, request: Request) -> Response:
        return Response(holidays.show_holiday(caller(request)))

    @extend_schema(
        summary="Start, change or end a holiday",
        request=inputs.HolidaySerializer,
        responses=answer(holidays.Holiday),
    )
    def put(self, request: Request) -> Response:
        holidays.go_away(caller(request), **inputs.HolidaySerializer.read(request.data))
        return self.get(request)
