"""Setting a tournament up and changing its settings, with the checks that every way in shares."""

import contextlib
import copy
from collections.abc import Collection, Iterator, Mapping
from datetime import timedelta
from typing import Any
from zoneinfo import ZoneInfo

from django.core.exceptions import ValidationError
from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts.models import Player
from accounts.time_zones import is_time_zone
from games.engine.refusals import BadInput
from games.engine.words.english import counted, duration, listed
from games.matches.rest.inputs import MAX_CLOCK_SECONDS, MIN_TURN_SECONDS
from games.titles import TITLES, find_title
from games.tournaments.drawing.seatings import MAX_ENTRANTS, MAX_ROUNDS
from games.tournaments.models import MAX_HOLIDAY_DAYS, MAX_ROUND_SECONDS, Entrant, Round, Tournament
from games.tournaments.reading.schedule import starts_on_filling
from games.tournaments.reading.setting_words import Change, changes_between, label_of
from games.tournaments.reading.variant_choice import read_variant
from games.tournaments.running import job_queue
from games.tournaments.running.audit_trail import log_action
from games.tournaments.running.drafts import mark_drafts_stale
from games.tournaments.running.job_queue import Kind
from games.tournaments.running.locking import locked

Repeat = Tournament.Repeat
MIN_ROUND_SECONDS = 5
FURTHEST_AHEAD = timedelta(days=366)
TIMES = ("signups_open_at", "starts_at")
_FIXED_ONCE_ANNOUNCED = ("game", "variant", "format")
_FIXED_ONCE_STARTED = ("signups_open_at", "starts_at", "starts_when_full", "time_zone")
_DRAW_SETTINGS = {"game", "format", "round_count", "all_at_once"}
# These make no difference to someone who has entered.
_NOT_TERMS = {"open_signups", "signups_open_at", "auto_advance", "time_zone", "repeat"}
_TYPED_FREELY = {"name", "about", "variant"}


def create(organiser: Player, settings: Mapping[str, Any]) -> Tournament:
    """Set a tournament up from settings by field name. Raises `BadInput`."""
    tournament = checked(Tournament(organiser=organiser), settings)
    tournament.save()
    log_action(tournament, organiser, "Set the tournament up.")
    return tournament


def edit(tournament: Tournament, settings: Mapping[str, Any], by: Player) -> list[Change]:
    """Change some settings, and tell the entrants of any new terms. Raises a `Refusal`."""
    with locked(tournament):
        edited = checked(tournament, settings)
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


def checked(tournament: Tournament, settings: Mapping[str, Any]) -> Tournament:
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


def problems(old: Tournament, new: Tournament) -> dict[str, str]:
    """Say what is wrong with new settings, by field name."""
    changed = {name for name in Tournament.setting_names() if _differs(old, new, name)}
    found = dict(_unreadable(new, changed))
    if not found:
        found = dict([*_out_of_range(new), *_bad_times(new, changed)])
        if old.status == Tournament.Status.OPEN or "repeat" in changed:
            found |= dict(_bad_series(new))
        if old.pk:
            found = dict(_too_late(old, new, changed)) | found
    return found


def fixed_settings(tournament: Tournament) -> dict[str, str]:
    """Return the settings that can no longer be changed, each with the reason."""
    fixed: dict[str, str] = {}
    if tournament.announced_at:
        fixed |= dict.fromkeys(_FIXED_ONCE_ANNOUNCED, "This is fixed by the announcement.")
    if tournament.status != Tournament.Status.OPEN:
        fixed |= dict.fromkeys(_FIXED_ONCE_STARTED, "The tournament has begun.")
    if tournament.latest_in_series:
        fixed["repeat"] = f"The series has gone on to {tournament.latest_in_series}. Set it there."
    return fixed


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


def _differs(old: Tournament, new: Tournament, name: str) -> bool:
    return not old.pk or getattr(old, name) != getattr(new, name)


def _for_the_trail(change: Change) -> str:
    # The trail holds no names, and these may.
    is_typed = change.name in _TYPED_FREELY
    return f"{label_of(change.name)}: changed." if is_typed else str(change)


def _unreadable(new: Tournament, changed: set[str]) -> Iterator[tuple[str, str]]:
    try:
        new.clean_fields(exclude={field.name for field in new._meta.fields} - changed)
    except ValidationError as error:
        yield from ((name, messages[0]) for name, messages in error.message_dict.items())
    if new.game not in TITLES:
        yield "game", f"Choose from {listed(TITLES, 'or')}."
    else:
        try:
            read_variant(new.title, new.variant)
        except BadInput as refusal:
            yield "variant", refusal.detail
    if not is_time_zone(new.time_zone):
        yield "time_zone", "There is no such time zone."


def _out_of_range(new: Tournament) -> Iterator[tuple[str, str]]:
    if not 1 <= new.round_count <= MAX_ROUNDS:
        yield "round_count", f"It must be from 1 to {MAX_ROUNDS}."
    if not MIN_ROUND_SECONDS <= new.round_seconds <= MAX_ROUND_SECONDS:
        least, most = duration(MIN_ROUND_SECONDS), duration(MAX_ROUND_SECONDS)
        yield "round_seconds", f"A round lasts from {least} to {most}."
    if not 0 <= new.holiday_days <= MAX_HOLIDAY_DAYS:
        yield "holiday_days", f"It must be from 0 to {MAX_HOLIDAY_DAYS}."
    for name, shortest in (("turn_seconds", MIN_TURN_SECONDS), ("bank_seconds", 0)):
        seconds = getattr(new, name)
        if seconds is not None and not shortest <= seconds <= MAX_CLOCK_SECONDS:
            yield name, f"It must be from {shortest} to {MAX_CLOCK_SECONDS} seconds."
    if new.bank_seconds and not new.turn_seconds:
        yield "bank_seconds", "A bank needs a time for each turn."
    fewest = min(new.title.seat_counts)
    if new.places is not None and not fewest <= new.places <= MAX_ENTRANTS:
        yield "places", f"A tournament of {new.title.name} has {fewest} to {MAX_ENTRANTS:,} places."


def _bad_times(new: Tournament, changed: set[str]) -> Iterator[tuple[str, str]]:
    now = timezone.now()
    if new.starts_at and "starts_at" in changed and new.starts_at <= now:
        yield "starts_at", "That time has passed. Choose a later one."
    for name in changed.intersection(TIMES):
        if (moment := getattr(new, name)) and abs(moment - now) > FURTHEST_AHEAD:
            yield name, "Choose a time within a year from now."
    if new.starts_at and new.signups_open_at and new.signups_open_at >= new.starts_at:
        yield "signups_open_at", "Sign-ups must open before the start."


def _bad_series(new: Tournament) -> Iterator[tuple[str, str]]:
    if new.repeat == Repeat.ON_START:
        if new.starts_at or not (starts_on_filling(new) and new.open_signups):
            needs = "open sign-ups and a number of places, starts when full, and has no start time"
            yield "repeat", f"This is only for a tournament that has {needs}."
    elif new.repeat and not new.starts_at:
        yield "starts_at", "A tournament that repeats by the calendar needs a start time."
    elif new.repeat and starts_on_filling(new) and not new.open_signups:
        why = "A series by invitation keeps its entrants, so each event could be full at once."
        yield "starts_when_full", f"{why} Turn this off, or open sign-ups."


def _too_late(old: Tournament, new: Tournament, changed: set[str]) -> Iterator[tuple[str, str]]:
    yield from ((name, why) for name, why in fixed_settings(old).items() if name in changed)
    played = old.rounds.exclude(status=Round.Status.DRAFT).count()
    if new.round_count < played and not new.is_knockout:
        yield "round_count", f"{played} rounds are published already."
    if new.places and new.places < (taken := old.entrants.filter(is_withdrawn=False).count()):
        yield "places", f"It has {counted(taken, 'entrant')} already. Withdraw some first."
