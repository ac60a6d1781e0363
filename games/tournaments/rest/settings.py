"""A tournament's settings as requests write them: for a new one, a change or a copy."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import Any

from rest_framework import serializers

from accounts.time_zones import read_time_zone
from games.common.api.serializers import StrictSerializer, Word
from games.engine.refusals import BadInput
from games.matches.rest.inputs import ClockSerializer, Texts, VariantId
from games.titles import TITLES
from games.tournaments.drawing.seatings import MAX_ENTRANTS, MAX_ROUNDS
from games.tournaments.models import MAX_HOLIDAY_DAYS, MAX_ROUND_SECONDS, Tournament
from games.tournaments.rest.organising import SeenSerializer
from games.tournaments.running.setting_checks import MIN_ROUND_SECONDS

_API_NAMES = {"round_count": "rounds", "turn_seconds": "clock", "bank_seconds": "clock"}
# For the settings that a null takes away.
_OPTIONAL: dict[str, Any] = {"required": False, "allow_null": True}


class Moment(serializers.DateTimeField):
    """A date and time. With no offset it stays naive, to be read in the tournament's time zone."""

    def enforce_timezone(self, value: datetime) -> datetime:
        return value


def entrants_field(**more: Any) -> Texts:
    return Texts(most=MAX_ENTRANTS, longest=400, help_text="Written as seats are.", **more)


class SettingsSerializer(StrictSerializer):
    """It gives the settings that were sent, by the names of the model's fields."""

    name = serializers.CharField(max_length=100, required=False)
    about = serializers.CharField(max_length=2000, required=False, allow_blank=True)
    game = Word(list(TITLES), required=False)
    variant = VariantId()
    format = Word(Tournament.Format.values, required=False)
    rounds = serializers.IntegerField(required=False, help_text="A knockout ignores it.")
    clock = ClockSerializer(**_OPTIONAL)
    round_seconds = serializers.IntegerField(
        min_value=MIN_ROUND_SECONDS, max_value=MAX_ROUND_SECONDS, required=False
    )
    holiday_days = serializers.IntegerField(min_value=0, max_value=MAX_HOLIDAY_DAYS, required=False)
    all_at_once = serializers.BooleanField(required=False, help_text="For a league. Default true.")
    open_signups = serializers.BooleanField(required=False)
    auto_advance = serializers.BooleanField(required=False)
    signups_open_at = Moment(help_text="It implies `open_signups`.", **_OPTIONAL)
    starts_at = Moment(help_text="The first round is published then.", **_OPTIONAL)
    time_zone = serializers.CharField(
        max_length=64, required=False, help_text="A zone or a city. By default, the organiser's."
    )
    places = serializers.IntegerField(min_value=2, max_value=MAX_ENTRANTS, **_OPTIONAL)
    starts_when_full = serializers.BooleanField(required=False, help_text="Default true.")
    repeat = Word([one for one in Tournament.Repeat.values if one], **_OPTIONAL)

    def validate_time_zone(self, text: str) -> str:
        return read_time_zone(text)

    def validate_repeat(self, repeat: str | None) -> str:
        return repeat or Tournament.Repeat.NEVER

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        rounds = attrs.pop("rounds", None)
        if rounds is not None and attrs.get("format") != Tournament.Format.KNOCKOUT:
            if not 1 <= rounds <= MAX_ROUNDS:
                raise serializers.ValidationError(
                    {"rounds": [f"It must be from 1 to {MAX_ROUNDS}."]}
                )
            attrs["round_count"] = rounds
        if "clock" in attrs:
            attrs |= attrs.pop("clock") or {"turn_seconds": None, "bank_seconds": 0}
        return attrs


class NewTournamentSerializer(SettingsSerializer):
    name = serializers.CharField(max_length=100)
    game = Word(list(TITLES))
    entrants = entrants_field(required=False, allow_empty=True)
    announce = serializers.BooleanField(
        default=True, help_text="If false, only you can see it until you announce it."
    )


class TournamentChangeSerializer(SettingsSerializer, SeenSerializer):
    """Only the settings that are sent are changed."""


class TournamentCopySerializer(SettingsSerializer):
    """Any settings that are sent replace those of the original."""

    copy_entrants = serializers.BooleanField(
        default=False, help_text="All but the withdrawn and disqualified."
    )


@contextmanager
def naming_api_fields() -> Iterator[None]:
    """Have a refusal of a setting name it as the API does."""
    try:
        yield
    except BadInput as refusal:
        refusal.field = _API_NAMES.get(refusal.field or "", refusal.field)
        raise
