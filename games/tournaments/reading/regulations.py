"""A tournament's regulations and likely length, in words."""

from typing import NamedTuple

from games.engine.words.english import counted, duration
from games.engine.words.event_sentences import describe_clock
from games.engine.words.variant_changes import describe_differences
from games.tournaments.drawing.seatings import table_sizes
from games.tournaments.models import DAY, Tournament
from games.tournaments.reading.schedule import describe_repeat, describe_signups, describe_start


class Regulation(NamedTuple):
    heading: str
    text: str


def rounds_expected(tournament: Tournament, entrants: int) -> int:
    """Return the number of rounds. A knockout's follows from the size of its field."""
    if not tournament.is_knockout:
        return tournament.round_count
    rounds, title = 1, tournament.title
    while (sizes := table_sizes(entrants, max(title.seat_counts)))[1:]:
        entrants = sum(1 if max(size, min(title.seat_counts)) == 2 else 2 for size in sizes)
        rounds += 1
    return rounds


def likely_length(tournament: Tournament, entrants: int) -> str:
    """Estimate the length, if a turn takes a third of the clock, or a day when there is none."""
    wait = tournament.turn_seconds / 3 if tournament.turn_seconds else DAY
    match = tournament.title.words.guide.usual_waits * wait
    stages = 1 if tournament.plays_all_at_once else rounds_expected(tournament, entrants)
    length = f"If each turn takes {duration(wait)}, a match takes about {duration(match)}"
    length += f" and the event about {duration(stages * min(match, tournament.round_seconds))}."
    too_short = " So many matches will be cut short: allow more time for a round."
    return length + (too_short if match > tournament.round_seconds else "")


def _describe_variant(tournament: Tournament) -> str:
    variant = tournament.played_variant
    if variant.is_standard:
        return "Every table plays the standard rules."
    differences = describe_differences(tournament.title, variant)
    unrated = "" if variant.is_built_in else " It is home-made, so the matches are not rated."
    return f'Every table plays "{variant.name}". {differences}{unrated}'


def regulations_of(tournament: Tournament) -> list[Regulation]:
    """Return what entrants are told of the schedule, format, clock, points and tie-breaks."""
    title, rounds = tournament.title, counted(tournament.round_count, "round")
    formats: dict[str, str] = {
        Tournament.Format.SWISS: (
            f"Swiss, over {rounds}. Each seats entrants with like points together."
        ),
        Tournament.Format.LEAGUE: f"A league of {rounds}, drawn beforehand"
        + (" and all played at once." if tournament.all_at_once else "."),
        Tournament.Format.KNOCKOUT: (
            "A knockout. The top two of each table go on, or the winner of a table of two."
        )
        + (
            f" Each at a table plays {title.words.guide.first_seat} once."
            if title.words.guide.sides
            else ""
        ),
    }
    last = "a lot where it decides who goes on" if tournament.is_knockout else "a shared rank"
    holidays = counted(tournament.holiday_days, "day")
    is_slow = (tournament.turn_seconds or 0) >= DAY
    schedule = [
        Regulation("Sign-ups", describe_signups(tournament)),
        Regulation("Start", describe_start(tournament)),
        Regulation("Series", describe_repeat(tournament)),
    ]
    return [
        *(one for one in schedule if one.text),
        Regulation("Format", f"{title.name}. {formats[tournament.format]}"),
        Regulation("Variant", _describe_variant(tournament)),
        Regulation(
            "Clock",
            describe_clock(tournament.clock)
            + (f" Holidays stop it for {holidays} at most." * is_slow),
        ),
        Regulation(
            "Deadline",
            f"A round lasts {duration(tournament.round_seconds)} at most. "
            "Then stand-ins play each unfinished match to its end.",
        ),
        Regulation(
            "Points",
            "6, 4, 2 and 0 by place at a table of four; 6, 3 and 0 at three; 6 and 0 at two. "
            "Those who share a place share its points, and a missed round scores 0.",
        ),
        Regulation(
            "Tie-breaks",
            f"Matches won, then the mean of your opponents' points a match, then {last}.",
        ),
    ]
