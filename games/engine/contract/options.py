"""A title's options: one struct, from which the schema, defaults, help and checks are made."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Generic, TypeVar

import msgspec

from games.engine.contract.option_values import BadOption, read_properties
from games.engine.json_schema import Schema, inline_references

Options = TypeVar("Options")


@dataclass(frozen=True, kw_only=True)
class OptionSpec(Generic[Options]):
    """What the creator of a match may choose.

    Each field of `type` has a `msgspec.Meta` with a title, a description and any range. Stored
    matches are decoded with the same struct, so a range may be widened but never narrowed.
    """

    type: type[Options]
    # By number of seats, the defaults of the fields that have none in the struct.
    defaults_by_seats: Mapping[int, Mapping[str, object]] = field(default_factory=dict)
    # Raises `BadOption` for what a schema cannot say, such as the size of a whole deck.
    check: Callable[[Options], None] = lambda options: None

    @cached_property
    def defaults(self) -> Mapping[str, Any]:
        """Each option's default as JSON data, or None if it depends on the number of seats."""
        seats, by_seats = next(iter(self.defaults_by_seats.items()), (0, {}))
        return dict(msgspec.to_builtins(self.read({}, seats))) | dict.fromkeys(by_seats)

    @cached_property
    def schema(self) -> Schema:
        """A JSON Schema, with no references, of the options as a request gives them."""
        properties = {}
        for name, described in self._struct_schema["properties"].items():
            properties[name] = described | {"default": self.defaults[name]}
            if self.defaults[name] is None:
                properties[name] = _nullable(properties[name])
        return {
            "$schema": "https://json-schema.org/draft/2020-12/schema",
            **self._struct_schema,
            "properties": _as_json(properties),
            "required": [],
        }

    @property
    def help(self) -> Mapping[str, str]:
        """Each option's description."""
        return {name: one["description"] for name, one in self.schema["properties"].items()}

    def chosen(self, given: object) -> dict[str, object]:
        """The options that a user gave, in clean spelling, with no defaults. Raises `BadOption`."""
        return read_properties(given, self._struct_schema, place="")

    def read(self, given: object, seats: int) -> Options:
        """Check options as a user gave them, and fill in the defaults. Raises `BadOption`."""
        chosen = self.chosen(given)
        values = {**self.defaults_by_seats.get(seats, {}), **chosen}
        try:
            options = msgspec.convert(values, self.type, strict=False)
        except msgspec.ValidationError as error:
            problem, _, place = str(error).removesuffix("`").partition(" - at `$.")
            raise BadOption(place, f"is not valid. {problem}.") from error
        if chosen:
            self.check(options)
        return options

    @cached_property
    def _struct_schema(self) -> Schema:
        (root,), definitions = msgspec.json.schema_components([self.type])
        for definition in definitions.values():
            if "properties" in definition:
                definition["additionalProperties"] = False
        schema: Schema = inline_references(root, definitions)
        return schema


def _nullable(schema: Schema) -> Schema:
    """Let a schema accept null as well."""
    return schema | {
        keyword: [*([value] if keyword == "type" else value), null]
        for keyword, null in (("type", "null"), ("enum", None))
        if (value := schema.get(keyword))
    }


def _as_json(value: object) -> Any:
    """Turn tuples into lists, which is what validators expect of JSON."""
    return msgspec.json.decode(msgspec.json.encode(value))
