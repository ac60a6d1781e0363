"""Setting a tournament up, changing its settings, and telling entrants of new terms."""

import contextlib
import copy
from collections.abc import Collection, Mapping
from typing import Any
from zoneinfo import ZoneInfo

from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts.models import Player
from accounts.time_zones import is_time_zone
from games.engine.refusals import BadInput
from games.titles import find_title
from games.tournaments.models import Entrant, Tournament
from games.tournaments.reading.setting_words import Change, changes_between, label_of
from games.tournaments.reading.variant_choice import read_variant
from games.tournaments.running import job_queue
from games.tournaments.running.audit_trail import log_action
from games.tournaments.running.drafts import mark_drafts_stale
from games.tournaments.running.job_queue import Kind
from games.tournaments.running.locking import locked
from games.tournaments.running.setting_checks import TIMES, problems

_DRAW_SETTINGS = {"game", "format", "round_count", "all_at_once"}
# These make no difference to someone who has entered.
_NOT_TERMS = {"open_signups", "signups_open_at", "auto_advance", "time_zone", "repeat"}
_TYPED_FREELY = {"name", "about", "variant"}


def create(organiser: Player, settings: Mapping[str, Any]) -> Tournament:
    """Set a tournament up from settings by field name. Raises `BadInput`."""
    tournament = _checked(Tournament(organiser=organiser), settings)
    tournament.save()
    log_action(tournament, organiser, "Set the tournament up.")
    return tournament


def edit(tournament: Tournament, settings: Mapping[str, Any], by: Player) -> list[Change]:
    """Change some settings, and tell the entrants of any new terms. Raises a `Refusal`."""
    with locked(tournament):
        edited = _checked(tournament, settings)
        if not (changes := changes_between(tournament, edited)):
            return []
        names = {change.name for change in changes}
        if edited.series_start and names & {"starts_at", "repeat"}:
            edited.series_start = edited.starts_at or edited.series_start
        edited.save()
        tournament.refresh_from_db()
        log_action(tournament, by, " ".join(map(_for_the_trail, changes)))
        if names & _DRAW_SETTINGS:
            mark_drafts_stale(tournament)
        if terms := new_terms(tournament, changes):
            told = to_be_told(tournament).values_list("id", flat=True)
            job_queue.add(tournament, Kind.MAIL_TERMS, told, lines=[*map(str, terms)])
        return changes


def _checked(tournament: Tournament, settings: Mapping[str, Any]) -> Tournament:
    """Return an unsaved copy with these settings. Raises `BadInput` for the first problem."""
    edited = with_settings(tournament, settings)
    for name, why in problems(tournament, edited).items():
        raise BadInput(why, field=name)
    return edited


def with_settings(tournament: Tournament, settings: Mapping[str, Any]) -> Tournament:
    """Return an unsaved copy with these settings, unchecked. A naive time is in its own zone."""
    edited = copy.copy(tournament)
    for name, value in settings.items():
        if name not in Tournament.setting_names():
            raise BadInput(f"A tournament has no setting {name}.", field=name)
        setattr(edited, name, value)
    edited.name = " ".join(edited.name.split())
    # It may be given as a link. If it is wrong, `problems` says why.
    with contextlib.suppress(BadInput):
        edited.variant = read_variant(find_title(edited.game), edited.variant)
    for name in TIMES:
        moment = getattr(edited, name)
        if moment and timezone.is_naive(moment) and is_time_zone(edited.time_zone):
            setattr(edited, name, moment.replace(tzinfo=ZoneInfo(edited.time_zone)))
    if edited.signups_open_at and edited.signups_open_at != tournament.signups_open_at:
        edited.open_signups = True
    return edited


def new_terms(tournament: Tournament, changes: Collection[Change]) -> list[Change]:
    """Pick out the changes that entrants must hear of."""
    without_effect = {
        "round_count": tournament.is_knockout,
        "all_at_once": not tournament.is_league,
        "starts_when_full": not tournament.places,
    }
    terms = [one for one in changes if not (one.name in _NOT_TERMS or without_effect.get(one.name))]
    # A browser sends a description's line ends back in its own way, which changes no word.
    return [one for one in terms if one.old != one.new] if tournament.announced_at else []


def to_be_told(tournament: Tournament) -> QuerySet[Entrant]:
    """Return the people who know of the tournament, and have not left it."""
    knows = Q(is_invited=True) | Q(is_confirmed=True)
    return tournament.entrants.filter(knows, bot="", is_withdrawn=False)


def _for_the_trail(change: Change) -> str:
    # The trail holds no names, and these may.
    is_typed = change.name in _TYPED_FREELY
    return f"{label_of(change.name)}: changed." if is_typed else str(change)
