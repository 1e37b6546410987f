"""Proximal policy optimisation, with Adam: more of what turned out well, in small steps."""

from collections.abc import Sequence

import numpy as np

from tablekit.bots.network.inputs import BY_AMOUNT
from tablekit.bots.network.layers import WIDE, Network
from tablekit.bots.network.numbers import Vector
from tablekit.bots.network.options import AMOUNT
from tablekit.bots.network.policy import Encoded, Policy
from tablekit.lab.training.recipe import Recipe
from tablekit.lab.training.self_play import Example

PASSES, STEPS = 3, 4
CLIP = 0.2
"""An example stops counting once it has changed its choice's chance by this share."""
VALUE_WEIGHT = 0.5
FADING = (0.9, 0.99)
"""How long Adam remembers the slope, and its square."""
SHARING = ("inputs", "second", "relations", "terms")
INPUTS_PACE, OWN_PACE = 2, 4
"""How much faster the first layer learns, and the layer whose lessons serve every card."""
BIDS_PACE = 12
"""The same, for how a bid suits a hand. Bids are few among the choices, so they pull weakly."""


class Improver:
    """Changes a policy's network in place."""

    def __init__(self, policy: Policy, recipe: Recipe, seed: int) -> None:
        self._for_bids = recipe.for_bids
        self._policy, self._rng, self._steps = policy, np.random.default_rng(seed), 0
        self._slope, self._square, self._noise, self._pace = (
            Network(policy.network.shapes) for _ in range(4)
        )
        self._pace.flat[:], pace = 1, self._pace.weights
        pace["inputs"][:] = INPUTS_PACE
        pace["relations"][:] = pace["own"][:] = pace["terms"][:, WIDE:] = OWN_PACE
        self._amounts = np.array([name.endswith(AMOUNT) for name in policy.learnt.terms], bool)
        for_bids = [name.startswith(BY_AMOUNT) for name in policy.learnt.relations.names]
        pace["relations"][np.array(for_bids, bool)] = BIDS_PACE
        self._unit = 0.0
        """How far apart values lie. They are learnt in this unit, lest noise drown small ones."""

    def improve(self, examples: Sequence[Example], rate: float, entropy: float) -> None:
        """Go over some examples a few times."""
        if len(examples) < 2 * STEPS:
            return
        advantages = np.array([each.advantage for each in examples], dtype=np.float32)
        targets = np.array([each.target for each in examples], dtype=np.float32)
        self._unit += (float(targets.std()) + 1e-3 - self._unit) * (0.1 if self._unit else 1)
        self._pace.weights["heads"][:, 0] = self._pace.weights["heads_bias"][0] = self._unit
        advantages = (advantages - advantages.mean()) / (advantages.std() + 1e-6)
        batches = [
            (self._packed([examples[at] for at in some]), advantages[some], targets[some])
            for some in np.array_split(self._rng.permutation(len(examples)), STEPS)
        ]
        for (encoded, chosen, before), gains, values in batches * PASSES:
            self._step(self._slope_of(encoded, chosen, before, gains, values, entropy), rate)

    def _packed(self, examples: Sequence[Example]) -> tuple[Encoded, list[int], Vector]:
        encoded = Encoded(
            np.array([each.position for each in examples]),
            np.array([len(each.numbers) for each in examples]),
            np.concatenate([each.relations for each in examples]),
            np.concatenate([each.numbers for each in examples]),
        )
        before = np.array([each.log_odds for each in examples], dtype=np.float32)
        return encoded, [each.chosen for each in examples], before

    def _slope_of(
        self,
        encoded: Encoded,
        chosen: list[int],
        before: Vector,
        gains: Vector,
        targets: Vector,
        entropy: float,
    ) -> Vector:
        network, asked = self._policy.network, self._policy.decisions(encoded)
        judged, taken = network.judge(asked), asked.starts + chosen
        log_odds = np.maximum(judged.log_odds, -30)  # Tiny floats are very slow to multiply.
        odds, ratio = np.exp(log_odds), np.exp(np.minimum(log_odds[taken] - before, 1))
        pull = gains * ratio * (np.sign(gains) * (ratio - 1) < CLIP)
        mixing = -np.add.reduceat(odds * log_odds, asked.starts)
        is_amount = asked.terms[:, self._amounts].sum(1)[asked.which] != 0
        bonus = np.full(len(taken), entropy, dtype=np.float32)
        bonus[asked.row[is_amount]] = entropy * self._for_bids
        scores = odds * (pull[asked.row] + bonus[asked.row] * (log_odds + mixing[asked.row]))
        scores[taken] -= pull
        values = VALUE_WEIGHT * np.clip((judged.values - targets) / self._unit, -4, 4) / self._unit
        return network.gradient(asked, judged, values / len(taken), scores / len(taken))

    def _step(self, slope: Vector, rate: float) -> None:
        self._steps += 1
        slope += 1e-12  # Or an idle weight's means would fade into those slow, tiny floats.
        self._slope.flat += (1 - FADING[0]) * (slope - self._slope.flat)
        self._square.flat += (1 - FADING[1]) * (slope * slope - self._square.flat)
        for name, square in self._square.weights.items():
            # Plain Adam would move the weights of a rare input as far as those of a common one.
            usual = square.mean(0) if name in SHARING and len(square) else 0
            np.add(square, usual, out=self._noise.weights[name])
        rate *= (1 - FADING[1] ** self._steps) ** 0.5 / (1 - FADING[0] ** self._steps)
        step = self._pace.flat * self._slope.flat / (np.sqrt(self._noise.flat) + 1e-5)
        self._policy.network.flat -= rate * step
