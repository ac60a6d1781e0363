"""Copying a tournament: its settings, its entrants, and a name that tells the two apart."""

import re
from collections.abc import Mapping
from itertools import count
from typing import Any

from django.db import transaction
from django.utils import timezone

from accounts.models import Player
from games.tournaments.models import Entrant, Ruling, Tournament
from games.tournaments.reading.results import rulings_in_force
from games.tournaments.reading.selectors import existing
from games.tournaments.running import club_channel, editing, entries
from games.tournaments.running.candidates import Candidate, candidates_by_address

_LONGEST_STEM = 90


@transaction.atomic
def make_copy(
    original: Tournament, changes: Mapping[str, Any], by: Player, *, with_entrants: bool
) -> Tournament:
    """Set up a copy, with some settings changed, and do not announce it. Raises a `Refusal`."""
    made = editing.create(by, {**settings_of(original), **changes})
    if with_entrants:
        entries.enter(made, entrants_of(original), by)
    club_channel.share_channel(original, made)
    return made


def settings_of(tournament: Tournament) -> dict[str, Any]:
    """Return the settings for a copy: the same, with a new name and no time that has passed.

    It does not repeat, or copying one of a series would begin a second series beside it.
    """
    settings = {name: getattr(tournament, name) for name in Tournament.setting_names()}
    for name in ("signups_open_at", "starts_at"):
        if settings[name] and settings[name] <= timezone.now():
            settings[name] = None
    return settings | {"name": _next_name(tournament), "repeat": Tournament.Repeat.NEVER}


def entrants_of(tournament: Tournament) -> list[Candidate]:
    """Return those who are still in, and can still be reached, ready to be entered again."""
    barred = rulings_in_force().filter(tournament=tournament, kind=Ruling.Kind.DISQUALIFICATION)
    staying = tournament.entrants.filter(is_withdrawn=False).exclude(rulings__in=barred)
    kept = [
        one
        for one in staying.select_related("player")
        if one.bot or (one.player.is_active if one.player else one.address)
    ]
    # Someone who was only an address may have an account by now.
    by_address = [(_given_name(one), one.address) for one in kept if not (one.bot or one.player)]
    found = iter(candidates_by_address(by_address))
    return [
        Candidate(_given_name(one), one.address, one.player, one.bot)
        if one.bot or one.player
        else next(found)
        for one in kept
    ]


def _given_name(entrant: Entrant) -> str:
    """A name that was made from a place in the list is made again."""
    is_numbered = entrant.bot or re.fullmatch(r"Entrant \d+", entrant.name)
    return "" if is_numbered else entrant.name


def _next_name(tournament: Tournament) -> str:
    """Follow "Cup" with "Cup #2", and that with "Cup #3", skipping names that are in use."""
    numbered = re.fullmatch(r"(.+) #([0-9]{1,6})", tournament.name)
    stem, number = (numbered[1], int(numbered[2])) if numbered else (tournament.name, 1)
    stem = stem[:_LONGEST_STEM].rstrip()
    alike = existing().filter(name__startswith=f"{stem} #")
    taken = set(alike.filter(organiser=tournament.organiser_id).values_list("name", flat=True))
    names = (f"{stem} #{later}" for later in count(number + 1))
    return next(name for name in names if name not in taken)
