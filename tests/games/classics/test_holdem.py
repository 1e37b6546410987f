from random import Random

import pytest
from pokerkit import Automation, NoLimitTexasHoldem

import tablekit
from tablekit.core.internal import true_piles
from tablekit.testing import Scenario
from tests.driving import played
from tests.games.hearing import heard, seen
from tests.games.referee import SEEDS

GAMES = {seats: tablekit.load("holdem", seats, {"hands": 1}) for seats in range(2, 10)}
BOARD = "2C 7D 9H JS 4C"


def table(chips, *hands, seed=0):
    """A hand about to be bet, in which the last seat deals."""
    game = GAMES[len(chips)]
    zones = {f"hand:{seat}": hand for seat, hand in enumerate(hands)}
    counters = {"pot": 0, "highest": 0}
    for seat, count in enumerate(chips):
        counters |= {f"chips:{seat}": count, f"bet:{seat}": None, f"staked:{seat}": 0}
    zones |= {"deck": BOARD} if hands else {}
    return Scenario(
        game, zones, counters=counters, turn=0, phase="post_blinds", rest="deck", seed=seed
    )


def test_a_short_stack_wins_only_the_main_pot():
    hand = table([10, 50, 100], "AS AH", "KS KH", "QS QH").play("all-in", "call", "call")
    assert hand.result.scores == (20, 30, -50)
    assert seen(hand.match, "The showdown")[1:] == [
        "Ann A♠* A♥* a pair of aces +20 won",
        "Bo K♠* K♥* a pair of kings +30 won",
        "Cy Q♠* Q♥* a pair of queens -50",
    ]
    assert [len(view["board"]) for view in hand.match.pauses(None)][:3] == [3, 4, 5]
    assert heard(hand.match)[-4:-1] == [
        "Cy took back 50, uncalled",
        "Ann won the main pot of 30",
        "Bo won a side pot of 80",
    ]


def test_equal_hands_share_and_the_odd_chip_goes_to_the_dealers_left():
    hand = table([100] * 3, "3S 3H", "AS KH", "AH KS").play("call", "fold", *["check"] * 7)
    assert hand.result.scores == (-1, 1, 0)


def test_a_raise_adds_at_least_the_last_raise():
    hand = table([100] * 3).play("raise 10")
    assert (hand.refusal("raise 17"), hand.refusal("raise 18")) == ("within_limits", None)


def test_a_short_all_in_does_not_let_those_who_have_acted_raise_again():
    hand = table([12, 100, 100]).play("raise 10", "all-in", "call")
    assert hand.legal() == ["call", "fold"]


def test_the_big_blind_may_raise_when_the_others_have_only_called():
    assert {"check", "raise 4"} <= set(table([100] * 3).play("call", "call").legal(1))


def test_of_two_the_dealer_opens_the_first_round_and_closes_the_others():
    hand = table([100, 100])
    assert hand.match.to_act == (1,)
    assert hand.play("call", "check").match.to_act == (0,)


@pytest.mark.parametrize("seats", [2, 5, 9])
def test_the_last_player_ends_with_every_chip(seats):
    for seed in range(5):
        match = played(tablekit.load("holdem", seats).start(seed))
        assert sorted(match.result.scores) == [-100] * (seats - 1) + [100 * (seats - 1)]


def test_the_blinds_double_every_ten_hands():
    hands = Scenario(tablekit.load("holdem", 2)).play(*["fold"] * 9)
    assert (hands.counter("big_blind"), hands.play("fold").counter("big_blind")) == (2, 4)


def test_a_bot_calls_an_all_in_with_aces_and_folds_rubbish():
    for cards, move in (("AS AH", "call"), ("3S 8H", "fold")):
        match = table([100, 100], cards, "KS KH").play("all-in").match
        assert tablekit.suggest(match, 0, "normal", seed=1) == move


def spelt(cards):
    return "".join(card.name[:-1].replace("10", "T") + card.suit.lower() for card in cards)


def pokerkit_table(chips, match):
    by_hand = (Automation.HOLE_DEALING, Automation.BOARD_DEALING, Automation.CARD_BURNING)
    automations = tuple(each for each in Automation if each not in by_hand)
    state = NoLimitTexasHoldem.create_state(automations, True, 0, (1, 2), 2, chips, len(chips))
    for seat in range(len(chips)):
        state.deal_hole(spelt(true_piles(match)[f"hand:{seat}"]))
    return state


def has_nothing_to_decide(state):
    """The referee asks a seat to check even when all the others are all in."""
    able = [
        chips for chips, is_in in zip(state.stacks, state.statuses, strict=True) if is_in and chips
    ]
    return len(able) == 1 and not state.checking_or_calling_amount


def pokerkit_step(state, match, rng):
    seat = state.actor_index
    assert match.to_act == (seat,)
    moves = list(match.legal_moves(seat))
    amounts = [move.args[0] for move in moves if move.args]
    assert ("fold" in moves) == ("call" in moves) == state.can_fold() != ("check" in moves)
    assert bool(amounts) == ("all-in" in moves)
    # The referee takes a round's first raise for a full one, even if it is less than the blind.
    if amounts or state.completion_betting_or_raising_amount != 1:
        assert bool(amounts) == state.can_complete_bet_or_raise_to()
    if amounts and rng.random() < 0.3:
        least = state.min_completion_betting_or_raising_to_amount
        most = state.max_completion_betting_or_raising_to_amount
        assert amounts == list(range(least, most + 1))
        chips = rng.choice([least, most, rng.choice(amounts)])
        match.play(seat, next(move for move in moves if move.args == (chips,)))
        state.complete_bet_or_raise_to(chips)
    elif "fold" in moves and rng.random() < 0.3:
        match.play(seat, "fold")
        state.fold()
    else:
        match.play(seat, "call" if "call" in moves else "check")
        state.check_or_call()


def test_pokerkit_agrees_at_every_seat_count_with_uneven_stacks():
    has_side_pots = False
    for seed in SEEDS:
        rng, seats = Random(seed), 2 + seed % 8
        chips = [rng.randint(2, 60) for _ in range(seats)]
        match = table(chips, seed=seed).match
        state = pokerkit_table(chips, match)
        while state.status:
            if state.actor_index is None:
                state.burn_card("??")
                board = true_piles(match)["board"][len(state.board_cards) :]
                state.deal_board(spelt(board[: state.board_dealing_count]))
            elif has_nothing_to_decide(state):
                state.check_or_call()
            else:
                pokerkit_step(state, match, rng)
        gap = max(abs(a - b) for a, b in zip(match.result.scores, state.payoffs, strict=True))
        if gap:  # The referee joins the pots that the same seats share, and so has fewer odd chips.
            assert gap < sum("a share of" in line for line in heard(match)) > 3, f"seed {seed}"
        has_side_pots = has_side_pots or any("side pot" in line for line in heard(match))
    assert has_side_pots
