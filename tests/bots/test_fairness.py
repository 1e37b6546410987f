"""A trained bot plays every game, and its move depends on nothing that its seat may not know."""

import numpy as np
import pytest

import tablekit as tk
from tablekit.bots import simple
from tablekit.bots.network.deals import Deals
from tablekit.bots.network.observation import Encoder, encoder_of
from tablekit.bots.network.trained import Trained
from tablekit.bots.turn import turn_of
from tablekit.core.internal import before_hidden_moves, true_piles
from tablekit.lab.training import survey
from tests.driving import random_play
from tests.toys import EXAMPLES, TOYS

GAMES = {about.name: about.name for about in tk.games()} | {
    f"toy-{name}": path for name, path in (TOYS | EXAMPLES).items()
}


@pytest.mark.parametrize("name", GAMES)
def test_a_trained_bot_sees_and_does_the_same_in_a_sample(name, monkeypatch):
    for setting, value in {"MOVES": 60, "FEWEST_MATCHES": 1, "LONGEST": 60}.items():
        monkeypatch.setattr(survey, setting, value)
    game = tk.load(GAMES[name])
    bot, match = Trained(survey.Survey.of(game, 1).beginner(None, 1)), game.start(3)
    for made, (seat, _) in zip(range(40), random_play(match), strict=False):
        seen = encoder_of(game).observe(match, seat)
        if made % 8 == 0:
            sample = match.sample(seat, seed=made)
            assert np.array_equal(seen, Encoder(game).observe(sample, seat))
            assert tk.suggest(match, seat, bot, made) == tk.suggest(sample, seat, bot, made)


@pytest.mark.parametrize("name", GAMES)
def test_the_deals_that_a_guided_search_plays_out_are_the_same_in_a_sample(name):
    match, checked = tk.load(GAMES[name]).start(3), 0
    for made, (seat, _) in zip(range(60), random_play(match), strict=False):
        if checked < 4 and (made % 16 == 0 or before_hidden_moves(match, seat)):
            real, other = (
                Deals(turn_of(each, seat, made), simple.random).sample()
                for each in (match, match.sample(seat, seed=made))
            )
            assert true_piles(real) == true_piles(other)
            assert real.view(seat) == match.view(seat)
            assert real.legal_moves(seat) == match.legal_moves(seat)
            checked += 1
