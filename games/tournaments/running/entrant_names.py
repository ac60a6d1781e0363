"""Naming entrants. No two in a tournament have one name, so every outlet tells them apart."""

import re
from collections.abc import Sequence

from accounts.models import Player
from accounts.names import closest_name, name_key
from games.engine.refusals import BadInput, Conflict
from games.engine.words.english import quoted
from games.tournaments.models import Entrant, Tournament
from games.tournaments.reading.results import FILLER
from games.tournaments.roster.names import NamesInUse, read_entrant_name
from games.tournaments.running.audit_trail import entrant_placeholder, log_action
from games.tournaments.running.candidates import Candidate
from games.tournaments.running.entrant_accounts import rename_account
from games.tournaments.running.locking import locked_entrant


def names_for(tournament: Tournament, new: Sequence[Candidate]) -> list[str]:
    """Return a name for each new entrant. Names are public, so an address is never used."""
    entered = list(tournament.entrants.values_list("name", flat=True))
    in_use = NamesInUse(FILLER, *entered)
    wanted = [one.name or (one.player.username if one.player else "") for one in new]
    # Of several namesakes, the one who already plays under the name keeps it.
    order = sorted(range(len(new)), key=lambda n: _account_number(new[n], wanted[n]) != 1)
    names = {n: wanted[n] for n in order if wanted[n] and in_use.take(wanted[n])}
    for n, one in enumerate(new):
        if not wanted[n]:
            kind = f"{one.bot.title()} bot" if one.bot else "Entrant"
            names[n] = in_use.take_numbered(kind, len(entered) + n + 1)
        elif n not in names:
            names[n] = in_use.take_numbered(wanted[n], max(2, _account_number(one, wanted[n])))
    return [names[n] for n in range(len(new))]


def _account_number(candidate: Candidate, name: str) -> int:
    """Return 1 if a candidate's account has this name, N if it has "name N", and else 0."""
    if candidate.player is None:
        return 0
    key, account = name_key(closest_name(name)), candidate.player.name_key
    number = re.fullmatch(r" (\d)", account.removeprefix(key))
    return int(number[1]) if number else int(account == key)


def rename(entrant: Entrant, text: str, by: Player) -> None:
    """Correct an entrant's name, even in the final standings. Raises a `Refusal`."""
    if not (name := read_entrant_name(text)):
        raise BadInput("An entrant needs a name.", field="name")
    with locked_entrant(entrant, even_if_finished=True):
        if entrant.player and not entrant.player.is_active:
            raise Conflict("no_account", f"The account of {entrant} is closed.")
        others = entrant.tournament.entrants.exclude(pk=entrant.pk).values_list("name", flat=True)
        if not NamesInUse(FILLER, *others).take(name):
            why = f"Another entrant is called {quoted(name)}. Add an initial, or a club."
            raise Conflict("name_taken", why)
        if name != entrant.name:
            entrant.name = name
            entrant.save(update_fields=["name"])
            rename_account(entrant)
            who = entrant_placeholder(entrant)
            log_action(entrant.tournament, by, f"Corrected the name of {who}.")
