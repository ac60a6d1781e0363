"""Events as they are stored: numbered, timed and linked (docs/fairness.md)."""

from collections.abc import Iterable
from datetime import UTC, datetime
from functools import cache, reduce
from operator import or_
from typing import Any

import msgspec
from msgspec import Struct

from games.engine.contract.chance import keyed_hash
from games.engine.contract.events import MATCH_EVENTS, Event
from games.engine.contract.title import AnyTitle

FIRST_LINK = ""

_canonical = msgspec.json.Encoder(order="sorted").encode


class StoredEvent(Struct, frozen=True):
    """One event in its place in a stream."""

    seq: int
    type: str
    seat: int | None
    data: dict[str, Any]
    at: str
    link: str


def timestamp(moment: datetime) -> str:
    """Write a moment as UTC to the millisecond, which is the form that links are made from."""
    return moment.astimezone(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")


def split_event(event: Event) -> tuple[str, int | None, dict[str, Any]]:
    """Split an event into its type, seat and data."""
    data = msgspec.to_builtins(event)
    return data.pop("type"), data.pop("seat", None), data


def read_event(title: AnyTitle, entry: StoredEvent) -> Event:
    """Decode a stored event. Raises `msgspec.ValidationError`."""
    kind = event_types(title).get(entry.type)
    if kind is None:
        raise msgspec.ValidationError(f"{title.name} has no event of this type")
    return msgspec.convert({**entry.data, "seat": entry.seat}, kind)


def read_events(title: AnyTitle, rows: Iterable[tuple[str, int | None, str]]) -> list[Event]:
    """Decode stored types, seats and JSON data in one go. Raises `msgspec.DecodeError`."""
    # An event that is about no seat ignores the field.
    objects = (
        f'{{"type":"{kind}","seat":{seat or 0}{"," * (data != "{}")}{data[1:]}'
        for kind, seat, data in rows
    )
    events: list[Event] = _stream_decoder(title).decode(f"[{','.join(objects)}]")
    return events


@cache
def _stream_decoder(title: AnyTitle) -> msgspec.json.Decoder[Any]:
    any_event: Any = reduce(or_, event_types(title).values())
    return msgspec.json.Decoder(list[any_event])


@cache
def event_types(title: AnyTitle) -> dict[str, type[Event]]:
    """Every kind of event in this title's streams, by name."""
    return {
        str(kind.__struct_config__.tag): kind for kind in MATCH_EVENTS + title.rules.event_types
    }


def link_for(secret: bytes, previous: str, entry: StoredEvent) -> str:
    """The link that an entry must carry, given the one before it."""
    body = _canonical([previous, entry.seq, entry.type, entry.seat, entry.data, entry.at])
    return keyed_hash(secret, b"link:" + body).hex()


def link_events(
    events: Iterable[Event], secret: bytes, *, after: int, link: str, now: datetime
) -> list[StoredEvent]:
    """Number and link events that follow event `after`, whose link is `link`."""
    entries = []
    at = timestamp(now)
    for seq, event in enumerate(events, start=after + 1):
        unlinked = StoredEvent(seq, *split_event(event), at, "")
        link = link_for(secret, link, unlinked)
        entries.append(msgspec.structs.replace(unlinked, link=link))
    return entries


def first_broken_link(entries: Iterable[StoredEvent], secret: bytes) -> tuple[int, str] | None:
    """Find the first event that is out of place or does not match its link, and say which."""
    link = FIRST_LINK
    for seq, entry in enumerate(entries, start=1):
        if entry.seq != seq:
            return seq, f"it is missing, and event {entry.seq} stands in its place"
        if entry.link != link_for(secret, link, entry):
            return seq, "it does not match its link, so it was altered"
        link = entry.link
    return None
