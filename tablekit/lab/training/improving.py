"""Proximal policy optimisation, with Adam: more of what turned out well, in small steps."""

import numpy as np

from tablekit.bots.network.layers import WIDE, Decisions, Network
from tablekit.bots.network.numbers import Vector
from tablekit.bots.network.policy import Policy
from tablekit.lab.training.self_play import Lessons

STEPS = 8
"""In a round. Each has its own share of the lessons: a second look at them adds little."""
CLIP = 0.2
"""An example stops counting once it has changed its choice's chance by this share."""
RATE = 0.008
"""The highest learning rate."""
VALUE_WEIGHT = 0.5
FADING = (0.8, 0.98)
"""How long Adam remembers the slope, and its square."""
CURIOSITY = 0.04
"""A pull towards even odds, early in a run. Unlike entropy's, it holds once a move is rare."""
SHARING = ("inputs", "second", "relations")


class Improver:
    """Changes a policy's network in place."""

    def __init__(self, policy: Policy, stride: float, seed: int) -> None:
        self._policy, self._rng, self._steps = policy, np.random.default_rng(seed), 0
        self._slope, self._square, self._step = (Network(policy.network.shapes) for _ in range(3))
        self._stride, self._brake = stride, 2 * stride**0.5
        """The brake is the share of `RATE` that keeps a round within the stride."""
        self._unit = 0.0
        """How far apart values lie. They are learnt in this unit, lest noise drown small ones."""

    def improve(self, lessons: Lessons, pace: float, entropy: float) -> None:
        """Go over some lessons, at a share of the full `pace`."""
        encoded, rows, chosen, before, gains, targets = lessons
        if len(rows) < 2 * STEPS:
            return
        self._unit += (float(targets.std()) + 1e-3 - self._unit) * (0.1 if self._unit else 1)
        gains, network = (gains - gains.mean()) / (gains.std() + 1e-6), self._policy.network
        parts = np.array_split(self._rng.permutation(len(rows)), STEPS)
        batches = [(some, self._policy.decisions(encoded.some(rows[some]))) for some in parts]
        probe = batches[0][1]
        terms = max(float(abs(probe.terms).sum(1)[probe.which].mean()), 1)
        was = (first := network.judge(probe)).log_odds
        for some, asked in batches:
            judged = first if asked is probe else network.judge(asked)
            taken = asked.starts + chosen[some]
            log_odds = np.maximum(judged.log_odds, -30)  # Tiny floats are very slow to multiply.
            ratio = np.exp(np.minimum(log_odds[taken] - before[some], 1))
            pull = gains[some] * ratio * (np.sign(gains[some]) * (ratio - 1) < CLIP)
            scores = _mixed(asked, log_odds, pull, entropy, CURIOSITY * pace**2)
            scores[taken] -= pull
            errors = np.clip((judged.values - targets[some]) / self._unit, -4, 4)
            slope = network.gradient(asked, judged, errors * (VALUE_WEIGHT / self._unit), scores)
            slope /= len(some)
            self._descend(slope, RATE * pace * self._brake, terms)
        change = np.exp(was) @ (was - network.judge(probe).log_odds)
        moved = max(float(change) / len(probe.starts), 1e-9)
        self._brake = min(self._brake * min(max(self._stride * pace / moved, 0.25), 2) ** 0.25, 1)

    def _descend(self, slope: Vector, rate: float, terms: float) -> None:
        """An option has about so many `terms`, whose steps all add up in its score."""
        self._steps += 1
        slope += 1e-12  # Or an idle weight's means would fade into those slow, tiny floats.
        self._slope.flat += (1 - FADING[0]) * (slope - self._slope.flat)
        self._square.flat += (1 - FADING[1]) * (slope * slope - self._square.flat)
        step = self._step
        for name, square in self._square.weights.items():
            # Plain Adam would move the weights of a rare input as far as those of a common one.
            # A term is left to it, or a card that is seldom tried would be judged by its kind.
            usual = square.mean(0) if name in SHARING and len(square) else 0
            np.add(square, usual, out=step.weights[name])
        rate *= (1 - FADING[1] ** self._steps) ** 0.5 / (1 - FADING[0] ** self._steps)
        step.flat[:] = rate * self._slope.flat / (np.sqrt(step.flat) + 1e-5)
        step.weights["terms"][:, :WIDE] /= terms
        step.weights["heads"][:, 0] *= self._unit
        step.weights["heads_bias"][0] *= self._unit
        self._policy.network.flat -= step.flat


def _mixed(
    asked: Decisions, log_odds: Vector, pull: Vector, entropy: float, curiosity: float
) -> Vector:
    """The loss's slope at each option's score, before the chosen one is pulled up."""
    odds = np.exp(log_odds)
    mixing = -np.add.reduceat(odds * log_odds, asked.starts)
    even = 1 / np.bincount(asked.row).astype(np.float32)
    slope: Vector = odds * (pull[asked.row] + entropy * (log_odds + mixing[asked.row]))
    slope += curiosity * (odds - even[asked.row])
    return slope
