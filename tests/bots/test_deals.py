"""A guided search weighs its samples by how the others would have played."""

import tablekit as tk
from tablekit.bots.network.deals import Deals
from tablekit.bots.turn import turn_of
from tablekit.core.internal import true_piles


def piles(match, seat, model, name):
    deals = Deals(turn_of(match, seat, 1), model)
    return [true_piles(deals.sample())[name] for _ in range(10)]


def test_a_sealed_bid_is_the_one_that_the_model_would_make_and_not_the_real_one():
    match = tk.load("goofspiel").start(1)
    match.play(0, match.legal_moves(0)[0])
    bids = piles(match, 1, lambda turn: turn.moves[-1], "bid:0")
    assert {card.number for (card,) in bids} == {13}


def test_a_claim_is_as_honest_as_the_model():
    def honest_if_it_can(turn):
        hand = turn.view(turn.log_length).zones[f"hand:{turn.seat}"]
        return f"lay {min(hand, key=lambda card: card.rank)}"

    match = tk.load("cheat").start(1)
    (seat,) = match.to_act
    match.play(seat, f"lay {max(true_piles(match)[f'hand:{seat}'], key=lambda card: card.rank)}")
    laid = piles(match, match.to_act[0], honest_if_it_can, "pile")
    assert all(card.rank <= 4 for (card,) in laid)
    assert sum(card.rank == 1 for (card,) in laid) >= 3


def test_a_move_that_the_model_would_never_make_leaves_plain_samples():
    match = tk.load("cheat").start(1)
    (seat,) = match.to_act
    match.play(seat, next(move for move in match.legal_moves(seat) if len(move.args[0]) == 3))
    laid = piles(match, match.to_act[0], lambda turn: turn.moves[0], "pile")
    assert {len(cards) for cards in laid} == {3} and len(set(map(tuple, laid))) > 1
