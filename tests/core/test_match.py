"""Moves, refusals, take-back and errors, as a caller of `Match` meets them."""

import pickle
import struct
import traceback
from hashlib import shake_128

import numpy as np
import pytest

import tablekit as tk
from tablekit import BadInput, GameError, IllegalMove
from tablekit.core.randomness import shuffled
from tablekit.testing import Scenario
from tests.driving import everything, played, random_play
from tests.sketch import after_laying, deal, sketch

COUCH = tk.load("couch-skeletons")


def couch(game=COUCH):
    spots = {"couch:1": "4/pink", "couch:5": "9/pink", "hand:0": "5 5 2"}
    return Scenario(game, spots, turn=0)


class TestMoves:
    def test_equal_cards_give_one_move(self):
        assert couch().legal() == ["place 5 1", "place 5 2", "discard 5", "discard 2"]

    @pytest.mark.parametrize("typed", ["PLACE 5 2", "  place   5\t2 ", "place 5 on 2"])
    def test_case_and_spacing_do_not_matter(self, typed):
        assert couch().play(typed).cards("couch:2") == ["5"]

    @pytest.mark.parametrize(
        ("typed", "reason"),
        [
            ("place 2 3", "it must go on top of a number one lower"),
            ("place 7 3", "there is no '7' in your hand"),
            ("place 5 6", "the spot must be from 1 to 5"),
            ("place 5", "type it as place CARD SPOT"),
            ("plaec 5 2", "did you mean 'place'"),
            ("", "now you can type place CARD SPOT or discard CARD"),
            ("x" * 10**6, "at most 500 characters"),
            (None, "a move is text"),
        ],
        ids=lambda value: str(value)[:20],
    )
    def test_a_refusal_gives_its_reason(self, typed, reason):
        with pytest.raises(IllegalMove, match=reason):
            couch().play(typed)

    @pytest.mark.parametrize("seat", [1, -1, 2, None, "0"])
    def test_only_a_seat_to_act_may_move(self, seat):
        match = couch().match
        move = match.legal_moves(0)[0]
        assert match.legal_moves(seat) == ()
        with pytest.raises(IllegalMove, match="not your turn"):
            match.play(seat, move)

    def test_digits_are_not_joined_across_a_space(self):
        with pytest.raises(IllegalMove):
            tk.load("goofspiel").start(1).play(0, "bid 1 3")

    def test_the_exact_spelling_comes_first(self):
        game = tk.load(sketch(decks=[tk.Deck([tk.Card("año"), tk.Card("ano")] * 3, "deck")]))
        match = Scenario(game, {"hand:0": "año ano"}).match
        assert [match.parse(0, typed) for typed in ("lay AÑO", "ANO")] == ["lay año", "lay ano"]

    def test_every_card_can_be_typed_alone_even_if_it_looks_like_an_action(self):
        match = tk.load("compatibility").start(1)
        assert all(match.parse(0, move.args[0].name) == move for move in match.legal_moves(0))

    def test_ctrl_c_in_a_move_leaves_none_of_it(self):
        def interrupt(table, seat):
            raise KeyboardInterrupt

        match = tk.load(sketch(after_laying(interrupt))).start(1)
        before = everything(match)
        with pytest.raises(KeyboardInterrupt):
            played(match)
        assert everything(match) == before

    def test_nobody_moves_after_the_end(self):
        with pytest.raises(IllegalMove, match="the match is over"):
            played(COUCH.start(1)).play(0, "discard 1")

    def test_a_seat_and_a_seed_may_be_numpy_integers(self):
        match = COUCH.start(np.int64(1))
        seat = np.int64(match.to_act[0])
        match.play(seat, match.legal_moves(seat)[0])
        assert type(match.history[0][0]) is type(match.seed) is int

    def test_a_view_of_a_seat_that_does_not_exist_is_refused(self):
        with pytest.raises(BadInput, match="there is no seat 2"):
            COUCH.start(1).view(2)

    def test_changing_a_views_json_changes_nothing(self):
        match = COUCH.start(1)
        before, taken = everything(match), match.view(0).to_dict()
        taken["zones"]["hand:0"][0]["number"] = 99
        taken["log"][0].clear()
        assert everything(match) == before


class TestTakeBack:
    def test_placements_can_be_taken_back_one_by_one(self):
        position = couch()
        before = everything(position.match)
        position.play("place 5 2", "place 5 1")
        position.match.take_back(0)
        position.match.take_back(0)
        assert everything(position.match) == before

    def test_a_move_after_which_its_seat_drew_cannot(self):
        position = Scenario(
            tk.load("couch-skeletons", options={"optional_draw": True}), {"hand:0": "1"}, turn=0
        )
        with pytest.raises(IllegalMove, match="you have seen a new card"):
            position.play("draw").match.take_back(0)

    def test_a_move_that_another_seat_has_answered_cannot(self):
        match = played(tk.load(sketch()).start(1), 2)
        with pytest.raises(IllegalMove, match="another player has moved"):
            match.take_back(0)

    def test_an_answer_that_is_taken_back_has_still_been_seen(self):
        match = played(tk.load(sketch()).start(1), 2)
        match.take_back(1)
        with pytest.raises(IllegalMove):
            match.take_back(0)

    def test_a_move_that_used_randomness_cannot(self):
        game = tk.load(sketch(after_laying(lambda table, seat: table.shuffle(table["deck"]))))
        with pytest.raises(IllegalMove, match="shuffled"):
            played(game.start(1), 1).take_back(0)

    def test_a_choice_made_at_the_same_time_cannot_once_it_has_decided_anothers_card(self):
        def burn(table, seat):
            table.draw(table["deck"], table["hand", 1] if seat else table["ash"])

        phase = tk.Phase("burn", [tk.action(again=True)(burn)], who=tk.EVERYONE)
        match = tk.load(sketch(more_zones=[tk.Zone("ash")], phases=[tk.Step(deal), phase])).start(1)
        match.play(0, "burn")
        assert match.open_moves(0) == ("burn",)
        match.play(1, "burn")
        with pytest.raises(IllegalMove, match="another player has moved"):
            match.take_back(0)

    def test_it_says_from_where_the_log_has_changed(self):
        position = couch()
        before = position.match.log_length
        assert position.play("place 5 2").match.take_back(0) == before

    def test_there_must_be_a_move(self):
        with pytest.raises(IllegalMove, match="no move to take back"):
            COUCH.start(1).take_back(0)


class TestAnErrorInTheGamesOwnCode:
    @pytest.fixture
    def match(self):
        def slip(table, seat):
            table.score(seat, 1 / (len(table["pile"]) - 2))

        return played(tk.load(sketch(after_laying(slip))).start(41), 1)

    def test_it_names_the_file_line_move_and_seed(self, match):
        with pytest.raises(GameError) as raised:
            match.play(1, move := match.legal_moves(1)[0])
        where, doing = str(raised.value).splitlines()
        line = traceback.extract_tb(raised.value.__cause__.__traceback__)[-1].lineno
        assert where == f"{__file__}, line {line}, in slip: ZeroDivisionError: division by zero"
        assert doing == f"  while seat 1 played '{move}' (sketch, seed 41)"

    def test_its_traceback_has_none_of_the_engines_frames(self, match):
        with pytest.raises(GameError) as raised:
            match.play(1, match.legal_moves(1)[0])
        frames = traceback.extract_tb(raised.value.__cause__.__traceback__)
        assert [frame.name for frame in frames] == ["effect", "slip"]

    def test_the_match_is_as_it_was_before_the_move(self, match):
        before, legal = everything(match), match.legal_moves(1)
        with pytest.raises(GameError):
            match.play(1, legal[0])
        assert (everything(match), match.legal_moves(1), match.to_act) == (before, legal, (1,))


@pytest.mark.parametrize(
    ("slip", "advice"),
    [
        (lambda table: table["dek"], "did you mean 'deck'"),
        (lambda table: table["hand"], r"is written \['hand', n\], with n from 0 to 1"),
        (lambda table: table["deck", 0], "is shared"),
        (lambda table: table.counters["coins"], "there is no counter 'coins'"),
        (lambda table: table["deck"].pop(), "only by the table's verbs"),
        (lambda table: table.move(table["deck"][0], "pile"), "cards move between piles"),
        (lambda table: table.draw("deck", table["pile"]), "cards move between piles"),
        (lambda table: table.move("ant", table["pile"]), "a card or several cards"),
        (lambda table: table.move(tk.Card("new"), table["pile"]), "is in no deck"),
    ],
)
def test_a_slip_with_the_table_says_what_would_be_right(slip, advice):
    with pytest.raises(GameError, match=advice):
        tk.load(sketch(set_up=slip)).start(1)


def test_the_shuffle_of_a_seed_never_changes():
    match = tk.load(sketch()).start(7)
    assert " ".join(card.name for card in match.view(0).zones["hand:0"]) == "gnu bee jay"


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("8", "give the suit too: 8C or 8D"),
        ("play 2C", "there is no '2C' in your hand"),
        ("suit H", "now you can type play CARD, draw or pass"),
    ],
)
def test_a_slip_at_the_keyboard_is_answered_with_what_to_type(typed, reason):
    match = Scenario(tk.load("crazy-eights"), {"hand:0": "8D 8C 4S"}, turn=0).match
    with pytest.raises(IllegalMove, match=reason):
        match.parse(0, typed)


@pytest.mark.parametrize("size", [0, 1, 6, 52, 312])
def test_a_shuffle_sorts_by_the_seeds_stream_of_64_bit_keys(size):
    for seed in range(20):
        keys = struct.unpack(f"<{size}Q", shake_128(b"%d/3" % seed).digest(8 * size))
        assert shuffled(range(size), seed, 3) == sorted(range(size), key=keys.__getitem__)


@pytest.mark.parametrize("name", ["couch-skeletons", "durak", "cheat"])
def test_a_view_is_the_same_however_many_were_taken_before_it(name):
    match = tk.load(name).start(1)
    for count, (seat, move) in zip(range(40), random_play(match), strict=False):
        match.view(0)
        if count % 5 == 4:
            (tried := match.copy()).play(seat, move)
            tried.view(0)
            if tried.open_moves(seat):
                tried.take_back(seat)
            for each in match, tried:
                afresh = pickle.loads(pickle.dumps(each))
                assert each.view(0).to_dict() == afresh.view(0).to_dict()
