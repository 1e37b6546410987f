"""Moves over the network: once each, never stale, and not in each other's way."""

import pytest

from tests.web.guests import Guest, Refused, log_of, party


@pytest.fixture
def pickers(site):
    return party(site, "compatibility", options={"track": [3, 3, 3]})


def test_seats_that_choose_at_the_same_time_do_not_refuse_each_other(pickers):
    for picture in ("owl", "cat", "dog"):
        for guest in pickers:
            guest.send(type="move", turn=guest.match["turn"], move=f"pick {picture}")
        for guest in pickers:
            guest.answer()
    assert [guest.taken for guest in pickers] == [["pick owl", "pick cat", "pick dog"]] * 4


def test_anothers_take_back_does_not_make_a_choice_stale(pickers):
    ann, bo, *_ = pickers
    bo.play("pick owl").ask("take_back", turn=bo.match["turn"])
    assert ann.play("pick cat").taken == ["pick cat"]


def test_a_partners_move_at_the_same_time_updates_ones_controls(site):
    ann, bo = party(site, "compatibility", seats=2, options={"track": [2], "double_up": True})
    for guest in (ann, bo):
        guest.play("pick owl").play("pick cat").play("lock")
    assert "double 1" in ann.look().legal
    bo.play("double 1")
    assert "double 1" not in ann.look().legal
    bo.ask("take_back", turn=bo.match["turn"])
    assert "double 1" in ann.look().legal


def test_a_move_sent_twice_is_played_once_and_acknowledged_twice(site):
    ann, bo = party(site, "trouble")
    turn = ann.match["turn"]
    ann.ask("move", turn=turn, move="wait")
    bo.look().play("wait")
    assert "wait" in ann.again().ask("move", turn=turn, move="wait").legal
    assert ann.look().match["revision"] == 2


def test_a_take_back_sent_twice_takes_back_one_move(pickers):
    ann = pickers[0].play("pick owl").play("pick cat")
    turn = ann.match["turn"]
    assert ann.ask("take_back", turn=turn).ask("take_back", turn=turn).taken == ["pick owl"]


def test_a_move_for_an_earlier_round_is_refused_though_it_is_legal_now(site):
    ann, bo = party(site, "goofspiel")
    other_tab = ann.again()
    ann.play("bid 1")
    bo.play("bid 1")
    with pytest.raises(Refused, match="the table has changed"):
        other_tab.play("bid 13")
    assert "bid 13" in other_tab.legal


def test_a_move_for_an_earlier_match_is_refused(site):
    ann, _ = party(site, "goofspiel")
    turn = ann.match["turn"]
    ann.ask("lobby").ask("start")
    with pytest.raises(Refused, match="the table has changed"):
        ann.ask("move", turn=turn, move="bid 1")


def test_a_refused_move_comes_with_the_rules_reason_and_changes_nothing(pickers):
    ann = pickers[0]
    with pytest.raises(Refused, match="first pick as many pictures"):
        ann.play("lock")
    with pytest.raises(Refused, match="did you mean 'lighthouse'"):
        ann.play("pick lihgthouse")
    with pytest.raises(Refused, match="you have no move to take back"):
        ann.ask("take_back", turn=ann.match["turn"])
    assert ann.look().match["revision"] == 0


def test_nobody_moves_out_of_turn_or_without_a_seat(site):
    ann, bo = party(site, "trouble")
    with pytest.raises(Refused, match="not your turn"):
        bo.play("wait")
    with pytest.raises(Refused, match="you have no seat"):
        Guest(site, ann.code).ask("move", turn=ann.match["turn"], move="wait")


def test_picks_can_be_put_in_another_order_or_dropped_from_the_middle(pickers):
    ann, bo, *_ = pickers
    ann.play("pick owl").play("pick cat").play("pick dog")
    bo.play("pick key")
    for order in (["pick dog", "pick owl", "pick cat"], ["pick dog", "pick cat"]):
        assert ann.ask("rearrange", turn=ann.match["turn"], moves=order).taken == order
    told = " ".join(line["text"] for line in log_of(ann.frames))
    assert "owl" not in told
    assert told.index("dog") < told.index("cat")
    assert bo.look().taken == ["pick key"]


@pytest.mark.parametrize("moves", [["pick cat"], ["pick owl", "pick owl"], ["pick owl", "lock"]])
def test_rearranging_cannot_slip_in_another_move(pickers, moves):
    ann = pickers[0].play("pick owl")
    with pytest.raises(Refused, match="only moves that you can still take back"):
        ann.ask("rearrange", turn=ann.match["turn"], moves=moves)
    assert ann.look().taken == ["pick owl"]


def test_a_card_that_has_been_seen_cannot_be_unseen(site):
    ann, *_ = party(site, "spyglass")
    with pytest.raises(Refused, match="you have seen a new card"):
        ann.play("peek p2 1").ask("take_back", turn=ann.match["turn"])
