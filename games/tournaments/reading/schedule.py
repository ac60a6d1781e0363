"""When a tournament's sign-ups open, when it starts and how it repeats, in words."""

from games.engine.words.english import counted
from games.tournaments.models import Tournament
from games.tournaments.reading.setting_words import event_time


def starts_on_filling(tournament: Tournament) -> bool:
    """Say whether a tournament has a number of places, and starts once they are taken."""
    return bool(tournament.places) and tournament.starts_when_full


def describe_opening(tournament: Tournament) -> str:
    """State when sign-ups will open, if that is still to come."""
    if tournament.signups_open_at and tournament.signups_are_to_come:
        return f"Sign-ups open on {event_time(tournament.signups_open_at, tournament)}."
    return ""


def describe_signups(tournament: Tournament) -> str:
    """State when sign-ups will open and the number of places, if it has them."""
    places = f"There are {counted(tournament.places, 'place')}." if tournament.places else ""
    return f"{describe_opening(tournament)} {places}".strip()


def describe_start(tournament: Tournament) -> str:
    """State when a tournament that has not begun will start by itself, if it will."""
    if tournament.status != Tournament.Status.OPEN:
        return ""
    if tournament.starts_at is None:
        return "It starts as soon as it is full." if starts_on_filling(tournament) else ""
    sooner = ", or sooner if it fills" if starts_on_filling(tournament) else ""
    otherwise = "is called off" if tournament.is_in_series else "waits for the organiser"
    return (
        f"It starts on {event_time(tournament.starts_at, tournament)}{sooner}. "
        f"With fewer than {min(tournament.title.seat_counts)} entrants by then, it {otherwise}."
    )


def describe_repeat(tournament: Tournament) -> str:
    """State how the series that a tournament is in goes on, if it does."""
    latest = tournament.latest_in_series or tournament
    if latest.repeat == Tournament.Repeat.ON_START:
        return "Whenever one tournament of this series starts, the next opens for sign-ups."
    return f"It repeats {latest.get_repeat_display().lower()}." if latest.repeat else ""
