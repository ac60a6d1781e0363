"""The expert's planner, compiled for self-play. It finds the best row, not the moves to it.

It follows `planner.py`, `boat_plans.py` and `whale_plans.py`.
"""

import numpy as np

from benchmarks.tuning import compiled_rules as rules
from benchmarks.tuning.compiled_network import compiled, odds_of
from games.titles.white_whale.bots.expert import whale_plans
from games.titles.white_whale.bots.expert.board_lookup import FAR
from games.titles.white_whale.bots.expert.fast_model import (
    CHARGE,
    DIVE,
    FIRST_AID,
    HARPOON,
    KEEN_EYE,
    ROPE,
    SMASH,
    SPRINT,
    SUBMERGE,
)
from games.titles.white_whale.bots.expert.rows import (
    AT,
    BOATS,
    CARDS,
    CREW,
    DRIFT,
    HAND,
    HIT_POINTS,
    ROPES,
    STAGE,
    UNDER,
    WHALE_AT,
    Stage,
    boat_column,
)
from games.titles.white_whale.rules.cards import CLOSE_DAMAGE, ROPE_LENGTH, SMASH_REACH
from games.titles.white_whale.rules.options import MAX_DECK
from games.titles.white_whale.rules.position import FULL_CREW, WHALE, WHALE_HAND

PLAYED, KEPT, ANSWERED = map(int, Stage)
NO_CARD = -1
# By the Sprints wanted, the Sprints unseen, the cards unseen and the cards held.
_DEALT_AT_LEAST = np.zeros((FULL_CREW + 1, MAX_DECK + 1, MAX_DECK + 1, FULL_CREW + 1))
for _wanted, _copies, _cards, _hand in np.ndindex(_DEALT_AT_LEAST.shape):
    if max(_copies, _hand) <= _cards:
        _DEALT_AT_LEAST[_wanted, _copies, _cards, _hand] = whale_plans.dealt_at_least(
            _wanted, _copies, _cards, _hand
        )


@compiled
def chance_of(sea, evaluator, row):
    """The chance of the planning seat's side, with noise so that other moves get tried too."""
    if rules.is_over(row):
        chance = rules.whale_score(row)
    else:
        noise = evaluator.noise * np.random.standard_normal()
        is_hidden = evaluator.seat != WHALE and row[DRIFT] > 0
        guesses, chance, at = len(evaluator.guesses) if is_hidden else 1, 0.0, row[WHALE_AT]
        for number in range(guesses):
            if is_hidden:
                row[WHALE_AT] = evaluator.guesses[number]
            chance += 1 / (1 + np.exp(-odds_of(sea, evaluator, row) - noise)) / guesses
        row[WHALE_AT] = at
    return chance if evaluator.seat == WHALE else 1 - chance


@compiled
def best_ending(sea, evaluator, row):
    """The row after the best discards."""
    seat, ways = evaluator.seat, 1
    limit = WHALE_HAND if seat == WHALE else row[boat_column(seat) + CREW]
    for card in range(BOATS - HAND):
        ways *= row[HAND + card] + 1
    best, best_row = -1.0, row
    for way in range(ways):
        kept, digits = row.copy(), way
        kept[STAGE] = KEPT
        for card in range(BOATS - HAND):
            digits, count = divmod(digits, row[HAND + card] + 1)
            rules.spend(kept, seat, card, count)
        if kept[rules.held_column(seat)] <= limit:
            chance = chance_of(sea, evaluator, kept)
            if chance > best:
                best, best_row = chance, kept
    return best_row


@compiled
def best_start(sea, evaluator, row):
    best, best_row = -1.0, row
    for space in range(sea.spaces):
        started = row.copy()
        started[STAGE], started[WHALE_AT] = KEPT, space
        chance = chance_of(sea, evaluator, started)
        if chance > best and space != row[BOATS + AT]:
            best, best_row = chance, started
    return best_row


@compiled
def best_swim(sea, evaluator, row, steps):
    best, best_row = -1.0, row
    for space in range(sea.spaces):
        if sea.gaps[row[WHALE_AT], space] <= steps:
            swum = row.copy()
            rules.swim(sea, swum, space)
            chance = best_card(sea, evaluator, swum)[0]
            if chance > best:
                best, best_row = chance, swum
    return best_row


@compiled
def best_card(sea, evaluator, row):
    """The Whale's chance, its best card and that card's target."""
    best = chance_of(sea, evaluator, row), NO_CARD, 0
    if _can_submerge(row):
        chance = chance_of(sea, evaluator, submerged(row))
        if chance > best[0]:
            best = chance, SUBMERGE, 0
    for card in (SMASH, DIVE, CHARGE):
        for target in range(evaluator.boats + 1):
            if _can_attack(sea, row, card, target):
                chance = _attack_chance(sea, evaluator, row, card, target, 1.0)
                if chance > best[0]:
                    best = chance, card, target
    return best


@compiled
def submerged(row):
    after = row.copy()
    rules.spend(after, WHALE, SUBMERGE, 1)
    after[UNDER] = 1
    return after


@compiled
def _can_submerge(row):
    return row[HAND + SUBMERGE] > 0 and not rules.fleet_total(row, ROPES)


@compiled
def _can_attack(sea, row, card, target):
    if not row[HAND + card] or (card == SMASH) != (target == 0):
        return False
    if card == SMASH:
        for seat in range(1, rules.MOST_BOATS + 1):
            if rules.sprints_to_dodge(sea, row, seat, card, target):
                return True
        return False
    boat = boat_column(target)
    if row[boat + ROPES]:
        return card == DIVE
    return card == CHARGE and row[boat + CREW] > 0 and sea.gaps[row[WHALE_AT], row[boat + AT]] == 1


@compiled
def _follow_up(sea, row):
    """The most promising attack, if there is any."""
    for card in (SMASH, DIVE, CHARGE):
        best, fewest = NO_CARD, FAR
        for target in range(rules.MOST_BOATS + 1):
            if _can_attack(sea, row, card, target):
                crew = row[boat_column(target) + CREW] if target else 0
                if crew < fewest:
                    best, fewest = target, crew
        if best != NO_CARD:
            return card, best
    return NO_CARD, 0


@compiled
def _dodge(sea, evaluator, row, seat, card, target):
    """A boat's chance to dodge, where it would go, and the Sprints that it would spend."""
    boat, sprints = boat_column(seat), rules.sprints_to_dodge(sea, row, seat, card, target)
    escapes = sea.escape_from_charge if target else sea.escape_from_smash
    escape, cards = escapes[row[WHALE_AT], row[boat + AT]], row[boat + CARDS]
    if not sprints or escape == rules.NOWHERE:
        return 0.0, escape, sprints
    chance = _DEALT_AT_LEAST[sprints, evaluator.unseen_sprints, evaluator.unseen_cards, cards]
    return chance * (whale_plans.AFTER_A_HIT if cards > row[boat + CREW] else 1), escape, sprints


@compiled
def _attack_chance(sea, evaluator, row, card, target, likelihood):
    total = 0.0
    # Each bit says whether one boat dodges.
    for dodgers in range(1 << evaluator.boats):
        odds = 1.0
        for boat in range(evaluator.boats):
            chance = _dodge(sea, evaluator, row, boat + 1, card, target)[0]
            if likelihood < whale_plans.WORTH_A_BRANCH:
                chance = 1.0 * (chance > 0.5)
            odds *= chance if dodgers >> boat & 1 else 1 - chance
        if not odds:
            continue
        after = row.copy()
        rules.spend(after, WHALE, card, 1)
        if card != DIVE:
            after[DRIFT] = 0
        for boat in range(evaluator.boats):
            if dodgers >> boat & 1:
                _, escape, sprints = _dodge(sea, evaluator, row, boat + 1, card, target)
                rules.sprint(after, WHALE, boat + 1, escape, sprints)
        rules.land(sea, after, WHALE, card, target, row[boat_column(target) + AT])
        best = chance_of(sea, evaluator, submerged(after) if _can_submerge(after) else after)
        then, aim = _follow_up(sea, after)
        if then != NO_CARD and not rules.is_over(after):
            best = max(best, _attack_chance(sea, evaluator, after, then, aim, likelihood * odds))
        total += odds * best
    return total


@compiled
def best_answer(sea, evaluator, row, card, target):
    """Where a boat is best off after an attack, and the row if the others all brace."""
    seat, whale = evaluator.seat, row[WHALE_AT]
    at, sprints = row[boat_column(seat) + AT], rules.sprints_to_dodge(sea, row, seat, card, target)
    best, best_space, best_row = -1.0, at, row
    for space in range(sea.spaces):
        is_safe = target > 0 or sea.gaps[whale, space] > SMASH_REACH
        if space == at or (is_safe and sea.gaps[at, space] <= sprints):
            after = row.copy()
            after[STAGE] = ANSWERED
            rules.sprint(after, seat, seat, space, sprints * (space != at))
            rules.land(sea, after, seat, card, target, at)
            chance = chance_of(sea, evaluator, after)
            if chance > best:
                best, best_space, best_row = chance, space, after
    return best_space, best_row


@compiled
def keen_eye_chance(sea, evaluator, row):
    """A boat's chance after a Keen Eye, over the guesses at the Whale's space."""
    guesses, total, chance = evaluator.guesses, 0.0, 0.0
    for number in range(len(guesses)):
        if not number or guesses[number] != guesses[number - 1]:
            found = row.copy()
            rules.spend(found, evaluator.seat, KEEN_EYE, 1)
            found[WHALE_AT], found[DRIFT] = guesses[number], 0
            chance = best_rowing(sea, evaluator, found, np.bool_(True))[0]
        total += chance
    return total / len(guesses)


@compiled
def best_rowing(sea, evaluator, row, can_hit):
    """A boat's chance, and the row after its best way to row and play its cards."""
    seat, own = evaluator.seat, boat_column(evaluator.seat)
    steps, reach = row[own + CREW], row[own + CREW] + row[HAND + SPRINT]
    # Each row that some cards can leave, and the fewest steps that play them and end on each space.
    afters, costs = [row], [sea.gaps[row[own + AT], : sea.spaces].copy()]
    best, best_row, number = -1.0, row, 0
    while number < len(afters):
        after, cost = afters[number], costs[number]
        number += 1
        for space in range(sea.spaces):
            if after[own + ROPES] and sea.gaps[row[WHALE_AT], space] > ROPE_LENGTH:
                cost[space] = FAR
            if cost[space] <= reach:
                ended = after.copy()
                rules.sprint(ended, seat, seat, space, max(0, cost[space] - steps))
                chance = chance_of(sea, evaluator, ended)
                if chance > best:
                    best, best_row = chance, ended
        if not rules.is_over(after):
            _add_card_plays(sea, evaluator, after, cost, reach, can_hit, afters, costs)
    return best, best_row


@compiled
def _add_card_plays(sea, evaluator, row, cost, reach, can_hit, afters, costs):
    seat, whale = evaluator.seat, row[WHALE_AT]
    for space in range(sea.spaces):
        if cost[space] > reach:
            continue
        if not sea.to_throw[whale, space]:
            if can_hit and row[HAND + HARPOON]:
                damage = 1 if sea.to_close_throw[whale, space] else CLOSE_DAMAGE
                _add(sea, _thrown(row, seat, HARPOON, damage), space, cost[space], afters, costs)
            if row[HAND + ROPE] and not row[UNDER]:
                _add(sea, _thrown(row, seat, ROPE, 1), space, cost[space], afters, costs)
        for other in range(1, evaluator.boats + 1 if row[HAND + FIRST_AID] else 0):
            boat = boat_column(other)
            is_hurt = other != seat and row[boat + CREW] < FULL_CREW
            if is_hurt and sea.gaps[space, row[boat + AT]] <= 1:
                after = row.copy()
                rules.spend(after, seat, FIRST_AID, 1)
                after[boat + CREW] += 1
                _add(sea, after, space, cost[space], afters, costs)


@compiled
def _thrown(row, seat, card, damage):
    after = row.copy()
    rules.spend(after, seat, card, 1)
    after[HIT_POINTS] = max(0, row[HIT_POINTS] - damage)
    after[boat_column(seat) + ROPES] += card == ROPE
    return after


@compiled
def _add(sea, after, space, steps, afters, costs):
    """Note that some steps to a space, and a card played there, leave this row."""
    number = 0
    while number < len(afters) and not np.array_equal(afters[number], after):
        number += 1
    if number == len(afters):
        afters.append(after)
        costs.append(np.full(sea.spaces, FAR))
    cost = costs[number]
    for end in range(sea.spaces):
        cost[end] = min(cost[end], steps + sea.gaps[space, end])
