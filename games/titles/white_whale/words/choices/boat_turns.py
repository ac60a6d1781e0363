"""A boat's whole turns: attack, help, look, close in, flee and stay."""

from collections.abc import Iterator

from games.engine.contract.whole_turns import TurnChoice
from games.titles.white_whale.rules.apply_events import without
from games.titles.white_whale.rules.cards import SMASH_REACH, THROW, throw_damage
from games.titles.white_whale.rules.hexes import distance
from games.titles.white_whale.rules.position import FULL_CREW, WHALE_STEPS
from games.titles.white_whale.words.card_phrases import cards_in_words
from games.titles.white_whale.words.choices.routes import follow, routes, sprints_in
from games.titles.white_whale.words.choices.trial import Trial, surplus

# A swim and a Smash reach this far.
_WHALES_REACH = WHALE_STEPS + SMASH_REACH
_FIRST_TO_DISCARD = ("first-aid", "keen-eye", "rope", "sprint", "harpoon")


def boat_turns(now: Trial) -> Iterator[TurnChoice]:
    """Yield a turn of each kind that can be played, in a fixed order."""
    whale = now.position.whale
    if attack := _attack(now, ("harpoon", "rope")):
        yield _finish(attack).whole_turn("Attack and rope" if "rope" in attack.moves else "Attack")
        if "rope" in attack.moves and (unroped := _attack(now, ("harpoon",))):
            yield _finish(unroped).whole_turn("Attack")
    if rescue := _rescue(now):
        yield _finish(rescue).whole_turn("Help")
    moving = list(_moves_alone(now))
    # The first choice must finish the turn, and a look does not.
    yield moving[0]
    if whale.drift and "harpoon" in now.hand and now.allows("keen-eye"):
        text = "Use a Keen Eye to find the Whale, and then choose the rest of your turn"
        yield TurnChoice(("keen-eye",), text, "Look")
    yield from moving[1:]


def _moves_alone(now: Trial) -> Iterator[TurnChoice]:
    """Closing in comes first only for a boat that is too far off to attack next turn."""
    whale, rows = now.position.whale.at, routes(now, with_sprints=False)
    gap = distance(now.at, whale)
    near = min(rows, key=lambda s: (abs(distance(s, whale) - THROW), _crowding(now, s)))
    closing = []
    if distance(near, whale) < gap:
        closing.append(_finish(follow(now, rows[near])).whole_turn("Close in"))
    if gap > _WHALES_REACH:
        yield from closing
    if (away := _back_off(now)).moves:
        yield _finish(away).whole_turn("Flee")
    yield from closing
    staying = now.say(f"stay on {now.at}")
    yield _finish(staying).whole_turn("Stay")
    if _idle_cards(now):
        yield staying.discard(_over_the_limit(now, [])).whole_turn("Keep your cards")


def _attack(now: Trial, kinds: tuple[str, ...]) -> Trial | None:
    """Go where these kinds of card do the most damage, throw them, and back off."""
    whale = now.position.whale
    if whale.submerged:
        # Under water only a Harpoon hits. With any drift, its aim would rest on a secret.
        if whale.drift or not (now.position.keen_eye or now.allows("keen-eye")):
            return None
        kinds = ("harpoon",)
    weapons = [card for card in now.hand if card in kinds]
    reached = routes(now, with_sprints=True)

    def worth(space: str) -> tuple[bool, int, int]:
        damage = sum(throw_damage(card, space, whale.at) for card in weapons)
        # A Sprint is spent if it adds damage. Steps that are saved are used to back off.
        gain = 2 * damage - sprints_in(reached[space]) if damage else 0
        return damage >= whale.hit_points, gain, distance(space, whale.at) - distance(space, now.at)

    best = max(reached, key=worth)
    if worth(best)[:2] <= (False, 0):
        return None
    trial = _give_aid(follow(_give_aid(now), reached[best]))
    if whale.submerged and not now.position.keen_eye:
        trial = trial.play("keen-eye").say("use a Keen Eye")
    return _give_aid(_back_off(_throw(trial, weapons)))


def _throw(trial: Trial, weapons: list[str]) -> Trial:
    thrown, hit_points = [], trial.position.whale.hit_points
    for card in weapons:
        if trial.allows(card):
            trial = trial.play(card)
            thrown.append(card)
    damage = hit_points - trial.position.whale.hit_points
    return trial.say(f"throw {cards_in_words(thrown)} ({damage} damage)")


def _rescue(now: Trial) -> Trial | None:
    """Go to the boat with the smallest crew that is in reach, give First Aid, and back off."""
    if "first-aid" not in now.hand:
        return None
    reached = routes(now, with_sprints=True)
    hurt = (b for b in now.position.boats if b.seat != now.seat and b.crew < FULL_CREW)
    for patient in sorted(hurt, key=lambda boat: boat.crew):
        if beside := [space for space in reached if distance(space, patient.at) <= 1]:
            stop = min(beside, key=lambda s: (sprints_in(reached[s]), distance(now.at, s)))
            return _back_off(_give_aid(follow(now, reached[stop])))
    return None


def _give_aid(trial: Trial) -> Trial:
    """Give First Aid to each hurt boat alongside, the smallest crew first."""
    for patient in sorted(trial.position.boats, key=lambda boat: boat.crew):
        given = 0
        while trial.allows(move := f"first-aid {patient.seat}"):
            trial, given = trial.play(move), given + 1
        if given:
            trial = trial.say(f"give First Aid to boat {patient.seat} (+{given} crew)")
    return trial


def _back_off(trial: Trial) -> Trial:
    """Row as far from the Whale as the remaining steps allow, if that is any farther."""
    whale, rows = trial.position.whale.at, routes(trial, with_sprints=False)
    far = max(rows, key=lambda space: (distance(space, whale), -_crowding(trial, space)))
    return follow(trial, rows[far]) if distance(far, whale) > distance(trial.at, whale) else trial


def _crowding(trial: Trial, space: str) -> int:
    """Count the other boats that one Smash could catch along with a boat on this space."""
    others = (boat for boat in trial.position.crewed if boat.seat != trial.seat)
    return sum(distance(space, boat.at) <= 2 * SMASH_REACH for boat in others)


def _finish(trial: Trial) -> Trial:
    """Discard what clogs the hand, and what the crew cannot hold."""
    return trial if trial.is_decided else trial.discard(_over_the_limit(trial, _idle_cards(trial)))


def _idle_cards(trial: Trial) -> list[str]:
    """Return the cards to swap for new ones. Only a boat with no weapon left swaps any."""
    position = trial.position
    if {"harpoon", "rope"} & set(trial.hand):
        return []
    is_anyone_hurt = any(b.crew < FULL_CREW for b in position.boats if b.seat != trial.seat)
    # One card at least is always swapped or drawn, so that a weapon comes in the end.
    room = position.boat(trial.seat).crew - 1
    idle = surplus(trial.hand, {"first-aid": int(is_anyone_hurt), "keen-eye": 1, "sprint": 1})
    return _down_to(room, trial, idle)


def _over_the_limit(trial: Trial, discards: list[str]) -> list[str]:
    return _down_to(trial.position.boat(trial.seat).crew, trial, discards)


def _down_to(size: int, trial: Trial, discards: list[str]) -> list[str]:
    """Add to some discards until the hand is no larger than `size`."""
    kept = sorted(without(trial.hand, tuple(discards)), key=_FIRST_TO_DISCARD.index)
    return [*discards, *kept[: max(0, len(kept) - size)]]
