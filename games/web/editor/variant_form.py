"""The editor's form: a name, every option of a title, and the board that is being built."""

from typing import Any

import msgspec
from django import forms
from django.http import QueryDict

from games.engine.contract.board_editor import Mistake
from games.engine.contract.option_values import BadOption, without_null
from games.engine.contract.title import AnyTitle
from games.engine.contract.variants import Variant
from games.engine.json_schema import Schema
from games.variants.models import MAX_NAME
from games.web.editor.board_draft import BoardDraft
from games.web.option_fields import option_fields
from games.web.options_form import OptionsForm


class VariantForm(OptionsForm):
    """It is always bound, and can be drawn whatever is wrong with it. Raises `BadInput`."""

    variant_name = forms.CharField(
        label="Name of the variant",
        required=False,
        widget=forms.TextInput({"maxlength": MAX_NAME, "required": True}),
    )
    name = forms.CharField(
        label="Your name",
        required=False,
        widget=forms.TextInput({"maxlength": 40, "required": True, "autocomplete": "nickname"}),
    )
    seat_counts = forms.TypedMultipleChoiceField(
        label="Players",
        coerce=int,
        widget=forms.CheckboxSelectMultiple,
        error_messages={"required": "Tick at least one number of players."},
    )
    pasted = forms.CharField(
        label="Options, as JSON", required=False, widget=forms.Textarea({"rows": 6})
    )

    def __init__(self, title: AnyTitle, data: QueryDict) -> None:
        super().__init__(title, _schema(title), data)
        self.fields["seat_counts"].choices = [(n, n) for n in title.seat_counts]  # type: ignore[attr-defined]
        self.draft: BoardDraft | None = None
        self.mistakes: list[Mistake] = []
        if editor := title.board_editor:
            self.draft = BoardDraft(editor, data.get("draft", ""))
            for edit in filter(None, data.getlist("do")):
                self.draft.apply(edit)
            self.mistakes = editor.mistakes(self.draft.tracks)
        # By number of seats: the options, with the usual value in place of any that is wrong.
        self.options_at: dict[int, Any] = {}
        self.is_playable = self.is_valid() and not self.mistakes

    def clean(self) -> None:
        # Before any error is added, since that takes its field out of `cleaned_data`.
        entered = self.entered_options()
        for seats in sorted(self.cleaned_data.get("seat_counts") or self.title.seat_counts):
            self.options_at[seats] = self._read(dict(entered), seats)

    def variant(self) -> dict[str, Any]:
        """The arguments of `save_variant`. They hold only what differs from the standard game."""
        changed = {seats: self._changed(seats) for seats in self.options_at}
        shared = {
            name: value
            for name, value in next(iter(changed.values())).items()
            if all(name in own and own[name] == value for own in changed.values())
        }
        by_seats = {
            seats: {name: value for name, value in own.items() if name not in shared}
            for seats, own in changed.items()
            if own != shared
        }
        is_for_all = len(changed) == len(self.title.seat_counts)
        return {
            "name": self.cleaned_data["variant_name"],
            "options": shared,
            "options_by_seats": by_seats,
            "seat_counts": () if is_for_all else tuple(changed),
        }

    def _changed(self, seats: int) -> dict[str, object]:
        own, usual = map(msgspec.to_builtins, (self.options_at[seats], self._usual(seats)))
        return {name: value for name, value in own.items() if value != usual[name]}

    def _usual(self, seats: int) -> Any:
        return self.title.options.read({}, seats)

    def _read(self, given: dict[str, Any], seats: int) -> Any:
        """Read the options, and show every one that is wrong, not only the first."""
        for name in _set_by_seats(self.title):
            given[name] = (given[name] or {}).get(str(seats))
        if self.draft and not self.mistakes:
            given[self.draft.editor.option] = self.draft.tracks
        while True:
            try:
                return self.title.options.read(given, seats)
            except BadOption as refusal:
                name = refusal.place.partition(".")[0].partition("[")[0]
                place = f"{name}.{seats}" if name in _set_by_seats(self.title) else refusal.place
                self._show(refusal, place)
                if given.pop(name, None) is None:
                    return self._usual(seats)

    def _show(self, refusal: BadOption, place: str) -> None:
        field, label = self.field_at(place) or (None, refusal.place)
        if place != refusal.place:
            label = f"{label}, it"
        text = label + refusal.detail.removeprefix(refusal.place)
        if text not in self.errors.get(field or "__all__", ()):
            self.add_error(field, text)


def filled_in(title: AnyTitle, variant: Variant, draft: BoardDraft | None) -> QueryDict:
    """What the form would send if it showed a variant's options and this board."""
    spec, counts = title.options, title.seat_counts_of(variant)
    values = first_options(title, variant)
    for name in _set_by_seats(title):
        values[name] = {str(n): usual[name] for n, usual in spec.defaults_by_seats.items()} | {
            str(n): chosen[name]
            for n in counts
            if name in (chosen := spec.chosen(variant.options_for(n)))
        }
    data = QueryDict(mutable=True)
    data.update({"edited": "1", "draft": draft.token if draft else ""})
    data.setlist("seat_counts", [*map(str, counts)])
    for option in option_fields(_schema(title)):
        data.update(option.entries(values[option.name]))
    return data


def first_options(title: AnyTitle, variant: Variant) -> dict[str, Any]:
    """Every option of a variant at its smallest table. They need not fit together."""
    seats = min(title.seat_counts_of(variant))
    return {**title.options.defaults, **title.options.chosen(variant.options_for(seats))}


def options_not_kept_apart(title: AnyTitle, variant: Variant) -> list[str]:
    """The labels of the options that differ by seats in a variant, but cannot in the form."""
    first, *others = map(variant.options_for, title.seat_counts_of(variant))
    names = {name for own in others for name in first | own if own.get(name) != first.get(name)}
    options = title.options.schema["properties"]
    return [options[name]["title"] for name in sorted(names - _set_by_seats(title))]


def _set_by_seats(title: AnyTitle) -> set[str]:
    return {name for usual in title.options.defaults_by_seats.values() for name in usual}


def _schema(title: AnyTitle) -> Schema:
    """The options but the board. One whose default goes by seats has a part for each number."""
    options = dict(title.options.schema["properties"])
    if title.board_editor:
        del options[title.board_editor.option]
    for name in _set_by_seats(title):
        option, usual = without_null(options[name]), title.options.defaults_by_seats
        options[name] = {
            "title": option["title"],
            "description": option["description"],
            "default": {str(n): usual[n][name] for n in usual},
            "properties": {str(n): option | {"title": f"With {n} players"} for n in usual},
        }
    return {"properties": options}
