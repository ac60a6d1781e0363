"""The form that sets up a match of any title."""

import json
from collections.abc import Iterator, Mapping
from typing import Any

from django import forms

from accounts.models import Player
from games.engine.contract.events import Clock
from games.engine.contract.title import AnyTitle
from games.engine.json_input import read_json
from games.engine.refusals import BadInput
from games.engine.words.english import span

_KINDS = {
    "me": "Me",
    "here": "Someone at this screen",
    "open": "Someone I invite by link",
    "named": "Someone by name or mail address",
    "bot:expert": "Expert bot (hardest)",
    "bot:casual": "Casual bot",
    "bot:random": "Random bot (easiest)",
    "": "Nobody",
}
_CLOCKS = {0: "No limit"} | {
    seconds: span(seconds) for seconds in (30, 120, 600, 3600, 86_400, 3 * 86_400, 7 * 86_400)
}
_BANKS = {0: "None"} | {seconds: span(seconds) for seconds in (300, 3600, 86_400, 7 * 86_400)}
_SEATINGS = {"listed": "As listed", "random": "At random", "youngest-first": "Youngest first"}
_VISIBILITIES = {"private": "Only those invited", "public": "Anyone: they can join too"}


class MatchForm(forms.Form):
    """It only gathers what was typed: the service checks it, as it does for the API."""

    seating = forms.ChoiceField(label="Order of play", choices=_SEATINGS.items())
    visibility = forms.ChoiceField(label="Who can see it", choices=_VISIBILITIES.items())
    turn_seconds = forms.TypedChoiceField(
        label="Time for a turn", choices=_CLOCKS.items(), coerce=int, required=False
    )
    bank_seconds = forms.TypedChoiceField(
        label="Spare time (bank)", choices=_BANKS.items(), coerce=int, required=False
    )
    rated = forms.BooleanField(
        required=False,
        help_text="Needs a clock, the usual rules and verified players. The order is then random.",
    )

    def __init__(self, title: AnyTitle, data: Any = None) -> None:
        super().__init__(data, label_suffix="")
        self.title = title
        kinds = [
            kind
            for kind in _KINDS.items()
            if kind[0] != "here" or not title.secrets.hides_something
        ]
        least, self.most = min(title.seat_counts), max(title.seat_counts)
        first = ["me", "open", *["bot:casual"] * (least - 2), *[""] * self.most]
        boxed = title.art.scene(*self._boxed())
        for seat in range(self.most):
            role = boxed.badges[seat].role
            self.fields[f"seat{seat}"] = forms.ChoiceField(
                label=role, choices=kinds, initial=first[seat], required=False
            )
            self.fields[f"name{seat}"] = forms.CharField(
                label=f"Name for {role}", max_length=254, required=False
            )
        self.badges = boxed.badges
        for name, default in title.options.defaults.items():
            self.fields |= dict(_option_fields(name, default))

    def seat_rows(self) -> list[tuple[Any, Any, Any]]:
        return [(self.badges[n].art, self[f"seat{n}"], self[f"name{n}"]) for n in range(self.most)]

    def option_groups(self) -> list[tuple[str, str, list[Any]]]:
        return [
            (_words(name), about, [self[key] for key in self.fields if key.split(".")[0] == name])
            for name, about in self.title.options.help.items()
        ]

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
        chosen |= {"rated": True, "seating": "random"} if data["rated"] else {}
        turn, bank = data["turn_seconds"], data["bank_seconds"] or 0
        if bank and not turn:
            raise BadInput("A bank needs a time for each turn. Choose one, or take the bank away.")
        return {
            "clock": Clock(turn, bank) if turn else None,
            "game": self.title.slug,
            "seats": seats,
            "names": names,
            "options": self._options(),
            **chosen,
        }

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

    def _options(self) -> dict[str, object]:
        data, options = self.cleaned_data, dict[str, object]()
        for name, default in self.title.options.defaults.items():
            if _is_counts(default):
                parts = {key: data[key] for key in data if key.startswith(f"{name}.")}
                options[name] = {key.partition(".")[2]: count or 0 for key, count in parts.items()}
            elif isinstance(default, Mapping):
                options[name] = read_json(data[name], _words(name)) if data[name] else None
            else:
                options[name] = data[name]
        return options

    def _boxed(self) -> tuple[Any, Any]:
        options = self.title.options.read({}, self.most)
        return self.title.secrets.view(
            self.title.rules.initial_position(self.most, options), None
        ), options


def _option_fields(name: str, default: Any) -> Iterator[tuple[str, forms.Field]]:
    if _is_counts(default):
        for part, count in default.items():
            yield (
                f"{name}.{part}",
                forms.IntegerField(label=_words(part), initial=count, required=False),
            )
    elif isinstance(default, Mapping):
        text = ",\n ".join(f'"{key}": {json.dumps(value)}' for key, value in default.items())
        label = f"{_words(name)}, as JSON"
        yield (
            name,
            forms.CharField(
                label=label, initial=f"{{{text}}}", required=False, widget=forms.Textarea
            ),
        )
    else:
        yield name, forms.IntegerField(label=_words(name), initial=default, required=False)


def _is_counts(default: object) -> bool:
    return isinstance(default, Mapping) and all(type(value) is int for value in default.values())


def _words(name: str) -> str:
    return name.replace("_", " ").replace("-", " ").capitalize()
