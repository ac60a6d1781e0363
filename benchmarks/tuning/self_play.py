"""Compiled matches of the planner against itself, and what each position turned out to be worth."""

import numpy as np

from benchmarks.tuning import compiled_network as network
from benchmarks.tuning import compiled_planner as planner
from benchmarks.tuning import compiled_rules as rules
from benchmarks.tuning.compiled_network import MOST_BOATS, compiled
from benchmarks.tuning.learning import FIXED_FACTS
from games.titles.white_whale.bots.expert import facts
from games.titles.white_whale.bots.expert.fast_model import (
    DIVE,
    HARPOON,
    KEEN_EYE,
    SPRINT,
    SUBMERGE,
    WHALE_CARDS,
    WHALER_CARDS,
)
from games.titles.white_whale.bots.expert.network import NAMES
from games.titles.white_whale.bots.expert.rows import (
    AT,
    BOATS,
    CREW,
    DRIFT,
    HAND,
    HIT_POINTS,
    ROPES,
    STAGE,
    UNDER,
    WHALE_AT,
    boat_column,
)
from games.titles.white_whale.bots.expert.whereabouts import spread_over
from games.titles.white_whale.rules.position import FULL_CREW, WHALE, WHALE_HAND, WHALE_STEPS

# How much a position's worth rests on later positions rather than the next: TD's lambda.
TRACE = 0.45
# The noise on the log odds in a decision, and the share of decisions that have at most that much.
NOISES, NOISE_SHARES = np.array([0.03, 0.2, 0.7]), np.array([0.86, 0.98, 1])
WHEREABOUTS, KINDS = NAMES.index("whereabouts"), BOATS - HAND
MOST_SAMPLES = 4000

# `worth` is first what the network believed, and after the match what it is to learn.
SAMPLE = np.dtype(
    [
        ("network", "i2"),
        ("seat", "i2"),
        ("overall", "i2", network.OVERALL_FACTS),
        ("boats", "i2", (MOST_BOATS, network.BOAT_FACTS)),
        ("fixed", "f4", FIXED_FACTS),
        ("guess", "f4"),
        ("worth", "f4"),
    ],
    align=True,
)
# The piles are by side and card. `row` has the true space of the Whale, and no hand.
MATCH = np.dtype(
    [
        ("row", "i8", rules.ROW_WIDTH),
        ("hands", "i8", (MOST_BOATS + 1, KINDS)),
        *((pile, "i8", (2, KINDS)) for pile in ("decks", "to_draw", "discards")),
        *((name, "i8") for name in ("boats", "last_seen", "rounds_left", "sampled")),
        ("exploration", "f8"),
    ]
)


def play_match(evaluators, seats, options, seed, exploration=1):
    """Play a match. Returns the Whale's score, the number of rounds, and the samples."""
    match, samples = np.zeros(1, MATCH)[0], np.empty(MOST_SAMPLES, SAMPLE)
    match["decks"] = match["to_draw"] = [
        [deck.get(card, 0) for card in cards]
        for deck, cards in ((options.whale_deck, WHALE_CARDS), (options.whaler_deck, WHALER_CARDS))
    ]
    match["row"][HIT_POINTS], match["rounds_left"] = options.hit_points, options.round_limit - 1
    match["boats"], match["exploration"] = seats - 1, exploration
    score = _play(rules.sea_of(options.radius), evaluators, match, samples, seed)
    return score, options.round_limit - match["rounds_left"], samples[: match["sampled"]].copy()


@compiled
def _play(sea, evaluators, match, samples, seed):
    np.random.seed(seed)
    for seat in range(1, match.boats + 1):
        match.row[boat_column(seat) + AT] = sea.spaces // 2
        match.row[boat_column(seat) + CREW] = FULL_CREW
        _draw(match, seat)
    whale = evaluators[0]
    _draw(match, WHALE)
    started = planner.best_start(sea, whale, _view(sea, whale, match, WHALE))
    _sample(sea, evaluators, 0, match, started, samples)
    match.row[WHALE_AT] = match.last_seen = started[WHALE_AT]
    while True:
        for seat in range(1, match.boats + 1):
            if match.row[boat_column(seat) + CREW] and not rules.is_over(match.row):
                _boat_turn(sea, evaluators, match, seat, samples)
        if not rules.is_over(match.row):
            _whale_turn(sea, evaluators, match, samples)
        if rules.is_over(match.row) or not match.rounds_left:
            break
        match.rounds_left -= 1
    score = rules.whale_score(match.row)
    _settle_worths(samples[: match.sampled], score)
    return score


@compiled
def _settle_worths(samples, score):
    later = np.full(MOST_BOATS + 1, score)
    for number in range(len(samples) - 1, -1, -1):
        sample = samples[number]
        if sample.network != WHEREABOUTS:
            believed, sample.worth = sample.worth, later[sample.seat]
            # A turn's two samples learn the same worth.
            if sample.overall[STAGE] != planner.KEPT:
                later[sample.seat] = TRACE * later[sample.seat] + (1 - TRACE) * believed


@compiled
def _boat_turn(sea, evaluators, match, seat, samples):
    boat, row = evaluators[1], _view(sea, evaluators[1], match, seat)
    boat.guesses.fill(row[WHALE_AT])
    if row[DRIFT]:
        _guess_whereabouts(sea, evaluators, match, seat, samples)
    chance, after = planner.best_rowing(sea, boat, row, not row[UNDER])
    can_look = row[UNDER] and row[HAND + KEEN_EYE] and (row[DRIFT] or row[HAND + HARPOON])
    if can_look and planner.keen_eye_chance(sea, boat, row) > chance:
        rules.spend(row, seat, KEEN_EYE, 1)
        row[DRIFT] = 0
        _, after = planner.best_rowing(sea, boat, row, np.bool_(True))
    _end_turn(sea, evaluators, match, seat, after, samples)
    if after[DRIFT]:
        # The expert plans again after each move, so it guesses from where it has rowed to as well.
        _sample_whereabouts(sea, evaluators, match, after, samples)


@compiled
def _guess_whereabouts(sea, evaluators, match, seat, samples):
    seeker = evaluators[WHEREABOUTS]
    row, spaces = _view(sea, seeker, match, seat), _possible_spaces(sea, match)
    _sample_whereabouts(sea, evaluators, match, row, samples)
    odds = np.empty(len(spaces))
    for number, space in enumerate(spaces):
        row[WHALE_AT] = space
        odds[number] = network.odds_of(sea, seeker, row)
    for number, space in enumerate(spread_over(spaces, odds)):
        evaluators[1].guesses[number] = space


@compiled
def _sample_whereabouts(sea, evaluators, match, row, samples):
    """The network learns to tell the Whale's true space from one that is picked at random."""
    decoy, spaces = row.copy(), _possible_spaces(sea, match)
    decoy[WHALE_AT] = spaces[np.random.randint(len(spaces))]
    for candidate, worth in ((row, 1), (decoy, 0)):
        _sample(sea, evaluators, WHEREABOUTS, match, candidate, samples)
        samples[match.sampled - 1].worth = worth


@compiled
def _possible_spaces(sea, match):
    return np.flatnonzero(sea.gaps[match.last_seen, : sea.spaces] <= match.row[DRIFT])


@compiled
def _whale_turn(sea, evaluators, match, samples):
    whale, row = evaluators[0], _view(sea, evaluators[0], match, WHALE)
    steps = max(0, WHALE_STEPS - rules.fleet_total(row, ROPES) - row[UNDER])
    row[DRIFT], row[UNDER] = (row[DRIFT] + steps) * row[UNDER], 0
    row = planner.best_swim(sea, whale, row, steps)
    while True:
        _, card, target = planner.best_card(sea, whale, row)
        if card == planner.NO_CARD or card == SUBMERGE:
            break
        rules.spend(row, WHALE, card, 1)
        row[DRIFT] *= card == DIVE
        _take_effect(match, WHALE, row)
        _attack(sea, evaluators, match, card, target, samples)
        if rules.is_over(match.row):
            return
        row = _view(sea, whale, match, WHALE)
    row = planner.submerged(row) if card == SUBMERGE else row
    row[DRIFT] *= row[UNDER]
    _end_turn(sea, evaluators, match, WHALE, row, samples)


@compiled
def _attack(sea, evaluators, match, card, target, samples):
    boat, aimed_at = evaluators[1], match.row[boat_column(target) + AT]
    for seat in range(1, match.boats + 1):
        sprints = rules.sprints_to_dodge(sea, match.row, seat, card, target)
        if 0 < sprints <= match.hands[seat, SPRINT]:
            row = _view(sea, boat, match, seat)
            space, landed = planner.best_answer(sea, boat, row, card, target)
            if not rules.is_over(landed):
                _sample(sea, evaluators, 1, match, landed, samples)
            if space != row[boat_column(seat) + AT]:
                rules.sprint(row, seat, seat, space, sprints)
                _take_effect(match, seat, row)
    rules.land(sea, match.row, WHALE, card, target, aimed_at)
    match.last_seen = match.row[WHALE_AT]
    for seat in range(1, match.boats + 1):
        for kind in range(0 if match.row[boat_column(seat) + CREW] else KINDS):
            match.discards[1, kind] += match.hands[seat, kind]
            match.hands[seat, kind] = 0


@compiled
def _end_turn(sea, evaluators, match, seat, played, samples):
    if rules.is_over(played):
        _take_effect(match, seat, played)
        return
    side = min(seat, 1)
    kept = planner.best_ending(sea, evaluators[side], played)
    _sample(sea, evaluators, side, match, played, samples)
    _sample(sea, evaluators, side, match, kept, samples)
    _take_effect(match, seat, kept)
    _draw(match, seat)


@compiled
def _view(sea, evaluator, match, seat):
    """Tell an evaluator what a seat knows, and return the seat's row.

    The row has the true space of a hidden Whale, for the samples. Plans use the guesses instead.
    """
    row, fixed = match.row.copy(), np.empty(0)
    row[HAND:BOATS] = match.hands[seat]
    for side in range(2):
        deck, discards = match.decks[side], match.discards[side]
        unseen = deck - discards - match.hands[seat] * (side == min(seat, 1))
        to_draw = match.to_draw[side].sum()
        fixed = np.concatenate((fixed, facts.deck_facts(deck, discards, unseen, to_draw)))
        evaluator.unseen_sprints, evaluator.unseen_cards = unseen[SPRINT], unseen.sum()
    fixed = np.concatenate((fixed, facts.match_facts(sea.radius, match.boats, match.rounds_left)))
    for number, fact in enumerate(fixed):
        evaluator.fixed_facts[number] = fact
    evaluator.seat, evaluator.boats, evaluator.last_seen = seat, match.boats, match.last_seen
    evaluator.noise = NOISES[np.searchsorted(NOISE_SHARES, match.exploration * np.random.random())]
    network.begin(evaluator)
    return row


@compiled
def _take_effect(match, seat, row):
    """Make a seat's row the match's, and discard the cards that it no longer holds."""
    for kind in range(KINDS):
        match.discards[min(seat, 1), kind] += match.hands[seat, kind] - row[HAND + kind]
        match.hands[seat, kind] = row[HAND + kind]
    for column in range(HIT_POINTS, len(row)):
        match.row[column] = row[column]
    if not row[DRIFT]:
        match.last_seen = row[WHALE_AT]


@compiled
def _draw(match, seat):
    pile, discards = match.to_draw[min(seat, 1)], match.discards[min(seat, 1)]
    full = WHALE_HAND if seat == WHALE else match.row[boat_column(seat) + CREW]
    while match.row[rules.held_column(seat)] < full:
        if not pile.sum():
            pile += discards
            discards.fill(0)
        kind = np.searchsorted(pile.cumsum(), np.random.randint(pile.sum()) + 1)
        pile[kind] -= 1
        match.hands[seat, kind] += 1
        match.row[rules.held_column(seat)] += 1


@compiled
def _sample(sea, evaluators, number, match, row, samples):
    evaluator, sample = evaluators[number], samples[match.sampled]
    match.sampled += 1
    sample.worth = 1 / (1 + np.exp(-network.odds_of(sea, evaluator, row)))
    sample.network, sample.seat, sample.guess = number, evaluator.seat, evaluator.guess
    for fact in range(network.OVERALL_FACTS):
        sample.overall[fact] = evaluator.overall_facts[fact]
    for boat in range(MOST_BOATS):
        for fact in range(network.BOAT_FACTS):
            sample.boats[boat, fact] = evaluator.boat_facts[boat, fact]
    for fact in range(FIXED_FACTS):
        sample.fixed[fact] = evaluator.fixed_facts[fact]
