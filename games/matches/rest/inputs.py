"""Serializers for request bodies and query strings."""

import math
import re
from typing import Any

from drf_spectacular.utils import extend_schema_serializer
from rest_framework import serializers
from rest_framework.request import Request

from games.common.api.ignored_parameters import warn
from games.common.api.serializers import StrictSerializer, Word
from games.engine.contract.events import Clock, Seating, Visibility
from games.engine.contract.statuses import MatchStatus
from games.engine.words.english import duration
from games.matches.reading.inbox import CURSOR_PATTERN
from games.matches.reading.selectors import names_anyone
from games.titles import TITLES

MAX_MOVES, MAX_MOVE_LENGTH = 50, 100
MAX_WAIT_SECONDS = 30
MIN_TURN_SECONDS, MAX_CLOCK_SECONDS = 5, 30 * 86_400
MAX_SEQ = 2**31 - 1
EVENTS_PAGE, MATCHES_PAGE = 500, 50

_SEPARATORS = re.compile(r"[,;\r\n]")


class Texts(serializers.ListField):
    """A short list of texts. One text, with commas or line breaks between items, reads the same."""

    def __init__(self, *, most: int, longest: int = MAX_MOVE_LENGTH, **kwargs: Any) -> None:
        self.most = most
        item = serializers.CharField(max_length=longest, allow_blank=True)
        kwargs.setdefault("allow_empty", False)
        super().__init__(child=item, max_length=most, **kwargs)

    def to_internal_value(self, data: Any) -> Any:
        if isinstance(data, str):
            data = [part for part in _SEPARATORS.split(data) if part.strip()]
        if isinstance(data, list) and len(data) > self.most:
            self.fail("max_length", max_length=self.most)
        return super().to_internal_value(data)


class Wait(serializers.FloatField):
    """Seconds to hold a request. More than the most is read as the most."""

    def __init__(self) -> None:
        about = f"Seconds to hold the request until there is news, at most {MAX_WAIT_SECONDS}."
        super().__init__(default=0, min_value=0, help_text=about)

    def to_internal_value(self, data: Any) -> float:
        if not math.isfinite(seconds := super().to_internal_value(data)):
            self.fail("invalid")
        return min(seconds, MAX_WAIT_SECONDS)


class VariantId(serializers.CharField):
    """A variant's id, or the link to its page."""

    def __init__(self) -> None:
        about = "A variant's id, in place of `options`."
        super().__init__(required=False, max_length=500, help_text=about)


class Query(StrictSerializer):
    """A query string, where parameters that we do not know are ignored and empty ones left out."""

    def to_internal_value(self, data: Any) -> Any:
        return super().to_internal_value(
            {n: data[n] for n in self.fields if data.get(n, "").strip()}
        )


def _seconds(*, least: int, **more: Any) -> serializers.IntegerField:
    why = f"It must be from {least} to {MAX_CLOCK_SECONDS} seconds ({duration(MAX_CLOCK_SECONDS)})."
    messages: dict[str, Any] = {"min_value": why, "max_value": why}
    return serializers.IntegerField(
        min_value=least, max_value=MAX_CLOCK_SECONDS, error_messages=messages, **more
    )


@extend_schema_serializer(component_name="NewClock")
class ClockSerializer(StrictSerializer):
    turn_seconds = _seconds(least=MIN_TURN_SECONDS)
    bank_seconds = _seconds(least=0, default=0)


class NewMatchSerializer(StrictSerializer):
    """A match to create. It starts once every seat is taken."""

    game = serializers.CharField(max_length=100)
    seats = Texts(
        most=20, longest=300, help_text='Each is a name, a mail address, "bot:LEVEL" or "open".'
    )
    names = serializers.ListField(
        child=serializers.CharField(max_length=100, allow_null=True, allow_blank=True),
        required=False,
        max_length=20,
        help_text="By seat: who plays each of your own seats at a shared screen, or null.",
    )
    options = serializers.JSONField(required=False)
    variant = VariantId()
    seating = Word([one.value for one in Seating], default="listed")
    visibility = Word([one.value for one in Visibility], default="public")
    clock = ClockSerializer(required=False)
    rated = serializers.BooleanField(
        default=False,
        help_text="Needs built-in rules, a clock, random seating and verified people.",
    )

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        return attrs | ({"clock": Clock(**attrs["clock"])} if "clock" in attrs else {})


class JoinSerializer(StrictSerializer):
    entropy = serializers.CharField(
        default="",
        allow_blank=True,
        max_length=1000,
        trim_whitespace=False,
        help_text="Any text, mixed into the match's chance.",
    )
    invitation = serializers.CharField(
        default="", allow_blank=True, max_length=100, help_text="The code of a private match."
    )


class ResignSerializer(StrictSerializer):
    seat = serializers.IntegerField(
        required=False,
        min_value=0,
        max_value=MAX_SEQ,
        help_text="One of your seats at a shared screen. Without it, they all resign.",
    )


class MovesSerializer(StrictSerializer):
    moves = Texts(most=MAX_MOVES)
    decision = serializers.CharField(
        default="", allow_blank=True, max_length=100, help_text="From `you.decision`."
    )


@extend_schema_serializer(component_name="NewAhead")
class AheadSerializer(StrictSerializer):
    moves = Texts(most=MAX_MOVES)


@extend_schema_serializer(component_name="NewHoliday")
class HolidaySerializer(StrictSerializer):
    days = serializers.IntegerField(help_text="From now. 0 ends a holiday.")


class MatchesQuery(Query):
    game = Word(list(TITLES), required=False)
    status = Word([status.value for status in MatchStatus], required=False)
    player = serializers.CharField(required=False, max_length=100, help_text="A name or bot:LEVEL.")
    before = serializers.CharField(required=False, max_length=16, help_text="Set by `next`.")


class MatchQuery(Query):
    at = serializers.IntegerField(required=False, help_text="Show the match as of this event.")


class StreamQuery(Query):
    after = serializers.IntegerField(
        default=0, min_value=0, max_value=MAX_SEQ, help_text="The last event that you have."
    )


class EventsQuery(StreamQuery):
    wait = Wait()


class InboxQuery(Query):
    after = serializers.RegexField(
        CURSOR_PATTERN,
        required=False,
        help_text="The last `cursor` that you were given.",
        error_messages={"invalid": "It must be the cursor from an earlier answer."},
    )
    wait = Wait()


def warn_of_unknown_player(request: Request, filters: dict[str, Any]) -> None:
    """For a list that came out empty, say so if its `player` filter names nobody."""
    if "player" in filters and not names_anyone(filters["player"]):
        warn(request, '"player" names no player or bot.')
