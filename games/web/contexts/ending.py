"""The end of a match: why it ended, and who came where."""

from dataclasses import dataclass
from typing import NamedTuple

from games.engine.contract.events import FinishReason
from games.engine.match.leaving import MISSES_THAT_RESIGN
from games.engine.scenes.scene import Art
from games.engine.words.english import listed
from games.engine.words.recap import with_capital_you
from games.matches.reading.ruling_text import describe_ruling
from games.matches.reading.seat_names import display_names
from games.web.contexts.viewing import Viewing


class FinalPlace(NamedTuple):
    place: int
    name: str
    art: Art
    has_won: bool


@dataclass(frozen=True)
class Ending:
    """`places` is empty if the match has no result."""

    reason: str
    places: list[FinalPlace]
    # The sound to play: "win", "lose", or "end" if there is no winner.
    sound: str
    has_confetti: bool = False


def ending_of(viewing: Viewing) -> Ending | None:
    """Describe the end of a match, or return None if it is not over."""
    stored, state = viewing.stored, viewing.stored.state
    if not state.is_over:
        return None
    own = state.seats_of(viewing.request.user.pk)
    ruling = describe_ruling(stored)
    if stored.ruling and own:
        ruling += f" The reason: {stored.ruling.reason}"
    if (result := stored.result) is None:
        return Ending(ruling or viewing.history.text_at(state.version), [], "end")
    winners = result.winners
    seats = zip(result.places, _names(viewing, "You"), viewing.scene.badges, strict=False)
    places = [
        FinalPlace(place, name, badge.art, seat in winners)
        for seat, (place, name, badge) in enumerate(seats)
    ]
    has_lost = own and not set(own) & set(winners)
    reasons = [*map(with_capital_you, _reasons(viewing, result.reason)), ruling]
    return Ending(
        " ".join(filter(None, reasons)),
        sorted(places, key=lambda row: row.place),
        "end" if not winners else "lose" if has_lost else "win",
        has_confetti=bool(winners) and (len(own) > 1 or not has_lost),
    )


def _names(viewing: Viewing, you: str = "you") -> list[str]:
    """Each seat's name. At a shared screen, "you" would not say who."""
    own = viewing.stored.state.seats_of(viewing.request.user.pk)
    names = display_names(viewing.stored)
    return [you if list(own) == [seat] else name for seat, name in enumerate(names)]


def _reasons(viewing: Viewing, reason: FinishReason) -> list[str]:
    if reason == FinishReason.RULED:
        return []
    if reason == FinishReason.RESIGNED:
        return _departures(viewing)
    reasons = [_title_reason(viewing), *_departures(viewing)]
    if viewing.stored.state.is_adjudicated:
        reasons.append("The round's time was up, so stand-ins finished the match.")
    return reasons


def _title_reason(viewing: Viewing) -> str:
    if describe := viewing.stored.title.words.describe_ending:
        return describe(viewing.match.view, _names(viewing))
    last = viewing.history.last_title_event()
    return viewing.history.text_at(last) if last else "The match was played to its end."


def _departures(viewing: Viewing) -> list[str]:
    """Say who left, and how. They are placed last, whatever their stand-ins did."""
    stored, state = viewing.stored, viewing.stored.state
    names = _names(viewing)
    leavers: dict[str, list[str]] = {}
    for seat in state.resigned:
        is_timed_out = state.misses[seat] >= MISSES_THAT_RESIGN
        how = f"ran out of time {MISSES_THAT_RESIGN} turns in a row" if is_timed_out else "resigned"
        leavers.setdefault(how, []).append(stored.title.words.describe_seat(seat, names))
    return [f"{listed(who)} {how}." for how, who in leavers.items()]
