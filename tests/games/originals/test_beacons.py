from statistics import fmean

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


@pytest.mark.parametrize(
    ("seats", "bot", "least"), [(2, "hard", 22), (3, None, 21), (5, "hard", 20)]
)
def test_bots_light_nearly_all_the_cards(seats, bot, least):
    matches = [played_by(tablekit.load("beacons", seats), bot, seed) for seed in range(4)]
    assert fmean(match.result.scores[0] for match in matches) >= least


def after(hand, *moves):
    """What `hard` does with a hand in the second seat. The first has two cards that fit."""
    zones = {"hand:0": "red 3, blue 4, green 1, yellow 3, purple 1", "hand:1": hand}
    zones = {key: cards.split(", ") for key, cards in zones.items()}
    scenario = Scenario(tablekit.load("beacons", 2), zones, counters={"hints": 5}, turn=0)
    return tablekit.suggest(scenario.play(*moves).match, 1, "hard", 0)


def test_a_hint_means_light_the_newest_of_these():
    assert after("blue 3, red 4, green 4, red 1, blue 2", "hint p2 red") == "light 4"


def test_a_number_hint_on_the_oldest_card_means_keep_it():
    moves = "hint p2 1", "light 5", "hint p2 2"
    assert not after("blue 2, red 4, green 4, red 3, yellow 1", *moves).startswith("light")


@pytest.mark.parametrize(
    "slip",
    [("hint p2 blue", "light 5"), ("discard 1", "hint p1 green", "discard 1", "discard 3")],
    ids=["misleads", "ignores"],
)
def test_a_player_who_breaks_a_convention_is_taken_at_their_word(slip):
    assert not after("red 4, red 1, green 4, yellow 4, blue 3", *slip, "hint p2 red").startswith(
        "l"
    )
