"""The OpenAPI description of our answers, made from the same structs that are sent."""

from typing import Any

import msgspec
from drf_spectacular.utils import OpenApiResponse

from games.engine.contract.events import MATCH_EVENTS, Event, SeatEvent
from games.engine.json_schema import inline_references
from games.engine.match.record import Record
from games.matches.clocks.holidays import Holiday
from games.matches.play.planning import Ahead
from games.matches.reading.inbox import Inbox
from games.matches.rest import outputs
from games.titles import TITLES

Schema = dict[str, Any]

REFERENCE = "#/components/schemas/{name}"
_ANSWERS = (
    outputs.GameList,
    outputs.VariantList,
    outputs.MatchList,
    outputs.EventList,
    outputs.MovesAnswer,
    outputs.TalkList,
    outputs.MuteList,
    outputs.Error,
    Ahead,
    Holiday,
    Inbox,
    Record,
)


def answer(shape: type, status: int = 200) -> dict[int, OpenApiResponse]:
    """Describe a route's answer as one of our structs."""
    summary = (shape.__doc__ or "").splitlines()[0]
    return {status: OpenApiResponse(_reference(shape.__name__), summary)}


def add_components(result: Schema, **_: object) -> Schema:
    """Add our structs, each title's options, view and events, and every route's errors."""
    titles = TITLES.values()
    events = [*MATCH_EVENTS, *(kind for title in titles for kind in title.rules.event_types)]
    views, options = [t.secrets.view_type for t in titles], [t.options.type for t in titles]
    shapes = [*_ANSWERS, *views, *options, *events]
    schemas = _with_enums_inline(msgspec.json.schema_components(shapes, ref_template=REFERENCE)[1])

    # A request may leave an option out, but a match's answer holds them all.
    for kind in options:
        schemas[kind.__name__]["required"] = list(schemas[kind.__name__]["properties"])
    for name in ("Match", "MovesAnswer"):
        schemas[name]["properties"]["view"] = {"anyOf": [*_references(views), {"type": "null"}]}
        schemas[name]["properties"]["options"] = {"anyOf": _references(options)}
    for kind in events:
        schemas[kind.__name__] = _in_envelope(kind, schemas[kind.__name__])
    groups = {"MatchEvent": MATCH_EVENTS} | {
        f"{title.name.replace(' ', '')}Event": title.rules.event_types for title in titles
    }
    schemas |= {name: {"oneOf": _references(kinds)} for name, kinds in groups.items()}
    schemas["ShownEvent"] = {
        "description": schemas["ShownEvent"]["description"],
        "anyOf": [_reference(name) for name in groups],
    }
    result["components"]["schemas"] |= schemas

    refusal = {"application/json": {"schema": _reference("Error")}}
    for route in result["paths"].values():
        for operation in route.values():
            operation["responses"]["4XX"] = {"description": "A refusal.", "content": refusal}
    return result


def _with_enums_inline(schemas: dict[str, Schema]) -> dict[str, Schema]:
    """List an enum's values wherever it is used, so that its Python name is no part of the API."""
    enums = {name: {"enum": one["enum"]} for name, one in schemas.items() if "enum" in one}
    return {
        name: inline_references(one, enums) for name, one in schemas.items() if name not in enums
    }


def _in_envelope(kind: type[Event], flat: Schema) -> Schema:
    """Turn an event's fields into the shape in which events are sent."""
    fields = {name: s for name, s in flat["properties"].items() if name not in ("type", "seat")}
    required = [name for name in flat["required"] if name in fields]
    properties = {
        "seq": {"type": "integer"},
        "type": {"type": "string", "const": kind.__struct_config__.tag},
        "seat": {"type": "integer" if issubclass(kind, SeatEvent) else "null"},
        "data": {"type": "object", "properties": fields, "required": required},
        "text": {"type": "string"},
        "at": {"type": "string", "format": "date-time"},
        "link": {"type": "string"},
    }
    return {
        "title": kind.__struct_config__.tag,
        "description": flat.get("description", ""),
        "type": "object",
        "properties": properties,
        "required": list(properties),
    }


def _reference(name: str) -> Schema:
    return {"$ref": REFERENCE.format(name=name)}


def _references(shapes: Any) -> list[Schema]:
    return [_reference(shape.__name__) for shape in shapes]
