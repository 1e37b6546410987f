"""Couch Skeletons, rule by rule. Seat 0 is purple and is to move."""

from collections import Counter

import pytest

import tablekit
from tablekit import BadInput, IllegalMove, Result
from tablekit.testing import Scenario
from tests.driving import played

GAME = tablekit.load("couch-skeletons")


def game(**options):
    return tablekit.load("couch-skeletons", options=options)


def position(couch, hand, zones=None, game=GAME, **rest):
    """`couch` is five top cards or dashes. They are pink, unless marked with a star."""
    spots = {
        f"couch:{spot}": ""
        if top == "-"
        else f"{top.strip('*')}/{'purple' if '*' in top else 'pink'}"
        for spot, top in enumerate(couch.split(), 1)
    }
    return Scenario(game, {**spots, "hand:0": hand, **(zones or {})}, turn=0, **rest)


def spots_for(scenario, card):
    return [int(move[-1]) for move in scenario.legal() if move.startswith(f"place {card} ")]


def end(match, spot):
    return [card.number for card in match.view(None).zones[f"couch:{spot}"]]


def owned(match, seat):
    cards = [card for pile in match._table._piles for card in pile]
    return Counter(card.number for card in cards if card.colour == GAME.about.colours[seat])


class TestSettingUp:
    def test_two_to_four_play(self):
        with pytest.raises(BadInput, match="is for 2 to 4 players, not 5"):
            tablekit.load("couch-skeletons", seats=5)

    def test_a_deck_is_three_each_of_one_to_ten(self):
        assert owned(GAME.start(1), 0) == owned(GAME.start(1), 1) == Counter([*range(1, 11)] * 3)

    def test_the_highest_number_and_the_copies_can_be_changed(self):
        assert owned(game(highest=5, copies=8).start(1), 1) == Counter([1, 2, 3, 4, 5] * 8)

    @pytest.mark.parametrize("options", [{"highest": 4}, {"highest": 21}, {"copies": 9}])
    def test_they_have_limits(self, options):
        with pytest.raises(BadInput):
            game(**options)

    def test_each_has_three_cards_of_their_own_colour_which_the_other_cannot_see(self):
        view = GAME.start(1).view(1)
        assert [card.colour for card in view.zones["hand:1"]] == ["pink"] * 3
        assert view.zones["hand:0"] == (None,) * 3
        assert not any(view.zones["deck:1"])

    def test_both_open_at_opposite_ends(self):
        zones = GAME.start(1).view(None).zones
        assert (zones["couch:1"][0].colour, zones["couch:5"][0].colour) == ("purple", "pink")
        assert zones["couch:2"] == zones["couch:3"] == zones["couch:4"] == ()

    def test_equal_numbers_are_covered_until_they_differ_and_the_higher_starts(self):
        matches = [GAME.start(seed) for seed in range(60)]
        assert any(len(end(match, 1)) > 1 for match in matches)
        for match in matches:
            (*ties, purple), (*same, pink) = end(match, 1), end(match, 5)
            assert (ties, match.to_act) == (same, (0 if purple > pink else 1,))
            assert purple != pink

    def test_hands_are_dealt_after_the_opening_cards(self):
        went = [entry["to"][:4] for entry in GAME.start(1).view(0).log if entry["kind"] == "move"]
        assert went == sorted(went)

    def test_if_ties_use_up_the_decks_they_are_gathered_and_opened_again(self):
        small = game(highest=5, copies=1)
        match = next(
            match
            for match in map(small.start, range(2_000))
            if sum(entry["kind"] == "shuffle" for entry in match.view(None).log) > 2
        )
        assert end(match, 1)[-1] != end(match, 5)[-1]


class TestPlacing:
    def test_a_card_goes_on_a_number_one_lower(self):
        assert 1 in spots_for(position("4 - - - 9", "5"), 5)

    @pytest.mark.parametrize("card", [3, 4])
    def test_but_not_on_one_higher_or_equal(self, card):
        assert position("4 - - - 9", str(card)).refusal(f"place {card} 1") == "fits"

    @pytest.mark.parametrize("card", [3, 5])
    def test_a_card_goes_beside_a_number_one_away_on_either_side(self, card):
        assert {2, 4} <= set(spots_for(position("- - 4 - -", str(card)), card))

    def test_what_lies_on_the_spot_itself_does_not_matter(self):
        assert spots_for(position("4 10 - - 9", "3"), 3) == [2]

    def test_an_eight_does_not_go_beside_a_six(self):
        assert spots_for(position("- - 6 - -", "8"), 8) == []

    def test_the_ends_are_not_neighbours(self):
        assert spots_for(position("4 - - - 9", "3"), 3) == [2]

    def test_colour_never_limits_a_placement(self):
        assert spots_for(position("4* - - - 9", "5"), 5) == spots_for(position("4 - - - 9", "5"), 5)

    def test_each_placement_counts_for_the_next(self):
        turn = position("4 - - - 9", "3 2 1")
        assert turn.refusal("place 2 3") == "fits"
        assert turn.play("place 3 2").refusal("place 2 3") is None

    def test_covered_cards_stay_where_they_are_and_do_not_count(self):
        turn = position("4 - - - 9", "5 3 1").play("place 5 1")
        assert (turn.cards("couch:1"), spots_for(turn, 3)) == (["4", "5"], [])

    def test_the_highest_number_does_not_meet_one(self):
        assert spots_for(position("10 - - - 5", "1"), 1) == []

    def test_unless_it_wraps(self):
        assert spots_for(position("10 - - - 5", "1", game=game(wrap=True)), 1) == [1, 2]
        assert spots_for(position("1 - - - 5", "10", game=game(wrap=True)), 10) == [2]


class TestATurn:
    def test_it_opens_with_drawing_to_three(self):
        turn = position("4 - - - 9", "1", {"deck:0": "2 3 6"}, rest="discard:1", phase="start_turn")
        assert turn.cards("hand:0") == ["1", "6", "3"]

    def test_it_ends_with_a_discard_which_all_see(self):
        turn = position("4 - - - 9", "5 1 2").play("discard 5")
        assert turn.match.to_act == (1,)
        assert [card.name for card in turn.match.view(None).zones["discard:0"]] == ["5"]

    def test_with_an_empty_hand_there_is_no_discard(self):
        turn = position("4 - - - 9", "5 6 7").play("place 5 1", "place 6 1", "place 7 1")
        assert (turn.match.to_act, turn.cards("discard:0")) == ((1,), [])

    def refilled(self, game, seed=0):
        zones = {"deck:0": "", "discard:0": "1 2 3 4 5 6"}
        return position("4 - - - 9", "", zones, game, rest="deck:1", phase="start_turn", seed=seed)

    def test_an_empty_deck_is_refilled_from_ones_own_discards_shuffled(self):
        turns = [self.refilled(GAME, seed) for seed in range(5)]
        assert {"".join(sorted(t.cards("hand:0") + t.cards("deck:0"))) for t in turns} == {"123456"}
        assert len({tuple(turn.cards("hand:0")) for turn in turns}) > 1

    def test_or_turned_over(self):
        assert self.refilled(game(reshuffle=False)).cards("hand:0") == ["1", "2", "3"]

    def test_with_too_few_cards_you_draw_what_there_is(self):
        turn = position("4 - - - 9", "", {"deck:0": "2"}, rest="deck:1", phase="start_turn")
        assert turn.cards("hand:0") == ["2"]

    def test_a_player_with_no_cards_is_skipped(self):
        turn = position("4 - - - 9", "5 1", {"deck:1": "", "hand:1": ""}, rest="deck:0")
        assert turn.play("discard 1").match.to_act == (0,)

    def test_drawing_is_not_a_choice(self):
        with pytest.raises(IllegalMove, match="there is no move 'draw'"):
            position("4 - - - 9", "5").play("draw")

    def test_if_it_is_optional_a_turn_with_a_short_hand_may_open_with_it(self):
        def turn(hand):
            return position("4 - - - 9", hand, game=game(optional_draw=True), phase="start_turn")

        assert len(turn("5").cards("hand:0")) == 1
        assert len(turn("5").play("draw").cards("hand:0")) == 3
        assert turn("5 1 2").refusal("draw") == "may_draw"
        assert turn("5 1").play("place 5 1").refusal("draw") == "may_draw"


class TestTheEnd:
    def test_the_fifth_spot_wins_at_once_with_no_discard(self):
        turn = position("1* 2* 3* 4* 9", "5 1 1").play("place 5 5")
        assert (turn.result, turn.cards("hand:0")) == (Result([0], [5, 0]), ["1", "1"])

    def stuck(self, couch, last="1"):
        others = {"deck:0": "", "deck:1": "", "hand:1": "1", "discard:1": last}
        buried = position(couch, "1 1", others, rest="couch:3")
        return buried.play("discard 1")

    def test_it_is_a_stand_off_when_no_card_left_fits_and_more_spots_win(self):
        assert self.stuck("5* 5* 5 7 7").result == Result([1], [2, 3])

    def test_a_card_that_fits_keeps_it_going_even_from_the_discards(self):
        assert self.stuck("5* 5* 5 7 7", last="6").result is None

    def test_it_is_a_stand_off_after_turns_without_a_placement_and_equal_is_a_draw(self):
        turns = position("4* - - - 9", "1 1 1", {"hand:1": "2 2 2"}, game(patience=3))
        assert turns.play("discard 1", "discard 2").result is None
        assert turns.play("discard 1").result == Result([], [1, 1], draw=True)

    def test_a_placement_restores_patience(self):
        turn = position("4 - - - 9", "5 1 1", counters={"idle_turns": 59})
        assert turn.play("place 5 1", "discard 1").result is None
        assert turn.counter("idle_turns") == 0

    def test_a_seats_score_is_always_the_spots_that_it_holds(self):
        assert GAME.start(1).scores == (1, 1)
        assert position("4 - - - 9", "5 1 1").play("place 5 2").match.scores == (1, 2)

    @pytest.mark.parametrize("seed", range(10))
    def test_however_it_ends_a_seats_score_is_the_spots_that_it_holds(self, seed):
        view = played(GAME.start(seed)).view(None)
        tops = [pile[-1].colour for key, pile in view.zones.items() if "couch" in key and pile]
        assert view.result.scores == (tops.count("purple"), tops.count("pink"))


def test_the_bone_toss_discards_a_whole_hand_in_place_of_a_turn():
    tossing = tablekit.load("couch-skeletons", house_rules=["bone-toss"])
    turn = position("4 - - - 9", "1 1 5", game=tossing).play("toss")
    assert (turn.cards("discard:0"), turn.match.to_act) == (["1", "1", "5"], (1,))
    placed = position("4 - - - 9", "1 1 5", game=tossing).play("place 5 1")
    assert placed.refusal("toss") == "full_hand"
