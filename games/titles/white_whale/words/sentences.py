"""Putting moves and events into words."""

from collections.abc import Iterable, Sequence

from games.engine.contract.events import Event
from games.engine.words.english import counted, listed
from games.titles.white_whale.rules import events
from games.titles.white_whale.rules.attacks import in_reach, threatened_by_smash
from games.titles.white_whale.rules.cards import NAMES, SMASH_REACH, throw_damage
from games.titles.white_whale.rules.events import Winner
from games.titles.white_whale.rules.hexes import distance
from games.titles.white_whale.rules.position import WHALE, Boat, Position

_ENDINGS = {
    Winner.WHALE: "Every boat is empty, so the Whale wins.",
    Winner.BOATS: "The Whale has no hit points left, so the boats win.",
    Winner.NOBODY: "The Whale and the last boat fell together, so nobody wins.",
}


def describe_move(position: Position, seat: int, move: str) -> str:
    """Say what a legal move would do."""
    verb, _, target = move.partition(" ")
    if verb == "discard":
        return f"Discard a {NAMES[target]}"
    if seat == WHALE:
        return _whale_move(position, verb, target)
    return _boat_move(position, position.boat(seat), verb, target)


def describe_seat(seat: int, names: Sequence[str]) -> str:
    """Name a seat by its piece and its player."""
    return f"The Whale ({names[seat]})" if seat == WHALE else f"Boat {seat} ({names[seat]})"


def describe_event(event: Event, names: Sequence[str]) -> str:
    """Put a redacted event into a sentence."""
    who = describe_seat(getattr(event, "seat", WHALE), names)
    if sentence := _of_cards(event, who) or _of_boat(event, who) or _of_whale(event, who):
        return sentence
    match event:
        case events.TurnBegan(round=number, steps=steps):
            return f"{who} began a turn in round {number}, with {counted(steps, 'step')}."
        case events.HuntEnded(out_of_rounds=True):
            return "The last round is over, so nobody wins."
        case events.HuntEnded(winner=winner):
            return _ENDINGS[winner]
    raise TypeError(f"White Whale has no event {type(event).__name__}.")


def _boat_move(position: Position, boat: Boat, verb: str, target: str) -> str:
    whale, attack = position.whale, position.attack
    match verb:
        case "move":
            steps = counted(distance(boat.at, target), "step")
            return f"Row to {target} ({steps}){_throw_hint(position, boat.seat, target)}"
        case "sprint" if attack:
            reach = "still in" if in_reach(attack, whale.at, target) else "out of"
            return f"Sprint to {target}, {reach} reach of the {attack.card}"
        case "sprint":
            return f"Sprint to {target}{_throw_hint(position, boat.seat, target)}"
        case "harpoon":
            return f"Harpoon the Whale for {throw_damage(verb, boat.at, whale.at)} damage"
        case "rope":
            return "Rope the Whale, for 1 damage"
        case "keen-eye":
            return "Use a Keen Eye to find the Whale under water"
        case "first-aid":
            return f"Give First Aid to boat {target}, for 1 more crew"
        case "brace":
            return "Brace, and lose 1 crew"
    return "End your turn"


def _throw_hint(position: Position, seat: int, space: str) -> str:
    """Point out a space from which the boat's cards would hit a Whale that it can see."""
    whale = position.whale
    weapons = ("harpoon", "rope") if not whale.submerged else ("harpoon",) * position.keen_eye
    for card in weapons:
        if card in position.hands[seat] and (damage := throw_damage(card, space, whale.at)):
            return f", where your {NAMES[card]} would do {damage} damage"
    return ""


def _attack_hint(position: Position, space: str) -> str:
    """Point out a space from which the Whale's cards would reach a boat."""
    gaps = {boat: distance(space, boat.at) for boat in position.crewed}
    reached = {
        "smash": [boat.seat for boat, gap in gaps.items() if gap <= SMASH_REACH],
        "charge": [boat.seat for boat, gap in gaps.items() if gap == 1 and not boat.ropes],
    }
    for card, boats in reached.items():
        if boats and card in position.hands[WHALE]:
            return f", where your {NAMES[card]} would reach {_boats(boats)}"
    return ""


def _whale_move(position: Position, verb: str, target: str) -> str:
    whale = position.whale
    toll = " (the rope costs you 1 hit point)" if position.ropes else ""
    match verb:
        case "start":
            return f"Start on {target}"
        case "move":
            going = f"Stay on {target}" if target == whale.at else f"Swim to {target}"
            return going + (", unseen" if whale.submerged else "") + _attack_hint(position, target)
        case "charge":
            return f"Charge boat {target} on {position.boat(int(target)).at}{toll}"
        case "smash":
            return f"Smash {_boats(threatened_by_smash(position))}{toll}"
        case "dive":
            return f"Dive, to take 1 crew and a rope from boat {target}{toll}"
        case "submerge":
            return "Stay under for another round" if whale.submerged else "Submerge"
    surfaces = whale.submerged and not whale.stays_under
    return "End your turn and surface" if surfaces else "End your turn"


def _of_cards(event: Event, who: str) -> str | None:
    match event:
        case events.CardsDrawn(count=count, cards=cards):
            return f"{who} drew {_cards(cards) if cards else counted(count, 'card')}."
        case events.DeckReshuffled(deck=deck):
            owner = "Whale's" if deck == "whale" else "boats'"
            return f"The {owner} discards were shuffled into a new deck."
        case events.CardPlayed(card=card):
            return f"{who} used a {NAMES[card]}."
        case events.CardDiscarded(card=card):
            return f"{who} discarded a {NAMES[card]}."
    return None


def _of_boat(event: Event, who: str) -> str | None:
    match event:
        case events.BoatMoved(to=to):
            return f"{who} rowed to {to}."
        case events.BoatSprinted(to=to):
            return f"{who} sprinted to {to}."
        case events.BoatTowed(to=to):
            return f"{who} was towed to {to}."
        case events.BoatPushed(to=to):
            return f"{who} was pushed to {to}."
        case events.BoatDodged():
            return f"{who} got out of reach."
        case events.BoatBraced():
            return f"{who} braced."
        case events.BoatHit(crew=crew):
            return f"{who} lost one of its crew and has {crew or 'none'} left."
        case events.BoatEmptied(discarded=cards):
            return f"{who} is empty" + (f" and discarded {_cards(cards)}." if cards else ".")
        case events.CrewRevived(crew=crew):
            return f"{who} was given First Aid and has a crew of {crew}."
        case events.RopeAttached(ropes=ropes):
            return f"{who} roped the Whale and holds {counted(ropes, 'rope')}."
        case events.RopeCut(ropes=ropes):
            return f"{who} lost a rope and holds {ropes or 'none'}."
        case events.WhaleSpotted(at=at):
            return f"{who} spotted the Whale under {at}."
    return None


def _of_whale(event: Event, who: str) -> str | None:
    match event:
        case events.WhalePlaced(at=at):
            return f"{who} started on {at}."
        case events.WhaleSwam(to=None, drift=drift):
            return f"{who} swam unseen, and is within {drift} of where it was last seen."
        case events.WhaleSwam(to=to, drift=drift):
            return f"{who} ended its swim on {to}" + (", unseen." if drift else ".")
        case events.WhaleLunged(to=to):
            return f"{who} lunged into {to}."
        case events.WhaleSubmerged():
            return f"{who} submerged."
        case events.WhaleStayedUnder():
            return f"{who} stayed under water."
        case events.WhaleSurfaced(at=at):
            return f"{who} surfaced on {at}."
        case events.WhaleHit(cause=cause, damage=damage, hit_points=left):
            what = "The rope's toll" if cause == "toll" else f"A {NAMES[cause]}"
            return f"{what} did {damage} damage, leaving the Whale {counted(left, 'hit point')}."
        case events.AttackDeclared(card=card, boats=boats):
            return f"{who} began a {card} at {_boats(boats)}."
        case events.AttackResolved(card=card):
            return f"The {card} went ahead."
    return None


def _cards(cards: Iterable[str]) -> str:
    return listed(NAMES[card] for card in cards)


def _boats(seats: Sequence[int]) -> str:
    return f"{'boat' if len(seats) == 1 else 'boats'} {listed(seats)}"
