"""What holds over random play, in every bundled game and every toy."""

import json
import os
import subprocess
import sys
from collections import Counter
from functools import cache
from itertools import islice

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import tablekit
from tablekit import IllegalMove
from tests.driving import BUNDLED, everything, played, random_play
from tests.toys import TOYS

every_game = pytest.mark.parametrize("name", [*BUNDLED, *TOYS])
seeds = st.integers(0, 2**64)
few = settings(max_examples=6)


@cache
def load(name):
    return tablekit.load(TOYS.get(name, name), options=BUNDLED.get(name))


def under_way(name, seed):
    """A match somewhere between its start and its end."""
    length = len(played(load(name).start(seed), seed=seed).history)
    return played(load(name).start(seed), seed % length, seed)


def truth(match):
    table = match._table
    return [[card.to_dict() for card in pile] for pile in table._piles], repr(table.counters)


@every_game
@given(seed=seeds)
def test_every_match_ends_with_no_card_made_or_lost(name, seed):
    match = load(name).start(seed)
    declared = Counter(match.game._book.cards)
    for _ in islice(random_play(match, seed), 2_000):
        assert Counter(card for pile in match._table._piles for card in pile) == declared
    assert match.result
    assert match.to_act == ()


@every_game
@few
@given(seed=seeds)
def test_listed_moves_are_accepted_and_all_others_refused_with_nothing_changed(name, seed):
    match = under_way(name, seed)
    before = everything(match)
    for seat in match.game.seating.seats:
        legal = match.legal_moves(seat)
        assert len(set(legal)) == len(legal)
        assert set(legal) <= set(match.game.all_moves())
        assert bool(legal) == (seat in match.to_act)
        for move in map(str, match.game.all_moves()):
            if move in legal:
                match.copy().play(seat, move)
            else:
                with pytest.raises(IllegalMove, match=r"\w+ \w+"):
                    match.play(seat, move)
    assert everything(match) == before


@every_game
@few
@given(seed=seeds)
def test_a_replay_equals_the_match_at_every_step(name, seed):
    match, again = load(name).start(seed), load(name).start(seed)
    for seat, move in random_play(match, seed):
        assert again.view(seat, again.log_length - 9) == match.view(seat, match.log_length - 9)
        assert truth(again) == truth(match)
        again.play(seat, str(move))
    assert everything(again) == everything(match)


@every_game
@few
@given(seed=seeds)
def test_a_copy_is_independent_and_has_the_same_future(name, seed):
    match = under_way(name, seed)
    twin, before = match.copy(), everything(match)
    played(twin, seed=1)
    assert everything(match) == before
    assert everything(played(match, seed=1)) == everything(twin)


@every_game
@few
@given(seed=seeds)
def test_a_view_holds_only_the_cards_that_its_seat_can_see(name, seed):
    match = under_way(name, seed)
    table = match._table
    for seat in (None, *table.seats):
        view = match.view(seat).to_dict()
        assert json.loads(json.dumps(view)) == view
        for pile in table._piles:
            shown = view["zones"][pile._place.key]
            visible = sorted(card.name for card in pile if table.sees(seat, card))
            assert (len(shown), sorted(c["name"] for c in shown if c)) == (len(pile), visible)


@every_game
@few
@given(seed=seeds)
def test_a_sample_gives_its_seat_the_very_same_view_and_plays_to_an_end(name, seed):
    match = under_way(name, seed)
    for seat in (None, *match.game.seating.seats):
        sample = match.sample(seat, seed)
        assert sample.view(seat).to_dict() == match.view(seat).to_dict()
        assert sample.legal_moves(seat) == match.legal_moves(seat)
        assert played(sample).result


@every_game
@few
@given(seed=seeds)
def test_a_sample_of_a_sample_is_the_sample_of_the_match(name, seed):
    match = under_way(name, seed)
    seat = match.to_act[0]
    twin = match.sample(seat, seed)
    twin._dealers.clear()  # So that it is worked out from the twin's own table.
    assert truth(twin.sample(seat, 1)) == truth(match.sample(seat, 1))


@every_game
@few
@given(seed=seeds)
def test_a_take_back_that_is_allowed_leaves_no_trace_in_any_view(name, seed):
    match = under_way(name, seed)
    seat, before = match.to_act[-1], everything(match)
    match.play(seat, match.legal_moves(seat)[-1])
    after = everything(match)
    is_won = match.result and match.result.winners
    if match.open_moves(seat) or (match.game.about.is_solitaire and not is_won):
        match.take_back(seat)
        assert everything(match) == before
    else:
        with pytest.raises(IllegalMove):
            match.take_back(seat)
        assert everything(match) == after


@every_game
@few
@given(seed=seeds, since=st.integers(0, 300))
def test_since_gives_the_tail_of_the_same_log(name, seed, since):
    match = under_way(name, seed)
    assert match.view(0, since=since).log == match.view(0).log[since:]


def test_a_seed_gives_the_same_match_and_sample_under_another_hash_seed():
    program = """
import tablekit
from tests.driving import BUNDLED, everything, played
for name, options in BUNDLED.items():
    match = played(tablekit.load(name, options=options).start(7), 6)
    print(everything(match.sample(0, 1)), tablekit.suggest(match, match.to_act[0], "search:20", 1))
    print(everything(played(match)))
"""
    outputs = {
        subprocess.check_output(
            [sys.executable, "-X", "utf8", "-c", program],
            env=os.environ | {"PYTHONHASHSEED": hash_seed},
        )
        for hash_seed in ("1", "2")
    }
    assert len(outputs) == 1
