"""The form that sets a tournament up, copies one, or changes its settings."""

import copy
from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo

from django import forms
from django.utils import timezone
from unfold.widgets import (
    UnfoldAdminIntegerFieldWidget,
    UnfoldAdminSelectWidget,
    UnfoldAdminTextareaWidget,
    UnfoldAdminTextInputWidget,
    UnfoldBooleanSwitchWidget,
)

from accounts.time_zones import read_time_zone
from games.engine.refusals import BadInput, Conflict
from games.engine.words.english import duration
from games.titles import TITLES
from games.tournaments.desk import shown
from games.tournaments.desk.variant_field import VariantField, variant_for_game
from games.tournaments.drawing.seatings import MAX_ENTRANTS, MAX_ROUNDS
from games.tournaments.models import DAY, MAX_HOLIDAY_DAYS, MAX_ROUND_SECONDS, Tournament
from games.tournaments.reading.setting_words import changes_between, setting_in_words
from games.tournaments.running import editing, setting_checks
from games.tournaments.running.candidates import Candidate
from games.tournaments.running.locking import locked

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


class _DateTimeInput(UnfoldAdminTextInputWidget):
    input_type = "datetime-local"

    def format_value(self, value: Any) -> str | None:
        return f"{value:%Y-%m-%dT%H:%M}" if isinstance(value, datetime) else value or None


class _ClockTimeField(forms.Field):
    """A date and a time of day, with no zone: the form has a field for that."""

    widget = _DateTimeInput

    def to_python(self, value: Any) -> datetime | None:
        try:
            return (
                datetime.fromisoformat(str(value).strip()).replace(tzinfo=None) if value else None
            )
        except ValueError as error:
            raise forms.ValidationError("Give a date and a time, as 2030-01-31 19:00.") from error


def _duration_field(label: str, **more: Any) -> forms.TypedChoiceField:
    return forms.TypedChoiceField(label=label, coerce=int, widget=UnfoldAdminSelectWidget, **more)


def _number_field(label: str, least: int, most: int, **more: Any) -> forms.IntegerField:
    widget = UnfoldAdminIntegerFieldWidget
    return forms.IntegerField(label=label, min_value=least, max_value=most, widget=widget, **more)


class TournamentForm(forms.ModelForm):  # type: ignore[type-arg]
    """Once it is valid, `settings` is what to give to `editing`."""

    game = forms.ChoiceField(
        choices=[(slug, title.name) for slug, title in TITLES.items()],
        widget=UnfoldAdminSelectWidget,
    )
    variant = VariantField()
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
    signups_open_at = _ClockTimeField(
        label="Sign-ups open",
        required=False,
        help_text="Sign-ups open then, and it announces itself if you have not announced it.",
    )
    starts_at = _ClockTimeField(
        label="Start time",
        required=False,
        help_text="It draws and publishes round 1 then. Leave this empty to do that yourself.",
    )
    places = _number_field(
        "Places", 2, MAX_ENTRANTS, required=False, help_text="Leave this empty for no limit."
    )
    copy_entrants = forms.BooleanField(
        label="Copy its entrants too",
        required=False,
        widget=UnfoldBooleanSwitchWidget,
        help_text="All but the withdrawn and disqualified. They are asked when you announce it.",
    )

    class Meta:
        model = Tournament
        fields = ("name", "about", "game", "format", "round_count", "all_at_once")
        widgets = {"about": UnfoldAdminTextareaWidget({"rows": 3})}
        help_texts = {
            "about": "Shown on the public page and in the invitation.",
            "format": "A league is best for slow play, since a slow table holds up nobody.",
            "open_signups": "Any player with a verified address can enter, once it is announced.",
            "auto_advance": "Once started, sign off, draw and publish each round with no click.",
            "time_zone": "For the times above. Name a city, such as Berlin.",
            "starts_when_full": "If it has a number of places, even before its start time.",
            "repeat": "The next is made and announced by itself, until you stop the series.",
        }

    # The admin sets these on the class that it makes for each request.
    editor_id: int | None = None
    copied_settings: Mapping[str, Any] = {}
    copied_entrants: Sequence[Candidate] = ()

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # Validation writes to `instance`.
        self.stored: Tournament = copy.copy(self.instance)
        self.settings: dict[str, Any] = {}
        self.new_terms: list[str] = []
        for name, value in self.copied_settings.items():
            setattr(self.instance, name, value)
            self.initial[name] = value
        for name, usual in _DURATIONS.items():
            # An event that was made over REST may have any time.
            seconds = sorted({*usual, getattr(self.instance, name) or usual[0]})
            field: Any = self.fields[name]
            field.choices = [
                *_NO_DURATION.get(name, []),
                *((str(one), duration(one)) for one in seconds),
            ]
        variant: Any = self.fields["variant"]
        variant.offer(self.editor_id, self.initial.get("variant"), self.data.get("variant"))
        for name, why in setting_checks.fixed_settings(self.stored).items():
            self.fields[name].disabled, self.fields[name].help_text = True, why
        times = {name: at for name in setting_checks.TIMES if (at := getattr(self.instance, name))}
        for name, moment in times.items():
            self.initial[name] = timezone.make_naive(moment, ZoneInfo(self.instance.time_zone))
        if not times and self.instance.time_zone == "UTC":
            self.initial["time_zone"] = timezone.get_current_timezone_name()

    @property
    def shown(self) -> str:
        return shown.as_it_stands(self.stored).signed()

    @property
    def warning(self) -> str:
        """What the form sends back to say that these new terms were warned of."""
        return str(shown.checksum(self.new_terms))

    @property
    def entrants_to_tell(self) -> int:
        return editing.to_be_told(self.stored).count()

    def is_valid(self) -> bool:
        is_sound = super().is_valid()
        return is_sound and (not self.new_terms or self.data.get("warning") == self.warning)

    def clean_variant(self) -> str:
        game, chosen = self.cleaned_data.get("game"), str(self.cleaned_data["variant"])
        return variant_for_game(game, chosen) if game else chosen

    def clean_time_zone(self) -> str:
        try:
            return read_time_zone(self.cleaned_data["time_zone"])
        except BadInput as refusal:
            raise forms.ValidationError(refusal.detail) from refusal

    def clean(self) -> None:
        self.settings = {**self.copied_settings, **self._typed_settings()}
        if not self.stored.pk:
            self._check()
            return
        # The admin's transaction keeps this lock until the change is saved.
        with locked(self.stored):
            self._check_page()
            if edited := self._check():
                terms = editing.new_terms(edited, changes_between(self.stored, edited))
                self.new_terms = [*map(str, terms)] if self.entrants_to_tell else []

    def _typed_settings(self) -> dict[str, Any]:
        typed = {
            name: value
            for name, value in self.cleaned_data.items()
            if name in Tournament.setting_names() and not self.fields[name].disabled
        }
        zone = ZoneInfo(typed.get("time_zone", self.stored.time_zone))
        for name in filter(typed.get, setting_checks.TIMES):
            stored = getattr(self.stored, name)
            # The box has no seconds, and cannot say which of a repeated hour is meant.
            was = stored and timezone.make_naive(stored, zone).replace(second=0, microsecond=0)
            typed[name] = stored if typed[name] == was else typed[name]
        return typed

    def _check(self) -> Tournament | None:
        """Return the tournament as it would be, if nothing is wrong with that."""
        if self.errors:
            return None
        edited = editing.with_settings(self.stored, self.settings)
        for name, why in setting_checks.problems(self.stored, edited).items():
            self.add_error(name if name in self.fields else None, why)
        wanted = len(self.copied_entrants) if self.cleaned_data.get("copy_entrants") else 0
        if edited.places and edited.places < wanted:
            self.add_error("places", f"There are {wanted:,} entrants to copy.")
        return None if self.errors else edited

    def _check_page(self) -> None:
        """Refuse a stale page. Shown again, it has what others changed and this one did not."""
        try:
            was = shown.read_shown(self.data.get("shown", ""), self.stored)
            typed = editing.with_settings(self.stored, self.settings)
            self.data = copy.copy(self.data)
            for name in shown.changed_settings(was, self.stored).keys() & self.fields:
                if shown.checksum(setting_in_words(typed, name)) == was.settings.get(name):
                    self.data[name] = self.initial[name]  # type: ignore[index]
            shown.require_unchanged(was, shown.Subject(self.stored), (shown.stage, shown.settings))
        except Conflict as refusal:
            self.add_error(None, f"{refusal.detail} What you typed is kept, to save if it fits.")
