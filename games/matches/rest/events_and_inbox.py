"""The routes that can wait: events, their stream, and the inbox.

Each answers at once and leaves a `Hold`, on which the server waits and then asks again.
"""

from django.http import HttpResponse
from drf_spectacular.utils import OpenApiParameter, OpenApiResponse, extend_schema
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.authentication import caller, rights_of
from accounts.programs import note_poll
from accounts.scopes import Scope
from games.common.api.formats import encode
from games.common.api.ignored_parameters import ignore
from games.common.api.links import next_page
from games.common.request_meta import HOLD, Hold
from games.engine.match.record import ShownEvent
from games.engine.match.visibility import viewer_for
from games.matches.live.topics import etags, inbox_topic, match_topic
from games.matches.reading.for_viewer import show_events
from games.matches.reading.inbox import Inbox, has_news, read_inbox
from games.matches.reading.selectors import visible_match
from games.matches.reading.spectators import share_with_spectators
from games.matches.rest import inputs
from games.matches.rest.for_caller import within_rights
from games.matches.rest.outputs import EventList
from games.matches.rest.schema import answer
from games.matches.store.stored_match import StoredMatch

_STREAM_HEADERS = {"Cache-Control": "no-store", "X-Accel-Buffering": "no"}
# Some tools read this schema as that of the whole text, and others as that of each event in it.
_STREAM = {
    "anyOf": [
        {"type": "string"},
        {"type": "object", "properties": {"id": {"type": "string"}, "data": {"type": "string"}}},
    ]
}


class EventsView(APIView):
    scopes = {"GET": Scope.READ}

    @extend_schema(
        summary="Read events", parameters=[inputs.EventsQuery], responses=answer(EventList)
    )
    def get(self, request: Request, id: str) -> Response:
        query = inputs.EventsQuery.read(request.query_params)
        stored, events = _events_after(request, id, query["after"])
        if query["wait"] and not events and not stored.state.is_over:
            request.META[HOLD] = Hold(match_topic(stored.id), stored.state.version, query["wait"])
        has_more = events and events[-1].seq < stored.state.version
        more = next_page(request, "after", events[-1].seq) if has_more else None
        return Response(EventList(events, more))


class StreamView(APIView):
    scopes = {"GET": Scope.READ}

    @extend_schema(
        summary="Follow events as they happen",
        parameters=[inputs.StreamQuery, OpenApiParameter("Last-Event-ID", int, "header")],
        responses={
            (200, "text/event-stream"): OpenApiResponse(
                _STREAM, "Server-sent events: `id` is the `seq`, and `data` is a `ShownEvent`."
            ),
            204: OpenApiResponse(description="The match is over and you have every event."),
        },
    )
    def get(self, request: Request, id: str) -> HttpResponse:
        if resumed := request.META.get("HTTP_LAST_EVENT_ID"):
            ignore(request, "after", "beside Last-Event-ID")
        after = inputs.StreamQuery.read({"after": resumed} if resumed else request.query_params)[
            "after"
        ]
        stored, events = _events_after(request, id, after)
        last, version = events[-1].seq if events else after, stored.state.version
        if last < version or not stored.state.is_over:
            request.META[HOLD] = Hold(match_topic(stored.id), min(last, version), resume_after=last)
        elif not events:
            # Only this stops a browser from connecting again.
            return HttpResponse(status=204)
        body = b"".join(b"id: %d\ndata: %s\n\n" % (event.seq, encode(event)) for event in events)
        return HttpResponse(body or b": waiting\n\n", "text/event-stream", headers=_STREAM_HEADERS)


class InboxView(APIView):
    permission_classes = [IsAuthenticated]
    scopes = {"GET": Scope.READ}
    narrows_to_match = True

    @extend_schema(
        summary="Everything that waits on you",
        parameters=[inputs.InboxQuery],
        responses=answer(Inbox),
    )
    def get(self, request: Request) -> Response:
        query, player = inputs.InboxQuery.read(request.query_params), caller(request).pk
        if "after" not in query:
            ignore(request, "wait", 'without "after"')
        elif not query["wait"]:
            ignore(request, "after", 'without "wait"')
        # A token that cannot join a new match does not show that its program is ready for one.
        if (rights := rights_of(request)).allows(Scope.PLAY) and not rights.match:
            note_poll(caller(request))
        if not (query["wait"] and "after" in query):
            return Response(_inbox(request))
        # The etag is read first, so that a change between the two readings still wakes us.
        topic = inbox_topic(player)
        etag, inbox = etags([topic])[topic], _inbox(request)
        if not has_news(inbox, query["after"]):
            request.META[HOLD] = Hold(topic, etag, query["wait"])
        return Response(inbox)


def _inbox(request: Request) -> Inbox:
    inbox = read_inbox(caller(request).pk, only=rights_of(request).match)
    inbox.invitations = [within_rights(request, match) for match in inbox.invitations]
    return inbox


def _events_after(
    request: Request, match_id: str, after: int
) -> tuple[StoredMatch, list[ShownEvent]]:
    stored = visible_match(match_id, request.user.pk)
    share_with_spectators(request, stored)
    viewer = viewer_for(stored.title, stored.state, request.user.pk)
    return stored, show_events(stored, viewer, after, inputs.EVENTS_PAGE)
