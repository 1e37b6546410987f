from collections import Counter

import numpy as np
import pytest

import tablekit as tk
from tablekit.bots.memory import Memory, memory_of
from tablekit.bots.network.observation import Encoder
from tablekit.core.internal import true_piles
from tests.driving import random_play
from tests.sketch import sketch
from tests.toys import EXAMPLES


def test_a_position_is_new_when_one_counter_has_gained_what_another_lost():
    game = tk.load(EXAMPLES["toll"])
    for seed in range(100):
        match = game.start(seed)
        assert not any(memory_of(match, seat).has_been_here for seat, _ in random_play(match, seed))


@pytest.mark.parametrize("name", ["cheat", "gin-rummy", "klondike", "beacons", "river-market"])
def test_an_observation_kept_up_to_date_is_the_one_made_afresh(name):
    game = tk.load(name)
    match, encoder = game.start(1), Encoder(game)
    for _, (seat, _) in zip(range(60), random_play(match), strict=False):
        afresh = encoder.observers[seat](match, Memory(game, seat).catch_up(match), ())
        assert np.array_equal(encoder.observe(match, seat), afresh)


@pytest.mark.parametrize(
    ("name", "options", "hands"), [("hearts", {"hands": 3}, 3), ("cheat", {}, 1)]
)
def test_a_new_hand_begins_when_the_deck_is_shuffled_after_scoring(name, options, hands):
    match = tk.load(name, options=options).start(1)
    assert len({memory_of(match, seat).hand for seat, _ in random_play(match)}) == hands


def test_a_seat_knows_what_is_left_in_a_deck_made_of_its_own_covered_discards():
    @tk.action()
    def cycle(table, seat):
        table.move(table["hand", seat], table["discard", seat])
        table.draw(table["stock", seat], table["hand", seat], 2)
        table.pass_turn()

    def deal(table):
        table.shuffle(table["deck"])
        table.deal(table["deck"], table.every("hand"), 5)

    zones = [
        tk.Zone("deck"),
        tk.Zone("hand", per=tk.SEAT, seen_by=tk.OWNER),
        tk.Zone("stock", per=tk.SEAT, refill_from="discard"),
        tk.Zone("discard", per=tk.SEAT, seen_by=tk.EVERYONE, top_only=True),
    ]
    decks = [tk.Deck([tk.Card(name) for name in "AAABBBCCDE"], "deck")]
    game = tk.load(
        sketch(zones=zones, decks=decks, phases=[tk.Step(deal), tk.Phase("go", [cycle])])
    )
    match, encoder = game.start(1), Encoder(game)
    for _ in range(12):
        match.play(match.to_act[0], "cycle")
        known = encoder.observe(match, 0)[encoder.layout["stock:+0/refill"]]
        held = Counter(card.name for card in true_piles(match)["stock:0"])
        assert list(known) == [held[card.name] for card in encoder.cards]
