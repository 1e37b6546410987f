"""What must never reach a seat, a spectator or a bot."""

import json

import pytest

import tablekit as tk
from tablekit import CardIn, Phase, Step, Zone, action
from tablekit.testing import Scenario
from tests.driving import played
from tests.sketch import deal, sketch

COUCH = tk.load("couch-skeletons")
HEARTS = tk.load("hearts", options={"hands": 1, "passing": "none"})


def hand(match, seat):
    return [card.name for card in match.view(seat).zones[f"hand:{seat}"]]


def test_the_log_of_the_deal_names_only_ones_own_cards():
    match = HEARTS.start(1)
    for seat in (0, 3, None):
        named = {c["name"] for e in match.view(seat).log for c in e.get("cards", ()) if c}
        assert named == (set(hand(match, seat)) if seat is not None else set())


def test_a_spectator_sees_no_face_in_a_hand():
    zones = COUCH.start(1).view(None).to_dict()["zones"]
    assert zones["hand:0"] == zones["hand:1"] == [None] * 3


def test_the_seed_is_in_no_view():
    match = played(COUCH.start(987654321987654321))
    assert "987654321" not in json.dumps(match.view(0).to_dict()) + repr(match.view(0))


def test_a_match_with_no_seed_gets_an_unpredictable_one():
    seeds = {COUCH.start().seed for _ in range(20)}
    assert len(seeds) == 20
    assert max(seeds).bit_length() == 128


def test_a_card_is_its_name_and_traits_with_no_id():
    (card, *_) = COUCH.start(1).view(0).to_dict()["zones"]["hand:0"]
    assert card == {"name": str(card["number"]), "number": card["number"], "colour": "purple"}


def test_one_copy_of_a_card_cannot_be_told_from_another():
    first, second, third = Scenario(COUCH, {"hand:0": "5 5 5"}).match.view(0).zones["hand:0"]
    assert first is second is third


def test_the_log_does_not_say_which_card_of_a_hidden_hand_was_chosen():
    @action(card=CardIn("hand"))
    def bury(table, seat, card):
        table.move(card, table["buried"])

    game = tk.load(sketch(more_zones=[Zone("buried")], phases=[Step(deal), Phase("p", [bury])]))
    twins = [game.start(1) for _ in range(3)]
    for number, match in enumerate(twins):
        match.play(0, match.legal_moves(0)[number])
    assert len({json.dumps(match.view(1).to_dict()) for match in twins}) == 1


def twins():
    """Two real matches from different seeds, which seat 0 cannot tell apart."""
    game, found = tk.load(sketch()), {}
    for seed in range(2_000):
        match = game.start(seed)
        twin = found.setdefault(tuple(hand(match, 0)), match)
        if hand(twin, 1) != hand(match, 1):
            return match, twin
    raise AssertionError("no two seeds gave seat 0 the same hand")


def test_two_matches_that_a_seat_cannot_tell_apart_give_the_same_sample():
    one, other = twins()
    assert one.view(0) == other.view(0)
    for seed in range(10):
        assert played(one.sample(0, seed)).history == played(other.sample(0, seed)).history


@pytest.mark.parametrize("bot", ["greedy", "search:30", "easy", "normal"])
def test_two_matches_that_a_seat_cannot_tell_apart_give_the_same_move(bot):
    one, other = twins()
    for seed in range(10):
        assert tk.suggest(one, 0, bot, seed) == tk.suggest(other, 0, bot, seed)


def test_a_sample_is_not_the_real_hidden_hand():
    match = HEARTS.start(1)
    dealt = {tuple(sorted(hand(match.sample(0, seed), 1))) for seed in range(20)}
    assert len(dealt - {tuple(sorted(hand(match, 1)))}) == 20


def test_a_sample_has_a_future_of_its_own():
    match = tk.load("hearts", options={"passing": "none"}).start(1)
    played(match, 51)
    futures = {tuple(hand(played(match.sample(0, seed), 1), 0)) for seed in range(5)}
    assert len(futures - {tuple(hand(played(match, 1), 0))}) == 5


def test_a_sample_deals_unknown_cards_evenly():
    match = tk.load(sketch()).start(1)
    held = [name for seed in range(1_400) for name in hand(match.sample(0, seed), 1)]
    assert len(set(held)) == 7
    assert all(540 < held.count(name) < 660 for name in set(held))  # 600, give or take 18.


def test_the_opening_leader_holds_the_two_of_clubs_in_every_sample():
    match = HEARTS.start(1)
    (leader,) = match.to_act
    assert all("2C" in hand(match.sample((leader + 1) % 4, s), leader) for s in range(20))


def test_cards_passed_to_a_neighbour_stay_with_them_in_samples():
    match = played(tk.load("hearts").start(1), 12)
    passed = {move.args[0].name for seat, move in match.history if seat == 0}
    assert all(passed <= set(hand(match.sample(0, seed), 1)) for seed in range(20))


def test_cards_picked_up_from_a_face_up_pile_are_remembered():
    zones = {"deck:1": "", "hand:1": "1 1", "discard:1": "9"}
    match = Scenario(COUCH, zones, rest="couch:3", turn=1, phase="start_turn").match
    assert all("9" in hand(match.sample(0, seed), 1) for seed in range(20))


@pytest.mark.parametrize("seed", range(12))
def test_a_sample_of_a_sample_gives_nobody_a_suit_that_they_lack(seed):
    match = played(HEARTS.start(seed), 30, seed)
    plays = [(seat, move.args[0].suit) for seat, move in match.history]
    lacks = {(seat, plays[at - at % 4][1]) for at, (seat, suit) in enumerate(plays)
             if suit != plays[at - at % 4][1]}  # fmt: skip
    sample = played(match.sample(0, 1), 2).sample(0, 2)
    assert not lacks & {(seat, name[-1]) for seat in range(4) for name in hand(sample, seat)}


def test_a_bot_is_given_a_view_moves_and_samples_but_not_the_match():
    match, given = HEARTS.start(1), []
    tk.suggest(match, match.to_act[0], lambda turn: given.append(turn) or turn.moves[0], seed=1)
    (turn,) = given
    public = [getattr(turn, name) for name in dir(turn) if not name.startswith("_")]
    assert not any(isinstance(each, tk.Match | tk.Table) for each in public)
    assert turn.view() == match.view(turn.seat)
    assert turn.sample().seed is None


def test_a_card_laid_face_down_is_not_named_because_its_twin_shows_in_another_hand():
    def bury(table, seat, card):
        table.move(card, table["deck"])
        table.reveal(table["hand", 1])

    game = tk.load(sketch(bury, decks=[tk.Deck([tk.Card("ant"), tk.Card("bee")] * 4, "deck")]))
    match = Scenario(game, {"hand:0": "ant bee", "hand:1": "ant"}).play("lay ant").match
    assert [entry["move"] for entry in match.view(1).log if entry["kind"] == "play"] == [None]


def test_a_pause_does_not_tell_a_move_that_goes_on_to_set_a_secret():
    @action(number=tk.Number(1, 9))
    def seal(table, seat, number):
        table.pause()
        table.counters["sealed"] = number

    secret = tk.Counter("sealed", None, seen_by=tk.NOBODY, values=range(1, 10))
    match = tk.load(sketch(more_zones=[secret], phases=[Step(deal), Phase("p", [seal])])).start(1)
    match.play(0, "seal 7")
    moves = [entry for entry in match.pauses(1)[0].log if entry["kind"] == "play"]
    assert moves == [{"kind": "play", "seat": 0, "phase": "p", "move": None}]


def test_announced_piles_are_as_they_were_then():
    def set_up(table):
        table.announce("{hands}", hands=table.every("hand"))
        deal(table)

    assert tk.load(sketch(set_up=set_up)).start(1).view(None).log[1]["values"] == {
        "hands": [[], []]
    }
