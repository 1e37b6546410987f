import pytest

import tablekit
from tablekit.testing import Scenario
from tests.games.classics.test_klondike import home_to
from tests.games.hearing import heard, why

RUN = "KD 9H 8S 7D 6C 5H 4S"
OTHERS = ("QC", "QD", "QH", "QS", "KC", "KH")


def laid_out(*columns, cells=(), zones=None, **options):
    piles = {f"column:{n}": "".join(columns[n - 1 : n]) for n in range(1, 9)} | (zones or {})
    piles |= {f"cell:{n}": "".join(cells[n - 1 : n]) for n in range(1, 5)}
    piles = {f"foundation:{n}": "" for n in range(1, 5)} | piles
    return Scenario(tablekit.load("freecell", options=options), piles, rest="deck", phase="tidy")


def test_every_card_is_dealt_face_up():
    zones = tablekit.load("freecell", options={"auto": False}).start(1).view(0).zones
    assert [sum(map(bool, zones[f"column:{n}"])) for n in range(1, 9)] == [7] * 4 + [6] * 4


@pytest.mark.parametrize(
    ("parked", "spaces", "refusal"),
    [(0, 0, "has_room"), (2, 1, None), (3, 1, "has_room"), (3, 2, None), (4, 2, "has_room")],
)
def test_a_run_needs_the_cells_and_spaces_to_move_it_a_card_at_a_time(parked, spaces, refusal):
    game = laid_out(RUN, "10C", *OTHERS[spaces:], cells=("JC", "JD", "JH", "JS")[:parked])
    assert game.refusal("move 9H on 10C") == refusal


def test_the_space_that_a_run_goes_to_does_not_double_it():
    game = laid_out(RUN, "10C", *OTHERS[1:])
    assert (game.refusal("move 9H 8"), game.refusal("move 8S 8")) == ("has_room", None)
    assert game.refusal("move KD 8") == "heads_a_run"


def test_a_cell_holds_one_card():
    game = laid_out(RUN).play("park 4S", "park 5H", "park 6C", "park 7D")
    assert game.refusal("park 8S") == "has_a_cell"
    assert game.play("move 7D on 8S", "park 7D").cards("cell:4") == ["7D"]


def test_a_card_goes_home_by_itself_only_if_nothing_could_be_built_on_it():
    game = laid_out("3H 2H AH 9C", "2S KD").play("park 9C")
    assert heard(game.match)[-1] == "A♥ and 2♥ went home"
    assert game.play("home 3H").match.view(0).scores == (3,)
    assert laid_out("AH 9C", "2S KD", auto=False).play("park 9C").cards("column:1") == ["AH"]


def test_it_finishes_by_itself_once_no_card_lies_on_a_lower_one():
    game = laid_out("QC KC", "KD QD", zones=home_to(11, 11, 13, 13), auto=False)
    assert (game.play("park KC").result.winners, game.result.scores) == ((0,), (52,))


def test_it_is_lost_when_there_is_no_move():
    game = laid_out("9C 9D", "9H", *OTHERS[:4], "5C", "5D", cells=("2C", "2D", "2H"))
    assert game.play("park 9D").result.winners == ()
    assert why(game.match) == "There was no move left."
