import tablekit
from tablekit.testing import Scenario, check

SEVENS = tablekit.load("sevens.py")


def test_a_suit_grows_from_its_seven():
    table = Scenario(SEVENS, {"played": "7H", "hand:0": "6H 9H 7C"}, turn=0)
    assert table.legal() == ["play 6H", "play 7C"]
    assert table.refusal("play 9H") == "fits"
    assert table.refusal("pass") == "is_stuck"


def test_the_first_with_no_cards_wins():
    table = Scenario(SEVENS, {"hand:2": "7S"}, turn=2)
    assert table.play("play 7S").result.winners == (2,)


def test_it_passes_the_checks():
    check("sevens.py")
