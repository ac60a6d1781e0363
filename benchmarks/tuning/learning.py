"""Fitting a network to what positions were worth: Adam on the cross-entropy."""

import numpy as np

from games.titles.white_whale.bots.expert.features import Features
from games.titles.white_whale.bots.expert.network import Network, chances_from, run

BOAT_WIDTH, TOP_WIDTH = 48, 48
DECAY = 0.03
# The network that plays is an average of the recent ones, which is steadier than the last.
AVERAGING = 0.995


def untrained(random, example):
    """A network that says only what the features' own first guess does."""

    def weights(outputs, inputs):
        return random.standard_normal((outputs, inputs)) * 0.7 / np.sqrt(inputs)

    parts = (
        weights(BOAT_WIDTH, len(example.boats)),
        weights(BOAT_WIDTH + TOP_WIDTH, len(example.overall)),
        np.zeros((BOAT_WIDTH + TOP_WIDTH, 1)),
        weights(TOP_WIDTH, BOAT_WIDTH) / 2,
        np.zeros(TOP_WIDTH),
    )
    return Network(*(part.astype(np.float32) for part in parts))


def gradient(network, seen, worth):
    """The gradient of the cross-entropy for a batch, in the shape of a network."""
    layers = run(network, seen)
    odds = ((chances_from(layers.odds) - worth) / len(worth)).astype(np.float32)
    top = np.outer(network.to_odds, odds) * (layers.top > 0)
    boats = (network.from_fleet.T @ top)[:, None] * (layers.boats > 0)
    overall = np.concatenate([boats.sum(1), top])
    return Network(
        from_boat=boats.reshape(len(boats), -1) @ seen.boats.reshape(len(seen.boats), -1).T,
        from_table=overall @ seen.overall.T,
        bias=overall.sum(1, keepdims=True),
        from_fleet=top @ layers.fleet.T,
        to_odds=layers.top @ odds,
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
            mean += 0.1 * (slope - mean)
            square += 0.002 * (slope * slope - square)
            spread = np.sqrt(square / (1 - 0.998**self._steps)) + 1e-8
            weights -= rate * (mean / spread + DECAY * weights)
            average += (1 - AVERAGING) * (weights - average)


class ReplayBuffer:
    """The latest positions of one side with one number of boats, a position a row."""

    def __init__(self, size):
        self._size, self._added, self._rows = size, 0, None

    def add(self, features, worth):
        self._shape = features.boats.shape[:2]
        count = len(features.guess)
        parts = [features.overall, features.boats.reshape(-1, count), [features.guess]]
        rows = np.concatenate([*parts, np.full((1, count), worth)]).T
        if self._rows is None:
            self._rows = np.zeros((self._size, rows.shape[1]), np.float32)
        self._rows[np.arange(self._added, self._added + count) % self._size] = rows
        self._added += count

    def sample(self, random, count):
        # Early matches were played badly, so only the newer half is drawn on.
        ages = random.integers(0, min(self._size, self._added // 2 + 1), count)
        columns = np.ascontiguousarray(self._rows[(self._added - 1 - ages) % self._size].T)
        split = len(columns) - 2 - self._shape[0] * self._shape[1]
        boats = columns[split:-2].reshape(*self._shape, count)
        return Features(columns[:split], boats, columns[-2]), columns[-1]
