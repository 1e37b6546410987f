"""How a move is chosen, which every table follows."""

import random

import attrs
import msgspec
import pytest

import tablekit as tk
from tablekit.core.errors import IllegalMove
from tablekit.display.choosing.taps import Spot
from tests.tapping import chooser_for, taps_for
from tests.toys import EXAMPLES, TOYS

GAMES = {**{about.name: about.name for about in tk.games()}, **TOYS, **EXAMPLES}


def turns(name, most):
    match, rng = tk.load(GAMES[name]).start(1), random.Random(1)
    for _ in range(most):
        if not match.to_act:
            return
        seat = match.to_act[0]
        move = rng.choice(match.legal_moves(seat))
        yield match, seat, move
        match.play(seat, move)


def opening(name, seed=1, **options):
    match = tk.load(GAMES[name], options=options).start(seed)
    return chooser_for(match, match.to_act[0])


def tap_at(choices, spot):
    return next(tap for tap in choices.taps if tap.spot == spot)


def card(choices, name):
    return next(tap.spot for tap in choices.taps if tap.spot[:2] == ("card", name))


@pytest.mark.parametrize("name", GAMES)
def test_a_legal_move_can_be_tapped_and_whatever_is_offered_is_legal(name):
    for match, seat, move in turns(name, 12):
        chooser = chooser_for(match, seat)
        assert taps_for(chooser, move), move
        for choices in chooser.ahead([]):
            for moves in choices.moves, *(tap.moves for tap in choices.taps):
                assert [str(match.parse(seat, each)) for each in moves] == list(moves)


@pytest.mark.parametrize("name", ["klondike", "couch-skeletons", "gin-rummy", "old-maid"])
def test_what_is_offered_tells_nothing_that_is_hidden(name):
    for match, seat, _ in turns(name, 8):
        other = match.sample(seat, seed=7)
        assert chooser_for(other, seat).ahead([]) == chooser_for(match, seat).ahead([])


def test_a_move_with_no_target_of_its_own_is_offered_where_its_card_would_land():
    chooser = opening("freecell", seed=5)
    choices = chooser.after([card(chooser.after([]), "8H")])
    cells = [tap.spot.stack for tap in choices.taps if tap.moves == ("park 8H",) and tap.spot.stack]
    assert cells == [f"cell:{number}" for number in range(1, 5)]


def test_alone_at_a_table_a_card_with_one_move_makes_it():
    chooser = opening("freecell", seed=5)
    made = [each.moves for each in chooser.ahead([])[1:]]
    assert () in made  # The 8♥ fits a column too.
    assert all(moves[0].startswith("park") for moves in made if moves)


def test_a_card_that_fits_nowhere_is_not_discarded_by_the_tap_that_picks_it_up():
    chooser = opening("couch-skeletons")
    lesser = next(tap for tap in chooser.after([]).taps if tap.look == "lesser")
    choices = chooser.after([lesser.spot])
    assert (lesser.moves, choices.moves, choices.asks) == ((), (), "confirm, or choose another")


def test_cards_to_pass_are_gathered_put_back_singly_and_confirmed():
    chooser = opening("hearts")
    one, two, three, four = (tap.spot for tap in chooser.after([]).taps[:4])
    assert tap_at(chooser.after([one]), Spot("action", "pass")).refusal == "choose 2 more"
    with pytest.raises(IllegalMove, match="that is enough"):
        chooser.after([one, two, three, four])
    choices = chooser.after([one, two, three, two, four])
    assert (choices.chosen, choices.moves) == ((one, three, four), ())
    passed = chooser.after([*choices.chosen, Spot("action", "pass")]).moves
    assert passed == tuple(f"pass {spot.value}" for spot in choices.chosen)


def test_a_card_that_can_only_begin_a_move_begins_afresh():
    chooser = opening("couch-skeletons")
    one, *_, other = (tap.spot for tap in chooser.after([]).taps if tap.spot.kind == "card")
    assert chooser.after([one, other]) == chooser.after([other])


def test_nobody_is_asked_which_player_where_there_is_only_one():
    match = tk.load("go-fish", 2).start(1)
    taps = chooser_for(match, match.to_act[0]).after([]).taps
    assert {tap.spot.kind for tap in taps} == {"card"}
    assert {tap.moves[0] for tap in taps} == set(match.legal_moves(match.to_act[0]))


def test_actions_that_each_take_a_player_get_a_button_each():
    match = tk.load("go-fish", 3).start(1)
    chooser = chooser_for(match, match.to_act[0])
    (ask,) = chooser.actions
    twins = attrs.evolve(chooser, actions=[ask, msgspec.structs.replace(ask, name="beg")])
    assert {tap.spot.kind for tap in chooser.after([]).taps} == {"seat"}
    assert [tap.spot for tap in twins.after([]).taps] == [
        Spot("action", "ask"),
        Spot("action", "beg"),
    ]
    assert {tap.spot.kind for tap in twins.after([Spot("action", "beg")]).taps} == {"seat"}


def test_a_card_that_needs_a_set_to_go_with_it_asks_for_that():
    takes = (
        (match, seat, move) for match, seat, move in turns("scopa", 12) if move.action == "take"
    )
    match, seat, move = next(takes)
    chooser = chooser_for(match, seat)
    assert chooser.after([card(chooser.after([]), move.args[0].name)]).asks.startswith(
        "choose the "
    )


def test_many_numbers_are_one_range_and_not_a_tap_each():
    choices = opening("holdem").after([])
    assert choices.numbers.label == "Raise"
    assert len(msgspec.json.encode(choices)) < 1_000
