"""`records/` and `players/`."""

import re
from collections.abc import Iterable, Iterator
from datetime import UTC
from itertools import islice
from typing import Any, Literal

from django.http import StreamingHttpResponse
from drf_spectacular.utils import OpenApiParameter, OpenApiResponse, extend_schema
from msgspec import Struct
from msgspec.structs import asdict
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.models import Player
from accounts.players import player_named
from accounts.scopes import Scope
from games.archive import profiles, records
from games.common.api.formats import encode
from games.common.api.links import next_page
from games.common.api.serializers import Word
from games.common.request_meta import IN_CHUNKS
from games.engine.match.record import Record
from games.matches.reading.for_viewer import MatchSummary, summarise
from games.matches.rest.inputs import MAX_SEQ, Query, warn_of_unknown_player
from games.matches.rest.schema import answer
from games.matches.store.stored_match import StoredMatch
from games.titles import TITLES

Outcome = Literal["won", "drew", "lost"]

_JSON_LINES = "application/x-ndjson"
_COUNT_HEADER = "Record-Count"
# Each chunk costs a turn on a thread, and is held in memory until the reader has taken it.
_CHUNK_BYTES = 256 * 1024


class PlayerRating(Struct):
    """A rating in one title, to one decimal place. A program's `rank` is among programs.

    `history` holds the rating after each of the last 200 rated matches, the earliest first.
    """

    game: str
    rating: float
    rank: int
    played: int
    history: list[float]


class PublicProfile(Struct):
    """A player's public profile.

    `joined` is a month, such as 2027-01. `finished` counts the finished matches that you may see.
    """

    name: str
    is_program: bool
    is_guest: bool
    joined: str
    finished: int
    ratings: list[PlayerRating]


class PlayerResult(MatchSummary, kw_only=True):
    """A match, and how it ended for one player, after any ruling. Both are null with no result.

    For a player who held several seats, they are those of the best.
    """

    outcome: Outcome | None
    place: int | None


class PlayerResultList(Struct):
    """A page of a player's results, newest match first."""

    results: list[PlayerResult]
    next: str | None


class Since(serializers.DateTimeField):
    """A date, or a date and time. With no offset it is in UTC."""

    def to_internal_value(self, value: Any) -> Any:
        # In a query, an offset's unescaped plus arrives as a space.
        text: Any = re.sub(r"(:[\d.]+) (?=\d\d:?\d\d$)", r"\1+", value.strip().upper())
        return super().to_internal_value(text)


class RecordsQuery(Query):
    game = Word(list(TITLES), required=False)
    player = serializers.CharField(required=False, max_length=100, help_text="A name or bot:LEVEL.")
    tournament = serializers.IntegerField(required=False, min_value=1, max_value=MAX_SEQ)
    since = Since(
        required=False,
        default_timezone=UTC,
        help_text="Only matches that finished at this time or later. A date will do.",
    )
    after = serializers.CharField(
        required=False, max_length=16, help_text="The `id` of the last whole record that you have."
    )


class ResultsQuery(Query):
    before = serializers.CharField(required=False, max_length=16, help_text="Set by `next`.")


class RecordsView(APIView):
    scopes = {"GET": Scope.READ}

    @extend_schema(
        summary="Download many finished matches",
        description="Records come in the order in which their matches finished. If you get fewer "
        f"whole lines than `{_COUNT_HEADER}`, the stream was cut: ask again with `after`.",
        parameters=[
            RecordsQuery,
            OpenApiParameter(
                _COUNT_HEADER,
                int,
                "header",
                required=True,
                description="How many lines the whole answer has.",
                response=[200],
            ),
        ],
        responses={
            (200, _JSON_LINES): OpenApiResponse(
                {"type": "string"}, "One `Record` on each line, as JSON."
            )
        },
    )
    def get(self, request: Request) -> StreamingHttpResponse:
        filters = RecordsQuery.read(request.query_params)
        matches = records.finished_matches(request.user.pk, **filters)
        if not (count := matches.count()):
            warn_of_unknown_player(request, filters)
        # A match that finishes meanwhile is left for the next request, so the count holds.
        chunks = _in_chunks(islice(records.records_of(matches), count))
        request.META[IN_CHUNKS] = True
        headers = {_COUNT_HEADER: count, "Cache-Control": "no-store", "X-Accel-Buffering": "no"}
        return StreamingHttpResponse(chunks, _JSON_LINES, headers=headers)


class PlayerView(APIView):
    scopes = {"GET": Scope.READ}

    @extend_schema(summary="A player's public profile", responses=answer(PublicProfile))
    def get(self, request: Request, name: str) -> Response:
        player = player_named(name)
        ratings = [
            PlayerRating(one.title.slug, one.printed[-1], one.rank, one.now.played, one.printed)
            for one in profiles.rating_histories(player)
        ]
        profile = PublicProfile(
            name=player.username,
            is_program=player.is_program,
            is_guest=player.is_guest,
            joined=f"{player.date_joined:%Y-%m}",
            finished=profiles.count_finished(player, request.user.pk),
            ratings=ratings,
        )
        return Response(profile)


class ResultsView(APIView):
    scopes = {"GET": Scope.READ}

    @extend_schema(
        summary="A player's results", parameters=[ResultsQuery], responses=answer(PlayerResultList)
    )
    def get(self, request: Request, name: str) -> Response:
        query, player = ResultsQuery.read(request.query_params), player_named(name)
        page = profiles.match_page(player, request.user.pk, only_results=True, **query)
        more = next_page(request, "before", page.before) if page.before else None
        return Response(PlayerResultList([_result(one, player) for one in page.matches], more))


def _result(stored: StoredMatch, player: Player) -> PlayerResult:
    summary, seats = asdict(summarise(stored)), stored.state.seats_of(player.pk)
    if (result := stored.result) is None:
        return PlayerResult(**summary, outcome=None, place=None)
    place = min(result.places[seat] for seat in seats)
    outcome: Outcome = "won" if set(seats) & set(result.winners) else "lost"
    if not result.winners and place == 1:
        outcome = "drew"
    return PlayerResult(**summary, outcome=outcome, place=place)


def _in_chunks(found: Iterable[Record]) -> Iterator[bytes]:
    chunk = bytearray()
    for record in found:
        chunk += encode(record) + b"\n"
        if len(chunk) >= _CHUNK_BYTES:
            yield bytes(chunk)
            chunk.clear()
    yield bytes(chunk)
