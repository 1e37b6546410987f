"""Our best bot against OpenSpiel's ISMCTS at Hearts, head to head, at equal time a move.

Each takes two opposite seats for the first hand of a game with no passing, so that both play for
points, and every deal is played both ways round.
"""

from time import process_time

import pyspiel

import tablekit
from benchmarks._contests import many, mean
from tablekit.bots.network.guided import Guided
from tablekit.bots.roster import bot_named
from tablekit.core.internal import true_piles

GAME = tablekit.load("hearts", options={"passing": "none"})
HANDS = 400
NO_PASS = 0
FIRST_GUESS = 2
"""Iterations for a unit of our work, until both sides have been timed."""


def hard() -> Guided:
    bot = bot_named(GAME, "hard")
    assert isinstance(bot, Guided)
    return bot


def number_of(card: tablekit.Card) -> int:
    return 4 * (card.rank - 2) + tablekit.SUITS.index(card.suit)


def hand(number: int) -> tuple[float, float, float]:
    """Our points less theirs, a seat; and the seconds that each side took."""
    deal, side = divmod(number, 2)
    match, bot = GAME.start(deal), hard()
    state = pyspiel.load_game("hearts", {"pass_cards": False}).new_initial_state()
    state.apply_action(NO_PASS)
    for cards in zip(*(true_piles(match)[f"hand:{seat}"] for seat in range(4)), strict=True):
        for card in cards:
            state.apply_action(number_of(card))
    ours, theirs = [0.0], [0.0]
    iterations = 0
    while not state.is_terminal():
        (seat,), began = match.to_act, process_time()
        moves = {number_of(move.args[0]): move for move in match.legal_moves(seat)}
        if len(moves) == 1:
            (action,) = moves
        elif seat % 2 == side:
            action = number_of(tablekit.suggest(match, seat, bot, number).args[0])
            ours.append(process_time() - began)
        else:
            # As many iterations as bring its mean time for a choice up to ours so far.
            allowed = sum(ours) / max(len(ours) - 1, 1) * len(theirs) - sum(theirs)
            count = int(FIRST_GUESS * bot.work)
            if ours[1:] and iterations:
                count = max(int(allowed * iterations / theirs[-1]), 100)
            rollouts = pyspiel.RandomRolloutEvaluator(1, number)
            policy = pyspiel.ISMCTSFinalPolicyType.MAX_VISIT_COUNT
            action = pyspiel.ISMCTSBot(number, rollouts, 10.0, count, -1, policy).step(state)
            theirs.append(process_time() - began)
            iterations = count
        state.apply_action(action)
        match.play(seat, moves[action])
    return (
        (sum(match.scores[side::2]) - sum(match.scores[1 - side :: 2])) / 2,
        sum(ours),
        sum(theirs),
    )


def run() -> None:
    gaps, ours, theirs = zip(*many(hand, HANDS), strict=True)
    deals = [(one + other) / 2 for one, other in zip(gaps[::2], gaps[1::2], strict=True)]
    print(
        f"hard takes {mean(deals, '+.2f')} points a hand beside ISMCTS (fewer is better), over "
        f"{HANDS} hands, in {sum(ours):.0f} s of CPU against {sum(theirs):.0f} s"
    )
