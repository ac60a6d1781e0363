"""The `<option>` elements of the desk's long lists."""

from collections.abc import Iterable
from html import escape

from django.utils.safestring import SafeString

from games.tournaments.models import Entrant


def by_name(entrant: Entrant) -> str:
    return entrant.name.casefold()


def entrant_options(entrants: Iterable[Entrant], selected: str | None) -> SafeString:
    return options(((one.pk, one) for one in sorted(entrants, key=by_name)), selected)


def options(choices: Iterable[tuple[int | str, object]], selected: str | None = None) -> SafeString:
    """Render `<option>` elements. A template's loop is several times slower over thousands."""
    elements = (
        f'<option value="{pk}"{" selected" * (str(pk) == selected)}>{escape(str(label))}</option>'
        for pk, label in choices
    )
    return SafeString("".join(elements))
