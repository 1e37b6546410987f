"""Bots that play alone: they plan ahead where nothing is hidden, and know when to stop."""

import pytest

import tablekit as tk
from tablekit import EVERYONE, Phase, Step, Zone, action
from tablekit.bots.search.planner import Planner
from tests.driving import played_by
from tests.sketch import sketch

ALONE = tk.About("sketch", seats=1)
CODE = "lrrllrlrrrllrlrl"


def shuffle(table):
    table.shuffle(table["deck"])


def lock(seen_by=EVERYONE, also=lambda table: None):
    """Only one run of 16 turns wins, and any other turn loses. Nothing is scored on the way."""

    @action(way=tk.OneOf(["l", "r"]))
    def turn(table, seat, way):
        right = table.counters["right"]
        table.counters["right"] = right + 1 if way == CODE[right] else -1
        also(table)

    def outcome(table):
        right = table.counters["right"]
        return tk.Result([0] if right > 0 else []) if right in (-1, len(CODE)) else None

    zones = [Zone("deck", seen_by=seen_by) if seen_by else Zone("deck"), tk.Counter("right")]
    phases = [Step(shuffle), Phase("play", [turn])]
    return tk.load(sketch(game=ALONE, zones=zones, phases=phases, win_condition=outcome))


@pytest.mark.parametrize("bot", ["normal", "hard"])
def test_it_finds_a_win_that_is_many_moves_deep(bot):
    assert played_by(lock(), bot).result.winners == (0,)


def test_normal_wins_a_deal_of_freecell_that_greedy_does_not():
    game = tk.load("freecell")
    assert [bool(played_by(game, bot, 8).result.winners) for bot in ("greedy", "normal")] == [0, 1]


@pytest.mark.parametrize(
    ("game", "is_planned"),
    [
        (lock(), True),
        (lock(seen_by=None), False),
        (lock(also=lambda table: table.roll(6)), False),
        (lock(also=lambda table: table.shuffle(table["deck"])), False),
    ],
)
def test_it_does_not_plan_on_hidden_cards_or_on_luck(game, is_planned):
    planner = Planner(1_000, otherwise=lambda turn: "turn r")
    assert tk.suggest(game.start(1), 0, planner) == ("turn l" if is_planned else "turn r")


@pytest.mark.parametrize("bot", ["greedy", "normal"])
@pytest.mark.parametrize("by", ["phase", "hidden counter"])
def test_a_move_that_moves_no_card_is_no_circle_if_it_opens_the_way(bot, by):
    @action()
    def ready(table, seat):
        table.counters["ready"] = int(by != "phase")

    @action()
    def finish(table, seat):
        table.score(seat, 1 if table.phase == "late" or table.counters["ready"] else -1)

    early = Phase("early", [ready, finish], then="late" if by == "phase" else "early")
    game = sketch(
        game=ALONE,
        zones=[Zone("deck"), tk.Counter("ready", shown=False)],
        phases=[early, Phase("late", [finish])],
        win_condition=lambda table: (
            tk.Result([0] * (table.scores[0] > 0)) if table.scores[0] else None
        ),
    )
    assert played_by(tk.load(game), bot).scores == (1,)


def puzzle(actions, outcome, **hooks):
    zones = [Zone("deck", seen_by=EVERYONE), Zone("pile", seen_by=EVERYONE)]
    hooks = {"phases": [Phase("play", actions)], "win_condition": outcome} | hooks
    return tk.load(sketch(game=ALONE, zones=[*zones, tk.Counter("sum", shown=False)], **hooks))


@pytest.mark.parametrize("kept_in", ["scores", "a hidden counter", "the order of a pile"])
def test_lines_that_leave_the_same_cards_in_each_pile_are_told_apart(kept_in):
    @action(card=tk.CardIn("deck"))
    def lay(table, seat, card):
        table.move(card, table["pile"])
        if kept_in == "scores":
            table.scores = (10 * table.scores[0] + card.number,)
        elif kept_in == "a hidden counter":
            table.counters["sum"] = 10 * table.counters["sum"] + card.number

    def outcome(table):
        if len(table["pile"]) < 3:
            return None
        laid = int("".join(str(card.number) for card in table["pile"]))
        return tk.Result([0] * ((table.scores[0] or table.counters["sum"] or laid) == 724))

    assert all(played_by(puzzle([lay], outcome), "hard", seed).result.winners for seed in range(4))


def test_a_pile_in_a_new_order_is_no_circle():
    @action(card=tk.CardIn("deck"))
    def lift(table, seat, card):
        table.move(card, table["deck"])

    def outcome(table):
        return tk.Result([0]) if [card.number for card in table["deck"]][-3:] == [2, 1, 0] else None

    assert played_by(puzzle([lift], outcome), "hard").result.winners


def test_it_does_not_take_the_first_win_where_another_scores_more():
    @action()
    def gain(table, seat):
        table.score(seat, len(table.draw(table["deck"], table["pile"])))

    @action()
    def stop(table, seat):
        table.counters["sum"] = 2

    game = puzzle([gain, stop], lambda table: tk.Result([0]) if table.counters["sum"] else None)
    assert played_by(game, "normal").scores == (10,)


def test_an_action_that_only_asks_a_question_is_no_circle():
    @action(points=tk.OneOf([1, 2]))
    def choose(table, seat, points):
        table.score(seat, points)

    @action()
    async def wish(table, seat):
        await table.ask(seat, choose)

    @action()
    def give_up(table, seat):
        table.score(seat, -1)

    def outcome(table):
        return tk.Result([0] * (table.scores[0] > 0)) if table.scores[0] else None

    assert played_by(puzzle([wish, give_up], outcome, questions=[choose]), "normal").scores == (2,)


def test_a_bot_may_give_its_move_as_text_and_may_resign():
    match = lock().start(1)
    assert tk.suggest(match, 0, lambda turn: "turn l").args == ("l",)
    match.play(0, tk.suggest(match, 0, lambda turn: "resign"))
    assert match.result.winners == ()
