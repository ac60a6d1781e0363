"""What each title adds to the OpenAPI description: its options, its view and its events.

A component that depends on the title becomes a union with one member for each, so that in a
generated client `game` narrows the other fields, and `type` narrows an event's `data`.
"""

from collections.abc import Mapping

from games.common.api.openapi import components_for, reference
from games.engine.contract.events import MATCH_EVENTS, Event, SeatEvent
from games.engine.contract.title import AnyTitle
from games.engine.json_schema import Schema
from games.titles import TITLES


def add_titles(result: Schema, **_: object) -> Schema:
    """drf-spectacular's postprocessing hook. List it after `add_answers`."""
    schemas: dict[str, Schema] = result["components"]["schemas"]
    titles = TITLES.values()
    _add_events(schemas)
    for title in titles:
        _add_options_and_view(schemas, title)

    narrowed = {title: _fields_by_component(title) for title in titles}
    for name in next(iter(narrowed.values())):
        members = {}
        for title, fields in narrowed.items():
            members[title.slug] = member = _name(title, name)
            schemas[member] = _with_fields(schemas[name], fields[name]) | {"title": member}
        key = "slug" if name == "Game" else "game"
        schemas[name] = {"description": schemas[name]["description"], **_union(key, members)}

    # A new variant's title is in its address, which no schema can narrow a body by.
    any_options = {"anyOf": [reference(_name(title, "ChosenOptions")) for title in titles]}
    schemas["NewVariant"] = _with_fields(schemas["NewVariant"], _variant_fields(any_options))

    schemas["GameSlug"] = {"description": "A title.", "type": "string", "enum": list(TITLES)}
    for schema in schemas.values():
        game = schema.get("properties", {}).get("game", {})
        if game.get("type") == "string" and "const" not in game:
            schema["properties"]["game"] = reference("GameSlug")
    return result


def _fields_by_component(title: AnyTitle) -> dict[str, dict[str, Schema]]:
    """The components that depend on the title, each with the fields that this title narrows."""
    game = {"type": "string", "const": title.slug}
    options = reference(title.options.type.__name__)
    chosen = reference(_name(title, "ChosenOptions"))
    view = {"anyOf": [reference(title.secrets.view_type.__name__), {"type": "null"}]}
    events = {"anyOf": [reference("MatchEvent"), reference(_name(title, "Event"))]}
    return {
        "Game": {"slug": game, "options": chosen},
        "NewMatch": {"game": game, "options": chosen},
        "Match": {"game": game, "options": options, "view": view},
        "MovesAnswer": {"game": game, "options": options, "view": view},
        # An old match's first event lacks any option that has been added since.
        "MatchSetup": {"game": game, "options": chosen},
        "Record": {"game": game, "options": options, "events": {"items": events}},
        "ShownVariant": {"game": game, **_variant_fields(chosen)},
    }


def _variant_fields(options: Schema) -> dict[str, Schema]:
    return {"options": options, "options_by_seats": {"additionalProperties": options}}


def _with_fields(schema: Schema, fields: Mapping[str, Schema]) -> Schema:
    """Copy an object's schema, with more said about some of its fields."""
    properties = dict(schema["properties"])
    for name, narrower in fields.items():
        is_whole = narrower.keys() & {"$ref", "anyOf", "const"}
        properties[name] = narrower if is_whole else properties[name] | narrower
    return schema | {"properties": properties}


def _add_options_and_view(schemas: dict[str, Schema], title: AnyTitle) -> None:
    schemas |= components_for([title.options.type, title.secrets.view_type])
    # A match's answer holds every option, but a request may leave any out.
    whole = schemas[title.options.type.__name__]
    whole["required"] = list(whole["properties"])
    name = _name(title, "ChosenOptions")
    schemas[name] = {
        "title": name,
        "description": f"Options of {title.name}. Any that is left out has its default.",
        "type": "object",
        "properties": title.options.schema["properties"],
        "additionalProperties": False,
    }


def _add_events(schemas: dict[str, Schema]) -> None:
    groups = {"MatchEvent": MATCH_EVENTS} | {
        _name(title, "Event"): title.rules.event_types for title in TITLES.values()
    }
    events = [kind for kinds in groups.values() for kind in kinds]
    schemas |= components_for(events)
    for kind in events:
        schemas[kind.__name__] = _in_envelope(kind, schemas[kind.__name__])
    for name, kinds in groups.items():
        schemas[name] = _union("type", {str(k.__struct_config__.tag): k.__name__ for k in kinds})
    # Not `oneOf`: two titles may give an event the same type.
    schemas["ShownEvent"] = {
        "description": schemas["ShownEvent"]["description"],
        "anyOf": [reference(name) for name in groups],
    }
    created = schemas["MatchCreated"]["properties"]
    schemas["MatchSetup"] = {"description": "How a match was set up.", **created["data"]}
    created["data"] = reference("MatchSetup")


def _in_envelope(kind: type[Event], flat: Schema) -> Schema:
    """Turn an event's fields into the shape in which events are sent."""
    fields = {name: s for name, s in flat["properties"].items() if name not in ("type", "seat")}
    required = [name for name in flat["required"] if name in fields]
    properties = {
        "seq": {"type": "integer"},
        "type": {"type": "string", "const": kind.__struct_config__.tag},
        # Never null alone: openapi-fetch's types lose such a field.
        "seat": {"type": "integer" if issubclass(kind, SeatEvent) else ["integer", "null"]},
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


def _union(field: str, members: Mapping[str, str]) -> Schema:
    """One of some components, which are told apart by a field's value."""
    mapping = {value: reference(name)["$ref"] for value, name in members.items()}
    return {
        "oneOf": [reference(name) for name in members.values()],
        "discriminator": {"propertyName": field, "mapping": mapping},
    }


def _name(title: AnyTitle, component: str) -> str:
    return "".join(filter(str.isalnum, title.name)) + component
