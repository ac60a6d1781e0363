"""Time zones, named as people name them."""

import unicodedata
import zoneinfo
from difflib import get_close_matches
from functools import cache

from accounts.cities import OTHER_CITIES
from games.engine.refusals import BadInput
from games.engine.words import quoted, typed_words


@cache
def time_zones() -> list[str]:
    places = sorted(z for z in zoneinfo.available_timezones() if "/" in z and z[:4] != "Etc/")
    return ["UTC", *places]


def place_of(zone: str) -> str:
    """`New York`, for `America/New_York`."""
    return zone.rpartition("/")[2].replace("_", " ")


def read_time_zone(text: str) -> str:
    """Read a zone or its city, in any case and with or without accents. Raises `BadInput`."""
    key = _key(text)
    if zone := _zones_by_key().get(key):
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
def _zones_by_key() -> dict[str, str]:
    # Where two zones share a last name, such as Pacific, the later (US/) is the likelier.
    cities = {_key(place_of(zone)): zone for zone in time_zones()}
    others = {_key(city): zone for zone, more in OTHER_CITIES.items() for city in more.split(", ")}
    return others | cities | {_key(zone): zone for zone in time_zones()} | {"gmt": "UTC"}


def _key(text: str) -> str:
    letters = unicodedata.normalize("NFD", "".join(typed_words(text)))
    return "".join(letter for letter in letters if letter.isalnum())
