"""How exploitable a bot is at Leduc after training, by OpenSpiel's best response."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import product

import numpy as np
import pyspiel
from open_spiel.python import policy as tabular
from open_spiel.python.algorithms.exploitability import exploitability

import tablekit
from benchmarks._trained import trained
from tablekit.bots.network.policy import Policy

ACTIONS = ("fold", "call", "raise")
Situation = tuple[str, str, tuple[str, ...]]
"""A seat's card, the board's, and the moves so far."""


def situations(
    match: tablekit.Match, moves: tuple[str, ...] = ()
) -> Iterator[tuple[Situation, tablekit.Match]]:
    """Every decision that can follow in this deal."""
    for seat in match.to_act:
        zones = match.view(seat).zones
        yield (str(zones[f"hand:{seat}"][0]), "".join(map(str, zones["board"])), moves), match
        for move in match.legal_moves(seat):
            (after := match.copy()).play(seat, move)
            yield from situations(after, (*moves, str(move)))


def odds_of(policy: Policy) -> dict[Situation, dict[str, float]]:
    """The bot's chance of each move. Either seat may open, so it is the mean of the two."""
    found: defaultdict[Situation, dict[int, dict[str, float]]] = defaultdict(dict)
    for seed in range(400):
        for situation, match in situations(policy.game.start(seed)):
            if (seat := match.to_act[0]) not in found[situation]:
                moves = match.legal_moves(seat)
                [(_, log_odds)] = policy.judge([(seat, policy.encoder.observe(match, seat), moves)])
                odds = np.exp(log_odds.astype(float) / policy.learnt.temperature)
                found[situation][seat] = dict(zip(moves, odds / odds.sum(), strict=True))
    return {
        situation: {a: sum(o.get(a, 0) for o in seats.values()) / len(seats) for a in ACTIONS}
        for situation, seats in found.items()
    }


def exploitability_of(policy: Policy) -> float:
    game, odds = pyspiel.load_game("leduc_poker"), odds_of(policy)
    table = tabular.TabularPolicy(game)
    for (row, state), action in product(enumerate(table.states), range(3)):
        board = "JQK"[state.public_card() // 2] if state.public_card() >= 0 else ""
        moves = tuple(ACTIONS[each] for each in [*state.round1(), *state.round2()])
        own = "JQK"[state.private_card(state.current_player()) // 2]
        table.action_probability_array[row, action] = odds[own, board, moves][ACTIONS[action]]
    return float(exploitability(game, table))


def run() -> None:
    game = tablekit.load("leduc", options={"hands": 1})
    print(f"exploitability {exploitability_of(Policy(game, trained(game))):.2f} chips a hand")
