"""The coach marks what cost more than luck, by what the player knew."""

from math import inf

import pytest

import tablekit as tk
from tablekit.bots.coach import Decision, mistakes_in
from tablekit.core.players import Player
from tablekit.driver.coaching import advising
from tablekit.driver.driver import Driver
from tests.sketch import plugin

PLAYERS = Player("Ann"), Player("Bo", "normal")


def wager(deck):
    """Ann keeps her card, or swaps it for one unseen. The higher card wins."""

    def deal(table):
        table.shuffle(table["deck"])
        table.deal(table["deck"], table.every("hand"), 1)

    @tk.action()
    def keep(table, seat):
        pass

    @tk.action()
    def swap(table, seat):
        table.move(table["hand", seat], table["out"])
        table.draw(table["deck"], table["hand", seat])

    def show(table):
        pass

    def outcome(table):
        ranks = [hand[0].rank for hand in table.every("hand") if table.phase == "show"]
        return tk.Result([ranks.index(max(ranks))]) if ranks else None

    game = plugin(
        game=tk.About("wager", seats=2),
        decks=[tk.Deck([tk.Card(str(rank), rank=rank) for rank in deck], "deck")],
        zones=[tk.Zone("deck"), tk.Zone("out"), tk.Zone("hand", per=tk.SEAT, seen_by=tk.OWNER)],
        phases=[tk.Step(deal), tk.Phase("choose", [keep, swap]), tk.Step(show)],
        win_condition=outcome,
    )
    return tk.load(game)


GAME = wager(range(1, 14))


def played(rank, move):
    """Every match, of some hundred, in which Ann made this move with this card."""
    for seed in range(200):
        driver = Driver(GAME, seed, PLAYERS)
        if driver.match.view(0)["hand", 0][0].rank == rank:
            driver.apply(0, move)
            yield driver


def advice_on(driver):
    *before, advice = advising(driver, 0, inf)
    assert all(each.progress < 1 for each in before) and advice.progress == 1
    return advice


def test_a_blunder_is_marked_even_where_it_won():
    lucky = next(each for each in played(2, "keep") if each.match.result.winners == (0,))
    (lesson,) = (advice := advice_on(lucky)).lessons
    assert (lesson.at, lesson.text) == (0, "“Keep” was costly. “Swap” was better.")
    assert advice.summary == "The coach looked at Ann's 1 choice, and marked 1."


def test_a_sound_move_is_not_marked_even_where_it_lost():
    unlucky = next(each for each in played(2, "swap") if each.match.result.winners == (1,))
    assert advice_on(unlucky).lessons == ()


@pytest.mark.parametrize("move", ["keep", "swap"])
def test_neither_of_two_equal_moves_is_marked(move):
    assert advice_on(next(played(7, move))).lessons == ()


def test_matches_that_differ_only_in_hidden_cards_are_judged_alike():
    def judged(match):
        judging = mistakes_in([Decision(0, match, 0, "swap")], inf)
        with pytest.raises(StopIteration) as end:
            while True:
                next(judging)
        return [(each.better, each.cost) for each in end.value.value[0]]

    matches = [GAME.start(each.match.seed) for each in played(12, "swap")][:4]
    assert len({match.view(1)["hand", 1] for match in matches}) > 1
    first, *others = map(judged, matches)
    assert first[0][0] == "keep" and all(each == first for each in others)


def test_a_move_that_was_taken_back_is_not_judged():
    driver = Driver(tk.load("klondike"), 17, PLAYERS[:1])
    for move in ("draw", None, "resign"):
        driver.apply(0, move)
    assert "0 choices" in advice_on(driver).summary


def test_a_long_match_is_looked_at_in_part_if_time_is_short():
    driver = Driver(tk.load("klondike"), 17, PLAYERS[:1])
    for move in ["draw"] * 9 + ["resign"]:
        driver.apply(0, move)
    *_, advice = advising(driver, 0, seconds=0)
    assert advice.summary.startswith("The coach looked at 1 of Ann's ")
