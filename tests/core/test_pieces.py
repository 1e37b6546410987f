"""A move that is chosen a piece at a time costs no more than it must, and is judged as any is."""

import pytest

import tablekit as tk
from tablekit import CardsIn, Phase, Step, action, rule
from tests.sketch import deal, sketch


def laying(argument, *tests):
    @action("lay", cards=argument)
    def lay(table, seat, cards):
        table.move(cards, table["pile"])

    rules = [rule(lay, "no")(test) for test in tests]
    return tk.load(sketch(phases=[Step(deal), Phase("play", [lay])], rules=rules)).start(1)


def every_move(match, begun=()):
    if move := match.completed(0, begun):
        return {move}
    return {m for piece in match.pieces(0, begun) for m in every_move(match, (*begun, piece))}


def test_a_game_lists_its_sets_once_for_all_the_pieces():
    asked = []

    def pairs(table, seat):
        asked.append(seat)
        return [table["hand", seat][:2], table["hand", seat][1:]]

    match = laying(CardsIn("hand", count=(1, 3), among=pairs))
    found = every_move(match)
    assert (len(found), len(asked)) == (2, 1)
    assert found == set(match.legal_moves(0))


@pytest.mark.parametrize("total", range(1, 25))
def test_pieces_make_just_the_sets_that_a_rule_allows(total):
    def adds_up(table, seat, cards):
        return sum(card.number for card in cards) == total or len(cards) == total % 4

    match = laying(CardsIn("hand", count=(1, 3)), adds_up)
    assert every_move(match) == set(match.legal_moves(0))


def test_a_completed_move_is_judged_again_once_the_match_has_moved_on():
    match = laying(CardsIn("hand", count=1))
    move = match.completed(0, match.pieces(0)[:1])
    with pytest.raises(tk.IllegalMove, match="not your turn"):
        match.play(1, move)
    match.play(0, move)
    with pytest.raises(tk.IllegalMove, match="in your hand"):
        match.play(0, move)
