"""What is wrong with a tournament's settings. The desk, the API and a copy share these checks."""

from collections.abc import Iterator
from datetime import timedelta

from django.core.exceptions import ValidationError
from django.utils import timezone

from accounts.time_zones import is_time_zone
from games.engine.refusals import BadInput
from games.engine.words.english import counted, duration, listed
from games.matches.rest.inputs import MAX_CLOCK_SECONDS, MIN_TURN_SECONDS
from games.titles import TITLES
from games.tournaments.drawing.seatings import MAX_ENTRANTS, MAX_ROUNDS
from games.tournaments.models import MAX_HOLIDAY_DAYS, MAX_ROUND_SECONDS, Tournament
from games.tournaments.reading.schedule import starts_on_filling
from games.tournaments.reading.variant_choice import read_variant

Repeat = Tournament.Repeat
MIN_ROUND_SECONDS = 5
FURTHEST_AHEAD = timedelta(days=366)
TIMES = ("signups_open_at", "starts_at")
_FIXED_ONCE_ANNOUNCED = ("game", "variant", "format")
_FIXED_ONCE_STARTED = ("signups_open_at", "starts_at", "starts_when_full", "time_zone")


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


def _differs(old: Tournament, new: Tournament, name: str) -> bool:
    return not old.pk or getattr(old, name) != getattr(new, name)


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
    played = old.published_rounds.count()
    if new.round_count < played and not new.is_knockout:
        yield "round_count", f"{played} rounds are published already."
    if new.places and new.places < (taken := old.entrants.filter(is_withdrawn=False).count()):
        yield "places", f"It has {counted(taken, 'entrant')} already. Withdraw some first."
