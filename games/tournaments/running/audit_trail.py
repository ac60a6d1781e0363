"""The audit trail: who did what to a tournament."""

import re
from collections.abc import Mapping

from accounts.models import Player
from games.tournaments.models import Entrant, RemovedEntrant, Tournament


def log_action(tournament: Tournament, by: Player | None, text: str) -> None:
    """Add an entry to the audit trail. `by` is None if the service did it."""
    tournament.acts.create(by=by, text=text)


def entrant_placeholder(entrant: Entrant | int) -> str:
    """Return the `{id}` that stands for an entrant in the audit trail."""
    return f"{{{entrant if isinstance(entrant, int) else entrant.pk}}}"


def removed_placeholder(removed: RemovedEntrant) -> str:
    """Return what takes the place of an entrant's `{id}` once they are removed."""
    return f"{{removed {removed.pk}}}"


def fill_in_names(
    text: str,
    entrants: Mapping[int, Entrant | str],
    removed: Mapping[int, RemovedEntrant] | None = None,
) -> str:
    """Replace each placeholder in a text with that entrant's name."""

    def name(found: re.Match[str]) -> str:
        return str(((removed or {}) if found[1] else entrants).get(int(found[2]), "someone"))

    return re.sub(r"\{(removed )?(\d+)}", name, text)
