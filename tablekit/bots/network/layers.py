"""A small network that gives a position's value and the odds of each option, and its gradient.

Two layers read the position. An option's score is what its terms are worth there, plus a small
layer of its own that reads how its card stands to the cards on the table.
"""

from collections.abc import Mapping
from math import prod
from typing import NamedTuple

import numpy as np

from tablekit.bots.network.numbers import Indexes, Vector

WIDE, NARROW = 128, 32


class Decisions(NamedTuple):
    """Some positions, and the options of all of them end to end."""

    positions: Vector
    starts: Indexes
    """Where each position's options begin."""
    row: Indexes
    """Each option's position."""
    relations: Vector
    terms: Vector
    """A row for each different option."""
    which: Indexes
    """Each option's row in `terms`."""


class Judgement(NamedTuple):
    """The network's answer, with the layers that led to it."""

    values: Vector
    log_odds: Vector
    first: Vector
    second: Vector
    keys: Vector
    own: Vector


def shapes_of(inputs: int, relations: int, terms: int) -> dict[str, tuple[int, ...]]:
    """The weights by name. The first three have a row for each named thing."""
    return {
        "inputs": (inputs, WIDE),
        "relations": (relations, NARROW),
        "terms": (terms, WIDE + NARROW + 1),
        "first_bias": (WIDE,),
        "second": (WIDE, WIDE),
        "second_bias": (WIDE,),
        "heads": (WIDE, NARROW + 1),
        "heads_bias": (NARROW + 1,),
        "own": (NARROW,),
    }


class Network:
    """`weights` are views of `flat`, so that an optimiser sees one vector."""

    def __init__(self, shapes: Mapping[str, tuple[int, ...]]) -> None:
        self.shapes = shapes
        self.flat: Vector = np.zeros(sum(map(prod, shapes.values())), dtype=np.float32)
        ends = np.cumsum([prod(shape) for shape in shapes.values()])
        parts = zip(shapes.items(), np.split(self.flat, ends[:-1]), strict=True)
        self.weights = {name: part.reshape(shape) for (name, shape), part in parts}

    def randomise(self, rng: np.random.Generator, loudness: Vector) -> None:
        """Weights from which to start: all options are about as likely, and all values are 0.

        `loudness` is how far each input varies. One that never does must not sway a later game.
        """
        heard = (loudness[:, None] > 0) / max(float(np.linalg.norm(loudness)), 1)
        self.weights["inputs"][:] = heard * rng.normal(size=self.shapes["inputs"])
        for name, gain in {"relations": 0.3, "second": 1.4, "heads": 0.3}.items():
            shape = self.shapes[name]
            self.weights[name][:] = rng.normal(0, gain / max(shape[0], 1) ** 0.5, shape)
        self.weights["own"][:] = rng.normal(0, 0.05, NARROW)
        self.weights["heads"][:, 0] = 0

    def judge(self, asked: Decisions) -> Judgement:
        """The value of each position, and the log of each option's chance."""
        w, row, which = self.weights, asked.row, asked.which
        first = np.maximum(asked.positions @ w["inputs"] + w["first_bias"], 0)
        second = np.maximum(first @ w["second"] + w["second_bias"], 0)
        heads, keys = second @ w["heads"] + w["heads_bias"], asked.terms @ w["terms"]
        own = np.maximum(
            asked.relations @ w["relations"] + heads[row, 1:] + keys[which, WIDE:-1], 0
        )
        scores = (second @ keys[:, :WIDE].T)[row, which] + keys[which, -1] + own @ w["own"]
        scores -= np.maximum.reduceat(scores, asked.starts)[row]
        scores -= np.log(np.add.reduceat(np.exp(scores), asked.starts))[row]
        return Judgement(heads[:, 0], scores, first, second, keys, own)

    def gradient(self, asked: Decisions, seen: Judgement, values: Vector, scores: Vector) -> Vector:
        """From a loss's slope at each value and each option's score, its slope at each weight."""
        w, slopes = self.weights, Network(self.shapes)
        own = np.outer(scores, w["own"]) * (seen.own > 0)
        heads = np.column_stack([values, np.add.reduceat(own, asked.starts)])
        grid = (len(asked.starts), len(asked.terms))
        cells = asked.row * grid[1] + asked.which
        pairs = np.bincount(cells, scores, prod(grid)).astype(np.float32).reshape(grid)
        same = np.zeros((grid[1], len(own)), dtype=np.float32)
        same[asked.which, np.arange(len(own))] = 1
        keys = np.column_stack([pairs.T @ seen.second, same @ own, pairs.sum(0)])
        second = (heads @ w["heads"].T + pairs @ seen.keys[:, :WIDE]) * (seen.second > 0)
        first = (second @ w["second"].T) * (seen.first > 0)
        for name, below, above in (
            ("inputs", asked.positions, first),
            ("relations", asked.relations, own),
            ("terms", asked.terms, keys),
            ("second", seen.first, second),
            ("heads", seen.second, heads),
            ("own", seen.own, scores),
        ):
            np.matmul(below.T, above, out=slopes.weights[name])
        for name, above in (("first_bias", first), ("second_bias", second), ("heads_bias", heads)):
            slopes.weights[name][:] = above.sum(0)
        return slopes.flat
