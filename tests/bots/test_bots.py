"""The generic bots: that they play any game, and that they play sensibly."""

import functools
import math
import operator

import pytest

import tablekit as tk
from tablekit import BadInput, GameError, IllegalMove, Phase, Step, action
from tablekit.bots.roster import best_bot
from tablekit.driver.lineup import lineup, seats_for
from tablekit.testing import Scenario
from tests.driving import BUNDLED, everything, played
from tests.sketch import after_laying, deal, plugin, sketch
from tests.toys import TOYS

COUCH = tk.load("couch-skeletons")


def contest(game, bot, rival, matches):
    """The results of matches in which `bot` takes each seat in turn, with the seat that it had."""
    for seed in range(matches):
        match, own = game.start(seed), seed % game.seats
        while match.to_act:
            seat = match.to_act[0]
            match.play(seat, tk.suggest(match, seat, bot if seat == own else rival, seed))
        yield own, match.result


def wins(game, bot, rival, matches):
    return sum(own in result.winners for own, result in contest(game, bot, rival, matches))


@pytest.mark.parametrize("name", [*BUNDLED, *TOYS])
@pytest.mark.parametrize("bot", ["greedy", "easy", "normal", "search:1", "search:40"])
def test_a_bot_is_seeded_and_leaves_the_match_alone(name, bot):
    match = played(tk.load(TOYS.get(name, name), options=BUNDLED.get(name)).start(2), 3)
    seat, before = match.to_act[0], everything(match)
    move = tk.suggest(match, seat, bot, seed=1)
    assert move in match.legal_moves(seat)
    assert move == tk.suggest(match.copy(), seat, bot, seed=1)
    assert everything(match) == before


def test_greedy_wins_95_percent_of_couch_skeletons_against_random():
    assert wins(COUCH, "greedy", "random", 200) >= 190


def test_each_level_beats_the_one_before():
    assert wins(COUCH, "easy", "random", 60) > 40
    assert wins(COUCH, "normal", "easy", 20) > 14


def test_search_finds_a_win_that_takes_three_placements():
    couch = {"couch:1": "3/purple", "couch:2": "9/purple", "couch:3": "9/purple"}
    couch |= {"couch:4": "1/purple", "couch:5": "10/pink", "hand:0": "8 7 6"}
    for seed in range(5):
        match = Scenario(COUCH, couch, turn=0).match
        while match.to_act == (0,):
            match.play(0, tk.suggest(match, 0, "search:300", seed))
        assert match.result.winners == (0,)


def test_search_takes_few_points_where_low_is_good():
    hearts = tk.load("hearts", options={"hands": 1, "passing": "none"})
    points = [result.scores[own] for own, result in contest(hearts, "search:30", "random", 40)]
    assert sum(points) / 40 < 4  # Random takes 6.7.


@pytest.mark.parametrize("name", ["auction", "yukon"])
def test_search_beats_random_with_no_score_of_a_position(name):
    assert wins(tk.load(TOYS[name], seats=2), "search:80", "random", 20) > 13


def test_search_acts_on_what_it_has_peeked_at():
    rows = {"row:0": "7 1 8", "row:1": "6 9 15"}
    game = tk.load(TOYS["spyglass"], seats=2)
    table = Scenario(game, rows, counters={"turns_left": 5}, turn=0)
    table.play("peek p1 2", "peek p2 1", "peek p2 3", "peek p2 1")
    assert {tk.suggest(table.match, 0, "normal", seed) for seed in range(5)} == {"swap 2 p2 3"}


def test_search_does_not_expect_a_sealed_move_to_be_answered():
    """Hiding wins 9, or loses 1 if found. Only a seeker who peeked would make home the best."""

    @action(side=tk.OneOf(["left", "right", "home"]))
    def choose(table, seat, side):
        table.counters["side", seat] = side

    def outcome(table):
        hider, seeker = table.counters.every("side")
        prize = -1 if hider == seeker != "home" else {"left": 9, "right": 9}.get(hider, 0)
        return tk.Result([], [prize, 0]) if hider and seeker else None

    sides = tk.Counter("side", None, per=tk.SEAT, seen_by=tk.OWNER, values=["left", "right"])
    phases = [Step(deal), Phase("choose", [choose], who=tk.EVERYONE)]
    match = tk.load(sketch(more_zones=[sides], phases=phases, win_condition=outcome)).start(1)
    assert "choose home" not in {tk.suggest(match, 0, "search:600", seed) for seed in range(5)}


def test_search_counts_on_a_partner_to_help():
    """Seat 0 names a seat, which says which team wins."""

    @action(other=tk.OtherSeat())
    def trust(table, seat, other):
        table.turn = other

    @action(team=tk.Number(0, 1))
    def crown(table, seat, team):
        table.counters["winner"] = team

    def outcome(table):
        team = table.counters["winner"]
        return None if team is None else tk.Result(table.seating.members(team))

    teams = sketch(
        game=tk.About("sketch", seats=4, team_size=2),
        more_zones=[tk.Counter("winner", None)],
        phases=[Phase("trust", [trust]), Phase("crown", [crown])],
        win_condition=outcome,
    )
    match = tk.load(teams).start(1)
    assert {tk.suggest(match, 0, "search:60", seed) for seed in range(5)} == {"trust p3"}


@pytest.mark.parametrize("level", ["easy", "normal", "hard"])
def test_a_bot_for_one_phase_plays_it_for_each_level_and_may_leave_a_move_to_it(level):
    def lowest(turn):
        return min(turn.moves, key=lambda move: move.args[0].number) if turn.seat == 0 else None

    plain, game = (tk.load(sketch(bots=tk.Bots(phases=each))) for each in ({}, {"play": lowest}))
    match, twin = game.start(1), plain.start(1)
    move = tk.suggest(match, 0, level, 1)
    assert move == tk.suggest(match, 0, lowest)
    match.play(0, move)
    twin.play(0, str(move))
    assert tk.suggest(match, 1, level, 1) == tk.suggest(twin, 1, level, 1)


def test_a_bot_for_a_phase_that_the_game_lacks_is_refused():
    with pytest.raises(tk.DeclarationError, match="no phase 'plya'; did you mean 'play'"):
        tk.load(sketch(bots=tk.Bots(phases={"plya": lambda turn: None})))


def test_a_line_more_in_the_log_does_not_change_what_bots_do():
    def history(game):
        match = tk.load(game).start(1)
        while match.to_act:
            match.play(match.to_act[0], tk.suggest(match, match.to_act[0], "random", 1))
        return match.history

    assert history(sketch()) == history(sketch(after_laying(lambda table, _: table.announce("Ha"))))


def test_a_bot_that_cannot_be_used_is_refused():
    match = COUCH.start(1)
    (seat,) = match.to_act
    with pytest.raises(BadInput, match="did you mean 'greedy'"):
        tk.suggest(match, seat, "gredy")
    with pytest.raises(IllegalMove, match="is not to act"):
        tk.suggest(match, 1 - seat)
    with pytest.raises(GameError, match="not one of its legal moves"):
        tk.suggest(match, seat, lambda turn: "resign")


@pytest.mark.parametrize(
    ("name", "players", "seated"),
    [
        ("couch-skeletons", None, "You Bot/normal"),
        ("crazy-eights", "Ann,Greedy,greedy", "Ann Greedy greedy 2/greedy"),
        ("crazy-eights", "search:5", "search:5/search:5 Bot/normal"),
        ("compatibility", "Ann+Bo,Cy+Di", "Ann Cy Bo Di"),
        ("compatibility", "Ann,Bo,Cy", "Ann Bo Cy Bot/associate"),
        ("compatibility", "Ann+Bo,Cy", "Ann Cy Bo Bot/associate"),
    ],
)
def test_players_are_seated_at_the_smallest_table_and_bots_fill_it(name, players, seated):
    game = tk.load(name, seats_for(tk.load(name).about, players, None))
    names = [f"{p.name}/{p.bot}" if p.bot else p.name for p in lineup(game, players)]
    assert " ".join(names) == seated


@pytest.mark.parametrize("name", ["goofspiel", "crazy-eights"])
def test_a_bots_moves_do_not_depend_on_how_this_python_adds_floats(name, monkeypatch):
    def history():
        match = tk.load(name).start(1)
        while match.to_act and len(match.history) < 26:
            match.play(match.to_act[0], tk.suggest(match, match.to_act[0], "search:40", 1))
        return match.history

    def as_from_312(items, start=0, add=sum):
        items = list(items)
        return math.fsum([start, *items]) if float in map(type, items) else add(items, start)

    def as_in_311(items, start=0):
        return functools.reduce(operator.add, items, start)

    histories = set()
    for add in (as_from_312, as_in_311):
        with monkeypatch.context() as patched:
            patched.setattr("builtins.sum", add)
            histories.add(history())
    assert len(histories) == 1


@pytest.mark.parametrize("name", ["beacons", "blackjack", "compatibility", "go-fish", "holdem"])
def test_hints_come_from_hard_and_not_from_a_games_usual_opponent(name):
    assert best_bot(tk.load(name)) == "hard"


@pytest.mark.parametrize("bot", ["easy", "normal", "hard"])
@pytest.mark.parametrize(
    ("name", "phase"), [("beacons", "turn"), ("go-fish", "ask"), ("klondike", "play")]
)
def test_a_games_own_levels_play_on_when_a_house_rule_adds_an_action(name, phase, bot):
    @action(tune=tk.OneOf(["high", "low"]))
    def whistle(table, seat, tune):
        table.announce("{seat} whistled", seat=seat)

    rule = plugin(house_rule=tk.HouseRule("whistle", game=name, actions={phase: [whistle]}))
    match = tk.load(name, house_rules=[rule]).start(1)
    match.play(match.to_act[0], "whistle low")
    assert tk.suggest(match, match.to_act[0], bot, 1) in match.legal_moves(match.to_act[0])
