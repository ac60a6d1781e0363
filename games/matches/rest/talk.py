"""`talk/` and `me/mutes/`."""

from functools import partial
from typing import get_args

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.authentication import caller
from accounts.scopes import Scope
from games.common.api.links import next_page
from games.common.api.serializers import StrictSerializer, Word
from games.common.request_meta import HOLD, Hold
from games.idempotency.api_retries import RetryableView
from games.matches.live.topics import match_page_topic
from games.matches.play import talk
from games.matches.reading.selectors import visible_match
from games.matches.reading.spectators import share_with_spectators
from games.matches.rest.inputs import Query, Wait
from games.matches.rest.outputs import MuteList, TalkList
from games.matches.rest.schema import answer

TALK_PAGE = 200


class TalkQuery(Query):
    after = serializers.IntegerField(default=0, min_value=0, help_text="The last id that you have.")
    wait = Wait()


class SaySerializer(StrictSerializer):
    text = serializers.CharField(help_text=f"At most {talk.MAX_TEXT} characters.")
    channel = Word(get_args(talk.Audience), default="table")


class TalkView(RetryableView):
    scopes = {"GET": Scope.READ, "POST": Scope.PLAY}

    @extend_schema(summary="Read table talk", parameters=[TalkQuery], responses=answer(TalkList))
    def get(self, request: Request, id: str) -> Response:
        query, stored = TalkQuery.read(request.query_params), visible_match(id, request.user.pk)
        share_with_spectators(request, stored, partial(talk.unheard_writers, stored))
        found = talk.heard_by(stored, request.user.pk).filter(id__gt=query["after"])
        lines = [talk.show_line(message) for message in found[: TALK_PAGE + 1]]
        if query["wait"] and not lines:
            request.META[HOLD] = Hold(match_page_topic(stored.id), stored.revision, query["wait"])
        more = next_page(request, "after", lines[-2].id) if len(lines) > TALK_PAGE else None
        return Response(TalkList(lines[:TALK_PAGE], more))

    @extend_schema(summary="Say something", request=SaySerializer, responses=answer(talk.Line, 201))
    def post(self, request: Request, id: str) -> Response:
        message = talk.say(id, caller(request), **SaySerializer.read(request.data))
        return Response(talk.show_line(message), status=201)


class MessageView(APIView):
    scopes = {"DELETE": Scope.PLAY}

    @extend_schema(summary="Delete your message or, as staff, anyone's", responses={204: None})
    def delete(self, request: Request, id: str, message: int) -> Response:
        talk.delete(id, caller(request), message)
        return Response(status=204)


class MutesView(APIView):
    permission_classes = [IsAuthenticated]
    scopes = {"GET": Scope.READ | Scope.ACCOUNT}

    @extend_schema(summary="The players whom you have muted", responses=answer(MuteList))
    def get(self, request: Request) -> Response:
        return Response(MuteList(talk.muted_by(caller(request)), None))


class MuteView(APIView):
    permission_classes = [IsAuthenticated]
    scopes = {"PUT": Scope.ACCOUNT, "DELETE": Scope.ACCOUNT}

    @extend_schema(summary="Mute a player", request=None, responses={204: None})
    def put(self, request: Request, name: str) -> Response:
        talk.set_muted(caller(request), name, is_muted=True)
        return Response(status=204)

    @extend_schema(summary="Unmute a player", responses={204: None})
    def delete(self, request: Request, name: str) -> Response:
        talk.set_muted(caller(request), name, is_muted=False)
        return Response(status=204)
