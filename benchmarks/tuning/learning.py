"""Fitting a network to what positions were worth: Adam on the cross-entropy."""

import numpy as np

from games.titles.white_whale.bots.expert import features
from games.titles.white_whale.bots.expert.network import Network, chances_from, run

BOAT_UNITS, MIDDLE_UNITS, TOP_UNITS = 96, 64, 32
# Two decks' `deck_facts`, and the `match_facts`.
FIXED_FACTS = 2 * 16 + 7
DECAY = 0.01
# The network that plays is an average of the recent ones, which is steadier than the last.
AVERAGING = 0.997


def untrained(random):
    """A network that says only what the first guess does."""

    def weights(outputs, inputs):
        return random.standard_normal((outputs, inputs)) * 0.7 / np.sqrt(inputs)

    overall, boat = (sum(map(len, one.by_fact)) for one in (features.OVERALL, features.BOAT))
    network = Network(
        from_boat=weights(BOAT_UNITS, boat),
        from_overall=weights(BOAT_UNITS + MIDDLE_UNITS, overall + FIXED_FACTS),
        bias=np.zeros((BOAT_UNITS + MIDDLE_UNITS, 1)),
        from_fleet=weights(MIDDLE_UNITS, BOAT_UNITS) / 2,
        from_middle=weights(TOP_UNITS, MIDDLE_UNITS),
        top_bias=np.full((TOP_UNITS, 1), 0.3),
        from_top=np.zeros(TOP_UNITS),
        from_guess=np.ones(1),
    )
    return Network(*(part.astype(np.float32) for part in network))


def gradient(network, seen, worth):
    """The gradient of the summed cross-entropy for a batch, in the shape of a network."""
    layers = run(network, seen)
    odds = (chances_from(layers.odds) - worth).astype(np.float32)
    top = np.outer(network.from_top, odds) * (layers.top > 0)
    middle = (network.from_middle.T @ top) * (layers.middle > 0)
    boats = (network.from_fleet.T @ middle)[:, None] * (layers.boats > 0)
    overall = np.concatenate([boats.sum(1), middle])
    return Network(
        from_boat=boats.reshape(len(boats), -1) @ seen.boats.reshape(len(seen.boats), -1).T,
        from_overall=overall @ seen.overall.T,
        bias=overall.sum(1, keepdims=True),
        from_fleet=middle @ layers.fleet.T,
        from_middle=top @ layers.middle.T,
        top_bias=top.sum(1, keepdims=True),
        from_top=layers.top @ odds,
        from_guess=seen.guess[None] @ odds,
    )


class Learner:
    """Trains one network with Adam, and keeps a running `average` of its weights."""

    def __init__(self, network):
        self.average = network
        self._network = Network(*(part.copy() for part in network))
        self._mean, self._square = ([np.zeros_like(part) for part in network] for _ in range(2))
        self._steps = 0

    def step(self, batches, rate):
        """Learn from one batch for each number of boats."""
        self._steps += 1
        slopes = map(sum, zip(*(gradient(self._network, *b) for b in batches), strict=True))
        parts = zip(self._network, self.average, self._mean, self._square, slopes, strict=True)
        for weights, average, mean, square, slope in parts:
            # The small terms keep a dead unit's numbers from the tiny range in which CPUs crawl.
            mean += 0.1 * (slope - mean) + 1e-12
            square += 0.002 * (slope * slope - square) + 1e-12
            weights -= rate * (mean / np.sqrt(square / (1 - 0.998**self._steps)) + DECAY * weights)
            average += (1 - AVERAGING) * (weights - average)


class ReplayBuffer:
    """The latest samples for one network, with one number of boats."""

    def __init__(self, size, boats):
        self._size, self._boats, self._added, self._samples = size, boats, 0, None

    def add(self, samples):
        if self._samples is None:
            self._samples = np.zeros(self._size, samples.dtype)
        self._samples.put(np.arange(self._added, self._added + len(samples)), samples, mode="wrap")
        self._added += len(samples)

    def sample(self, random, count):
        # Early matches were played badly, so only the newer half is drawn on.
        ages = random.integers(0, min(self._size, self._added // 2 + 1), count)
        drawn = self._samples.take(self._added - 1 - ages, mode="wrap")
        parts = (drawn["overall"], drawn["boats"][:, : self._boats], drawn["fixed"], drawn["guess"])
        return features.features_from(*(np.ascontiguousarray(p.T) for p in parts)), drawn["worth"]
