"""Our best bot against OpenSpiel's ISMCTS at Hearts, head to head, at equal time a move.

Each takes two opposite seats, and every deal is played both ways round. `HANDS` sets how many.
"""

import os
from time import process_time

import pyspiel

import tablekit
from benchmarks.strength import loaded, many, mean
from tablekit.core.internal import true_piles

NO_PASS = 0
FIRST_GUESS = 2_000


def number_of(card: tablekit.Card) -> int:
    return 4 * (card.rank - 2) + tablekit.SUITS.index(card.suit)


def hand(number: int) -> tuple[float, float, float]:
    """Our points less theirs, a seat; and the seconds that each side took."""
    deal, side = divmod(number, 2)
    match = loaded("hearts").start(deal)
    state = pyspiel.load_game("hearts", {"pass_cards": False}).new_initial_state()
    state.apply_action(NO_PASS)
    for cards in zip(*(true_piles(match)[f"hand:{seat}"] for seat in range(4)), strict=True):
        for card in cards:
            state.apply_action(number_of(card))
    ours, theirs = [0.0], [0.0]
    iterations = 0
    while match.to_act:
        (seat,), began = match.to_act, process_time()
        moves = {number_of(move.args[0]): move for move in match.legal_moves(seat)}
        if len(moves) == 1:
            (action,) = moves
        elif seat % 2 == side:
            action = number_of(tablekit.suggest(match, seat, "hard", number).args[0])
            ours.append(process_time() - began)
        else:
            # As many iterations as fit in our mean time for a choice so far.
            allowed, count = sum(ours) / max(len(ours) - 1, 1), FIRST_GUESS
            if allowed and iterations:
                count = max(int(allowed * iterations / sum(theirs)), 100)
            rollouts = pyspiel.RandomRolloutEvaluator(1, number)
            policy = pyspiel.ISMCTSFinalPolicyType.MAX_VISIT_COUNT
            action = pyspiel.ISMCTSBot(number, rollouts, 10.0, count, -1, policy).step(state)
            theirs.append(process_time() - began)
            iterations += count
        state.apply_action(action)
        match.play(seat, moves[action])
    return (
        (sum(match.scores[side::2]) - sum(match.scores[1 - side :: 2])) / 2,
        sum(ours),
        sum(theirs),
    )


def run() -> None:
    gaps, ours, theirs = zip(*many(hand, 2 * (int(os.environ.get("HANDS", 200)) // 2)), strict=True)
    deals = [(one + other) / 2 for one, other in zip(gaps[::2], gaps[1::2], strict=True)]
    print(
        f"hard takes {mean(deals, '+.2f')} points a hand beside ISMCTS (fewer is better), "
        f"over {len(gaps)} hands, in {sum(ours):.0f} s of CPU against {sum(theirs):.0f} s"
    )
