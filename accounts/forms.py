"""The forms of the account pages."""

from datetime import date
from typing import Any

from allauth.account.forms import AddEmailForm
from django import forms
from django.contrib.auth.password_validation import validate_password
from django.utils import timezone

from accounts.models import Player
from accounts.names import MAX_NAME, name_key, tidy_name, validate_name
from accounts.time_zones import time_zones


def _time_zones() -> list[tuple[str, str]]:
    return [(zone, zone.replace("_", " ")) for zone in time_zones()]


class SettingsForm(forms.ModelForm):  # type: ignore[type-arg]
    time_zone = forms.ChoiceField(choices=_time_zones)

    class Meta:
        model = Player
        fields = ("username", "time_zone", "birth_date")
        widgets = {"birth_date": forms.DateInput(attrs={"type": "date"}, format="%Y-%m-%d")}

    def clean_birth_date(self) -> date | None:
        born: date | None = self.cleaned_data["birth_date"]
        if born and born > timezone.now().date():
            raise forms.ValidationError("It cannot be in the future.")
        return born


class MailForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = Player
        fields = ("notices", "quiet_from", "quiet_until", "early_notices")
        widgets = {
            name: forms.TimeInput(attrs={"type": "time"}, format="%H:%M")
            for name in ("quiet_from", "quiet_until")
        }

    def clean(self) -> None:
        ends = [self.cleaned_data.get(name) for name in ("quiet_from", "quiet_until")]
        if ends.count(None) == 1 and not self.errors:
            raise forms.ValidationError("Give both ends of the quiet hours, or neither.")


class KeepForm(AddEmailForm):  # type: ignore[misc]
    """A guest's name, address and password."""

    name = forms.CharField(max_length=MAX_NAME, validators=[validate_name])
    password = forms.CharField(
        strip=False,
        validators=[validate_password],
        widget=forms.PasswordInput(attrs={"autocomplete": "new-password"}),
        help_text="At least 8 characters.",
    )
    field_order = ("name", "email", "password")

    def clean_name(self) -> str:
        name = tidy_name(self.cleaned_data["name"])
        if Player.objects.filter(name_key=name_key(name)).exclude(pk=self.user.pk).exists():
            raise forms.ValidationError("Another player already has this name.")
        return name

    def save(self, request: Any) -> Any:
        self.user.username = self.cleaned_data["name"]
        self.user.set_password(self.cleaned_data["password"])
        self.user.save()
        return super().save(request)
