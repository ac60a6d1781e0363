"""Form fields for a title's options, made from their JSON Schema."""

import json
from collections.abc import Mapping
from typing import Any, NamedTuple

from django import forms
from django.utils.html import escape

from games.engine.contract.option_values import without_null
from games.engine.contract.pasted_options import read_pasted_option
from games.engine.json_schema import Schema
from games.engine.refusals import BadInput


class OptionFields(NamedTuple):
    """One option on a form. `fields` is by place: `radius`, or `whale_deck.dive` in a group."""

    name: str
    label: str
    description: str
    fields: dict[str, forms.Field]
    # It says how many there are of each of some things, such as cards, so it has a total.
    is_counts: bool

    @property
    def is_group(self) -> bool:
        return self.name not in self.fields

    def entries(self, value: Any) -> dict[str, str]:
        """What the fields would send if they showed a value."""
        if isinstance(self.fields.get(self.name), JsonField):
            return {self.name: json.dumps(value)}
        return {place: str(one) for place, one in self._by_place(value).items() if one is not None}

    def numbers(self, value: Any) -> dict[str, int | None]:
        """What each field for a whole number would hold if it showed a value."""
        parts = self._by_place(value)
        return {
            place: parts.get(place, 0 if self.is_counts else None)
            for place, field in self.fields.items()
            if isinstance(field, forms.IntegerField)
        }

    def _by_place(self, value: Any) -> dict[str, Any]:
        if not self.is_group:
            return {self.name: value}
        return {f"{self.name}.{part}": one for part, one in (value or {}).items()}

    def value(self, cleaned: Mapping[str, Any]) -> object:
        """What was entered, as JSON data. An empty field, or a wholly empty group, gives None."""
        if not self.is_group:
            return cleaned.get(self.name)
        parts = {place.partition(".")[2]: cleaned.get(place) for place in self.fields}
        return None if all(part is None for part in parts.values()) else parts


class JsonField(forms.CharField):
    """A value that is typed as JSON."""

    widget = forms.Textarea

    def __init__(self, name: str, schema: Schema, initial: str) -> None:
        super().__init__(label=f"{schema['title']}, as JSON", initial=initial, required=False)
        self.name, self.schema = name, schema

    def clean(self, value: Any) -> Any:
        try:
            text = super().clean(value)
            return read_pasted_option(self.name, self.schema, text) if text else None
        except BadInput as refusal:
            raise forms.ValidationError(refusal.detail) from refusal


def option_fields(schema: Schema) -> list[OptionFields]:
    """Make the fields of each option. An object of simple values gets a field for each."""
    options = []
    for name, described in schema["properties"].items():
        option = without_null(described)
        label, description, default = option["title"], option["description"], option["default"]
        parts = {
            f"{name}.{part}": _simple_field(without_null(one), part, (default or {}).get(part))
            for part, one in option.get("properties", {}).items()
        }
        fields = {place: field for place, field in parts.items() if field}
        if not fields or len(fields) < len(parts):
            field = _simple_field(option, name, default) or _json_field(option, name, default)
            # Django does not escape a help text.
            field.help_text = escape(description)
            fields = {name: field}
        is_counts = "propertyNames" in option and all(
            isinstance(field, forms.IntegerField) for field in fields.values()
        )
        options.append(OptionFields(name, label, description, fields, is_counts))
    return options


def _simple_field(schema: Schema, name: str, default: object) -> forms.Field | None:
    """A field for a choice, a switch, a number or a text, or None for any other value."""
    common: dict[str, Any] = {
        "label": schema.get("title", name),
        "initial": default,
        "required": False,
    }
    # The browser enforces the range. On the server the title does, in the same words as the API.
    limits = {end: schema[f"{end}imum"] for end in ("min", "max") if f"{end}imum" in schema}
    match schema:
        case {"enum": values}:
            choices = [(value, str(value).replace("-", " ").capitalize()) for value in values]
            blank = [("", "The default")] if default is None else []
            return forms.TypedChoiceField(choices=blank + choices, empty_value=None, **common)
        case {"type": "boolean"}:
            return (forms.NullBooleanField if default is None else forms.BooleanField)(**common)
        case {"type": "integer"}:
            return forms.IntegerField(widget=forms.NumberInput(limits), **common)
        case {"type": "number"}:
            return forms.FloatField(widget=forms.NumberInput(limits), **common)
        case {"type": "string"}:
            return forms.CharField(empty_value=None, **common)
    return None


def _json_field(schema: Schema, name: str, default: object) -> JsonField:
    text = json.dumps(default)
    if isinstance(default, dict):
        lines = (f"{json.dumps(key)}: {json.dumps(value)}" for key, value in default.items())
        text = "{" + ",\n ".join(lines) + "}"
    return JsonField(name, schema, text)
