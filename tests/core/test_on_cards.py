"""Counters and hints on cards, triggers, and counters that anyone could keep track of."""

import weakref

import pytest

import tablekit as tk
from tablekit import CARD, CardIn, action
from tablekit.core.internal import true_counters, true_piles
from tablekit.testing import Scenario
from tests.driving import played
from tests.sketch import after_laying, deal, sketch
from tests.toys import EXAMPLES

SKIRMISH, LANTERNS = (tk.load(EXAMPLES[name]) for name in ("skirmish", "lanterns"))


def wolves(**counters):
    fields = {"field:0": "Bear", "field:1": "Wolf Wolf Wolf"}
    return Scenario(SKIRMISH, fields, counters=counters, turn=0)


def test_equal_cards_are_different_moves_only_while_their_counters_differ():
    assert [each for each in wolves().legal() if "attack" in each] == ["attack Bear p2 Wolf"]
    turn = wolves(**{"damage:field:1:3": 1})
    assert turn.legal()[-2:] == ["attack Bear p2 Wolf", "attack Bear p2 Wolf#3"]
    assert turn.match.parse(0, "attack bear wolf#2") == "attack Bear p2 Wolf"
    assert turn.match.view(None).states == {"field:1": ({}, {}, {"damage": 1})}


def test_a_counter_is_reset_after_the_triggers_for_leaving_unless_it_is_lasting():
    turn = wolves(**{"damage:field:1:2": 1}).play("attack Bear p2 Wolf#2")
    assert "Wolf fell to 3 damage" in tk.describe(turn.match.view(None))
    assert (turn.counter("damage:hand:1:4"), turn.counter("scars:hand:1:4")) == (0, 1)
    assert turn.match.view(1).states == {"hand:1": ({}, {}, {}, {"scars": 1})}
    assert turn.match.view(0).states == {}


def test_a_sample_keeps_the_lasting_counters_of_a_card_that_has_gone_out_of_sight():
    match = (
        wolves(**{"damage:field:1:2": 1, "scars:field:1:2": 5}).play("attack Bear p2 Wolf#2").match
    )
    wolves_scars = set()
    for seed in range(30):
        sample = match.sample(0, seed)
        counters, hand = true_counters(sample), true_piles(sample)["hand:1"]
        assert not any(value for key, value in counters.items() if "damage:hand" in key)
        wolves_at = [at for at, card in enumerate(hand, 1) if card.name == "Wolf"]
        wolves_scars.add(max(counters[f"scars:hand:1:{at}"] for at in wolves_at))
    assert wolves_scars == {5, 6}  # Its sixth scar was made in the hand, out of sight.


def test_a_counter_that_is_set_out_of_sight_is_in_no_view_and_no_sample():
    @action(card=CardIn("hand"), number=tk.Number(1, 9))
    def mark(table, seat, card, number):
        table.counters["mark", card] = number

    phases = [tk.Step(deal), tk.Phase("play", [mark])]
    match = tk.load(sketch(more_zones=[tk.Counter("mark", per=CARD)], phases=phases)).start(0)
    one, other = match.copy(), match.copy()
    one.play(0, match.legal_moves(0)[0])
    other.play(0, match.legal_moves(0)[-1])
    assert one.view(0).states and one.view(1) == other.view(1)
    assert true_counters(one.sample(1, 0)) == true_counters(other.sample(1, 0))


def test_a_trigger_may_ask_and_the_turn_goes_on_afterwards():
    turn = wolves().play("summon Archer")
    assert (turn.match.to_act, turn.legal()) == ((0,), ["shoot p2 Wolf", "pass"])
    assert turn.play("shoot p2 Wolf").counter("damage:field:1:1") == 1
    assert turn.match.to_act == (1,)


def test_triggers_wait_for_the_effect_and_each_finishes_what_it_sets_off_before_the_next():
    @tk.on_leave("hand")
    def left(table, card):
        table.announce("left")
        table.draw(table["deck"], table["spare"])

    @tk.on_enter("pile", "spare")
    def came(table, card, source, to):
        table.announce("pile" if to is table["pile"] else "spare")

    effect = after_laying(lambda table, seat: table.announce("laid"))
    source = sketch(effect, more_zones=[tk.Zone("spare")], triggers=[left, came])
    log = played(tk.load(source).start(0), 1).view(0).log
    assert [each["text"] for each in log if "text" in each] == ["laid", "left", "spare", "pile"]


def test_a_hint_stays_on_its_card_and_every_sample_keeps_to_it():
    turn = Scenario(LANTERNS, {"hand:1": "1 2 2 4"}, turn=0).play("hint p2 2", "lay 1")
    hints = ({"number": {"is": 2}},) * 2 + ({"number": {"not": [2]}}, {})
    assert turn.match.view(1).hints == {"hand:1": hints}
    hands = [true_piles(turn.match.sample(1, seed))["hand:1"] for seed in range(200)]
    assert {(a.number, b.number, c.number) for a, b, c, _ in hands} == {
        (2, 2, last) for last in (1, 3, 4)
    }


@pytest.mark.parametrize("layout", [tk.FAN, tk.ROW])
def test_a_hint_to_one_seat_is_kept_from_the_rest_and_lost_in_a_shuffle(layout):
    def set_up(table):
        deal(table)
        card = table["hand", 1][1]
        table.tell(0, card, number=card.number)

    zones = [
        tk.Zone("deck"),
        tk.Zone("hand", per=tk.SEAT, seen_by=tk.OWNER, layout=layout),
        tk.Zone("pile"),
    ]
    effect = after_laying(lambda table, seat: table.shuffle(table["hand", 1]))
    match = tk.load(sketch(effect, set_up=set_up, zones=zones)).start(0)
    card = true_piles(match)["hand:1"][1]
    assert not match.view(None).hints and "number" not in str(match.view(None).log)
    assert match.view(0).hints["hand:1"][layout is tk.ROW] == {"number": {"is": card.number}}
    assert all(card in true_piles(match.sample(0, seed))["hand:1"] for seed in range(20))
    assert not played(match, 1).view(0).hints


def test_chips_that_follow_from_open_play_are_hidden_and_yet_sampled_truly():
    match = played(tk.load(EXAMPLES["toll"]).start(0), 9)
    view = match.view(0)
    assert view.counters["chips:1"] is None
    assert all(each["move"] for each in view.log if each["kind"] == "play")
    assert {each["value"] for each in view.log if each.get("counter") == "chips:1"} == {None}
    assert true_counters(match.sample(0, 1)) == true_counters(match)


@pytest.mark.parametrize("public", [True, False])
def test_a_move_that_sets_a_secret_counter_is_told_if_its_author_says_so(public):
    @action(public=public)
    def hide(table, seat):
        table.counters["secret"] = 2

    counter = tk.Counter("secret", seen_by=tk.NOBODY, values=range(3))
    match = tk.load(
        sketch(more_zones=[counter], phases=[tk.Step(deal), tk.Phase("p", [hide])])
    ).start(0)
    match.play(0, "hide")
    (entry,) = (each for each in match.view(1).log if each["kind"] == "play")
    assert entry["move"] == ("hide" if public else None)


def test_an_argument_cannot_have_the_name_of_a_flag():
    with pytest.raises(TypeError, match="cannot be called again, final, secret, public or says"):
        action(public=tk.Number(1, 2))


def test_a_table_with_counters_on_cards_is_freed_as_soon_as_it_is_dropped():
    match = tk.load("cribbage").start(1)
    table = weakref.ref(match._table)
    del match
    assert table() is None
