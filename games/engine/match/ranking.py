"""Places, and what resigning does to them."""

from collections.abc import Sequence
from fractions import Fraction

from games.engine.contract.title import Outcome


def places_by(scores: Sequence[Fraction]) -> tuple[int, ...]:
    """Rank from the highest score down; equal scores share a place (1, 2, 2, 4)."""
    return tuple(1 + sum(other > score for other in scores) for score in scores)


def outcome_of(places: Sequence[int]) -> Outcome:
    """Renumber places as 1, 2, 2, 4, and name the winners. If all are level, nobody won."""
    tidy = places_by([Fraction(-place) for place in places])
    winners = tuple(seat for seat, place in enumerate(tidy) if place == 1)
    return Outcome(winners if len(winners) < len(tidy) else (), tidy)


def final_places(outcome: Outcome, resigned: Sequence[int]) -> Outcome:
    """Move those who resigned below all who stayed, the earliest to leave last."""
    stayed = {seat: place for seat, place in enumerate(outcome.places) if seat not in resigned}
    places = {
        seat: min(place, 1 + sum(other < place for other in stayed.values()))
        for seat, place in stayed.items()
    }
    winners = tuple(seat for seat in stayed if places[seat] == 1) if outcome.winners else ()
    places |= {seat: len(outcome.places) - order for order, seat in enumerate(resigned)}
    return Outcome(winners, tuple(places[seat] for seat in sorted(places)))
