"""The Whale's turn as a tree: a swim, then attacks that the boats may or may not dodge."""

from collections.abc import Iterator
from functools import cache
from math import comb
from typing import NamedTuple

from msgspec.structs import replace

from games.titles.white_whale.bots.expert import fast_model as model
from games.titles.white_whale.bots.expert.board_lookup import BoardLookup, within
from games.titles.white_whale.bots.expert.fast_model import (
    CHARGE,
    DIVE,
    SMASH,
    SPRINT,
    SUBMERGE,
    FastBoat,
    FastPosition,
)
from games.titles.white_whale.bots.expert.planning_context import PlanningContext, TurnPlan
from games.titles.white_whale.bots.expert.rows import Stage, rows_of
from games.titles.white_whale.rules.cards import SMASH_REACH

# A line that is less likely than this stops branching, which bounds the tree.
WORTH_A_BRANCH = 0.15
# A boat with more cards than crew was hit in this turn, so it probably had no Sprint.
AFTER_A_HIT = 0.3

Outcomes = list[tuple[float, FastPosition]]


class _Branch(NamedTuple):
    """A position within the turn: the leaf where the Whale stops, or its next attack."""

    leaf: int
    attack: list[tuple[float, "_Branch"]]


def start_plans(context: PlanningContext, now: FastPosition) -> list[TurnPlan]:
    """A plan for each space on which the Whale may start."""
    spaces = [space for space in range(len(context.sea.names)) if space != now.boats[0].at]
    chances = context.chances(rows_of([replace(now, whale=s) for s in spaces], Stage.KEPT))
    names = (context.sea.names[space] for space in spaces)
    return [TurnPlan((f"start {n}",), c) for n, c in zip(names, chances.tolist(), strict=True)]


def turn_plans(context: PlanningContext, now: FastPosition, steps: int | None) -> list[TurnPlan]:
    """Each way to go on, as far as its first attack. `steps` is None once the Whale has swum."""
    sea, tree = context.sea, _Tree(context)
    places: list[tuple[tuple[str, ...], FastPosition]] = [((), now)]
    if steps is not None:
        swims = within(sea, now.whale, steps)
        places = [((f"move {sea.names[to]}",), model.swim(sea, now, to, steps)) for to in swims]
    rests, attacks = [], []
    for swum, here in places:
        rests.append((swum, tree.leaf(here)))
        if _can_submerge(here):
            rests.append(((*swum, "submerge"), tree.leaf(model.submerge(here))))
        for move in _attacks(sea, here):
            attacks.append(((*swum, move), tree.attack(here, move, 1)))
    chances = context.chances(rows_of(tree.leaves, Stage.PLAYED)).tolist()

    def expected(attack: list[tuple[float, _Branch]]) -> float:
        return sum(odds * max(chances[then.leaf], expected(then.attack)) for odds, then in attack)

    return [
        *(TurnPlan(moves, chances[leaf], tree.leaves[leaf]) for moves, leaf in rests),
        *(TurnPlan(moves, expected(attack)) for moves, attack in attacks),
    ]


class _Tree:
    """Gathers every leaf, so that all are evaluated at once."""

    def __init__(self, context: PlanningContext) -> None:
        self._sea, self._sprints = context.sea, context.unseen_whaler_cards[SPRINT]
        self._unseen = sum(context.unseen_whaler_cards)
        self.leaves: list[FastPosition] = []

    def leaf(self, position: FastPosition) -> int:
        self.leaves.append(position)
        return len(self.leaves) - 1

    def attack(
        self, now: FastPosition, move: str, likelihood: float
    ) -> list[tuple[float, _Branch]]:
        outcomes = self._outcomes(now, move)
        if likelihood < WORTH_A_BRANCH:
            outcomes = [(1, max(outcomes, key=lambda outcome: outcome[0])[1])]
        return [(odds, self._branch(after, likelihood * odds)) for odds, after in outcomes]

    def _branch(self, now: FastPosition, likelihood: float) -> _Branch:
        if now.is_over:
            return _Branch(self.leaf(now), [])
        # Only the likeliest follow-up is tried: the Whale plans again after each attack.
        move = next(_attacks(self._sea, now), None)
        leaf = self.leaf(model.submerge(now) if _can_submerge(now) else now)
        return _Branch(leaf, self.attack(now, move, likelihood) if move else [])

    def _outcomes(self, now: FastPosition, move: str) -> Outcomes:
        sea, (card, _, target) = self._sea, move.partition(" ")
        if card == "dive":
            return [(1, model.dive(now, int(target)))]
        answered: Outcomes = [(1, model.surface(model.spend(now, CHARGE if target else SMASH)))]
        if target:
            seat = int(target)
            answered = self._dodges(answered, seat, sprints=1)
            space = now.boats[seat - 1].at
            return [(odds, model.land_charge(sea, one, seat, space)) for odds, one in answered]
        for seat, boat in enumerate(now.boats, start=1):
            if boat.crew and (gap := sea.gap[now.whale][boat.at]) <= SMASH_REACH:
                answered = self._dodges(answered, seat, sprints=SMASH_REACH + 1 - gap)
        return [(odds, model.land_smash(sea, one)) for odds, one in answered]

    def _dodges(self, so_far: Outcomes, seat: int, sprints: int) -> Outcomes:
        now = so_far[0][1]
        boat = now.boats[seat - 1]
        escape = escape_of(self._sea, boat.at, now.whale, sprints)
        if escape is None or not (chance := self._holds(boat, sprints)):
            return so_far
        dodged = [(odds * chance, model.sprint(one, seat, escape, sprints)) for odds, one in so_far]
        return [(odds * (1 - chance), one) for odds, one in so_far] + dodged

    def _holds(self, boat: FastBoat, sprints: int) -> float:
        chance = dealt_at_least(sprints, self._sprints, self._unseen, boat.cards)
        return chance * AFTER_A_HIT if boat.cards > boat.crew else chance


def _attacks(sea: BoardLookup, now: FastPosition) -> Iterator[str]:
    """The attacks that can be played, the most promising first."""
    if not (now.hand[SMASH] or now.hand[DIVE] or now.hand[CHARGE]):
        return
    gap = sea.gap[now.whale]
    boats = sorted((b.crew, seat, b.ropes, gap[b.at]) for seat, b in enumerate(now.boats, start=1))
    if now.hand[SMASH] and any(crew and away <= SMASH_REACH for crew, _, _, away in boats):
        yield "smash"
    if now.hand[DIVE]:
        yield from (f"dive {seat}" for _, seat, ropes, _ in boats if ropes)
    for crew, seat, ropes, away in boats if now.hand[CHARGE] else ():
        if crew and away == 1 and not ropes:
            yield f"charge {seat}"


def _can_submerge(now: FastPosition) -> bool:
    return bool(now.hand[SUBMERGE]) and not (now.stays_under or now.is_roped)


@cache
def escape_of(sea: BoardLookup, boat: int, whale: int, sprints: int) -> int | None:
    """Where a boat is expected to flee: straight away from the Whale, if the rim allows."""
    to_whale = sea.gap[whale]
    space = max((s for s in within(sea, boat, sprints) if s != boat), key=to_whale.__getitem__)
    is_charge = to_whale[boat] == sprints == 1
    return space if is_charge or to_whale[space] > SMASH_REACH else None


@cache
def dealt_at_least(wanted: int, copies: int, cards: int, hand: int) -> float:
    counts = range(wanted, hand + 1)
    return sum(comb(copies, n) * comb(cards - copies, hand - n) for n in counts) / comb(cards, hand)
