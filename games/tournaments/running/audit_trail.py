"""The audit trail: who did what to a tournament."""

import re
from collections.abc import Mapping

from accounts.models import Player
from games.tournaments.models import Entrant, Tournament


def log_action(tournament: Tournament, by: Player | None, text: str) -> None:
    """Add an entry to the audit trail. `by` is None if the service did it."""
    tournament.acts.create(by=by, text=text)


def entrant_placeholder(entrant: Entrant | int) -> str:
    """Return the `{id}` that stands for an entrant in the audit trail."""
    return f"{{{entrant if isinstance(entrant, int) else entrant.pk}}}"


def fill_in_names(text: str, entrants: Mapping[int, Entrant]) -> str:
    """Replace each `{id}` in a text with that entrant's name."""
    return re.sub(r"\{(\d+)}", lambda found: str(entrants.get(int(found[1]), "someone")), text)
