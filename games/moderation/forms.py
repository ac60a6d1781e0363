"""The form with which staff suspend a player."""

from datetime import timedelta
from typing import Any

from django import forms
from django.utils import timezone

from accounts.models import MAX_REASON, Player
from accounts.players import find_player, owner_of
from games.engine.words.english import quoted
from games.moderation.suspensions import why_not_allowed

_HOURS = {"1": "An hour", "24": "A day", "72": "Three days", "168": "A week", "720": "30 days"}
_CHOSEN, _NO_END = "chosen", "no-end"
_LONGEST = timedelta(days=3653)


class SuspensionForm(forms.Form):
    """Its `cleaned_data` has the `player`, the `reason`, and `until`, which is None for no end."""

    player = forms.CharField(help_text="A name or a mail address.")
    reason = forms.CharField(
        max_length=MAX_REASON,
        widget=forms.Textarea({"rows": 3}),
        help_text="The player reads this. Other players do not.",
    )
    length = forms.ChoiceField(
        choices={"": "Choose", **_HOURS, _CHOSEN: "Until the time below", _NO_END: "No end"}
    )
    until = forms.DateTimeField(
        required=False, widget=forms.DateTimeInput({"type": "datetime-local"})
    )

    def __init__(self, staff: Player, data: Any, initial: dict[str, str]) -> None:
        super().__init__(data, initial=initial, label_suffix="")
        self._staff = staff
        self.fields["until"].help_text = f"In your time zone, {staff.time_zone}."

    def clean_player(self) -> Player:
        text = self.cleaned_data["player"]
        if (player := find_player(text) or owner_of(text)) is None:
            raise forms.ValidationError(f"There is no player {quoted(text)}.")
        if why := why_not_allowed(self._staff, player):
            raise forms.ValidationError(why)
        return player

    def clean_reason(self) -> str:
        return " ".join(self.cleaned_data["reason"].split())

    def clean(self) -> None:
        length, until = self.cleaned_data.get("length"), self.cleaned_data.get("until")
        now = timezone.now()
        if length is None or self.has_error("until"):
            return
        if length != _CHOSEN and until:
            self.add_error("until", 'Clear this time, or choose "Until the time below".')
        elif length == _CHOSEN and not (until and now < until < now + _LONGEST):
            self.add_error("until", "Give a time in the next ten years.")
        elif length in _HOURS:
            self.cleaned_data["until"] = now + timedelta(hours=int(length))
