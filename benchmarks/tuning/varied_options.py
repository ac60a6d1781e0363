"""The options that self-play meets, so that the expert is strong on a club's own variant."""

from games.titles.white_whale.rules.cards import WHALE_DECK, WHALER_DECK
from games.titles.white_whale.rules.options import HIT_POINTS_BY_SEATS, OPTIONS
from games.titles.white_whale.rules.variants import EVEN


def varied_options(random, seats):
    """A built-in variant, options that are near those, or now and then nearly any."""
    kinds = {}, EVEN.options_for(seats), _near(random, seats), _any(random)
    return OPTIONS.read(kinds[random.choice(4, p=[0.25, 0.25, 0.35, 0.15])], seats)


def _near(random, seats):
    extra_hit_points = int(random.integers(-2, 6)) if random.random() < 0.3 else 0
    return {
        "hit_points": HIT_POINTS_BY_SEATS[seats] + extra_hit_points,
        "whale_deck": {card: int(random.integers(3, 8)) for card in WHALE_DECK},
        "whaler_deck": {card: n + int(random.integers(-2, 3)) for card, n in WHALER_DECK.items()},
        "radius": int(random.choice([3, 4, 5, 6], p=[0.1, 0.4, 0.4, 0.1])),
    }


def _any(random):
    def dealt(deck, fewest):
        shares = random.dirichlet([2] * len(deck))
        return dict(
            zip(deck, random.multinomial(random.integers(fewest, 45), shares).tolist(), strict=True)
        )

    return {
        "hit_points": int(random.integers(3, 41)),
        "whale_deck": dealt(WHALE_DECK, 8),
        "whaler_deck": dealt(WHALER_DECK, 12),
        "radius": int(random.integers(3, 9)),
        "round_limit": int(random.choice([random.integers(2, 12), 25])),
    }
