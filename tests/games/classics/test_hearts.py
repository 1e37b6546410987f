from itertools import takewhile

import pytest

import tablekit
from tablekit import IllegalMove, Result
from tablekit.testing import Scenario
from tests.driving import played, random_play

HEARTS = tablekit.load("hearts")
JACK = tablekit.load("hearts", house_rules=["jack-of-diamonds"])


def suit(letter):
    return [card.name for card in tablekit.standard_deck() if card.suit == letter]


def first_trick(*hands):
    zones = {f"hand:{seat}": hand for seat, hand in enumerate(hands)}
    return Scenario(HEARTS, zones, phase="start")


def second_to_play(hand):
    """Seat 0 has all the clubs and has led. The last two seats share what is not in `hand`."""
    rest = [card for card in suit("D") + suit("H") + suit("S") if card not in hand]
    return play(first_trick(suit("C"), hand, rest[:13], rest[13:]), "2C")


def later_trick(*hands, game=HEARTS, taken=None, scores=None, **counters):
    """Seat 0 is to lead. `points` are those already taken in this hand."""
    zones = {f"hand:{seat}": hand for seat, hand in enumerate(hands)} | (taken or {"taken:0": "2C"})
    points = {f"points:{seat}": n for seat, n in enumerate(counters.pop("points", ()))}
    return Scenario(game, zones, counters=counters | points, scores=scores, phase="lead", turn=0)


def play(scenario, cards):
    return scenario.play(*(f"play {card}" for card in cards.split()))


def hand_of(match, seat):
    return {card.name for card in match.view(seat).zones[f"hand:{seat}"]}


def at_hand(number, game=HEARTS):
    match = game.start(1)
    for _ in random_play(match):
        if match.view(None, match.log_length).counters["hand"] == number:
            return match
    raise AssertionError("the match ended too soon")


def test_the_whole_deck_is_dealt_to_four():
    hands = [hand_of(HEARTS.start(1), seat) for seat in range(4)]
    assert HEARTS.about.seats == (4,)
    assert [len(hand) for hand in hands] == [13] * 4
    assert set().union(*hands) == {card.name for card in tablekit.standard_deck()}


@pytest.mark.parametrize(("hand", "steps"), [(1, 1), (2, 3), (3, 2), (5, 1)])
def test_three_cards_are_passed_left_then_right_then_across(hand, steps):
    match = at_hand(hand)
    before = [hand_of(match, seat) for seat in range(4)]
    passed = [set(sorted(cards)[:3]) for cards in before]
    assert match.to_act == (0, 1, 2, 3)
    for seat in (2, 0, 3, 1):
        for card in sorted(passed[seat]):
            match.play(seat, f"pass {card}")
    for seat in range(4):
        assert hand_of(match, seat) == before[seat] - passed[seat] | passed[seat - steps]


def test_the_fourth_hand_has_no_passing():
    assert at_hand(4).view(None).phase == "opening"


@pytest.mark.parametrize("hand", [1, 2, 3])
def test_passing_can_be_turned_off(hand):
    game = tablekit.load("hearts", options={"passing": "none"})
    assert at_hand(hand, game).view(None).phase == "opening"


def test_a_pass_is_secret_and_can_be_changed_until_all_have_chosen():
    match = HEARTS.start(1)
    for seat in (0, 0, 0, 1):
        match.play(seat, match.legal_moves(seat)[0])
    view = match.view(1)
    assert view.zones["passing:0"] == (None, None, None)
    assert [e["move"] for e in view.log if e["kind"] == "play" and e["seat"] == 0] == [None] * 3
    assert match.to_act == (1, 2, 3)
    match.take_back(0)
    assert match.to_act == (0, 1, 2, 3)


def test_the_two_of_clubs_leads():
    hand = first_trick(*map(suit, "DHCS"))
    assert hand.match.to_act == (2,)
    assert hand.legal() == ["play 2C"]
    assert hand.refusal("play 5C") == "two_of_clubs_leads"


def test_play_goes_to_the_next_seat_up():
    assert play(first_trick(*map(suit, "DHSC")), "2C").match.to_act == (0,)


def test_suit_must_be_followed():
    hand = play(later_trick("5D", "2D KD 3S", "4D", "6D"), "5D")
    assert hand.legal() == ["play 2D", "play KD"]
    assert hand.refusal("play 3S") == "follow_suit"


def test_a_seat_without_the_suit_may_play_anything():
    hand = play(later_trick("5D", "3C QS 2H", "4D", "6D"), "5D")
    assert hand.legal() == ["play 3C", "play QS", "play 2H"]


def test_no_points_go_on_the_first_trick():
    hand = second_to_play(["QS", "KS", *suit("H")[:11]])
    assert hand.legal() == ["play KS"]
    assert hand.refusal("play QS") == hand.refusal("play 2H") == "clean_first_trick"


def test_points_go_on_the_first_trick_if_there_is_no_choice():
    assert len(second_to_play(["QS", *suit("H")[:12]]).legal()) == 13


def test_hearts_are_not_led_until_broken_but_the_queen_may_be():
    hand = later_trick("2H QS", "3D", "4D", "5D")
    assert hand.legal() == ["play QS"]
    assert hand.refusal("play 2H") == "hearts_unbroken"


def test_hearts_are_led_unbroken_if_there_is_no_choice():
    assert later_trick("2H 3H", "3D", "4D", "5D").legal() == ["play 2H", "play 3H"]


@pytest.mark.parametrize(("card", "breaks"), [("9H", True), ("QS", True), ("KS", False)])
def test_a_heart_or_the_queen_breaks_hearts(card, breaks):
    hand = play(later_trick("AD 2H 3C", f"{card} 4C", "4D 5C", "5D 6C"), f"AD {card} 4D 5D")
    assert ("play 2H" in hand.legal()) == breaks


def test_the_highest_card_of_the_suit_led_takes_the_trick_and_leads():
    hand = play(later_trick("KD 3C", "AS 4C", "AD 5C", "2D 6C"), "KD AS AD 2D")
    assert hand.cards("taken:2") == ["KD", "AS", "AD", "2D"]
    assert hand.match.to_act == (2,)


def test_the_fourth_card_is_shown_before_the_trick_is_taken():
    hand = play(later_trick("KD 3C", "AS 4C", "AD 5C", "2D 6C"), "KD AS AD 2D")
    (pause,) = hand.match.pauses(1)
    assert [card.name for card in pause.zones["trick"]] == ["KD", "AS", "AD", "2D"]


def test_a_heart_is_one_point_and_the_queen_thirteen():
    hand = play(later_trick("AD", "QS", "2H", "AH", points=(0, 11, 0, 0)), "AD QS 2H AH")
    assert hand.match.scores == (15, 11, 0, 0)


def test_a_new_hand_starts_with_no_points_and_hearts_unbroken():
    hand = play(later_trick("AD", "QS", "2H", "AH"), "AD QS 2H AH")
    assert (hand.counter("hand"), hand.counter("points:0"), hand.counter("broken")) == (2, 0, False)
    assert [len(hand.cards(f"hand:{seat}")) for seat in range(4)] == [13] * 4


def test_taking_all_26_gives_26_to_each_of_the_others():
    hand = play(later_trick("AD", "2H", "3D", "4D", points=(25, 0, 0, 0)), "AD 2H 3D 4D")
    assert hand.match.scores == (0, 26, 26, 26)


@pytest.mark.parametrize(
    ("scores", "result"),
    [
        ((98, 50, 40, 60), None),
        ((99, 50, 40, 60), Result([2], [100, 50, 40, 60])),
        ((99, 40, 40, 60), Result([1, 2], [100, 40, 40, 60])),
    ],
)
def test_it_ends_at_100_and_the_lowest_scores_share_the_win(scores, result):
    assert play(later_trick("AD", "2H", "3D", "4D", scores=scores), "AD 2H 3D 4D").result == result


def test_the_target_can_be_changed():
    match = played(tablekit.load("hearts", options={"target": 7}).start(1))
    assert match.view(None).counters["hand"] == 1


def test_a_number_of_hands_is_played_instead_of_to_the_target():
    match = played(tablekit.load("hearts", options={"target": 7, "hands": 3}).start(1))
    assert match.view(None).counters["hand"] == 3


@pytest.mark.parametrize("typed", ["play QS", "play qs", "play Q♠", "PLAY  q♠"])
def test_a_card_may_be_typed_in_lower_case_or_with_its_symbol(typed):
    assert later_trick("QS 3D", "4D", "5D", "6D").play(typed).cards("trick") == ["QS"]


def test_a_refused_card_says_why():
    hand = play(later_trick("5D", "2D 3S", "4D", "6D"), "5D")
    with pytest.raises(IllegalMove, match="you must follow suit"):
        play(hand, "3S")


def test_samples_give_nobody_a_suit_that_they_have_shown_they_lack():
    match, lacks = tablekit.load("hearts", options={"passing": "none"}).start(3), set()
    for seat, move in takewhile(lambda _: len(match.history) < 32, random_play(match)):
        trick = match.view(None).zones["trick"]
        if trick and move.args[0].suit != trick[0].suit:
            lacks.add((seat, trick[0].suit))
    assert {seat for seat, _ in lacks} - {0}
    for seed in range(30):
        sample = match.sample(0, seed)
        assert not lacks & {(s, name[-1]) for s in range(4) for name in hand_of(sample, s)}


def test_the_jack_of_diamonds_counts_minus_ten_under_its_house_rule():
    def scores(game):
        hand = later_trick("2D", "AD", "JD", "2H", game=game, points=(25, 0, 0, 0))
        return play(hand, "2D AD JD 2H").match.scores

    assert (scores(HEARTS), scores(JACK)) == ((25, 1, 0, 0), (25, -9, 0, 0))


@pytest.mark.parametrize(("taker", "scores"), [(0, (-10, 26, 26, 26)), (1, (0, 16, 26, 26))])
def test_the_jack_of_diamonds_is_not_needed_to_shoot_the_moon(taker, scores):
    taken = {f"taken:{taker}": "JD"}
    hand = later_trick("AD", "2H", "3D", "4D", game=JACK, taken=taken, points=(25, 0, 0, 0))
    assert play(hand, "AD 2H 3D 4D").match.scores == scores


def test_the_jack_of_diamonds_counts_before_the_target_is_judged():
    hand = later_trick("AD", "2H", "JD", "4D", game=JACK, scores=(99, 0, 0, 0))
    assert play(hand, "AD 2H JD 4D").result is None
