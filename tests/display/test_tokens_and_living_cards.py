"""Tokens, costs, present values and held cards, as tables draw them and players tap them."""

import numpy as np
import pytest

import tablekit as tk
from tablekit import EVERYONE, OWNER, Card, CardsIn, Phase, action
from tablekit.display.choosing.taps import Spot
from tablekit.display.designs import designs_of
from tablekit.display.faces import Cast
from tablekit.display.scene.scenes import Scenes, scene_of
from tablekit.lab import pettingzoo_env
from tablekit.terminal.screen.drawing.cards import as_words
from tablekit.terminal.session.annotations import marked_scene
from tablekit.testing import Scenario
from tablekit.web.photos import drawing
from tests.core.test_living_cards import ANTHILL, KNOTS
from tests.sketch import plugin
from tests.tapping import chooser_for
from tests.toys import EXAMPLES

GOODS = tk.Tokens(["wood", "wool", Card("fine gold", emoji="🪙")])
FORAGERS = tk.load("foragers", 2)


@action(goods=CardsIn("bank", count=(1, 3)), says="{seat} took {goods}")
def take(table, seat, goods):
    table.move(goods, table["purse", seat])
    table.pass_turn()


MARKET = tk.load(
    plugin(
        game=tk.About("market", seats=2),
        decks=[GOODS.deck(40), tk.Deck([Card("Hut", wood=2, wool=0, points=1)], "stall")],
        zones=[*GOODS.zones(seen_by=OWNER), tk.Zone("stall", seen_by=EVERYONE)],
        phases=[Phase("turn", [take])],
        win_condition=lambda table: None,
    )
)


def scene(match, seat=0):
    return scene_of(match.view(seat), Cast.of(match.game))


def heaps(area):
    (stack,) = area.stacks
    return {face and face.name: n for face, n in zip(stack.cards, stack.heaps, strict=True)}


def described(match, seat=0):
    return " ".join(tk.describe(match.view(seat)).split())


def test_a_zone_of_tokens_is_a_count_of_each_kind_or_just_a_count_if_it_is_hidden():
    match = MARKET.start(1)
    match.play(0, "take 2 fine gold and wood")
    assert heaps(scene(match).areas[0]) == {"wood": 39, "wool": 40, "fine gold": 38}
    assert heaps(scene(match).own.areas[0]) == {"wood": 1, "wool": 0, "fine gold": 2}
    assert heaps(scene(match, 1).others[0].areas[0]) == {None: 3}
    assert "Player 1 took 1 wood and 2 fine gold" in described(match, 1)
    assert "purse: 1 [wood] 2 [🪙 fine gold]" in described(match)


def test_cards_that_count_as_tokens_are_drawn_as_those():
    friends = scene(Scenario(FORAGERS, {"friends:0": "Frog Duck Bear"}).match).own.areas[1]
    assert (friends.layout, heaps(friends)) == (
        "tally",
        {"acorn": 0, "berry": 1, "clover": 0, "fish": 2},
    )


def test_each_tap_on_a_heap_takes_one_more_until_no_more_fit_and_then_they_go_back():
    chooser = chooser_for(FORAGERS.start(1), 0)
    acorn, fish = (Spot("card", name, "hedge") for name in ("acorn", "fish"))

    def after(*spots):
        taps = chooser.after(spots).taps
        taken = {tap.spot.value: tap.taken for tap in taps if tap.taken}
        return taken, [(tap.label, *tap.moves) for tap in taps if tap.moves]

    assert after(acorn) == ({"acorn": 1}, [])
    assert after(acorn, acorn) == ({"acorn": 2}, [("Gather 2 acorn", "gather acorn acorn")])
    assert after(acorn, acorn, acorn)[0] == {}
    assert after(acorn, fish, acorn) == ({"fish": 1}, [])


def test_a_large_bank_has_one_tap_for_each_kind():
    taps = chooser_for(MARKET.start(1), 0).after(()).taps
    assert [tap.spot.value for tap in taps if tap.spot.kind == "card"] == list(GOODS.kinds)


@pytest.mark.parametrize("typed", ["take 0 wood", "take 4 wood", "take 999 wood", "take 2"])
def test_a_number_of_tokens_that_cannot_be_taken_is_refused(typed):
    with pytest.raises(tk.IllegalMove):
        MARKET.start(1).play(0, typed)


def test_the_traits_that_are_named_as_tokens_are_a_cards_cost():
    hut = scene(MARKET.start(1)).areas[1].stacks[0].cards[0]
    assert (hut.details, hut.corners[0].value) == ("cost 2 wood, points 1", "2wood")
    assert [count for count, _ in designs_of(MARKET).of(Card("Inn", wool=3, wood=1)).cost] == [1, 3]


def test_a_card_shows_its_present_values_and_has_a_drawing_of_them():
    match = Scenario(ANTHILL, {"field:0": "Beetle Banner", "field:1": "Beetle"}).match
    ours, theirs = (
        p.areas[-1].stacks[0].cards[0] for p in (scene(match).own, *scene(match).others)
    )
    assert (ours.details, theirs.details) == ("power 3", "power 2")
    drawn = [drawing(ANTHILL, face.key, False, False) for face in (ours, theirs)]
    assert [(">3<" in svg, ">2<" in svg) for svg in drawn] == [(True, False), (False, True)]
    assert "[🐞 Beetle: power 3]" in described(match)


def test_the_full_screen_stars_a_value_that_play_has_changed():
    match = Scenario(ANTHILL, {"field:0": "Beetle Banner", "field:1": "Beetle"}).match
    now = marked_scene(scene(match))
    faces = (panel.areas[-1].stacks[0].cards[0] for panel in (now.own, *now.others))
    assert [*map(as_words, faces)] == ["🐞 Beetle (3*)", "🐞 Beetle (2)"]


def test_a_held_card_and_its_holder_show_one_letter_for_as_long_as_it_is_held():
    table = Scenario(tk.load(KNOTS), {"field:0": "Elf", "field:1": "Orc Orc", "hand:0": ""})
    scenes = Scenes(Cast.of(table.match.game))

    def marks(*moves):
        now = scenes.of(table.play(*moves).match.view(0))
        return [*map(str, now.own.readings)], [
            str(m or "") for m in now.others[0].areas[1].stacks[0].marks
        ]

    assert marks("mark Orc#2") == (["mark Orc A"], ["", "A"])
    assert marks("spawn", "mark Elf") == (["mark Elf B"], [])
    assert marks("sink Elf") == ([], [])


def test_hurt_and_whole_copies_are_told_apart_though_their_counter_is_not_shown():
    zones, hurt = {"field:0": "Hare", "field:1": "Wolf Wolf Wolf"}, {"damage:field:1:1": 1}
    chooser = chooser_for(Scenario(tk.load("wildwood"), zones, counters=hurt).match, 0)
    taps = chooser.after([Spot("card", "Hare", "field:0")]).taps
    moves = {tap.spot.nth: tap.moves for tap in taps if tap.spot.stack == "field:1"}
    assert moves[0] == moves[1] != moves[2]


def test_a_drawings_key_from_one_table_tells_nothing_of_the_deck_lists_at_another():
    other = tk.load(EXAMPLES["anthill"], options={"deck2": ["10 Beetle"]})
    keys = ({each.front.key for each in designs_of(game).all} for game in (ANTHILL, other))
    assert not set.intersection(*keys)


@pytest.mark.parametrize("game", ["foragers", KNOTS], ids=["tokens", "living cards"])
def test_the_learning_environment_plays_it_to_the_end(game):
    env, rng = pettingzoo_env(game), np.random.default_rng(1)
    env.reset(seed=1)
    for agent in env.agent_iter():
        seen, _, terminated, truncated, _ = env.last()
        assert env.observation_space(agent).contains(seen) and not truncated
        env.step(None if terminated else rng.choice(seen["action_mask"].nonzero()[0]))
    assert not env.agents
