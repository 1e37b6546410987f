"""A mistake in a declaration is reported at load, in the author's terms."""

from typing import Literal

import attrs
import pytest

import tablekit as tk
from tablekit import BadInput, CardIn, DeclarationError, Phase, Step, Zone, action, rule
from tests.driving import played
from tests.sketch import ZONES, deal, lay, outcome, plugin, sketch

LAY = action(card=CardIn("hand"))(lay)


def playing(*actions, **terms):
    return {"phases": [Step(deal), Phase("play", actions, **terms)]}


def always(table, seat):
    return True


def never(table, seat):
    return False


@pytest.mark.parametrize(
    ("hooks", "message"),
    [
        ({"decks": [tk.Deck([], "dek")]}, "there is no zone 'dek'; did you mean 'deck'"),
        ({"decks": tk.Deck([], "deck")}, "tablekit_decks must return a list of Deck"),
        ({"zones": [*ZONES, Zone("deck")]}, "two zones called 'deck'"),
        ({"zones": [*ZONES, Zone("x", seen_by=tk.OWNER)]}, "has no owner"),
        ({"zones": [*ZONES, Zone("x", refill_from="y")]}, "refills, but there is no"),
        ({"zones": [*ZONES, tk.Counter("bid", seen_by=tk.NOBODY)]}, "needs values="),
        ({"phases": [Step(deal)]}, "at least one Phase"),
        (playing(LAY, then="paly"), "there is no phase or step 'paly'; did you mean 'play'"),
        (playing(lay), r"needs a list of @action\(\) functions"),
        (playing(LAY, action(card=CardIn("hand"))(lay)), "two actions called 'lay'"),
        (playing(action(card=CardIn("hnad"))(lay)), "argument 'card': there is no zone 'hnad'"),
        (playing(action()(lay)), r"takes \(table, seat, card\), but is given \(table, seat\)"),
        (playing(action("quit", card=CardIn("hand"))(lay)), "a lower-case word other than"),
        (playing(action(card=CardIn("hand"), says="{crad}")(lay)), "did you mean 'card'"),
        ({"rules": [rule("ley", "")(always)]}, "rule 'always': there is no action"),
        ({"rules": [rule("lay", "", during="end")(always)]}, "there is no phase 'end'"),
        ({"win_condition": None}, "must return a function of the table"),
        ({"zone": []}, "did you mean 'tablekit_zones'"),
    ],
)
def test_a_mistake_is_named(hooks, message):
    with pytest.raises(DeclarationError, match=message):
        tk.load(sketch(**hooks))


def test_a_rule_can_hold_in_one_phase_alone():
    skip = action("skip")(lambda table, seat: None)
    phases = [Step(deal), Phase("first", [LAY, skip]), Phase("later", [LAY, skip])]
    match = tk.load(sketch(phases=phases, rules=[rule(LAY, "", during="first")(never)])).start(1)
    assert match.legal_moves(0) == ("skip",)
    assert len(played(match, 1).legal_moves(0)) == 4


class TestOptions:
    @attrs.frozen
    class Options:
        size: int = tk.option(3, "", low=1, high=9)
        fast_start: bool = False
        way: Literal["up", "down"] = "up"
        track: tuple[int, ...] = (1,)
        most: int | None = None

    def load(self, **options):
        return tk.load(sketch(game=tk.About("sketch", seats=2, options=self.Options)), 2, options)

    def test_they_are_read_from_text_or_from_values(self):
        typed = {"SIZE": " 4", "fast-start": "Yes", "way": "DOWN", "track": "1, 2", "most": "none"}
        given = {"size": 4, "fast_start": True, "way": "down", "track": [1, 2], "most": None}
        expected = self.Options(4, True, "down", (1, 2), None)
        assert self.load(**typed).options == self.load(**given).options == expected

    @pytest.mark.parametrize(
        ("options", "message"),
        [
            ({"size": 10}, "from 1 to 9, not '10'"),
            ({"size": 2.5}, "a whole number"),
            ({"size": True}, "a whole number"),
            ({"size": "9" * 5000}, "a whole number"),
            ({"sise": 2}, "did you mean 'size'"),
            ({"way": "left"}, "up or down"),
            ({"track": "1,,2"}, "a list, each a whole number"),
        ],
    )
    def test_a_wrong_one_is_refused_with_what_would_be_right(self, options, message):
        with pytest.raises(BadInput, match=message):
            self.load(**options)


class TestHouseRules:
    def load(self, game=None, hooks=None, **terms):
        house_rule = plugin(house_rule=tk.HouseRule("ours", game="sketch", **terms), **hooks or {})
        return tk.load(game or sketch(), house_rules=[house_rule])

    def test_one_drops_a_rule_by_name(self):
        strict = sketch(rules=[rule("lay", "")(never)])
        assert not tk.load(strict).start(1).legal_moves(0)
        assert len(self.load(strict, drops=["never"]).start(1).legal_moves(0)) == 3

    def test_one_adds_a_zone_and_an_action(self):
        burn = action("burn")(lambda table, seat: table.draw(table["deck"], table["ash"]))
        match = self.load(hooks={"zones": [Zone("ash")]}, actions={"play": [burn]}).start(1)
        match.play(0, "burn")
        assert match.view(0).zones["ash"] == (None,)

    def test_one_replaces_the_win_condition(self):
        def first_card(table):
            return tk.Result([1]) if table["pile"] else outcome(table)

        match = played(self.load(hooks={"win_condition": first_card}).start(1))
        assert (len(match.history), match.result.winners) == (1, (1,))

    def test_the_game_is_untouched_for_others(self):
        tk.load("couch-skeletons", house_rules=["bone-toss"])
        assert "toss" not in tk.load("couch-skeletons").all_moves()

    def test_dropping_a_rule_that_is_not_there_is_a_mistake(self):
        with pytest.raises(DeclarationError, match="house rule 'ours': there is no rule 'x'"):
            self.load(drops=["x"])

    def test_one_for_another_game_is_refused(self):
        with pytest.raises(BadInput, match="jack-of-diamonds is a house rule for hearts"):
            tk.load("goofspiel", house_rules=["jack-of-diamonds"])
