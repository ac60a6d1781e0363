"""Sampling whole positions that fit one seat's view."""

from random import Random

from games.titles.white_whale.rules.apply_events import without
from games.titles.white_whale.rules.cards import pile_of
from games.titles.white_whale.rules.hexes import within
from games.titles.white_whale.rules.options import WhiteWhaleOptions
from games.titles.white_whale.rules.position import Boat, Cards, Piles, Position, Whale
from games.titles.white_whale.rules.view import BoatView, WhaleView, WhiteWhaleView


def sample_position(seen: WhiteWhaleView, options: WhiteWhaleOptions, random: Random) -> Position:
    """Deal the hidden cards at random, and put a hidden Whale on a space that it could be on."""
    whale, decks = seen.whale, seen.decks
    whale_hands, whale_cards = _deal(options.whale_deck, decks.whale.discard, [whale], random)
    hands, cards = _deal(options.whaler_deck, decks.whaler.discard, [*seen.boats], random)
    last_seen = whale.last_seen or ""
    at = whale.at or (last_seen and random.choice(within(options.radius, last_seen, whale.drift)))
    return Position(
        radius=options.radius,
        round_limit=options.round_limit,
        whale=Whale(
            whale.hit_points, at, last_seen, whale.drift, whale.submerged, whale.stays_under
        ),
        boats=tuple(Boat(boat.seat, boat.at, boat.crew, boat.ropes) for boat in seen.boats),
        hands=(*whale_hands, *hands),
        whale_cards=whale_cards,
        whaler_cards=cards,
        round=seen.round,
        turn=seen.turn,
        phase=seen.phase,
        steps_left=seen.steps_left,
        plays_left=seen.plays_left,
        keen_eye=seen.keen_eye,
        attack=seen.attack,
    )


def _deal(
    deck: dict[str, int], discard: Cards, holders: list[WhaleView | BoatView], random: Random
) -> tuple[list[Cards], Piles]:
    in_sight = discard + tuple(card for holder in holders for card in holder.hand or ())
    unseen = list(without(pile_of(deck), in_sight))
    random.shuffle(unseen)
    hands = [
        holder.hand or tuple(sorted(unseen.pop() for _ in range(holder.hand_size)))
        for holder in holders
    ]
    return hands, Piles(tuple(sorted(unseen)), discard)
