"""Each toy's mechanic, and what every seat's view, log, take-back and samples make of it."""

import pytest

import tablekit
from tablekit import IllegalMove, Result
from tablekit.testing import Scenario
from tests.toys import TOYS


def position(toy, zones=None, *, seats=None, **rest):
    return Scenario(tablekit.load(TOYS[toy], seats), zones, **rest)


def seen(match, seat, zone):
    return [card and card.name for card in match.view(seat).zones[zone]]


def news(scenario, seat):
    """A seat's log from the latest move on."""
    log = scenario.match.view(seat).log
    return log[max(at for at, entry in enumerate(log) if entry["kind"] == "play") :]


def named(entries):
    return [card and card["name"] for entry in entries for card in entry.get("cards", ())]


def samples(scenario, seat):
    return [scenario.match.sample(seat, seed) for seed in range(40)]


def why_no_take_back(scenario, seat):
    with pytest.raises(IllegalMove) as refused:
        scenario.match.take_back(seat)
    return str(refused.value)


class TestAHandThatOnlyTheOthersSee:
    @pytest.fixture
    def toy(self):
        return position("foreheads", {"hand:0": "1 2 3", "hand:1": "4 5 5", "hand:2": "1 2 3"})

    def test_its_owner_and_spectators_see_only_backs(self, toy):
        assert seen(toy.match, 0, "hand:1") == seen(toy.match, 2, "hand:1") == ["4", "5", "5"]
        assert seen(toy.match, 1, "hand:1") == seen(toy.match, None, "hand:1") == [None] * 3

    def test_the_log_of_the_deal_names_only_the_others_cards(self):
        log = tablekit.load(TOYS["foreheads"]).start(1).view(1).log
        dealt = {entry["to"]: any(entry["cards"]) for entry in log if entry["kind"] == "move"}
        assert dealt == {"hand:0": True, "hand:1": False, "hand:2": True}

    def test_its_owner_chooses_a_card_by_position(self, toy):
        assert toy.legal() == [f"guess {at} {n}" for at in (1, 2, 3) for n in range(1, 6)]
        toy.play("guess 2 2", "guess 1 5")
        assert (toy.cards("guessed"), toy.match.scores) == (["2", "4"], (1, 0, 0))

    def test_a_guess_cannot_be_taken_back(self, toy):
        assert why_no_take_back(toy.play("guess 1 5"), 0) == "you have seen a new card since"

    def test_samples_deal_ones_own_hand_afresh_and_keep_the_others(self):
        toy = position("foreheads")
        assert len({tuple(seen(each, 1, "hand:0")) for each in samples(toy, 0)}) > 10
        assert all(seen(each, 0, "hand:1") == toy.cards("hand:1") for each in samples(toy, 0))


class TestAPeek:
    @pytest.fixture
    def toy(self):
        return position("spyglass", seats=3).play("peek p2 2")

    def test_only_the_peeker_sees_the_card(self, toy):
        assert seen(toy.match, 0, "row:1") == [None, toy.cards("row:1")[1], None]
        for viewer in (1, 2, None):
            assert seen(toy.match, viewer, "row:1") == [None] * 3

    def test_the_others_learn_who_looked_where_but_not_what_was_there(self, toy):
        assert named(news(toy, 0)) == [toy.cards("row:1")[1]]
        assert (news(toy, 2)[0]["move"], named(news(toy, 2))) == ("peek p2 2", [None])

    def test_it_cannot_be_taken_back(self, toy):
        assert why_no_take_back(toy, 0) == "you have seen a new card since"

    def test_a_blind_swap_can_be_taken_back(self, toy):
        before = toy.cards("row:1")
        toy.play("swap 1 p3 1").match.take_back(1)
        assert toy.cards("row:1") == before

    def test_the_peekers_samples_follow_the_card_through_a_swap(self, toy):
        card = toy.cards("row:1")[1]
        toy.play("swap 2 p3 1")

        def last_cards(seat):
            tries = samples(toy, seat)
            for each in tries:
                each.play(2, "peek p3 3")
            return {seen(each, 2, "row:2")[2] for each in tries}

        assert last_cards(0) == {card}
        assert len(last_cards(1)) > 5


class TestAskingForARank:
    @pytest.fixture
    def toy(self):
        return position("go-fish", {"hand:0": "9C KC", "hand:1": "9H AC 9D", "hand:2": "9S QC"})

    def test_any_other_seat_may_be_asked_for_a_rank_that_is_held(self, toy):
        assert toy.legal() == ["ask p2 nines", "ask p2 kings", "ask p3 nines", "ask p3 kings"]
        assert toy.refusal("ask p2 aces") == "holds_one"

    def test_people_may_ask_by_name(self, toy):
        assert toy.match.parse(0, "ask cy for kings", ["Ann", "Bo", "Cy"]) == "ask p3 kings"

    def test_a_catch_is_handed_over_in_the_open_and_the_asker_goes_again(self, toy):
        toy.play("ask p2 nines")
        assert toy.match.to_act == (0,)
        assert named(news(toy, 2)) == ["9D", "9H"]
        assert seen(toy.match, 2, "hand:0") == ["9D", "9H", None, None]
        assert all({"9D", "9H"} < set(seen(each, 0, "hand:0")) for each in samples(toy, 2))

    def test_a_miss_draws_a_card_that_only_the_asker_sees(self, toy):
        toy.play("ask p2 kings")
        assert toy.match.to_act == (1,)
        assert named(news(toy, 0))[-1] == toy.cards("hand:0")[-1]
        assert named(news(toy, 1))[-1] is None

    @pytest.mark.parametrize("question", ["ask p2 nines", "ask p2 kings"])
    def test_a_question_cannot_be_taken_back(self, toy, question):
        assert "seen" in why_no_take_back(toy.play(question), 0)

    def test_four_of_a_rank_are_laid_down(self, toy):
        toy.play("ask p2 nines", "ask p3 nines")
        assert (toy.cards("books:0"), toy.match.scores) == (["9C", "9D", "9H", "9S"], (1, 0, 0))


class TestAReactionOutOfTurn:
    def proposed(self, second="Fair"):
        hands = {"hand:0": ["Royal Palace"], "hand:1": second, "hand:2": "Veto Fair"}
        return position("veto", hands).play("propose Royal Palace")

    def test_the_others_are_asked_in_order_while_the_turn_stays(self):
        toy = self.proposed()
        assert (toy.match.to_act, toy.legal()) == ((1,), ["allow"])
        assert (toy.play("allow").match.to_act, toy.legal()) == ((2,), ["stop Veto", "allow"])
        assert toy.match.view(None).turn == 0

    @pytest.mark.parametrize(("answer", "points"), [("allow", 6), ("stop Veto", 0)])
    def test_a_veto_stops_the_proposal_and_play_goes_on_from_the_proposer(self, answer, points):
        toy = self.proposed().play("allow", answer)
        assert (toy.match.scores[0], toy.match.to_act) == (points, (1,))

    def test_being_asked_does_not_show_who_holds_a_veto(self):
        held, not_held = (self.proposed(second).play("allow") for second in ("Veto", "Fair"))
        assert news(held, 0) == news(not_held, 0)
        assert held.match.to_act == not_held.match.to_act

    def test_a_proposal_can_be_taken_back_until_it_is_answered(self):
        self.proposed().match.take_back(0)
        assert (
            why_no_take_back(self.proposed().play("allow"), 0) == "another player has moved since"
        )

    def test_a_cards_text_is_shown(self):
        assert "Mostly for you" in tablekit.describe(self.proposed().match.view(1))


class TestElimination:
    @pytest.fixture
    def toy(self):
        hands = {"hand:0": "1 1", "hand:1": "5 2", "hand:2": "1 1"}
        return position("bust", hands, seats=3, counters={"total": 14}, turn=1).play("add 5")

    def test_a_seat_that_is_out_is_passed_over(self, toy):
        assert toy.play("add 1", "add 1").match.to_act == (2,)
        assert toy.match.legal_moves(1) == ()

    def test_every_view_and_sample_knows_who_is_out(self, toy):
        assert {toy.match.view(seat).playing for seat in (0, 1, 2, None)} == {(0, 2)}
        assert {each.view(0).playing for each in samples(toy, 0)} == {(0, 2)}

    def test_a_seat_that_is_out_sees_no_more_than_before(self, toy):
        assert seen(toy.match, 1, "hand:0") == [None, None]

    def test_the_die_is_public_and_bars_a_take_back(self, toy):
        assert {"kind": "roll", "sides": 6, "value": toy.counter("total")} in news(toy, None)
        assert why_no_take_back(toy, 1) == "a die has been rolled since"

    def test_the_last_one_in_wins(self):
        toy = position("bust", {"hand:0": "5"}, seats=2, counters={"total": 14})
        assert toy.play("add 5").result.winners == (1,)

    def test_an_empty_stock_is_refilled_from_the_discards(self):
        toy = position("bust", {"hand:0": "1", "stock": ""}, rest="discard").play("add 1")
        assert (toy.cards("discard"), len(toy.cards("hand:0"))) == ([], 1)
        assert {"kind": "shuffle", "zone": "stock"} in news(toy, 1)


class TestDirectionAndSkips:
    @pytest.fixture
    def toy(self):
        mine, last = ["red turn", "red stop", "blue 2"], ["green turn", "blue turn"]
        return position("u-turn", {"hand:0": mine, "hand:3": last, "discard": ["red 1"]})

    def test_a_turn_card_reverses_play_and_another_restores_it(self, toy):
        assert toy.play("play red turn").match.to_act == (3,)
        assert toy.match.view(None).direction == -1
        assert toy.play("play blue turn").match.to_act == (0,)

    def test_a_stop_card_skips_the_next_seat_once(self, toy):
        assert toy.play("play red stop").match.to_act == (2,)
        assert "Bo missed a turn" in tablekit.describe(toy.match.view(0), ["Ann", "Bo"])
        assert toy.play("draw", "draw", "draw").match.to_act == (1,)

    def test_a_take_back_restores_the_direction(self, toy):
        toy.play("play red turn").match.take_back(0)
        assert toy.play("draw").match.to_act == (1,)

    def test_samples_keep_the_direction(self, toy):
        sample = toy.play("play red turn").match.sample(1, seed=1)
        sample.play(3, "draw")
        assert sample.to_act == (2,)

    def test_a_pile_that_shows_its_top_hides_what_is_covered(self, toy):
        assert seen(toy.play("play red stop").match, 1, "discard") == [None, "red stop"]


class TestASealedNumber:
    def test_all_bid_at_once_up_to_what_they_have(self):
        toy = position("auction", counters={"coins:1": 2})
        assert (toy.match.to_act, toy.legal(1)) == ((0, 1, 2), ["bid 0", "bid 1", "bid 2"])
        assert toy.refusal("bid 3", seat=1) == "can_pay"

    def test_the_range_follows_the_options(self):
        assert tablekit.load(TOYS["auction"], options={"coins": 30}).all_moves()[-1] == "bid 30"

    def test_only_the_bidder_can_tell_one_bid_from_another(self):
        low, high = (position("auction").play(bid).match for bid in ("bid 0", "bid 12"))
        assert high.view(0).counters["bid:0"] == 12
        for viewer in (1, 2, None):
            assert low.view(viewer).to_dict() == high.view(viewer).to_dict()

    def test_samples_draw_a_sealed_bid_from_what_could_be_afforded(self):
        toy = position("auction", counters={"coins:0": 3}).play("bid 2")
        assert {each.view(0).counters["bid:0"] for each in samples(toy, 1)} == {0, 1, 2, 3}
        assert {each.view(0).counters["bid:0"] for each in samples(toy, 0)} == {2}
        assert {each.view(2).counters["bid:2"] for each in samples(toy, 1)} == {None}

    def test_a_bid_can_be_changed_until_the_last_is_in(self):
        toy = position("auction").play("bid 2", "bid 5")
        toy.match.take_back(0)
        assert (toy.match.to_act, toy.counter("bid:0"), toy.counter("bid:1")) == ((0, 2), None, 5)
        why_no_take_back(toy.play("bid 3", "bid 1"), 0)

    @pytest.mark.parametrize(("last", "coins", "points"), [(4, 7, 6), (5, 12, 0)])
    def test_the_single_highest_bidder_pays_and_scores(self, last, coins, points):
        toy = position("auction", {"lot": "6"}).play("bid 2", "bid 5", f"bid {last}")
        assert (toy.counter("coins:1"), toy.match.scores) == (coins, (0, points, 0))


class TestARunOnAPileThatIsPartlyFaceDown:
    @pytest.fixture
    def toy(self):
        return position("yukon", {"column:1": "5C 5S 2S^ 4C^", "column:2": "5D 3S^"})

    def test_only_the_cards_that_are_face_up_show_and_can_be_chosen(self, toy):
        assert seen(toy.match, None, "column:1") == [None, None, "2S", "4C"]
        with pytest.raises(IllegalMove, match="there is no '5S' to choose"):
            toy.play("shift 5S 2")

    def test_a_run_moves_in_order_and_turns_up_what_it_lay_on(self, toy):
        toy.play("shift 2S 2")
        assert seen(toy.match, 1, "column:1") == [None, "5S"]
        assert seen(toy.match, 1, "column:2") == [None, "3S", "2S", "4C"]
        assert why_no_take_back(toy, 0) == "you have seen a new card since"

    def test_samples_keep_what_is_face_up(self, toy):
        assert {tuple(seen(s, 0, "column:2")) for s in samples(toy, 0)} == {(None, "3S")}


class TestASoloGame:
    def test_clearing_the_columns_wins(self):
        columns = {f"column:{n}": "" for n in range(2, 6)}
        toy = position("golf", {**columns, "column:1": "4C 3C", "waste": "2D"})
        assert toy.play("play 3C", "play 4C").result == Result([0], [2])

    def test_a_loss_has_no_winner_and_is_no_draw(self):
        columns = {f"column:{n}": "" for n in range(2, 6)}
        toy = position("golf", {**columns, "column:1": "8C", "stock": "2D"}, rest="waste")
        assert toy.play("turn").result == Result([], [0], draw=False)


class TestACooperativeGame:
    def test_all_win_together(self):
        hands = {"hand:0": "24", "hand:1": "", "deck": ""}
        assert position("ladders", hands, rest="dropped").play("climb 24 1").result.winners == (
            0,
            1,
        )

    def test_all_lose_together(self):
        toy = position("ladders", {"hand:0": "5"}, counters={"drops": 7}).play("drop 5")
        assert (toy.result.winners, toy.result.draw) == ((), False)

    def test_partners_do_not_see_each_others_hands(self):
        assert seen(position("ladders").match, 0, "hand:1") == [None] * 3
