import tablekit
from tablekit.testing import Scenario
from tablekit_classics.scopa.counting import primiera
from tests.driving import played
from tests.games.hearing import heard, seen


def dealt(hand, table):
    return Scenario(tablekit.load("scopa"), {"hand:0": hand, "table": table})


def ending(won, scores=None, **options):
    zones = {"hand:0": "2C", "hand:1": "", "table": "2H", "deck": "", "won:0": won}
    return Scenario(tablekit.load("scopa", options=options), zones, rest="won:1", scores=scores)


def test_the_deck_is_forty_cards_and_pictures_are_eight_to_ten():
    game = dealt("JC QC KC", "AH 3H 7H")
    assert sum(len(game.cards(zone)) for zone in ("deck", "table", "hand:0", "hand:1")) == 40
    assert sorted(game.legal()) == ["lay QC", "take JC AH 7H", "take KC 3H 7H"]


def test_a_single_card_is_taken_before_a_sum_and_a_card_that_can_take_must():
    game = dealt("7D 2C", "7C 3C 4H")
    assert game.refusal("take 7D 3C 4H") == "single_first"
    assert game.refusal("take 7D 3C") == "adds_up"
    assert game.refusal("lay 7D") == "must_take"
    assert game.play("take 7D").cards("won:0") == ["7C", "7D"]


def test_clearing_the_table_is_a_scopa():
    match = dealt("7D 2C", "3C 4H").play("take 7D").match
    assert heard(match, seat=1)[-3:] == [
        "Ann took 3♣ and 4♥ with 7♦",
        "Scopa! Ann swept the table",
        "Ann scored 1",
    ]


def test_the_summary_explains_each_point_and_the_last_card_makes_no_scopa():
    game = ending("7D 7C 7H 6S AD 2D 3D 4D", hands=1).play("take 2C")
    assert seen(game.match, "The count") == [
        "Bo the most cards, 30 against 10 +1",
        "nobody had the most diamonds: 5 each",
        "Ann 7♦ the settebello +1",
        "Ann the best primiera, 81 against 75 +1",
    ]
    assert game.result.scores == (2, 1)


def test_a_primiera_needs_all_four_suits():
    sevens = [card for card in tablekit.low_ace_deck() if card.rank == 7]
    assert (primiera(sevens), primiera(sevens[1:])) == (84, 0)


def test_leaders_who_are_level_play_another_hand():
    assert ending("7D 7C 7H 6S AD 2D 3D 4D", (9, 10)).play("take 2C").result is None
    assert ending("7D 7C 7H 6S AD 2D 3D 4D", (10, 10)).play("take 2C").result.winners == (0,)


def test_whoever_took_last_gets_what_is_left():
    zones = {"hand:0": "2C", "hand:1": "", "table": "2H KS", "deck": ""}
    game = Scenario(tablekit.load("scopa", options={"hands": 1}), zones, rest="won:1")
    assert game.play("take 2C").cards("won:0") == ["2H", "2C", "KS"]


def test_three_kings_never_begin_on_the_table():
    game = tablekit.load("scopa")
    tables = (game.start(seed).view(0).zones["table"] for seed in range(1_000))
    assert max(sum(card.rank == 10 for card in table) for table in tables) == 2


def test_four_play_as_partners():
    result = played(tablekit.load("scopa", 4).start(1)).result
    assert result.winners in ((0, 2), (1, 3))
    assert result.scores[:2] == result.scores[2:]
