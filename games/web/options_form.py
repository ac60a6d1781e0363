"""What the new-match form and the variant editor share: the fields of a title's options."""

from typing import Any, NamedTuple

from django import forms

from games.engine.contract.title import AnyTitle
from games.engine.json_schema import Schema
from games.engine.scenes.scene import Art, Scene
from games.web.option_fields import OptionFields, option_fields


class OptionRow(NamedTuple):
    """An option on the page: its fields, each with its card's picture, and a deck's total."""

    option: OptionFields
    fields: list[tuple[forms.BoundField, Art | None]]
    total: int | None


class OptionsForm(forms.Form):
    """A form with fields for the options in a schema. The title checks what is entered."""

    def __init__(self, title: AnyTitle, schema: Schema, data: Any) -> None:
        super().__init__(data, label_suffix="")
        self.title = title
        self.options = option_fields(schema)
        for option in self.options:
            self.fields |= option.fields
        seats = max(title.seat_counts)
        self.usual_scene = opening_scene(title, title.options.read({}, seats), seats)

    def option_rows(self) -> list[OptionRow]:
        icons = {face.card: face.icon for deck in self.usual_scene.decks for face in deck.faces}
        return [
            OptionRow(
                option,
                [(self[place], icons.get(place.partition(".")[2])) for place in option.fields],
                sum(map(self._count_at, option.fields)) if option.is_counts else None,
            )
            for option in self.options
        ]

    def entered_options(self) -> dict[str, object]:
        return {option.name: option.value(self.cleaned_data) for option in self.options}

    def field_at(self, place: str) -> tuple[str, str] | None:
        """The field beside which to say that a place is wrong, and what the page calls it."""
        for option in self.options:
            for name, field in option.fields.items():
                if f"{place}.".startswith((f"{name}.", f"{name}[")):
                    return name, str(field.label)
            if place == option.name:
                return next(iter(option.fields)), option.label
        return None

    def _count_at(self, place: str) -> int:
        typed = str(self[place].value())
        return int(typed) if typed.isdecimal() and len(typed) < 10 else 0


def opening_scene(title: AnyTitle, options: object, seats: int) -> Scene:
    """The scene before anything is dealt."""
    view = title.secrets.view(title.rules.initial_position(seats, options), None)
    return title.art.scene(view, options)
