"""What random play shows of a game, which stands in for settings that its author would give."""

from collections.abc import Sequence
from math import log
from random import Random
from statistics import fmean, pstdev

import attrs
import numpy as np

from tablekit.bots.learnt.episode import Episode
from tablekit.bots.learnt.file import Learnt, Scaled
from tablekit.bots.learnt.inputs import Inputs
from tablekit.bots.learnt.network import Network, shapes_of
from tablekit.bots.learnt.numbers import Vector
from tablekit.bots.learnt.observation import encoder_of
from tablekit.bots.learnt.options import OptionTable, every_term
from tablekit.bots.learnt.policy import Posed, network_of, stored, traits_of, unscaled
from tablekit.bots.pieces import is_done
from tablekit.bots.standing import lead_of
from tablekit.core.errors import BadInput
from tablekit.core.play.game import Game
from tablekit.core.rulebook.moves import DONE
from tablekit.lab.training.recipe import Recipe
from tablekit.plugins.spec import GameSpec

MOVES, FEWEST_MATCHES, MOST_MATCHES, LONGEST = 4_000, 4, 400, 1_000
MOST_LOOKS, MOST_NUMBERS = 2_000, 12_000_000
MOST_INPUTS, MOST_RELATIONS = 512, 96
LEAST_SPREAD = 0.5
"""A rare input is not blown up to the size of a common one."""


@attrs.frozen
class Survey:
    """How to train on a game, and some decisions from it."""

    game: Game
    recipe: Recipe
    asked: Sequence[Posed]

    @classmethod
    def of(cls, game: Game, seed: int) -> "Survey":
        """Play some matches at random."""
        rng, encoder, moves = Random(seed), encoder_of(game), 0
        episodes: list[Episode] = []
        asked: list[Posed] = []
        room, choices, is_live = min(MOST_LOOKS, MOST_NUMBERS // len(encoder.low) + 50), 0, False
        while len(episodes) < FEWEST_MATCHES or (moves < MOVES and len(episodes) < MOST_MATCHES):
            episodes.append(episode := Episode.dealt(game, rng.getrandbits(48), LONGEST))
            opening = episode.match.scores
            while options := episode.next_choice():
                is_live |= episode.match.scores != opening
                choices += 1
                if (at := choices - 1 if choices <= room else rng.randrange(choices)) < room:
                    asked[at : at + 1] = [Posed(episode.seat, episode.observe().copy(), options)]
                episode.choose(rng.choice(options))
            moves += episode.moves
        if not asked:
            raise BadInput(f"there is nothing to learn: nobody had a choice in {game.title}")
        return cls(game, _recipe(game, episodes, is_live), asked)

    def beginner(self, earlier: Learnt | None, seed: int) -> Learnt:
        """A network for this game. It plays as `earlier` did, or else about at random."""
        encoder, traits = encoder_of(self.game), traits_of(self.game)
        offered, terms = Inputs(encoder, traits), every_term(encoder, traits)
        options = OptionTable(encoder, traits, ())
        few = 1 + MOST_NUMBERS // (len(offered.of_position) + 20 * len(offered.of_option))
        looks = self.asked[:few]
        parts = [unscaled(offered, options, looks[at : at + 50]) for at in range(0, len(looks), 50)]
        positions = np.concatenate([part.positions for part in parts])
        related = np.concatenate([part.relations[:1_000] for part in parts])
        had = (earlier.inputs, earlier.relations) if earlier else (Scaled(), Scaled())
        inputs = _telling(offered.of_position, positions, MOST_INPUTS, had[0])
        relations = _telling(offered.of_option, related, MOST_RELATIONS, had[1])
        network = Network(shapes_of(len(inputs.names), len(relations.names), len(terms)))
        if earlier:
            rows = {"inputs": inputs.names, "relations": relations.names, "terms": terms}
            _inherit(network, rows, earlier)
        else:
            network.randomise(np.random.default_rng(seed))
            # Or nearly every set that it tried would be as large as the rules allow.
            others = [len(each.options) - 1 for each in looks if any(map(is_done, each.options))]
            closing = log(fmean(others or [1]) / 2)
            network.weights["terms"][[name.endswith(DONE) for name in terms], -1] = closing
        return Learnt(
            spec=GameSpec.of(self.game),
            matches=earlier.matches if earlier else 0,
            temperature=self.recipe.temperature,
            reward=self.recipe.reward,
            inputs=inputs,
            relations=relations,
            terms=tuple(terms),
            weights=stored(network),
        )


def _recipe(game: Game, episodes: Sequence[Episode], is_live: bool) -> Recipe:
    ends, about = [episode.match for episode in episodes], game.about
    spread = pstdev(lead_of(match, seat) for match in ends for seat in game.seating.seats)
    is_zero_sum = all(abs(sum(match.scores)) < 1e-6 for match in ends)
    is_graded = len({abs(lead_of(match, 0)) for match in ends}) > 2
    is_for_stakes = is_graded and (is_zero_sum or about.against_house or about.kind == "betting")
    return Recipe.of(
        game,
        spread=spread or 1,
        is_for_stakes=is_for_stakes,
        by_evaluation=not is_live and ends[0].evaluate(0) is not None,
        lengths=[episode.moves for episode in episodes],
    )


def _telling(names: Sequence[str], rows: Vector, most: int, before: Scaled) -> Scaled:
    """Those from `before` that the game still has, and others that vary and repeat no other."""
    offered = set(names)
    scaled = zip(before.names, before.means, before.spreads, strict=True)
    chosen = {name: (mean, spread) for name, mean, spread in scaled if name in offered}
    means, spreads = rows.mean(0, dtype=float), rows.std(0, dtype=float)
    varied = np.flatnonzero(rows.min(0) < rows.max(0))
    # Columns that rise and fall together have the same shadow in a random direction.
    direction = np.random.default_rng(0).normal(size=len(rows))
    shadows = abs((direction - direction.mean()) @ rows[:, varied] / spreads[varied]).round(6)
    shadow = dict(zip(varied.tolist(), shadows.tolist(), strict=True))
    taken = {shadow[at] for at in shadow if names[at] in chosen}
    room = min(max(most, len(chosen) + most // 8), 2 * most)
    essential = [at for at, name in enumerate(names) if _is_essential(name)][: most // 4]
    for at in [*essential, *sorted(shadow, key=lambda at: -_promise(names[at], spreads[at]))]:
        is_new = names[at] not in chosen and (at in essential or shadow[at] not in taken)
        if is_new and len(chosen) < room:
            taken.add(shadow.get(at, 0))
            spread = max(spreads[at], LEAST_SPREAD, abs(means[at]) / 4 * (at in essential))
            chosen[names[at]] = round(float(means[at]), 3), round(float(spread), 3)
    return Scaled(
        tuple(chosen),
        tuple(float(mean) for mean, _ in chosen.values()),
        tuple(float(spread) for _, spread in chosen.values()),
    )


def _is_essential(name: str) -> bool:
    """Good play empties piles and comes to own cards that random play never touches."""
    return name.endswith(("/size#0", "/number#0")) or name.startswith("all:+0/cards|card=")


def _promise(name: str, spread: float) -> float:
    """Which inputs to keep, where there are too many: common ones, and those nearest the seat."""
    is_plain = "#" in name or name.startswith("phase=")
    is_near = any(part in name for part in (":+0/cards", "all:", "begun", "target"))
    is_text, is_one_card = "/text#" in name, "|card=" in name
    return min(spread, 0.5) * (1 + 9 * is_plain + 2 * is_near) / (1 + is_one_card + 4 * is_text)


def _inherit(network: Network, rows: dict[str, Sequence[str]], earlier: Learnt) -> None:
    were = {"inputs": earlier.inputs.names, "relations": earlier.relations.names}
    for part, weights in network_of(earlier).weights.items():
        if part not in rows:
            network.weights[part][:] = weights
            continue
        known = dict(zip(were.get(part, earlier.terms), weights, strict=True))
        for at, name in enumerate(rows[part]):
            network.weights[part][at] = known.get(name, 0)
