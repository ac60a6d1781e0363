"""The form that sets a tournament up."""

from typing import Any

from django import forms
from unfold.widgets import (
    UnfoldAdminIntegerFieldWidget,
    UnfoldAdminSelectWidget,
    UnfoldAdminTextareaWidget,
)

from games.engine.words.english import duration
from games.titles import TITLES
from games.tournaments.drawing.seatings import MAX_ROUNDS
from games.tournaments.models import DAY, MAX_HOLIDAY_DAYS, MAX_ROUND_SECONDS, Round, Tournament

_HOUR = 3600
_DURATIONS = {
    "turn_seconds": (30, 120, 600, _HOUR, 8 * _HOUR, DAY, 2 * DAY, 3 * DAY, 7 * DAY),
    "bank_seconds": (300, _HOUR, DAY, 3 * DAY, 7 * DAY),
    "round_seconds": (
        *(900, 1800, _HOUR, 3 * _HOUR),
        *(days * DAY for days in (1, 3, 7, 14, 30, 60, 90)),
        MAX_ROUND_SECONDS,
    ),
}
_NO_DURATION = {"turn_seconds": [("", "No limit")], "bank_seconds": [("0", "None")]}


def _duration_field(label: str, **more: Any) -> forms.TypedChoiceField:
    return forms.TypedChoiceField(label=label, coerce=int, widget=UnfoldAdminSelectWidget, **more)


def _number_field(label: str, least: int, most: int, **more: Any) -> forms.IntegerField:
    widget = UnfoldAdminIntegerFieldWidget
    return forms.IntegerField(label=label, min_value=least, max_value=most, widget=widget, **more)


class TournamentForm(forms.ModelForm):  # type: ignore[type-arg]
    game = forms.ChoiceField(
        choices=[(slug, title.name) for slug, title in TITLES.items()],
        widget=UnfoldAdminSelectWidget,
    )
    round_count = _number_field(
        "Rounds", 1, MAX_ROUNDS, initial=4, help_text="A knockout ignores this."
    )
    turn_seconds = _duration_field("Time for a turn", required=False, empty_value=None, initial=DAY)
    bank_seconds = _duration_field("Spare time (bank)", initial=0)
    round_seconds = _duration_field(
        "Time for a round",
        initial=30 * DAY,
        help_text="After this, stand-ins play each unfinished match to its end.",
    )
    holiday_days = _number_field(
        "Holiday allowance",
        0,
        MAX_HOLIDAY_DAYS,
        initial=7,
        help_text="The days for which a holiday can stop an entrant's clock, in the whole event.",
    )

    class Meta:
        model = Tournament
        fields = ("name", "about", "game", "format", "round_count", "all_at_once")
        widgets = {"about": UnfoldAdminTextareaWidget({"rows": 3})}
        labels = {"all_at_once": "Start all of a league at once", "open_signups": "Open sign-ups"}
        help_texts = {
            "about": "Shown on the public page and in the invitation.",
            "format": "A league is best for slow play, since a slow table holds up nobody.",
            "open_signups": "Any player with a verified address can enter, once it is announced.",
            "auto_advance": "Once started, sign off, draw and publish each round with no click.",
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, usual in _DURATIONS.items():
            # An event that was made over REST may have any time.
            seconds = sorted({*usual, getattr(self.instance, name) or usual[0]})
            field: Any = self.fields[name]
            field.choices = [
                *_NO_DURATION.get(name, []),
                *((str(one), duration(one)) for one in seconds),
            ]

    def clean_round_count(self) -> int:
        rounds: int = self.cleaned_data["round_count"]
        played = (
            self.instance.rounds.exclude(status=Round.Status.DRAFT).count()
            if self.instance.pk
            else 0
        )
        if rounds < played and not self.instance.is_knockout:
            raise forms.ValidationError(f"{played} rounds are published already.")
        return rounds

    def clean(self) -> None:
        if self.cleaned_data.get("bank_seconds") and not self.cleaned_data.get("turn_seconds"):
            self.add_error("bank_seconds", "A bank needs a time for each turn.")
