"""What random play shows of a game, which stands in for settings that its author would give."""

from collections.abc import Sequence
from math import log
from random import Random
from statistics import fmean

import attrs
import numpy as np

from tablekit import BadInput, Game
from tablekit.bots.network.episode import Episode
from tablekit.bots.network.file import Learnt, Scaled
from tablekit.bots.network.inputs import Inputs
from tablekit.bots.network.layers import Network, shapes_of
from tablekit.bots.network.observation import encoder_of
from tablekit.bots.network.options import OptionTable, every_term
from tablekit.bots.network.policy import Posed, network_of, stored, unscaled
from tablekit.bots.pieces import is_done
from tablekit.core.internal import DONE
from tablekit.lab.training.choosing_inputs import MOST_FOR_A_POSITION, MOST_FOR_AN_OPTION, chosen
from tablekit.lab.training.recipe import Recipe
from tablekit.loading.spec import GameSpec

MOVES, FEWEST_MATCHES, MOST_MATCHES, LONGEST = 4_000, 4, 400, 1_000
MOST_LOOKS, MOST_NUMBERS = 2_000, 12_000_000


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
        hands: set[int] = set()
        may_circle = game.seats == 1
        while len(episodes) < FEWEST_MATCHES or (moves < MOVES and len(episodes) < MOST_MATCHES):
            episodes.append(episode := Episode.dealt(game, rng.getrandbits(48), LONGEST))
            opening = episode.match.scores
            while posed := episode.next_choice():
                is_live |= episode.match.scores != opening
                may_circle |= episode.is_circling
                choices += 1
                hands.add(episode.memory.hand)
                if (at := choices - 1 if choices <= room else rng.randrange(choices)) < room:
                    asked[at : at + 1] = [posed]
                episode.choose(rng.choice(posed[2]))
            moves += episode.moves
        if not asked:
            raise BadInput(f"there is nothing to learn: nobody had a choice in {game.title}")
        recipe = Recipe.of(game, episodes, is_live, len(hands) > 1)
        return cls(game, attrs.evolve(recipe, may_circle=may_circle), asked)

    def beginner(self, earlier: Learnt | None, seed: int) -> Learnt:
        """A network for this game. It plays as `earlier` did, or else about at random."""
        encoder = encoder_of(self.game)
        offered, terms, options = Inputs(encoder), every_term(encoder), OptionTable(encoder, ())
        few = 1 + MOST_NUMBERS // (len(offered.of_position) + 20 * len(offered.of_option))
        looks = self.asked[:few]
        parts = [unscaled(offered, options, looks[at : at + 50]) for at in range(0, len(looks), 50)]
        positions = np.concatenate([part.positions for part in parts])
        related = np.concatenate([part.relations[:1_000] for part in parts])
        had = (earlier.inputs, earlier.relations) if earlier else (Scaled(), Scaled())
        is_ranked = encoder.traits.is_ranked
        inputs = chosen(offered.of_position, positions, had[0], MOST_FOR_A_POSITION, is_ranked)
        relations = chosen(offered.of_option, related, had[1], MOST_FOR_AN_OPTION, is_ranked)
        network = Network(shapes_of(len(inputs.names), len(relations.names), len(terms)))
        if earlier:
            rows = {"inputs": inputs.names, "relations": relations.names, "terms": terms}
            _inherit(network, rows, earlier)
        else:
            columns = {name: at for at, name in enumerate(offered.of_position)}
            sizes = positions[:, [columns[name] for name in inputs.names]].std(0) / inputs.spreads
            network.randomise(np.random.default_rng(seed), sizes)
            # Or nearly every set that it tried would be as large as the rules allow.
            others = [len(moves) - 1 for _, _, moves in looks if any(map(is_done, moves))]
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


def _inherit(network: Network, rows: dict[str, Sequence[str]], earlier: Learnt) -> None:
    were = {"inputs": earlier.inputs.names, "relations": earlier.relations.names}
    for part, weights in network_of(earlier).weights.items():
        if part not in rows:
            network.weights[part][:] = weights
            continue
        known = dict(zip(were.get(part, earlier.terms), weights, strict=True))
        for at, name in enumerate(rows[part]):
            network.weights[part][at] = known.get(name, 0)
