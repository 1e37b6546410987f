import numpy as np
import pytest

import tablekit as tk
from tablekit.bots.memory import Memory, memory_of
from tablekit.bots.network.observation import Encoder, LastSeen
from tests.driving import random_play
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
        afresh = encoder.update(LastSeen(game), match, Memory(game, seat).catch_up(match), ())
        assert np.array_equal(encoder.observe(match, seat), afresh)


@pytest.mark.parametrize(
    ("name", "options", "hands"), [("hearts", {"hands": 3}, 3), ("cheat", {}, 1)]
)
def test_a_new_hand_begins_when_the_deck_is_shuffled_after_scoring(name, options, hands):
    match = tk.load(name, options=options).start(1)
    assert len({memory_of(match, seat).hand for seat, _ in random_play(match)}) == hands
