"""What any bot should manage with no `score`: sets, sure points, and not going in circles."""

import pytest
from msgspec.structs import replace

import tablekit as tk
from tablekit import EVERYONE, OWNER, SEAT, Card, Phase, Step, Zone, action
from tablekit.bots.network.guided import Guided
from tablekit.bots.network.reward import Reward
from tablekit.bots.network.trained import Trained
from tablekit.bots.search.tree import Tree
from tablekit.bots.search.work import Work
from tablekit.bots.standing import lead_of, outcome_of
from tablekit.bots.turn import turn_of
from tablekit.lab import pettingzoo_env
from tablekit.lab.training.run import Training
from tablekit.lab.training.survey import Survey
from tests.sketch import deal, lay, sketch


def discarding(count):
    """Each seat discards any number of its cards, once, and scores them. Half are bad to score."""

    def deal(table):
        table.shuffle(table["deck"])
        table.deal(table["deck"], table.every("hand"), count)

    @action(cards=tk.CardsIn("hand", count=(0, None)))
    def discard(table, seat, cards):
        table.move(cards, table["pile"])
        table.score(seat, sum(card.points for card in cards))
        table.counters["turns"] += 1
        table.pass_turn()

    return sketch(
        decks=[tk.Deck([Card(f"c{n}", points=n % 2 * 2 - 1) for n in range(2 * count)], "deck")],
        more_zones=[tk.Counter("turns")],
        phases=[Step(deal), Phase("discard", [discard])],
        win_condition=lambda table: table.best() if table.counters["turns"] == 2 else None,
    )


def good_cards(match):
    return {card for card in match.view(0).zones["hand:0"] if card.points > 0}


def test_greedy_finds_the_best_of_a_billion_sets():
    match = tk.load(discarding(30)).start(1)
    assert set(tk.suggest(match, 0, "greedy", 1).args[0]) == good_cards(match)


def test_greedy_finds_a_set_whose_cards_share_any_trait():
    @action(cards=tk.CardsIn("deck"))
    def show(table, seat, cards):
        table.score(seat, len(cards) * (len({card.clan for card in cards}) == 1))

    game = sketch(
        decks=[tk.Deck([Card(f"c{n}", clan=n % 5) for n in range(21)], "deck")],
        zones=[Zone("deck", seen_by=EVERYONE)],
        phases=[Phase("show", [show])],
        win_condition=lambda table: None,
    )
    assert tk.suggest(tk.load(game).start(1), 0, "greedy", 1) == "show c0 c5 c10 c15 c20"


def test_search_comes_close_to_it():
    match = tk.load(discarding(30)).start(1)
    (cards,) = tk.suggest(match, 0, "normal", 1).args
    assert sum(card.points for card in cards) >= len(good_cards(match)) - 3


def test_training_learns_a_set_a_piece_at_a_time():
    training = Training(game := tk.load(discarding(4)), matches=2_000, seed=1)
    training.run()
    bot, matches = Trained(training.learnt), [game.start(seed) for seed in range(20)]
    assert sum(set(tk.suggest(m, 0, bot, 1).args[0]) == good_cards(m) for m in matches) >= 17


def test_training_learns_to_bid_by_its_hand_though_a_low_bid_is_always_safe():
    @action(amount=tk.Number(0, 9))
    def bid(table, seat, amount):
        is_made = amount <= table["hand", seat][0].number
        table.score(seat, amount if is_made else -2 * amount)
        table.move(list(table["hand", seat]), table["pile"])
        table.pass_turn()

    def deal(table):
        table.shuffle(table["deck"])
        table.deal(table["deck"], table.every("hand"), 1)

    game = tk.load(sketch(phases=[Step(deal), Phase("bid", [bid])]))
    (training := Training(game, matches=8_000, seed=1)).run()
    bot, matches = Trained(training.learnt), [game.start(seed) for seed in range(40)]
    short = [
        m.view(0).zones["hand:0"][0].number - tk.suggest(m, 0, bot, 1).args[0] for m in matches
    ]
    assert sum(0 <= each <= 2 for each in short) >= 34


def test_a_search_on_top_of_a_policy_mends_its_mistakes():
    game = tk.load(discarding(1))
    untrained = Trained(Survey.of(game, 1).beginner(None, 1))
    for match in map(game.start, range(8)):
        assert set(tk.suggest(match, 0, Guided(untrained, 100), 1).args[0]) == good_cards(match)


def test_the_environment_takes_a_set_a_piece_at_a_time():
    env = pettingzoo_env(discarding(30))
    env.reset(seed=1)
    first, second = sorted(good_cards(env.match), key=str)[:2]
    for card in (first, second):
        env.step(env.moves.index(f"discard {card}"))
    seen = env.observe("player_0")
    assert seen["observation"][env.layout["begun/cards"]].sum() == 2
    assert seen["action_mask"].sum() == 28 + 1 and not env.match.history
    env.step(env.moves.index("discard (done)"))
    assert env.match.scores == (2, 0) and env.agent_selection == "player_1"


def test_normal_takes_a_sure_point_in_a_long_and_lucky_game():
    @action(side=tk.OneOf(["sure", "left", "right"]))
    def guess(table, seat, side):
        table.score(seat if side == "sure" or table.roll(3) == 1 else 1 - seat, 1)
        table.pass_turn()

    def outcome(table):
        return table.best() if sum(table.scores) == 61 else None

    game = tk.load(sketch(phases=[Phase("guess", [guess])], win_condition=outcome))
    moves = [tk.suggest(game.start(seed), 0, "normal", seed) for seed in range(12)]
    assert moves.count("guess sure") >= 11


def test_a_bot_that_may_slip_strays_to_what_costs_little_and_never_to_what_costs_much():
    @action(points=tk.OneOf([100, 99, 0]))
    def take(table, seat, points):
        table.score(seat, points)
        table.counters["is_over"] = True

    def ending(table):
        return tk.Result([]) if table.counters["is_over"] else None

    game = tk.load(
        sketch(
            more_zones=[tk.Counter("is_over", False)],
            phases=[Phase("take", [take])],
            win_condition=ending,
        )
    )
    learnt = replace(Survey.of(game, 1).beginner(None, 1), reward=Reward(win=1, point=0.01))
    bot = Guided(Trained(learnt), 1, slip=0.04)
    assert {tk.suggest(game.start(1), 0, bot, seed) for seed in range(20)} == {
        "take 100",
        "take 99",
    }


def test_a_search_counts_the_moves_that_are_refused_as_work():
    def work(columns):
        @action(card=tk.CardIn("hand"), column=tk.OneOf(range(columns)))
        def put(table, seat, card, column):
            lay(table, seat, card)

        only = tk.rule(put, "it must go first")(lambda table, seat, card, column: column == 0)
        match = tk.load(sketch(phases=[tk.Step(deal), Phase("put", [put])], rules=[only])).start(1)
        work = Work(turn_of(match, 0, 1), 100_000)
        next(Tree(0, work).play_out(match.legal_moves(0)))
        return work.done

    assert work(2_000) > 3 * work(2)


def shuttling(can_win, step):
    """One card goes to and fro for ever. Only drawing the whole deck ends it, if anything does."""

    @action()
    def shift(table, seat):
        source, target = sorted(table.every("spot"), key=len, reverse=True)
        table.move(source[-1], target)
        table.counters["shifts"] += step

    @action()
    def draw(table, seat):
        table.draw(table["deck"], table["hand", seat])

    def deal(table):
        table.draw(table["deck"], table["spot", 1])

    return tk.load(
        sketch(
            game=tk.About("sketch", seats=1),
            zones=[
                Zone("deck"),
                Zone("hand", per=SEAT, seen_by=OWNER),
                Zone("spot", slots=2, seen_by=EVERYONE),
                tk.Counter("shifts", shown=False),
            ],
            phases=[Step(deal), Phase("play", [shift, draw] if can_win else [shift])],
            win_condition=lambda table: None if table["deck"] else tk.Result([0]),
        )
    )


@pytest.mark.parametrize(("bot", "step"), [("easy", 1), ("greedy", -1), ("search:8", 5)])
def test_a_bot_never_takes_its_last_move_back_and_resigns_when_only_that_is_left(bot, step):
    moves = {}
    for can_win in (True, False):
        match = shuttling(can_win, step).start(1)
        while match.to_act and len(match.history) < 100:
            match.play(0, tk.suggest(match, 0, bot, 1))
        moves[can_win] = " ".join(move for _, move in match.history)
    assert "shift shift" not in moves[True] and moves[True].count("draw") == 9
    assert moves[False].endswith("resign")


def test_places_count_and_against_the_house_nobody_is_a_rival():
    assert [outcome_of(tk.Result.ranked([2, 0, 1]), seat) for seat in range(3)] == [0, -1, 1]
    match = tk.load(sketch(game=tk.About("sketch", seats=2, against_house=True))).start(1)
    match.play(0, max(match.legal_moves(0), key=lambda move: move.args[0].number))
    assert match.scores[0] > 0 == lead_of(match, 1)


def test_a_learner_gains_nothing_by_a_win_that_all_share():
    def worths(winners):
        game = sketch(win_condition=lambda t: tk.Result(winners) if t["pile"] else None)
        (match := tk.load(game).start(1)).play(0, match.legal_moves(0)[0])
        return [Reward(win=1, point=0).worth(match, seat) for seat in (0, 1)]

    assert (worths([0]), worths([0, 1])) == ([1, -1], [0, 0])
