"""Every way for a boat to spend its turn, or to answer an attack."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from games.titles.white_whale.bots.expert import fast_model as model
from games.titles.white_whale.bots.expert.board_lookup import (
    FAR,
    BoardLookup,
    Numbers,
    on_the_way,
    within,
)
from games.titles.white_whale.bots.expert.fast_model import (
    FIRST_AID,
    HARPOON,
    KEEN_EYE,
    ROPE,
    SPRINT,
    FastPosition,
)
from games.titles.white_whale.bots.expert.planning_context import PlanningContext, TurnPlan
from games.titles.white_whale.bots.expert.rows import CARDS, HAND, Stage, boat_column, rows_of
from games.titles.white_whale.rules.cards import CLOSE_DAMAGE, ROPE_LENGTH, SMASH_REACH
from games.titles.white_whale.rules.position import FULL_CREW, Attack

# Of plans that have the same chance, the one that rows least comes first.
_EFFORT = 1e-7


class _CardPlay(NamedTuple):
    """A card to play, the spaces that it can be played from, and the steps to each."""

    move: str
    spaces: Numbers
    steps: Numbers


class _CardSequence(NamedTuple):
    """Cards played in one order, and the fewest steps that play them and end on each space."""

    card_plays: tuple[_CardPlay, ...]
    after: FastPosition
    steps: Numbers


def turn_plans(
    context: PlanningContext, now: FastPosition, steps: int, has_eye: bool, most: int
) -> list[TurnPlan]:
    """The best few whole turns. `has_eye` means that this turn's Keen Eye has been played."""
    plans = _rowing_plans(context, now, steps, has_eye or not now.submerged, most)
    if now.submerged and not has_eye and now.hand[KEEN_EYE] and (now.drift or now.hand[HARPOON]):
        plans.append(TurnPlan(("keen-eye",), keen_eye_chance(context, now, steps)))
    return plans


def keen_eye_chance(context: PlanningContext, now: FastPosition, steps: int) -> float:
    """The chance after a Keen Eye, over the guesses at the Whale's space."""
    guesses, looked = Counter(context.guesses or [now.whale]), model.spend(now, KEEN_EYE)

    def chance_if_at(space: int) -> float:
        found = replace(looked, whale=space, drift=0)
        return _rowing_plans(context, found, steps, True, 1)[0].chance

    return sum(times * chance_if_at(space) for space, times in guesses.items()) / guesses.total()


def answers(
    context: PlanningContext, now: FastPosition, attack: Attack
) -> list[tuple[tuple[str, ...], FastPosition]]:
    """Bracing and each escape, with what follows if the boats yet to answer all brace."""
    sea, seat, boat = context.sea, now.seat, now.boats[now.seat - 1]
    to_whale = sea.gap[now.whale]

    def landed(position: FastPosition) -> FastPosition:
        if attack.space is None:
            return model.land_smash(sea, position)
        return model.land_charge(sea, position, seat, boat.at)

    found: list[tuple[tuple[str, ...], FastPosition]] = [(("brace",), landed(now))]
    # The first Sprint that is out of reach is the whole answer.
    sprints = 1 if attack.space else SMASH_REACH + 1 - to_whale[boat.at]
    for space in within(sea, boat.at, sprints) if now.hand[SPRINT] >= sprints else ():
        if space != boat.at if attack.space else to_whale[space] > SMASH_REACH:
            moves = _leg(sea, boat.at, space, 0, now.whale)
            found.append((tuple(moves), landed(model.sprint(now, seat, space, sprints))))
    return found


def _rowing_plans(
    context: PlanningContext, now: FastPosition, steps: int, can_hit: bool, most: int
) -> list[TurnPlan]:
    sea, seat, reach = context.sea, now.seat, steps + now.hand[SPRINT]
    start = _CardSequence((), now, _within_rope(sea, now, sea.gaps[now.boats[seat - 1].at]))
    sequences, ends = [], []
    cheapest: dict[FastPosition, Numbers] = {}
    for sequence in _card_sequences(sea, start, reach, can_hit):
        # The same cards in another order count only where they save steps.
        known = cheapest.get(sequence.after, np.array(reach + 1))
        sequences.append(sequence)
        ends.append(np.flatnonzero(sequence.steps < known))
        cheapest[sequence.after] = np.minimum(known, sequence.steps)

    which = np.repeat(np.arange(len(sequences)), [len(spaces) for spaces in ends])
    rowed = np.concatenate([e.steps[spaces] for e, spaces in zip(sequences, ends, strict=True)])
    sprints = np.maximum(0, rowed - steps)
    rows = rows_of([sequence.after for sequence in sequences], Stage.PLAYED)[which]
    own = boat_column(seat)
    rows[:, own] = np.concatenate(ends)
    rows[:, own + CARDS] -= sprints
    rows[:, HAND + SPRINT] -= sprints
    chances = context.chances(rows)

    def plan(row: int) -> TurnPlan:
        sequence, end = sequences[which[row]], int(rows[row, own])
        moves, chance = _moves(sea, now, sequence, end, steps), float(chances[row])
        if sequence.after.is_over:
            return TurnPlan(moves[: _after_last(moves, sequence.card_plays[-1].move)], chance)
        return TurnPlan(moves, chance, model.sprint(sequence.after, seat, end, int(sprints[row])))

    return [plan(row) for row in np.argsort(_EFFORT * rowed - chances, kind="stable")[:most]]


def _card_sequences(
    sea: BoardLookup, sequence: _CardSequence, reach: int, can_hit: bool
) -> Iterator[_CardSequence]:
    yield sequence
    if sequence.after.is_over:
        return
    for move, spaces, after in _card_plays(sea, sequence.after, can_hit):
        spaces = spaces[sequence.steps[spaces] <= reach]
        if len(spaces):
            card_play = _CardPlay(move, spaces, sequence.steps[spaces])
            onward = _within_rope(sea, after, (card_play.steps[:, None] + sea.gaps[spaces]).min(0))
            yield from _card_sequences(
                sea, _CardSequence((*sequence.card_plays, card_play), after, onward), reach, can_hit
            )


def _card_plays(
    sea: BoardLookup, now: FastPosition, can_hit: bool
) -> Iterator[tuple[str, Numbers, FastPosition]]:
    def thrown(card: int, damage: int) -> FastPosition:
        return replace(model.spend(now, card), hit_points=max(0, now.hit_points - damage))

    if can_hit and now.hand[HARPOON]:
        yield "harpoon", sea.close_throws[now.whale], thrown(HARPOON, CLOSE_DAMAGE)
        yield "harpoon", sea.long_throws[now.whale], thrown(HARPOON, 1)
    if now.hand[ROPE] and not now.submerged:
        after = thrown(ROPE, 1)
        boat = after.boats[now.seat - 1]
        roped = model.with_boat(after, now.seat, boat._replace(ropes=boat.ropes + 1))
        yield "rope", sea.throws[now.whale], roped
    for seat, boat in enumerate(now.boats, start=1) if now.hand[FIRST_AID] else ():
        if seat != now.seat and boat.crew < FULL_CREW:
            tended = boat._replace(crew=boat.crew + 1)
            after = model.with_boat(model.spend(now, FIRST_AID), seat, tended)
            yield f"first-aid {seat}", np.array(within(sea, boat.at, 1)), after


def _within_rope(sea: BoardLookup, now: FastPosition, steps: Numbers) -> Numbers:
    if not now.boats[now.seat - 1].ropes:
        return steps
    return np.where(sea.gaps[now.whale] <= ROPE_LENGTH, steps, FAR)


def _moves(
    sea: BoardLookup, now: FastPosition, sequence: _CardSequence, end: int, steps: int
) -> tuple[str, ...]:
    places = [end]
    for card_play in reversed(sequence.card_plays):
        places.append(
            int(
                card_play.spaces[
                    (card_play.steps + sea.gaps[places[-1], card_play.spaces]).argmin()
                ]
            )
        )
    at, moves = now.boats[now.seat - 1].at, []
    for place, cards in zip(
        reversed(places), [*([s.move] for s in sequence.card_plays), []], strict=True
    ):
        moves += [*_leg(sea, at, place, steps, now.whale), *cards]
        at, steps = place, max(0, steps - sea.gap[at][place])
    return tuple(moves)


def _leg(sea: BoardLookup, at: int, goal: int, steps: int, whale: int) -> Iterator[str]:
    """Row while there are steps, and sprint the rest."""
    if rowed := min(steps, sea.gap[at][goal]):
        at = on_the_way(sea, at, goal, rowed, whale)
        yield f"move {sea.names[at]}"
    while at != goal:
        at = on_the_way(sea, at, goal, 1, whale)
        yield f"sprint {sea.names[at]}"


def _after_last(moves: tuple[str, ...], move: str) -> int:
    return len(moves) - moves[::-1].index(move)
