"""Where a throw or an attack would hit from, what an attack reaches, and where it does not."""

from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from games.engine.contract.previews import Mark, Marks
from games.engine.scenes.scene import Art
from games.titles.white_whale.art.figures import CREW_MEMBER, HIT_POINT
from games.titles.white_whale.rules.attacks import in_reach
from games.titles.white_whale.rules.cards import SMASH_REACH, THROW, throw_damage
from games.titles.white_whale.rules.hexes import within
from games.titles.white_whale.rules.legality import legal
from games.titles.white_whale.rules.position import WHALE, Attack, Position
from games.titles.white_whale.words.choices.trial import Trial
from games.titles.white_whale.words.previews.prospects import attacks_after_a_swim

# By card, and then by the space that it would be played from.
Damage = Mapping[str, Mapping[str, int]]


def marks(position: Position, seat: int) -> Marks:
    """Mark what the seat's cards could do."""
    if position.attack:
        return _nearest_safety(position, position.attack, seat)
    if position.phase == "start":
        return Marks()
    if seat == WHALE and position.phase == "act":
        return Marks(tuple(_reach_of_attacks(position)))
    moves = [move.partition(" ") for move in legal(position, seat)]
    near = {Trial(position, seat).at} | {to for verb, _, to in moves if verb in ("move", "sprint")}
    if seat == WHALE:
        legend = "Marks show the crew that you can knock out."
        return _numbered(attacks_after_a_swim(position), near, CREW_MEMBER, legend)
    legend = "Hearts show a throw's damage from there."
    return _numbered(_throws(position, seat), near, HIT_POINT, legend)


def _numbered(damage: Damage, near: set[str], icon: Art, legend: str) -> Marks:
    best: dict[str, int] = {}
    for by_space in damage.values():
        best |= {space: max(done, best.get(space, 0)) for space, done in by_space.items()}
    found = tuple(
        Mark(space, done, card, icon)
        for card, by_space in [(None, best), *damage.items()]
        for space, done in by_space.items()
        if done and space in near
    )
    return Marks(found, legend if found else "")


def _nearest_safety(position: Position, attack: Attack, seat: int) -> Marks:
    """The spaces out of the attack's reach that take the fewest of the boat's Sprints."""
    for sprints in range(1, position.hands[seat].count("sprint") + 1):
        around = within(position.radius, position.boat(seat).at, sprints)
        if safe := [space for space in around if not in_reach(attack, position.whale.at, space)]:
            found = tuple(Mark(space, card="sprint", is_safe=True) for space in safe)
            away = f", {sprints} Sprints away" if sprints > 1 else ""
            return Marks(found, f"Ticks mark safety{away}.")
    return Marks(legend="No safe space is near enough.")


def _throws(position: Position, seat: int) -> Damage:
    whale, boat = position.whale.at, position.boat(seat)
    # With the boat on top of the Whale, only the hand and the Whale's depth can forbid a throw.
    boats = tuple(replace(one, at=whale) if one is boat else one for one in position.boats)
    alongside = Trial(replace(position, boats=boats), seat)
    around = within(position.radius, whale, THROW)
    return {
        card: {space: throw_damage(card, space, whale) for space in around}
        for card in ("harpoon", "rope")
        if alongside.allows(card)
    }


def _reach_of_attacks(position: Position) -> Iterator[Mark]:
    whale = position.whale.at
    reach = {
        "charge": (space for space in within(position.radius, whale, 1) if space != whale),
        "smash": within(position.radius, whale, SMASH_REACH),
    }
    for card, spaces in reach.items():
        if card in position.hands[WHALE]:
            yield from (Mark(space, card=card) for space in spaces)
