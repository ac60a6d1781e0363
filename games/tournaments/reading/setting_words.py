"""A tournament's settings in words, and how they differ between two readings."""

from datetime import datetime
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo

from django.utils import dateformat
from django.utils.text import capfirst

from accounts.time_zones import zone_in_words
from games.engine.words.english import counted, duration
from games.tournaments.models import Tournament

_WHEN_UNSET = {"turn_seconds": "no limit", "places": "no limit", "bank_seconds": "no bank"}


class Change(NamedTuple):
    """A setting's field, with its old and new values in words."""

    name: str
    old: str
    new: str

    def __str__(self) -> str:
        return f"{label_of(self.name)}: changed from {self.old} to {self.new}."


def label_of(name: str) -> str:
    """Return what the settings form calls a field."""
    field: Any = Tournament._meta.get_field(name)
    return capfirst(str(field.verbose_name))


def event_time(moment: datetime, tournament: Tournament) -> str:
    """Write a moment in the tournament's own time zone."""
    local = moment.astimezone(ZoneInfo(tournament.time_zone))
    return dateformat.format(local, r"l j F Y \a\t H:i ") + zone_in_words(tournament.time_zone)


def settings_in_words(tournament: Tournament) -> dict[str, str]:
    """Return each setting's value as people would say it, by the name of its field."""
    return {name: setting_in_words(tournament, name) for name in Tournament.setting_names()}


def changes_between(old: Tournament, new: Tournament) -> list[Change]:
    """List the settings that differ."""
    return [
        Change(name, setting_in_words(old, name), setting_in_words(new, name))
        for name in Tournament.setting_names()
        if getattr(old, name) != getattr(new, name)
    ]


def setting_in_words(tournament: Tournament, name: str) -> str:
    """Return one setting's value as people would say it."""
    value = getattr(tournament, name)
    if isinstance(value, bool):
        return "yes" if value else "no"
    if display := getattr(tournament, f"get_{name}_display", None):
        return str(display())
    if name == "holiday_days":
        return counted(value, "day")
    if not value:
        return _WHEN_UNSET.get(name, "not set")
    if isinstance(value, datetime):
        return event_time(value, tournament)
    if name.endswith("_seconds"):
        return duration(value)
    if name in ("name", "about"):
        return f"“{' '.join(value.split())}”"
    return tournament.title.name if name == "game" else str(value)
