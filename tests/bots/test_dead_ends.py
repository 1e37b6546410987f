"""Rules that fail in a deal that a bot has only guessed at."""

import pytest

import tablekit as tk
from tablekit.bots.network.guided import Guided
from tablekit.bots.network.trained import Trained
from tablekit.core.errors import Interruption
from tablekit.lab.training.survey import Survey
from tests.sketch import after_laying, sketch


def game_that_trusts_its_deck(error=ValueError):
    """The ant is never dealt, though no seat can see that. The rules fail if one holds it."""

    def deal(table):
        others = [card for card in table["deck"] if card.name != "ant"]
        table.move(others, table["spare"])
        table.shuffle(table["spare"])
        table.deal(table["spare"], table.every("hand"), 3)

    def trust(table, seat):
        if any(card.name == "ant" for hand in table.every("hand") for card in hand):
            raise error

    return tk.load(sketch(after_laying(trust), set_up=deal, more_zones=[tk.Zone("spare")]))


def test_some_samples_of_that_game_fail():
    match = game_that_trusts_its_deck().start(1)
    with pytest.raises(tk.GameError):
        for seed in range(20):
            match.sample(0, seed).play(0, match.legal_moves(0)[0])


@pytest.mark.parametrize("bot", ["greedy", "normal", "search:50", "guided"])
def test_a_bot_plays_the_match_out_all_the_same(bot):
    game = game_that_trusts_its_deck()
    if bot == "guided":
        bot = Guided(Trained(Survey.of(game, 0).beginner(None, 0)), work=100)
    for seed in range(5):
        match = game.start(seed)
        while match.to_act:
            match.play(match.to_act[0], tk.suggest(match, match.to_act[0], bot, seed))
        assert len(match.history) == 6


def test_a_fault_that_is_real_shows_when_the_move_is_made():
    match = tk.load(sketch(after_laying(lambda table, seat: 1 / 0))).start(1)
    move = tk.suggest(match, 0, "hard")
    with pytest.raises(tk.GameError, match="seed 1"):
        match.play(0, move)


def test_a_search_that_is_interrupted_in_the_rules_stops():
    with pytest.raises(tk.GameError, match="Interruption"):
        tk.suggest(game_that_trusts_its_deck(Interruption).start(1), 0, "search:50")
