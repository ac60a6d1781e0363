"""White Whale's components, and where they lie in one viewer's view."""

import collections
from collections.abc import Mapping, Sequence
from fractions import Fraction

from games.engine.match.ranking import places_by
from games.engine.scenes.scene import (
    Area,
    AreaKind,
    Art,
    Badge,
    Colour,
    Counter,
    Deck,
    Disc,
    Face,
    Hand,
    Scene,
    Space,
    Tie,
)
from games.engine.scenes.svg import point_at_angle
from games.engine.words.english import counted, listed
from games.titles.white_whale.art import board_art, card_art, figures
from games.titles.white_whale.rules.attacks import in_reach
from games.titles.white_whale.rules.cards import EFFECTS, NAMES, pile_of
from games.titles.white_whale.rules.hexes import spaces, within
from games.titles.white_whale.rules.options import WhiteWhaleOptions
from games.titles.white_whale.rules.position import FULL_CREW, WHALE
from games.titles.white_whale.rules.view import BoatView, DeckView, WhaleView, WhiteWhaleView

_COLOURS: tuple[Colour, ...] = ("White", "Red", "Green", "Blue")
# On a table, and in a flat picture.
_PIECE_SIZE, _PIECE_WIDTH = 52, 166
_SPOT_DISTANCE = 37


def scene(view: WhiteWhaleView, options: WhiteWhaleOptions) -> Scene:
    """Place the pieces and cards. Each seat's piece has its own quarter of a space."""
    sea = {name: _space(options.radius, name) for name in spaces(options.radius)}
    whale_hand = [Hand(WHALE, view.whale.hand_size, view.whale.hand)]
    boat_hands = [Hand(boat.seat, boat.hand_size, boat.hand) for boat in view.boats]
    whale_place, boats_place = _places(view, options)
    return Scene(
        board=board_art.board_art(options.radius),
        focus=board_art.focus(options.radius),
        piece_width=_PIECE_WIDTH,
        spaces=tuple(sea.values()),
        colours=_COLOURS[: 1 + len(view.boats)],
        discs=(_whale(view.whale, sea), *(_boat(boat, sea) for boat in view.boats)),
        counters=(
            Counter("Whale's hit points", view.whale.hit_points),
            *(Counter(f"Boat {boat.seat}'s crew", boat.crew) for boat in view.boats),
        ),
        decks=(
            _deck("whale", options.whale_deck, view.decks.whale, whale_hand),
            _deck("whaler", options.whaler_deck, view.decks.whaler, boat_hands),
        ),
        ties=tuple(Tie(("Whale", f"Boat {b.seat}"), b.ropes) for b in view.boats if b.ropes),
        areas=_areas(view, options.radius),
        badges=(
            _whale_badge(view.whale, options.hit_points, whale_place),
            *(_boat_badge(boat, boats_place) for boat in view.boats),
        ),
        rounds=(view.round, options.round_limit),
        notes=_notes(view),
    )


def _space(radius: int, name: str) -> Space:
    centre = board_art.position(radius, name)
    spots = (
        point_at_angle(centre, _SPOT_DISTANCE, 315 + 90 * seat) for seat in range(len(_COLOURS))
    )
    return Space(name, centre, tuple(spots), board_art.HEX_RADIUS, is_hex=True)


def _whale(whale: WhaleView, sea: Mapping[str, Space]) -> Disc:
    space = whale.at or whale.last_seen
    at = sea[space].spots[WHALE] if space else None
    return Disc("Whale", _whale_art(whale), _PIECE_SIZE, space, at, note=_depth(whale), seat=WHALE)


def _whale_art(whale: WhaleView) -> Art:
    return figures.whale_piece(submerged=whale.submerged, unseen=whale.drift > 0 and not whale.at)


def _areas(view: WhiteWhaleView, radius: int) -> tuple[Area, ...]:
    whale, attack = view.whale, view.attack
    if attack and whale.at:
        struck = (space for space in spaces(radius) if in_reach(attack, whale.at, space))
        return (Area(AreaKind.DANGER, tuple(struck)),)
    # A viewer who knows where the Whale is has no use for where it might be.
    if whale.drift and whale.last_seen and not whale.at:
        return (Area(AreaKind.UNSEEN, within(radius, whale.last_seen, whale.drift)),)
    return ()


def _places(view: WhiteWhaleView, options: WhiteWhaleOptions) -> tuple[int, ...]:
    """The side that has the larger share of its strength left is ahead."""
    crew = Fraction(sum(boat.crew for boat in view.boats), FULL_CREW * len(view.boats))
    return places_by([Fraction(view.whale.hit_points, options.hit_points), crew])


def _whale_badge(whale: WhaleView, most_hit_points: int, place: int) -> Badge:
    if whale.at:
        where = f"{'under' if whale.submerged else 'on'} {whale.at}"
    else:
        where = f"under water, within {whale.drift} of {whale.last_seen}" if whale.drift else ""
    facts = tuple(filter(None, (where, counted(whale.hand_size, "card"))))
    gauge = ("Hit points", whale.hit_points, most_hit_points)
    return Badge("The Whale", _whale_art(whale), facts, gauge, place=place)


def _boat_badge(boat: BoatView, place: int) -> Badge:
    art = figures.boat_piece(boat.seat, _COLOURS[boat.seat], boat.crew)
    ropes = [counted(boat.ropes, "rope")] if boat.ropes else []
    facts = (f"on {boat.at}", counted(boat.hand_size, "card"), *ropes)
    gauge = ("Crew", boat.crew, FULL_CREW)
    return Badge(f"Boat {boat.seat}", art, facts, gauge, place=place, is_out=not boat.crew)


def _depth(whale: WhaleView) -> str:
    if not whale.submerged:
        return ""
    if whale.at is None:
        return f"The Whale is submerged, within {whale.drift} of {whale.last_seen}."
    return f"The Whale is submerged on {whale.at}."


def _boat(boat: BoatView, sea: Mapping[str, Space]) -> Disc:
    art = figures.boat_piece(boat.seat, _COLOURS[boat.seat], boat.crew)
    at = sea[boat.at].spots[boat.seat]
    note = f"Boat {boat.seat} holds {counted(boat.ropes, 'rope')}." if boat.ropes else ""
    return Disc(f"Boat {boat.seat}", art, _PIECE_SIZE, boat.at, at, note=note, seat=boat.seat)


def _deck(name: str, mix: Mapping[str, int], seen: DeckView, hands: Sequence[Hand]) -> Deck:
    unseen = collections.Counter(mix)
    unseen.subtract([*seen.discard, *(card for hand in hands for card in hand.cards or ())])
    faces = (
        Face(card, NAMES[card], EFFECTS[card], card_art.face(card), card_art.icon(card))
        for card in sorted(mix)
    )
    back = card_art.back(name)
    return Deck(name.title(), back, tuple(faces), pile_of(unseen), seen.discard, tuple(hands))


def _notes(view: WhiteWhaleView) -> tuple[str, ...]:
    if view.phase == "start":
        return ("The Whale chooses where to start: anywhere but the centre.",)
    notes = []
    if view.attack:
        boats = listed(f"boat {seat}" for seat in view.attack.waiting_on)
        notes.append(f"Round {view.round}: the Whale's {view.attack.card} waits for {boats}.")
    elif view.turn is not None:
        who = "the Whale" if view.turn == WHALE else f"boat {view.turn}"
        plays = view.turn == WHALE and view.phase == "act"
        left = counted(view.plays_left, "play") if plays else counted(view.steps_left, "step")
        notes.append(f"Round {view.round}: {who} is to play, with {left} left.")
    if view.whale.stays_under:
        notes.append("The Whale has played a Submerge this turn, and stays under.")
    if view.keen_eye:
        notes.append("A Keen Eye has been played this turn.")
    return tuple(notes)
