from random import Random

import pyspiel

import tablekit
from tablekit.core.internal import true_counters
from tablekit.display.faces import Cast
from tablekit.display.scene.scenes import scene_of
from tablekit.testing import Scenario
from tablekit_classics.gin_rummy.bots import deadwood
from tablekit_classics.gin_rummy.melding import best_showing, knocking_cards
from tests.games.hearing import heard, seen
from tests.games.referee import SEEDS, Referee

KNOCKER = "4H 5H 6H 9C 9D 9S JS QS KS 5C KD"
WORDS = {"take": 52, "draw": 53, "pass": 54}
PASS, KNOCK = 54, 55
ITS_RULES = {"hands": 1, "put_back": True, "last_chance": True, "ties_undercut": False}
ITS_MELDS = pyspiel.gin_rummy.GinRummyUtils(13, 4, 10)


def drawn(own, other="AC AD 2D 2S 7C 7D 8S 10D JC QH", **options):
    game = tablekit.load("gin-rummy", options={"hands": 1, **options})
    return Scenario(game, {"hand:0": own, "hand:1": other}, phase="discard")


def test_a_knock_is_one_move_and_the_log_explains_the_score():
    match = drawn(KNOCKER, "2H 3H 7H 9H AC AD AS 2C 8D QC").play("knock KD").match
    assert seen(match, "Ann had 5 in deadwood") == [
        "9♣ 9♦ 9♠ a set", "4♥ 5♥ 6♥ a run", "J♠ Q♠ K♠ a run", "5♣* deadwood"
    ]  # fmt: skip
    assert seen(match, "Bo had 20 in deadwood") == [
        "A♣ A♦ A♠ a set", "2♥ 3♥ 7♥ 9♥ laid off", "2♣* 8♦* Q♣* deadwood"
    ]  # fmt: skip
    assert heard(match)[-2:] == [
        "Ann had 15 less deadwood",
        "Ann scored 15",
    ]


def test_a_knock_needs_ten_or_less():
    hand = drawn(KNOCKER)
    assert [move for move in hand.legal() if "knock" in move] == ["knock 5C", "knock KD"]
    assert hand.refusal("knock KS") == "little_deadwood"


def test_nothing_is_laid_off_on_gin():
    hand = drawn(KNOCKER.replace("5C", "7H"), "3H AC AD AS 2C 2D 2S 8C 8D 8S")
    assert hand.play("knock KD").result.scores == (28, 0)


def test_equal_deadwood_is_an_undercut_unless_the_table_says_not():
    other = "5D AC AD AS 2C 2D 2S 8C 8D 8S"
    assert drawn(KNOCKER, other).play("knock KD").result.scores == (0, 25)
    assert drawn(KNOCKER, other.replace("5D", "3H")).play("knock KD").result.scores == (0, 30)
    assert drawn(KNOCKER, other, ties_undercut=False).play("knock KD").result.draw


def test_the_defender_breaks_a_meld_if_laying_off_then_counts_less():
    hand = drawn(KNOCKER, "7H 7C 7D 7S 8H AC AD AS 2C 10D")
    assert hand.play("knock KD").result.scores == (7, 0)


def test_the_card_just_taken_cannot_be_discarded():
    hand = Scenario(tablekit.load("gin-rummy"), {"discard": "KD"}).play("take")
    assert hand.refusal("discard KD") == "not_just_taken"


def test_the_first_player_draws_when_both_have_passed_the_upcard():
    hand = Scenario(tablekit.load("gin-rummy")).play("pass", "pass")
    assert (len(hand.cards("hand:0")), hand.match.to_act) == (11, (0,))


def test_with_a_last_chance_the_last_discard_is_taken_only_to_knock():
    def offered(hand):
        zones = {"hand:0": hand, "discard": "5C", "stock": "2C 3C"}
        game = tablekit.load("gin-rummy", options={"hands": 1, "last_chance": True})
        return Scenario(game, zones, rest="hand:1")

    assert offered("4H 5H 6H 9C 9D 9S JS QS KS KD").play("take").legal() == ["knock KD"]
    assert offered("4H 5H 6H 9C 9D 9S JS QS KH KD").refusal("take") == "only_to_knock"


def test_a_hand_in_which_both_only_take_is_thrown_in():
    hand = Scenario(tablekit.load("gin-rummy", options={"hands": 1}))
    for _ in range(50):
        hand.play("take").play(hand.legal()[0])
    assert hand.result.draw


def test_a_hand_is_drawn_meld_by_meld():
    match = drawn(KNOCKER).match
    (stack,) = scene_of(match.view(0), Cast.of(match.game)).own.areas[0].stacks
    assert " ".join(card.name for card in stack.cards) == "9C 9D 9S 4H 5H 6H JS QS KS 5C KD"


def number_of(card):
    return 13 * "SCDH".index(card.suit) + card.rank - 1


def action_of(move):
    return KNOCK if move.action == "knock" else WORDS.get(move) or number_of(move.args[0])


def lay(referee, melds):
    referee.tell(*(56 + ITS_MELDS.meld_to_int(list(map(number_of, meld))) for meld in melds), PASS)


def lay_down(referee, knocker, defender):
    """Make our melds and lay-offs on the referee's side, which checks each of them."""
    shown = best_showing(knocker)
    assert shown.total == ITS_MELDS.min_deadwood(list(map(number_of, knocker))), referee
    lay(referee, in_fives(shown.melds))
    answer = best_showing(defender, shown.melds if shown.total else ())
    left = set(map(number_of, answer.laid_off))
    while left:
        referee.tell(card := min(left.intersection(referee.state.legal_actions())))
        left.remove(card)
    referee.tell(*[PASS] * bool(shown.total))
    lay(referee, in_fives(answer.melds))


def in_fives(melds):
    """The referee knows no run of more than five cards."""
    for meld in melds:
        yield from in_fives([meld[:3], meld[3:]]) if len(meld) > 5 else [meld]


def counter(referee, name):
    return true_counters(referee.match)[name]


def chosen(referee, seat, moves, sense):
    """A random move, or one that lowers the deadwood, so that most hands come to a knock."""
    hand, upcard = referee.cards(f"hand:{seat}"), referee.cards("discard")[-1:]
    moves = [move for move in moves if move != f"discard {counter(referee, 'taken')}"]
    if "draw" in moves and counter(referee, "takes") > 40:
        return moves[moves.index("draw")]
    if referee.rng.random() > sense or len(moves) == 1:
        return referee.rng.choice(moves)
    if len(hand) == 10:
        is_wanted = deadwood(hand + upcard) < deadwood(hand) - 5
        return next(move for move in moves if (move == "take") == is_wanted)
    knocks = [move for move in moves if move.action == "knock" and referee.rng.random() < 0.5]
    return min(knocks or moves, key=lambda move: deadwood([c for c in hand if c not in move.args]))


def is_overlooked(referee, hand):
    """Whether the referee misses a knock, as it melds all eleven cards before it discards."""
    numbers, limit = list(map(number_of, hand)), counter(referee, "limit")
    least = min(ITS_MELDS.min_deadwood([n for n in numbers if n != out]) for out in numbers)
    return least <= limit < ITS_MELDS.min_deadwood(numbers)


def knock(referee, seat, move, moves):
    knocks = sorted(number_of(each.args[0]) for each in moves if each.action == "knock")
    assert knocks == referee.state.legal_actions(), referee
    referee.tell(number_of(move.args[0]))
    hands = referee.hands()
    lay_down(referee, [card for card in hands[seat] if card is not move.args[0]], hands[1 - seat])


def step(referee, sense):
    state, (seat,) = referee.state, referee.match.to_act
    moves, hand = list(referee.match.legal_moves(seat)), referee.cards(f"hand:{seat}")
    if state.legal_actions() == [WORDS["draw"]]:  # Both have passed, and we have drawn.
        referee.tell(WORDS["draw"])
    if state.is_chance_node():
        referee.tell(number_of(hand[-1]))
    is_last = len(referee.cards("stock")) == 2 and len(hand) == 10
    if is_last:  # The referee's knock takes the last discard too.
        if "take" in moves and is_overlooked(referee, hand + referee.cards("discard")[-1:]):
            moves.remove("take")
        assert state.legal_actions() == [PASS, KNOCK][: len(moves)], referee
        move = referee.rng.choice(moves)
        referee.tell(*[PASS] * (move == "pass"))
        return referee.match.play(seat, move)
    if "knock" in moves[-1] and is_overlooked(referee, hand):
        moves = [move for move in moves if move.action != "knock"]
    if "knock" not in moves[0]:
        assert sorted(set(map(action_of, moves))) == state.legal_actions(seat), referee
    move = chosen(referee, seat, moves, sense)
    referee.tell(action_of(move))
    if move.action == "knock":
        knock(referee, seat, move, moves)
    return referee.match.play(seat, move)


def test_openspiel_agrees_with_and_without_oklahoma():
    games = [tablekit.load("gin-rummy", 2, {**ITS_RULES, "oklahoma": o}) for o in (False, True)]
    scored = 0
    for seed in SEEDS:
        referee = Referee(games[seed % 2].start(seed), "gin_rummy", oklahoma=bool(seed % 2))
        first, second = referee.hands()
        referee.tell(*map(number_of, first + second + referee.cards("discard")))
        while not referee.match.result:
            step(referee, sense=0.95 if seed % 5 else 0)
        assert referee.state.is_terminal(), referee
        wanted = [max(points, 0) for points in referee.state.returns()]
        assert list(referee.match.result.scores) == wanted, referee
        scored += any(wanted)
    assert scored > len(SEEDS) / 3


def test_hard_does_not_throw_a_card_that_goes_with_those_its_rival_took():
    zones = {"hand:0": "AS 2S 3S 4C 4D 4H 6C 8H KD QC", "hand:1": "KS 2C 3D 5H 7S 9C 9D JH AH AD"}
    zones |= {"discard": "KH", "stock": "6D"}
    hand = Scenario(tablekit.load("gin-rummy"), zones, turn=1, phase="draw", rest="stock")
    match = hand.play("take", "discard JH", "draw").match
    assert tablekit.suggest(match, 0, "hard", 0) == "discard QC"


def test_hard_knocks_early_or_to_win_the_match_and_otherwise_waits_for_gin():
    def action(discards, score):
        zones = {"hand:0": KNOCKER, "discard": discards}
        hand = Scenario(tablekit.load("gin-rummy"), zones, scores=[score, 0], phase="discard")
        return tablekit.suggest(hand.match, 0, "hard", 0).action

    many = "AC AD AH 2C 2D 2H 3C 3D 7C 7D"
    assert [action("AC", 0), action(many, 95), action(many, 0)] == ["knock", "knock", "discard"]


def test_the_quick_look_at_a_hand_rules_out_no_knock():
    rng, deck, knocks = Random(0), tablekit.low_ace_deck(), 0
    for lowest in range(1, 10):
        few_ranks = [card for card in deck if card.rank in (1, *range(lowest, lowest + 5))]
        for hand in (rng.sample(few_ranks, 11) for _ in range(20)):
            fitting = {
                card
                for _, left in tablekit.ways_to_meld(hand)
                for card in left
                if sum(map(tablekit.pip_value, left)) - tablekit.pip_value(card) <= 10
            }
            assert knocking_cards(hand, 10) == fitting
            knocks += bool(fitting)
    assert 30 < knocks < 150
