"""The verbs and arguments that no bundled game or toy uses."""

import pytest

import tablekit as tk
from tablekit import CardIn, GameError, Phase, Step, action
from tablekit.testing import Scenario
from tests.driving import played
from tests.sketch import NAMES, after_laying, deal, sketch

THREE = tk.About("sketch", seats=3)


def hand(match, seat):
    return [card.name for card in match.view(seat).zones[f"hand:{seat}"]]


class TestRotating:
    DRAFT = sketch(after_laying(lambda table, _: table.rotate(table.every("hand"))), game=THREE)

    def test_each_hand_goes_to_the_next_seat(self):
        hands = {"hand:0": "ant bee", "hand:1": "cat", "hand:2": "dog eel fox"}
        draft = Scenario(tk.load(self.DRAFT), hands).play("lay ant")
        assert [hand(draft.match, s) for s in range(3)] == [["dog", "eel", "fox"], ["bee"], ["cat"]]
        assert "Ann got dog, eel and fox" in tk.describe(draft.match.view(0), ["Ann"])

    def test_a_seat_remembers_what_it_passed_and_learns_no_more(self):
        match = played(tk.load(self.DRAFT).start(1), 1)
        samples = [match.sample(0, seed) for seed in range(20)]
        assert all(set(hand(each, 1)) == set(hand(match, 1)) for each in samples)
        assert any(set(hand(each, 2)) != set(hand(match, 2)) for each in samples)


def test_seats_that_are_out_can_be_restored():
    def knock_out(table, seat):
        table.restore() if len(table.playing) == 1 else table.eliminate(table.after(table.turn))

    match = tk.load(sketch(after_laying(knock_out), game=THREE)).start(1)
    assert [played(match, 1).view(None).playing for _ in range(3)] == [(0, 1), (0,), (0, 1, 2)]
    assert "came back in" in tk.describe(match.view(None))


def test_two_card_arguments_take_two_different_cards_even_if_they_are_alike():
    @action(first=CardIn("hand"), second=CardIn("hand"))
    def both(table, seat, first, second):
        table.move([first, second], table["pile"])

    deck = tk.Deck([tk.Card(name) for name in NAMES] * 2, "deck")
    game = tk.load(sketch(decks=[deck], phases=[Step(deal), Phase("play", [both])]))
    turn = Scenario(game, {"hand:0": "ant ant bee"})
    assert turn.legal() == ["both ant ant", "both ant bee", "both bee ant"]
    assert turn.play("both ant ant").cards("pile") == ["ant", "ant"]


def test_samples_keep_to_a_denial():
    def deny_the_ant(table, seat):
        if table.card("ant") not in table["hand", 1]:
            table.deny(table["hand", 1], name="ant")

    plugin = sketch(after_laying(deny_the_ant))
    match = (
        Scenario(tk.load(plugin), {"hand:0": "bee cat", "hand:1": "dog eel"}).play("lay bee").match
    )
    assert not any("ant" in hand(match.sample(0, seed), 1) for seed in range(40))


def test_an_announcement_cannot_be_mistaken_for_a_whisper():
    with pytest.raises(GameError, match="everyone hears"):
        tk.load(sketch(set_up=lambda table: table.announce("Psst", to=1))).start()


@pytest.mark.parametrize("seed", range(10))
def test_a_scenario_leaves_the_other_hands_whole(seed):
    position = Scenario(tk.load(sketch()), {"hand:0": "ant bee cat dog"}, seed=seed)
    assert [len(position.cards(zone)) for zone in ("hand:0", "hand:1", "deck")] == [4, 3, 3]


@pytest.mark.parametrize("allowed", [range(3, 6), range(2, 10), range(2, 9, 3), range(5, 5), [7]])
def test_a_rule_may_narrow_a_number_to_any_range(allowed):
    bid = action("bid", chips=tk.Number(2, 9))(lambda table, seat, chips: None)
    within = tk.rule(bid, "no", narrows=True)(lambda table, seat, chips: allowed)
    match = tk.load(sketch(phases=[Phase("bid", [bid])], rules=[within])).start(1)
    assert match.legal_moves(0) == tuple(f"bid {chips}" for chips in allowed)
