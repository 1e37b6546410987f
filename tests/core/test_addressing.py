"""A view is read as a table is, and one seat's score is set as a counter is."""

import pickle

import pytest

import tablekit as tk
from tests.driving import played
from tests.sketch import sketch


def after(change):
    game = tk.load(sketch(lambda table, seat, card: change(table, seat)))
    return played(game.start(1), 1)


class TestScores:
    def test_one_seats_score_can_be_set_and_added_to(self):
        def change(table, seat):
            table.scores = [1, 2]
            table.scores[0] = 5
            table.scores[1] += 2
            table.scores[1] += 2
            assert table.scores == (5, 6)

        assert after(change).scores == (5, 6)

    def test_scores_that_were_read_earlier_stay_as_they_were(self):
        def change(table, seat):
            before = table.scores
            table.scores[0] += 1
            table.score(1, 3)
            assert before == (0, 0) and hash(before) == hash((0, 0))
            before[0] += 1

        with pytest.raises(tk.GameError, match=r"line \d+, in change: .*write table.scores\[seat"):
            after(change)

    def test_a_copy_keeps_its_own_scores(self):
        def change(table, seat):
            table.scores[0] += 1
            assert table.scores

        match = after(change)
        assert (played(match.copy(), 2).scores, match.scores) == ((3, 0), (1, 0))
        assert type(match.scores) is type(match.view(0).scores) is tuple

    def test_a_match_is_pickled_with_its_scores(self):
        match = played(tk.load("couch-skeletons").start(1), 5).sample(0, 1)
        assert played(pickle.loads(pickle.dumps(match)), 5).scores == played(match, 5).scores


class TestViews:
    VIEW = tk.load("blackjack", seats=2).start(1).view(0)

    def test_piles_and_counters_have_the_addresses_of_the_table(self):
        view = played(tk.load("blackjack", seats=2).start(1), 2).view(0)
        assert view["hand", 1] == view.zones["hand:1"] != view["hand", 0]
        assert view["dealer"] == view.zones["dealer"]
        assert view["split", 1, 2] == view.zones["split:1:2"]
        assert view.every("hand") == [view["hand", 0], view["hand", 1]]
        assert len(view.every("split")) == 2 * len(view.every("split", 1))
        chips = [view.counters["chips:0"], view.counters["chips:1"]]
        assert [view.counters["chips", 0], view.counters.get(("chips", 1))] == chips
        assert view.counters.every("chips") == chips

    def test_a_wrong_address_is_told_the_right_form(self):
        with pytest.raises(LookupError, match=r"written \['hand', n\], with n from 0 to 1"):
            self.VIEW["hand"]
        with pytest.raises(KeyError, match=r"'chips' is written .* with n from 0 to 1"):
            self.VIEW.counters["chips", 2]
