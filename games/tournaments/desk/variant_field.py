"""The choice of a variant on a tournament's form."""

from typing import Any

from django import forms
from unfold.widgets import UnfoldAdminSelectWidget

from games.engine.contract.variants import STANDARD, STANDARD_VARIANT
from games.titles import TITLES
from games.variants.selectors import choices_for, labels_of


class VariantField(forms.CharField):
    """A menu of variants. The form checks the choice, since that depends on the game."""

    widget: Any = UnfoldAdminSelectWidget

    def __init__(self) -> None:
        super().__init__(
            initial=STANDARD,
            required=False,
            empty_value=STANDARD,
            help_text="It is fixed once the tournament is announced. Only built-in variants are "
            "rated. To use someone else's, press Run a tournament on its page.",
        )

    def offer(self, organiser_id: int | None, *chosen: str | None) -> None:
        """List each title's built-in variants, the organiser's own, and any that are chosen."""
        groups = [
            (title.name, labels_of(choices_for(title, organiser_id, *chosen)[1:]))
            for title in TITLES.values()
        ]
        self.widget.choices = [(STANDARD, STANDARD_VARIANT.name), *(g for g in groups if g[1])]
