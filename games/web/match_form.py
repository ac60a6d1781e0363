"""The form that sets up a match of any title."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from django import forms

from accounts.models import Player
from games.engine.contract.events import Clock, Seating, Visibility
from games.engine.contract.option_values import BadOption
from games.engine.contract.title import AnyTitle
from games.engine.contract.variants import STANDARD, Variant
from games.engine.refusals import BadInput
from games.engine.scenes.scene import Art
from games.engine.words.english import duration
from games.variants.selectors import labels_of
from games.web.options_form import OptionRow, OptionsForm

_KINDS = {
    "me": "Me",
    "here": "Someone at this screen",
    "open": "Someone I invite by link",
    "named": "Someone by name or mail address",
    "bot:expert": "Expert bot (hardest)",
    "bot:casual": "Casual bot",
    "bot:gentle": "Gentle bot",
    "bot:random": "Random bot (easiest)",
    "": "Nobody",
}
_CLOCKS = {0: "No limit"} | {
    seconds: duration(seconds) for seconds in (30, 120, 600, 3600, 86_400, 3 * 86_400, 7 * 86_400)
}
_BANKS = {0: "None"} | {seconds: duration(seconds) for seconds in (300, 3600, 86_400, 7 * 86_400)}
_SEATINGS = {
    Seating.LISTED: "As listed",
    Seating.RANDOM: "At random",
    Seating.YOUNGEST_FIRST: "Youngest first",
}
_VISIBILITIES = {
    Visibility.PRIVATE: "Only those invited",
    Visibility.PUBLIC: "Anyone: they can join too",
}


class SeatRow(NamedTuple):
    """A seat on the page: its picture, who plays it, and their name."""

    art: Art
    kind: forms.BoundField
    name: forms.BoundField


class MatchForm(OptionsForm):
    """Gathers the seats, clock and options. The service checks them, as it does for the API."""

    seating = forms.TypedChoiceField(
        label="Order of play", choices=_SEATINGS.items(), coerce=Seating
    )
    visibility = forms.TypedChoiceField(
        label="Who can see it", choices=_VISIBILITIES.items(), coerce=Visibility
    )
    turn_seconds = forms.TypedChoiceField(
        label="Time for a turn", choices=_CLOCKS.items(), coerce=int, required=False
    )
    bank_seconds = forms.TypedChoiceField(
        label="Spare time (bank)", choices=_BANKS.items(), coerce=int, required=False
    )
    rated = forms.BooleanField(
        required=False,
        help_text="Needs a clock, verified players and a built-in variant, with no rule changed. "
        "The order is then random.",
    )
    # The key in `numbers` of those that the page put in the options' fields.
    filled_from = forms.CharField(required=False, widget=forms.HiddenInput({"autocomplete": "off"}))

    def __init__(
        self,
        title: AnyTitle,
        data: Any = None,
        *,
        variants: Sequence[Variant] = (),
        linked: Variant | None = None,
    ) -> None:
        """`variants` are offered, and the `linked` one is chosen at first."""
        super().__init__(title, title.options.schema, data)
        variants = variants or title.offered_variants
        linked = linked or title.recommended_variant
        self.variants = {variant.id: variant for variant in variants}
        self.fields["variant"] = _variant_field(title, variants, linked)
        kinds = [
            kind
            for kind in _KINDS.items()
            if kind[0] != "here" or not title.secrets.hides_something
        ]
        least, self.most = min(title.seat_counts), max(title.seat_counts)
        least = min(title.seat_counts_of(linked)) if linked else least
        first = ["me", "open", *["bot:casual"] * (least - 2), *[""] * self.most]
        self.badges = self.usual_scene.badges
        for seat in range(self.most):
            role = self.badges[seat].role
            self.fields[f"seat{seat}"] = forms.ChoiceField(
                label=role, choices=kinds, initial=first[seat], required=False
            )
            self.fields[f"name{seat}"] = forms.CharField(
                label=f"Name for {role}", max_length=254, required=False
            )
        for name, usual in title.options.defaults_by_seats.get(least, {}).items():
            # The field is empty, since the default goes by seats. Its stepper starts from here.
            self.fields[name].widget.attrs |= {"placeholder": "usual", "data-usual": usual}
        self.numbers = self._numbers() if title.recommended_variant else {}
        if linked and self.numbers:
            key = f"{linked.id} {least}"
            self.initial = {"filled_from": key, **self.numbers[key]}

    def seat_rows(self) -> list[SeatRow]:
        return [
            SeatRow(self.badges[n].art, self[f"seat{n}"], self[f"name{n}"])
            for n in range(self.most)
        ]

    def option_rows(self) -> list[OptionRow]:
        """A board is drawn in the editor, and is shown here only to a program that has sent one."""
        editor = self.title.board_editor
        unasked = editor.option if editor and not self.data.get(editor.option) else None
        return [row for row in super().option_rows() if row.option.name != unasked]

    def clean(self) -> None:
        if not self.errors:
            self._check_options()

    def match(self, creator: Player) -> dict[str, Any]:
        """The arguments of `create_match`. Raises `BadInput`."""
        data, seats, names = self.cleaned_data, [], []
        self._check_no_gap()
        for seat in range(self.most):
            kind, name = data[f"seat{seat}"], data[f"name{seat}"]
            if kind in ("here", "named") and not name:
                raise BadInput(f"Type a name for {self.badges[seat].role}.")
            if kind:
                own = creator.username
                seats.append({"me": own, "here": own, "named": name}.get(kind, kind))
                names.append(name if kind == "here" else None)
        chosen = {key: data[key] for key in ("seating", "visibility")}
        chosen |= {"rated": True, "seating": Seating.RANDOM} if data["rated"] else {}
        turn, bank = data["turn_seconds"], data["bank_seconds"] or 0
        if bank and not turn:
            raise BadInput("A bank needs a time for each turn. Choose one, or take the bank away.")
        return {
            "clock": Clock(turn, bank) if turn else None,
            "game": self.title.slug,
            "seats": seats,
            "names": names,
            **self._rules(len(seats)),
            **chosen,
        }

    def _numbers(self) -> dict[str, dict[str, int | None]]:
        """What the options' fields show for each variant and number of seats, as in "even 3"."""
        return {
            f"{variant.id} {seats}": self._numbers_in(variant.options_for(seats))
            for variant in self.variants.values()
            for seats in self.title.seat_counts_of(variant)
        }

    def _numbers_in(self, chosen: Mapping[str, Any]) -> dict[str, int | None]:
        values = {**self.title.options.defaults, **chosen}
        return {
            place: number
            for option in self.options
            for place, number in option.numbers(values[option.name]).items()
        }

    def _options_over(self, variant: Variant, seats: int) -> dict[str, object]:
        """A variant's options, with whatever the player changed laid over them."""
        own, typed = variant.options_for(seats), self.cleaned_data
        shown = self.numbers.get(typed["filled_from"]) or self._numbers_in({})
        numbers = self._numbers_in(own)
        unchanged = {place: numbers[place] for place in shown if typed[place] == shown[place]}
        entered = {option.name: option.value(typed | unchanged) for option in self.options}
        entered = {name: value for name, value in entered.items() if value is not None}
        # Only numbers follow the variant, so any other field that is as it began is no change.
        usual = self.title.options.defaults
        for option in self.options:
            began = option.entries(usual[option.name])
            if not option.numbers(None) and option.entries(entered.get(option.name)) == began:
                entered.pop(option.name, None)
        return own | entered

    def _rules(self, seats: int) -> dict[str, Any]:
        """The variant, or else the options. Raises `BadInput` if a saved variant was changed."""
        variant, spec = self._variant, self.title.options
        options = self._options_over(variant, seats)
        if variant.is_standard:
            return {"options": options}
        if spec.read(options, seats) == spec.read(variant.options_for(seats), seats):
            return {"variant": variant.id}
        if not variant.is_built_in:
            raise BadInput(
                "You chose a variant and also changed the rules. Choose Standard to play your "
                "changes, or undo them to play the variant."
            )
        return {"options": options}

    @property
    def _variant(self) -> Variant:
        return self.variants[self.cleaned_data["variant"] or STANDARD]

    def _check_no_gap(self) -> None:
        """Seats fill from the first, so a gap would give those after it another role."""
        kinds = [self.cleaned_data[f"seat{seat}"] for seat in range(self.most)]
        for seat, kind in enumerate(kinds):
            if not kind and (any(kinds[seat:]) or seat < min(self.title.seat_counts)):
                raise BadInput(
                    f"Choose a player or a bot for {self.badges[seat].role}. Seats are filled "
                    f"from the top, and {self.title.name} needs at least "
                    f"{min(self.title.seat_counts)}."
                )

    def _check_options(self) -> None:
        """Show a bad option at the top of the form, and beside the field that holds it."""
        seats = sum(bool(self.cleaned_data[f"seat{seat}"]) for seat in range(self.most))
        counts = self.title.seat_counts_of(self._variant)
        seats = seats if seats in counts else max(counts)
        try:
            self.title.options.read(self._options_over(self._variant, seats), seats)
        except BadOption as refusal:
            self.add_error(None, refusal.detail)
            if found := self.field_at(refusal.place):
                self.add_error(found[0], refusal.detail)


def _variant_field(
    title: AnyTitle, variants: Sequence[Variant], linked: Variant | None
) -> forms.ChoiceField:
    choices = [
        (id, label if variant.is_built_in else f"{label} (not rated)")
        for variant, (id, label) in zip(variants, labels_of(variants), strict=True)
    ]
    widget = forms.RadioSelect if title.recommended_variant else forms.Select
    initial = linked and linked.id
    return forms.ChoiceField(choices=choices, initial=initial, widget=widget, required=False)
