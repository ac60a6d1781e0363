"""What a page or a notice says beside a result on which the organiser has ruled."""

from games.engine.contract.statuses import MatchStatus
from games.engine.match.state import Result
from games.engine.words.english import listed
from games.matches.reading.headlines import headline
from games.matches.reading.seat_names import display_names
from games.matches.store.stored_match import StoredMatch


def describe_ruling(stored: StoredMatch) -> str:
    """Say what has been ruled and what was played, or return "" if nothing has been ruled."""
    if (ruling := stored.ruling) is None:
        return ""
    played, is_cancelled = stored.played_result, stored.state.status == MatchStatus.CANCELLED
    if ruling.places is None:
        if played:
            return "The organiser has undone a ruling, so the result stands as it was played."
        which = "a ruling" if is_cancelled else "the ruling that stopped the match"
        return f"The organiser has undone {which}, so the match has no result."
    if ruling.is_undoing:
        ruled = "The organiser has undone one ruling, and another decides the result."
    elif played:
        ruled = "The organiser has ruled on the result."
    elif is_cancelled:
        ruled = "The match was called off, and the organiser has ruled on its result."
    else:
        ruled = "The organiser stopped the match and ruled on its result."
    return f"{ruled} {_as_played(stored, played)}" if played else ruled


def describe_ruled_result(stored: StoredMatch) -> str:
    """Say the same after the result that stands, where no headline gives it."""
    ruling = describe_ruling(stored)
    return f"{headline(stored, None)}. {ruling}" if stored.result else ruling


def _as_played(stored: StoredMatch, played: Result) -> str:
    if not played.winners:
        return "As played, it was a draw."
    names = display_names(stored)
    return f"As played, {listed(names[seat] for seat in played.winners)} won."
