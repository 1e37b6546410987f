"""Groups on the table: made as needed, with counters of their own, and chosen as one thing."""

from functools import cache
from pathlib import Path

import pytest

import tablekit as tk
from tablekit import EVERYONE, SEAT, CardIn, DeclarationError, GameError, Zone, action
from tablekit.bots.network.observation import Encoder
from tablekit.display.choosing.taps import Spot
from tablekit.testing import Scenario, check
from tests.driving import everything, played, random_play
from tests.sketch import deal, sketch
from tests.tapping import chooser_for

BUILDS = Path(__file__).parents[2] / "examples/games/builds.py"
MELDS = Zone("meld", groups=2, seen_by=EVERYONE)


@cache
def game():
    return tk.load(BUILDS)


def with_a_build():
    zones = {"hand:0": "2C 5C", "hand:1": "6D 5D", "loose": "3H AH"}
    return Scenario(game(), zones).play("build 2C 3H")


@action(card=CardIn("hand"))
def start(table, seat, card):
    table.new_group(card, "meld")
    table.pass_turn()


@action(card=CardIn("hand"), meld=tk.SlotOf("meld"))
def add(table, seat, card, meld):
    table.move(card, table["meld", meld])
    table.pass_turn()


def melding():
    hooks = sketch(more_zones=[MELDS], phases=[tk.Step(deal), tk.Phase("play", [start, add])])
    return Scenario(tk.load(hooks), {"hand:0": "ant bee cat", "hand:1": "dog eel fox"})


def test_only_groups_in_use_are_offered():
    table = melding()
    assert table.legal() == ["start ant", "start bee", "start cat"]
    assert table.play("start ant").legal()[3:] == ["add dog 1", "add eel 1", "add fox 1"]


def test_any_card_of_a_group_names_it():
    table = melding().play("start ant", "start dog", "add bee to dog", "add eel to dog")
    assert table.cards("meld:2") == ["dog", "bee", "eel"]
    assert with_a_build().play("capture 5D 3H").cards("won:1") == ["5D", "3H", "2C"]


def test_a_reserve_that_is_too_small_is_named():
    with pytest.raises(GameError, match="has all its 2 groups; raise its groups="):
        melding().play("start ant", "start dog", "start bee")


def test_a_group_has_its_own_value_and_owner():
    view = with_a_build().match.view(1)
    assert (view.counters["value", 1], view.counters["builder", 1]) == (5, 0)
    assert view.counters["value", 2] is None


def test_a_new_group_has_none_of_the_counters_of_the_last_in_its_slot():
    def lay(table, seat, card):
        table.gather(table.groups("meld"), table["pile"])
        table.counters["size", table.new_group(card, "meld").slot] += 1
        table.pass_turn()

    match = tk.load(sketch(lay, more_zones=[MELDS, tk.Counter("size", per="meld")])).start(1)
    assert played(match, 3).view(0).counters["size", 1] == 1


def test_top_can_be_for_one_zone_of_several():
    captures = [move for move in with_a_build().legal() if move.startswith("capture")]
    assert captures == ["capture 6D 2C AH", "capture 5D 2C"]


def test_a_build_is_tapped_as_one_thing():
    chooser = chooser_for(with_a_build().match, 1)
    chosen = [
        Spot("card", "6D", "hand:1"),
        Spot("stack", "", "build:1"),
        Spot("card", "AH", "loose"),
    ]
    moves = [move for tap in chooser.after(chosen).taps for move in tap.moves]
    assert moves == ["capture 6D 2C AH"]


@pytest.mark.parametrize(
    ("zones", "problem"),
    [
        ([Zone("meld", groups=2, slots=3)], "slots or groups, but not both"),
        ([tk.Counter("size", per="pile")], "the name of a shared zone of groups"),
        ([Zone("meld", per=SEAT, groups=2), tk.Counter("size", per="meld")], "shared zone"),
    ],
)
def test_a_wrong_declaration_is_refused(zones, problem):
    with pytest.raises(DeclarationError, match=problem):
        tk.load(sketch(more_zones=zones))


@pytest.mark.parametrize("seed", range(4))
def test_copy_replay_take_back_and_sample_agree(seed):
    match, again = game().start(seed), game().start(seed)
    for seat, move in random_play(match, seed):
        before, twin, sample = (
            match.view(seat, match.log_length),
            match.copy(),
            match.sample(seat, seed),
        )
        assert everything(again) == everything(twin) == everything(match)
        assert sample.view(seat) == match.view(seat)
        assert sample.legal_moves(seat) == match.legal_moves(seat)
        twin.play(seat, move)
        if sum(map(len, before.every("hand"))) > 1:  # The last card brings a deal.
            twin.take_back(seat)
            assert twin.view(seat, twin.log_length) == before
        again.play(seat, str(move))
    assert any(move.action == "build" for _, move in match.history)


def test_a_game_with_groups_passes_check():
    check(BUILDS, matches=2)


def test_a_learner_sees_a_groups_value():
    assert any(name.startswith("value:1") for name in Encoder(game()).layout)


def test_only_groups_in_use_are_drawn_with_their_counters():
    text = tk.describe(with_a_build().match.view(1), ["Ann", "Bo"])
    assert "build:\n 1: [2♣] [3♥: value 5; builder Ann]\n\n" in text
