"""Sentences for the events that every match has."""

from collections.abc import Mapping, Sequence

from games.engine.contract import events
from games.engine.contract.events import CancelReason, Clock, Event, FinishReason, Seat
from games.engine.contract.title import AnyTitle
from games.engine.words.english import duration, listed

_SOMEONE = "A player"
_HOW = {
    FinishReason.PLAYED_OUT: "",
    FinishReason.RESIGNED: " by resignation",
    FinishReason.RULED: " by the organiser's ruling",
}
_CANCELLED = {
    CancelReason.CREATOR: "The match was cancelled by its creator.",
    CancelReason.DECLINED: (
        "The match was cancelled because someone invited turned their seat down."
    ),
    CancelReason.AGREED: "The match was cancelled by everyone playing it.",
    CancelReason.SILENT: "The match was cancelled after a long silence.",
    CancelReason.STAFF: "The match was cancelled by the site's staff.",
    CancelReason.LAPSED: "The match lapsed, because its seats were not filled in time.",
}


def seat_name(seat: Seat, players: Mapping[int, str]) -> str:
    """Write who sits in a seat, as it is written when creating a match."""
    if seat.bot:
        return f"bot:{seat.bot}"
    return seat.status if seat.player is None else players.get(seat.player, _SOMEONE)


def describe_clock(clock: Clock | None) -> str:
    """Describe a clock in a sentence."""
    if clock is None:
        return "There is no time limit."
    bank = f", and {duration(clock.bank_seconds)} in the bank" if clock.bank_seconds else ""
    return f"Each player has {duration(clock.turn_seconds)} a turn{bank}."


def describe_event(
    title: AnyTitle, event: Event, names: Sequence[str], players: Mapping[int, str]
) -> str:
    """Put a redacted event into words, given the names by seat and by player id."""

    def who(seat: int) -> str:
        return title.words.describe_seat(seat, names)

    match event:
        case events.MovePlayed(seat=seat, move=move, forced=True):
            return f'{who(seat)} had only one move, so "{move}" was played.'
        case events.MovePlayed(seat=seat, move=move, planned=True):
            return f'{who(seat)} played "{move}", as arranged beforehand.'
        case events.TurnTimedOut(seat=seat):
            return f"{who(seat)} ran out of time, so a stand-in played."
        case events.TurnCovered(seat=seat):
            return f"{who(seat)} could not play, so a stand-in did."
        case events.MovePlayed(seat=seat, move=move):
            return f'{who(seat)} played "{move}".'
        case events.MatchCreated(seats=seats, variant=variant):
            return f"A match of {title.name_with(variant)} was set up with {len(seats)} seats."
        case events.SeatJoined(player=player):
            return f"{players.get(player, _SOMEONE)} joined."
        case events.SeatDeclined(player=player, reopened=reopened):
            leaver = players.get(player or 0, "Someone who was invited")
            return f"{leaver} will not be playing{', so the seat is open' * reopened}."
        case events.MatchStarted():
            return f"The match began, with seats in this order: {listed(names)}."
        case events.SeatResigned(seat=seat):
            return f"{who(seat)} resigned."
        case events.MatchAdjudicated():
            return "The round's time is up, so stand-ins play the match to its end."
        case events.CancelRequested(player=player):
            return f"{players.get(player, _SOMEONE)} asked to cancel the match."
        case events.CancelWithdrawn(player=player):
            return f"{players.get(player, _SOMEONE)} withdrew the request to cancel the match."
        case events.CancelDeclined(player=player):
            return f"{players.get(player, _SOMEONE)} declined to cancel the match, so it goes on."
        case events.MatchCancelled(reason=reason):
            return _CANCELLED[reason]
        case events.MatchFinished(winners=(), reason=reason):
            return f"The match ended in a draw{_HOW[reason]}."
        case events.MatchFinished(winners=winners, reason=reason):
            return f"{listed(map(who, winners))} won{_HOW[reason]}."
    return title.words.describe_event(event, names)
