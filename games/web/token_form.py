"""The form for a new API token, and what a token may do in plain words."""

from datetime import timedelta
from typing import Any

from django import forms
from django.utils import timezone

from accounts.models import Player
from accounts.rights import Rights
from accounts.scopes import Scope
from games.engine.contract.statuses import MatchStatus
from games.engine.words.english import listed
from games.matches.reading.headlines import listing
from games.matches.reading.selectors import own_matches, read_all

_ABILITIES = {
    "read": "read your matches and settings",
    "play": "play and talk for you",
    "organise": "run your tournaments",
    "account": "change your settings, tokens and webhooks",
}
_LIFETIMES = {"": "Never", 1: "In a day", 7: "In a week", 30: "In 30 days", 365: "In a year"}
_MATCHES_OFFERED = 50


class TokenForm(forms.Form):
    label = forms.CharField(label="What it is for", max_length=60, required=False)
    scopes = forms.MultipleChoiceField(required=False, widget=forms.CheckboxSelectMultiple)
    # Not a choice field, because the match may end while the page is open.
    match = forms.CharField(label="Where it works", required=False, widget=forms.Select)
    lifetime = forms.TypedChoiceField(
        label="When it expires", choices=_LIFETIMES, coerce=int, required=False
    )

    def __init__(self, data: Any, player: Player) -> None:
        super().__init__(data, auto_id="token-%s", label_suffix="")
        scopes: Any = self.fields["scopes"]
        scopes.choices = [
            (name, words.capitalize() + ", which includes reading" * (name == "play"))
            for name, words in _ABILITIES.items()
            if name != "organise" or player.can_organise
        ]
        self.fields["match"].widget.choices = [("", "Everywhere"), *_matches_of(player)]

    def clean(self) -> None:
        scopes = set(self.cleaned_data.get("scopes", ()))
        if self.cleaned_data.get("match") and scopes & {"organise", "account"}:
            self.add_error("match", "A token for one match can only read it and play in it.")

    @property
    def rights(self) -> Rights:
        scopes, match, days = (self.cleaned_data[name] for name in ("scopes", "match", "lifetime"))
        end = timezone.now() + timedelta(days=days) if days else None
        return Rights(Scope.named(scopes) if scopes else None, match or None, end)


def abilities_of(rights: Rights) -> str:
    """Finish the sentence "It can"."""
    if rights.scopes is None:
        return "do all that you can"
    if rights.match and not rights.allows(Scope.PLAY):
        return "see what you see" if rights.allows(Scope.READ) else "do nothing"
    if rights.match:
        return _ABILITIES["play"]
    return listed(words for name, words in _ABILITIES.items() if rights.allows(Scope.named([name])))


def _matches_of(player: Player) -> list[tuple[str, str]]:
    unfinished = own_matches(player.pk).filter(status__in=(MatchStatus.OPEN, MatchStatus.ACTIVE))
    return [
        (stored.id, f"Only {stored.title.name}: {listing(stored, player.pk).names} ({stored.id})")
        for stored in read_all(unfinished.order_by("-updated_at")[:_MATCHES_OFFERED])
    ]
