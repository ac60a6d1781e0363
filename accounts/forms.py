"""The forms of the account pages."""

from datetime import date
from typing import Any, cast

from django import forms
from django.contrib.auth.password_validation import validate_password
from django.utils import timezone

from accounts.addresses import MAX_ADDRESS
from accounts.models import Player
from accounts.names import MAX_NAME, name_key, normalise_name, validate_name
from accounts.players import addresses_of
from accounts.time_zones import place_of, time_zones


def _time_zones() -> list[tuple[str, str]]:
    return [(zone, _label_of(zone)) for zone in time_zones()]


def _label_of(zone: str) -> str:
    label, place = zone.replace("_", " "), place_of(zone)
    return label if label.endswith(place) else f"{label} ({place})"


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


class NotifyByForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = Player
        fields = ("notify_by",)
        widgets = {"notify_by": forms.RadioSelect}


class QuietHoursForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = Player
        fields: tuple[str, ...] = ("quiet_from", "quiet_until")
        widgets = {
            name: forms.TimeInput(attrs={"type": "time"}, format="%H:%M")
            for name in ("quiet_from", "quiet_until")
        }

    def clean(self) -> None:
        ends = [self.cleaned_data.get(name) for name in ("quiet_from", "quiet_until")]
        if ends.count(None) == 1 and not self.errors:
            raise forms.ValidationError("Give both ends of the quiet hours, or neither.")


class MailForm(QuietHoursForm):
    class Meta(QuietHoursForm.Meta):
        fields = ("notices", "quiet_from", "quiet_until", "early_notices", "receipts")


class _NameField(forms.CharField):
    """A name that no player has, unless it is `player`."""

    player: Player | None = None

    def __init__(self) -> None:
        widget = forms.TextInput(attrs={"autocomplete": "username"})
        super().__init__(max_length=MAX_NAME, validators=[validate_name], widget=widget)

    def clean(self, value: Any) -> str:
        name = normalise_name(super().clean(value))
        if Player.objects.filter(name_key=name_key(name)).first() not in (None, self.player):
            raise forms.ValidationError("Another player already has this name.")
        return name


class _AddressField(forms.EmailField):
    def __init__(self) -> None:
        widget = forms.EmailInput(attrs={"autocomplete": "email"})
        super().__init__(max_length=MAX_ADDRESS, widget=widget)

    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").lower()


def _new_password() -> forms.CharField:
    return forms.CharField(
        label="Password",
        strip=False,
        validators=[validate_password],
        widget=forms.PasswordInput(attrs={"autocomplete": "new-password"}),
        help_text="At least 8 characters.",
    )


class SignUpForm(forms.Form):
    """A name, an address and a password, in that order."""

    username = _NameField()
    email = _AddressField()
    password1 = _new_password()

    def __init__(self, data: Any, name: str) -> None:
        super().__init__(data, initial={"username": name})


class GuestSignUpForm(forms.Form):
    """The sign-up form for a guest, who may keep the name that they have."""

    name = _NameField()
    email = _AddressField()
    password = _new_password()

    def __init__(self, data: Any, guest: Player | None, name: str) -> None:
        super().__init__(data, initial={"name": name})
        cast(_NameField, self.fields["name"]).player = guest


class AddressForm(forms.Form):
    email = _AddressField()


class NewAddressForm(AddressForm):
    def __init__(self, data: Any, player: Player) -> None:
        super().__init__(data)
        self.player = player

    def clean_email(self) -> str:
        address: str = self.cleaned_data["email"]
        if address in addresses_of(self.player.pk):
            raise forms.ValidationError("This is your address already.")
        return address


class CodeForm(forms.Form):
    code = forms.CharField(
        widget=forms.TextInput(
            attrs={"autocomplete": "one-time-code", "autocapitalize": "characters"}
        )
    )
