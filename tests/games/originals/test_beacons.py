import pytest

import tablekit
from tablekit.testing import Scenario
from tablekit_originals.beacons.game import COLOURS
from tests.driving import played_by
from tests.games.referee import SEEDS, Referee


def number_of(card):
    return 5 * COLOURS.index(card.colour) + card.number - 1


@pytest.mark.parametrize("seats", [2, 3, 4, 5])
def test_it_agrees_with_openspiels_hanabi(seats):
    game, size = tablekit.load("beacons", seats), 5 if seats < 4 else 4

    def action_of(move):
        if move.action != "hint":
            return move.args[0] - 1 + size * (move.action == "light")
        other, clue = move.args
        start = 2 * size + 5 * ((other - match.to_act[0]) % seats - 1)
        return start + (COLOURS.index(clue) if clue in COLOURS else 5 * (seats - 1) + clue - 1)

    def choose(moves):
        """Often a card that fits, so that matches reach the end of the deck."""
        hand = referee.cards(f"hand:{match.to_act[0]}")
        heights = [len(referee.cards(f"tower:{slot}")) for slot in range(1, 6)]
        fits = [card.number == heights[COLOURS.index(card.colour)] + 1 for card in hand]
        safe = [move for move in moves if move.action != "light" or fits[move.args[0] - 1]]
        return referee.rng.choice(safe if match.seed % 3 else moves)

    for seed in SEEDS[seats - 2 :: 4]:
        match = game.start(seed)
        referee = Referee(match, "hanabi", players=seats)
        referee.tell(*(number_of(card) for hand in referee.hands() for card in hand))
        while not referee.state.is_terminal():
            seat, _ = referee.step(action_of, choose)
            if referee.state.is_chance_node():
                referee.tell(number_of(referee.cards(f"hand:{seat}")[-1]))
        assert list(match.result.scores) == referee.state.returns()


def test_your_own_hand_is_hidden_and_a_hint_stays_on_it():
    hand = {"hand:1": ["red 1", "blue 1", "red 5", "green 2", "green 3"]}
    view = Scenario(tablekit.load("beacons"), hand, turn=0).play("hint p2 red").match.view(1)
    assert view.zones["hand:1"] == (None,) * 5
    assert [each["colour"].get("is") for each in view.hints["hand:1"]][:3] == ["red", None, "red"]


def test_helpful_bots_light_most_of_the_cards():
    scores = []
    for seed in range(10):
        match = played_by(tablekit.load("beacons"), None, seed, bot_seed=0)
        scores.append(match.result.scores[0])
    assert sum(scores) / len(scores) >= 15


def test_hard_lights_more_than_normal():
    def lit(bot, seed):
        return played_by(tablekit.load("beacons", 4), bot, seed, bot_seed=0).result.scores[0]

    assert sum(lit("hard", seed) - lit("normal", seed) for seed in range(6)) >= 6
