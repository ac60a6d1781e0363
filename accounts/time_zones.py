"""Time zones, named as people name them."""

import re
import unicodedata
import zoneinfo
from difflib import get_close_matches
from functools import cache

from accounts.cities import OTHER_CITIES
from games.engine.refusals import BadInput
from games.engine.words.english import quoted, typed_words

_NOT_ZONES = {"Factory", "localtime"}
_OFFSET = re.compile(r"Etc/GMT([+-][1-9]\d?)")


@cache
def time_zones() -> list[str]:
    """Every zone: UTC, then those of places, then the others, such as `CET` and `Etc/UTC`."""
    others = zoneinfo.available_timezones() - _NOT_ZONES - {*_places()}
    return [*_places(), *sorted(others)]


def is_time_zone(name: str) -> bool:
    return _zones_by_name().get(name.lower()) == name


def place_of(zone: str) -> str:
    """`New York`, for `America/New_York`."""
    # These names have the opposite sign to the one in everyday use.
    if offset := _OFFSET.fullmatch(zone):
        return f"UTC{-int(offset[1]):+}"
    return zone.rpartition("/")[2].replace("_", " ")


def zone_in_words(zone: str) -> str:
    """`New York time` or `UTC`, to follow a time of day."""
    return zone if zone == "UTC" else f"{place_of(zone)} time"


def read_time_zone(text: str) -> str:
    """Read a zone or its city, in any case and with or without accents. Raises `BadInput`."""
    key = _key(text)
    if zone := _zones_by_key().get(key) or _zones_by_name().get(text.strip().rstrip(".").lower()):
        return zone
    # Strictly, since a wrong guess is usually on another continent.
    near = next(iter(get_close_matches(key[:40], _zones_by_key(), n=1, cutoff=0.8)), None)
    meant = f" Did you mean {place_of(_zones_by_key()[near])}?" if near else ""
    raise BadInput(
        f"There is no time zone {quoted(text)}.{meant} Name your capital or another big city "
        "that keeps your time, such as London, New York or Tokyo.",
        field="time_zone",
    )


@cache
def _places() -> list[str]:
    places = sorted(z for z in zoneinfo.available_timezones() if "/" in z and z[:4] != "Etc/")
    return ["UTC", *places]


@cache
def _zones_by_name() -> dict[str, str]:
    """With the everyday names of whole hours, such as `UTC+2`."""
    zones = time_zones()
    offsets = {place_of(zone).lower(): zone for zone in zones if _OFFSET.fullmatch(zone)}
    return offsets | {zone.lower(): zone for zone in zones}


@cache
def _zones_by_key() -> dict[str, str]:
    # Where two zones share a last name, such as Pacific, the later (US/) is the likelier.
    cities = {_key(place_of(zone)): zone for zone in _places()}
    others = {_key(city): zone for zone, more in OTHER_CITIES.items() for city in more.split(", ")}
    return others | cities | {_key(zone): zone for zone in _places()} | {"gmt": "UTC"}


def _key(text: str) -> str:
    letters = unicodedata.normalize("NFD", "".join(typed_words(text)))
    return "".join(letter for letter in letters if letter.isalnum())
