import pytest

import tablekit
from tablekit.core.internal import true_piles
from tablekit.testing import Scenario
from tablekit_classics.bridge.scoring import BIDS, duplicate_score
from tests.driving import played
from tests.games.hearing import lines_of
from tests.games.referee import SEEDS, Referee, by_rank

BRIDGE = tablekit.load("bridge")
CALLS = ["pass", "double", "redouble", *(f"bid {each}" for each in BIDS)]


def action_of(move):
    return by_rank(move.args[0]) if move.action == "play" else 52 + CALLS.index(move)


@pytest.mark.parametrize("seed", SEEDS[::4])
def test_four_hands_agree_with_openspiel_on_every_call_card_and_score(seed):
    match = BRIDGE.start(seed)
    for dealer in range(4):
        view, before = match.view(None, match.log_length), match.scores
        vulnerable = [view.counters["vulnerable", (dealer + n) % 2] for n in (0, 1)]
        referee = Referee(
            match,
            "bridge",
            use_double_dummy_result=False,
            dealer_vul=vulnerable[0],
            non_dealer_vul=vulnerable[1],
        )
        referee.deal(by_rank, first=dealer)  # Its dealer is always its first player.
        while not referee.state.is_terminal():
            (seat,), moves = match.to_act, match.legal_moves(match.to_act[0])
            assert (referee.state.current_player() + dealer) % 4 == seat
            assert sorted(map(action_of, moves)) == referee.state.legal_actions()
            low = [each for each in moves if each.action != "bid"] * 3 + [*moves[:6]]
            move = referee.rng.choice(low)
            referee.tell(action_of(move))
            match.play(seat, move)
        gains = [now - then for now, then in zip(match.scores, before, strict=True)]
        assert gains[dealer] - gains[(dealer + 1) % 4] == referee.state.returns()[0]
    assert match.result


def test_vulnerability_follows_the_boards_of_duplicate():
    match, seen = tablekit.load("bridge", options={"hands": 8}).start(0), []
    while match.to_act:
        seen.append(match.view(None).counters.every("vulnerable"))
        for _ in range(4):
            match.play(match.to_act[0], "pass")
    none, ours, theirs, both = [False, False], [True, False], [False, True], [True, True]
    assert seen == [none, ours, theirs, both, ours, theirs, both, none]


@pytest.mark.parametrize(
    ("contract", "stake", "vulnerable", "tricks", "points"),
    [
        ("3NT", 1, False, 10, 430),
        ("2H", 2, False, 8, 470),
        ("6S", 1, True, 12, 1430),
        ("7NT", 4, True, 13, 2980),
        ("4S", 2, False, 6, -800),
        ("1C", 4, True, 5, -1000),
    ],
)
def test_a_contract_scores_as_at_duplicate(contract, stake, vulnerable, tricks, points):
    assert duplicate_score(contract, stake, vulnerable, tricks) == points


def test_the_first_to_name_the_strain_declares_and_plays_the_dummy():
    game = Scenario(BRIDGE, {}).play("bid 1H", "pass", "bid 4H", "pass", "pass", "pass")
    assert (game.counter("declarer"), game.match.to_act) == (0, (1,))
    assert not any(game.match.view(1)["hand", 2])
    game.play(game.legal()[0])
    assert all(game.match.view(None)["hand", 2])
    assert game.match.to_act == (0,)
    assert {move.split()[1] for move in game.legal()} <= set(game.cards("hand:2"))
    assert game.refusal(f"play {game.cards('hand:0')[0]}") == "on_turn"


@pytest.mark.parametrize("seed", range(3))
def test_samples_give_nobody_a_suit_that_they_have_shown_they_lack(seed):
    game = Scenario(BRIDGE, {}, seed=seed).play("bid 1NT", "pass", "pass", "pass")
    match = played(game.match, 40, seed)
    moves = [e for e in match.view(None).log if e["kind"] == "move" and e["to"] == "trick"]
    suits = [(each["from"], each["cards"][0]["suit"]) for each in moves]
    leads = [suits[at - at % 4][1] for at in range(len(suits))]
    lacks = {(hand, led) for (hand, suit), led in zip(suits, leads, strict=True) if suit != led}
    assert lacks
    for each in range(10):
        piles = true_piles(match.sample(1, each))
        assert not lacks & {(key, card.suit) for key, pile in piles.items() for card in pile}


@pytest.mark.parametrize(
    ("hand", "calls", "call"),
    [
        ("AS KS 2S QH JH 3H AD 4D 5D QC 2C 3C 4C", [], "bid 1NT"),
        ("AS KS 2S 3S 4S QH 3H AD 4D 5D 2C 3C 4C", [], "bid 1S"),
        ("AS KS 2S 3S 4S 2H 3H 2D 4D 5D 2C 3C 4C", [], "pass"),
        ("AS 2S 3S QH 3H 4H KD 4D 5D 2C 3C 4C 5C", ["bid 1S", "pass"], "bid 2S"),
        ("AS 2S 3S AH 3H 4H KD QD 5D 2C 3C 4C 5C", ["bid 1S", "pass"], "bid 4S"),
        ("AS 2S 3S QH 3H 4H KD QD 5D 2C 3C 4C 5C", ["bid 1NT", "pass"], "bid 3NT"),
    ],
)
def test_the_bots_bid_as_the_rules_say(hand, calls, call):
    game = Scenario(BRIDGE, {f"hand:{len(calls)}": hand}, rest="deck").play(*calls)
    assert tablekit.suggest(game.match, len(calls), "normal", 0) == call


def test_the_contract_the_dummy_and_the_parts_of_the_score_are_moments():
    match = tablekit.load("bridge", options={"hands": 1}).start(1)
    match.pauses(None)
    for seat, call in enumerate(["bid 1S", "pass", "pass", "pass"]):
        match.play(seat, call)
    while not match.result:
        match.play(match.to_act[0], match.legal_moves(match.to_act[0])[0])
    contract, dummy, score, _ = (line for line in lines_of(match) if line.spotlight)
    assert contract.text == "Ann became the declarer, in 1♠"
    assert sum(len(row.cards) for row in dummy.spotlight.large) == 13
    assert abs(sum(int(row.points) for row in score.spotlight.rows)) == max(match.scores)
