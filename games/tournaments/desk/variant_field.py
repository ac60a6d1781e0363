"""The choice of a variant on a tournament's form."""

from collections.abc import Mapping
from typing import Any

from django import forms
from unfold.widgets import UnfoldAdminSelectWidget

from games.engine.contract.title import AnyTitle
from games.engine.contract.variants import STANDARD, STANDARD_VARIANT, Variant
from games.titles import TITLES
from games.variants.selectors import choices_for, labels_of


class _VariantMenu(UnfoldAdminSelectWidget):
    """Its script offers only the chosen game's variants, and picks the first of them."""

    # By a variant's id. The standard one is every title's.
    games: Mapping[str, str] = {}

    class Media:
        js = ("tournaments/variant_menu.js",)

    def create_option(self, name: str, value: Any, *args: Any, **more: Any) -> dict[str, Any]:
        option: dict[str, Any] = super().create_option(name, value, *args, **more)
        option["attrs"]["data-game"] = self.games.get(value, "")
        return option


class VariantField(forms.CharField):
    """A menu of variants. The form checks the choice, since that depends on the game."""

    widget: Any = _VariantMenu

    def __init__(self) -> None:
        recommended = _recommended()
        about = [f"{one.name}, for {title.name}: {one.summary} " for title, one in recommended]
        super().__init__(
            initial=recommended[0][1].id if recommended else STANDARD,
            required=False,
            empty_value=STANDARD,
            help_text=f"{''.join(about)}The variant is fixed once the tournament is announced. "
            "Only built-in ones are rated. To use someone else's, press Run a tournament on its "
            "page.",
        )

    def offer(self, organiser_id: int | None, *chosen: str | None) -> None:
        """List each title's built-in variants, the organiser's own, and any that are chosen."""
        first = [(one.id, one.name) for _, one in _recommended()]
        first.append((STANDARD, STANDARD_VARIANT.name))
        groups, games = [], dict[str, str]()
        for title in TITLES.values():
            labels = labels_of(choices_for(title, organiser_id, *chosen))
            games |= {id: title.slug for id, _ in labels if id != STANDARD}
            if others := [label for label in labels if label not in first]:
                groups.append((title.name, others))
        self.widget.choices, self.widget.games = [*first, *groups], games


def variant_for_game(game: str, chosen: str) -> str:
    """With no script, the menu may be left on another title's recommended variant."""
    games = [title.slug for title, variant in _recommended() if variant.id == chosen]
    return TITLES[game].offered_variants[0].id if games and game not in games else chosen


def _recommended() -> list[tuple[AnyTitle, Variant]]:
    return [(title, one) for title in TITLES.values() if (one := title.recommended_variant)]
