"""What was learnt, fitted by name to a game as it now is."""

from collections.abc import Sequence
from itertools import pairwise
from math import prod
from random import Random
from typing import NamedTuple

import numpy as np
from msgspec import structs

from tablekit import BadInput, Game, Move
from tablekit.bots.network.file import Learnt, Scaled
from tablekit.bots.network.inputs import Aims, Inputs
from tablekit.bots.network.layers import Decisions, Network, shapes_of
from tablekit.bots.network.numbers import Indexes, Vector
from tablekit.bots.network.observation import encoder_of
from tablekit.bots.network.options import OptionTable

FURTHEST = 6
"""How many spreads from its mean an input may be. Good play goes where random play never did."""
STORED = "<f2"


Posed = tuple[int, Vector, Sequence[Move]]
"""A seat, its observation, and the pieces from which it is to choose."""


class Encoded(NamedTuple):
    """Some decisions as numbers."""

    positions: Vector
    counts: Indexes
    relations: Vector
    numbers: Indexes

    def some(self, rows: Indexes) -> "Encoded":
        """Just these decisions."""
        counts, ends = self.counts[rows], self.counts.cumsum()[rows]
        options = np.arange(counts.sum()) + (ends - counts.cumsum()).repeat(counts)
        return Encoded(self.positions[rows], counts, self.relations[options], self.numbers[options])


class Policy:
    """An input that the game no longer has stays at its mean, and a new term is worth nothing."""

    def __init__(self, game: Game, learnt: Learnt) -> None:
        self.game, self.learnt, self.encoder = game, learnt, encoder_of(game)
        self.network = network_of(learnt)
        wanted = {*learnt.inputs.names, *learnt.relations.names}
        self._inputs = Inputs(self.encoder, wanted)
        self._options = OptionTable(self.encoder, learnt.terms)
        self._position = _Scaler(learnt.inputs, self._inputs.of_position)
        self._relations = _Scaler(learnt.relations, self._inputs.of_option)

    def encode(self, asked: Sequence[Posed]) -> Encoded:
        """The network's inputs."""
        positions, counts, relations, numbers = unscaled(self._inputs, self._options, asked)
        return Encoded(self._position(positions), counts, self._relations(relations), numbers)

    def decisions(self, encoded: Encoded) -> Decisions:
        """The same, as the network takes them."""
        positions, counts, relations, numbers = encoded
        different = np.bincount(numbers).nonzero()[0]  # `np.unique` is far slower.
        which = different.searchsorted(numbers)
        starts, row = counts.cumsum() - counts, np.arange(len(counts)).repeat(counts)
        return Decisions(positions, starts, row, relations, self._options.terms[different], which)

    def judge(self, asked: Sequence[Posed]) -> list[tuple[float, Vector]]:
        """The value of each position, with the log of each of its options' chances."""
        if not asked:
            return []
        judged = self.network.judge(decisions := self.decisions(self.encode(asked)))
        spans = pairwise([*decisions.starts.tolist(), None])
        odds = (judged.log_odds[start:end] for start, end in spans)
        return [*zip(judged.values.tolist(), odds, strict=True)]

    def draw(self, options: Sequence[Move], log_odds: Vector, rng: Random) -> Move:
        """Which of one decision's options to play."""
        weights = np.exp((log_odds - log_odds.max()) / self.learnt.temperature)
        return rng.choices(options, weights.tolist())[0]

    def snapshot(self, matches: int) -> Learnt:
        """The network as it is now, after so many matches in all."""
        return structs.replace(self.learnt, weights=stored(self.network), matches=matches)


def unscaled(inputs: Inputs, options: OptionTable, asked: Sequence[Posed]) -> Encoded:
    """All that `inputs` can tell of some decisions."""
    counts = np.array([len(moves) for _, _, moves in asked])
    numbers = np.array([options[seat, move] for seat, _, moves in asked for move in moves])
    aims = Aims(np.arange(len(asked)).repeat(counts), *options.aims[numbers].T)
    positions, relations = inputs([seen for _, seen, _ in asked], aims)
    return Encoded(positions, counts, relations, numbers)


def stored(network: Network) -> dict[str, bytes]:
    """A network's weights as its file holds them."""
    return {name: each.astype(STORED).tobytes() for name, each in network.weights.items()}


def network_of(learnt: Learnt) -> Network:
    """The reverse of `stored`. A checksum does not prove that we wrote the file."""
    shapes = shapes_of(len(learnt.inputs.names), len(learnt.relations.names), len(learnt.terms))
    is_sound = learnt.temperature >= 0.01 and all(
        len(learnt.weights.get(name, b"")) == 2 * prod(shape) for name, shape in shapes.items()
    )
    for each in (learnt.inputs, learnt.relations):
        is_sound &= len(each.names) == len(each.means) == len(each.spreads)
        is_sound &= min(each.spreads, default=1) > 1e-6
    if is_sound:
        network = Network(shapes)
        for name, weights in network.weights.items():
            weights[:] = np.frombuffer(learnt.weights.get(name, b""), STORED).reshape(weights.shape)
        if np.isfinite(network.flat).all():
            return network
    raise BadInput("the trained bot's file is damaged: its weights do not fit its inputs")


class _Scaler:
    def __init__(self, scaled: Scaled, offered: Sequence[str]) -> None:
        columns = {name: at for at, name in enumerate(offered)}
        self._columns = np.array([columns.get(name, 0) for name in scaled.names], dtype=np.intp)
        self._means = np.array(scaled.means, dtype=np.float32)
        is_offered = np.array([name in columns for name in scaled.names], dtype=np.float32)
        self._scales = np.divide(is_offered, scaled.spreads, dtype=np.float32)

    def __call__(self, rows: Vector) -> Vector:
        if not rows.size:  # The game has none of them any more.
            return np.zeros((len(rows), len(self._means)), dtype=np.float32)
        scaled = rows.take(self._columns, axis=1, mode="clip")
        scaled -= self._means
        scaled *= self._scales
        return scaled.clip(-FURTHEST, FURTHEST, out=scaled)
