import gc
import json
import tracemalloc
from collections import Counter

import pytest

import tablekit
from tablekit.bots import memory
from tablekit.bots.roster import suggest
from tablekit.core.randomness import derive
from tablekit.lab.reports.figures import figures
from tablekit.lab.reports.page import page
from tablekit.lab.reports.printing import report_text
from tablekit.lab.simulation import running
from tablekit.lab.simulation.crews import local_crew
from tests.driving import BUNDLED
from tests.lab.trials import planned, simulated
from tests.toys import TOYS


@pytest.mark.parametrize("name", [*BUNDLED, *TOYS])
def test_every_game_gets_every_kind_of_report(name):
    trial = simulated(TOYS.get(name, name), games=6, **BUNDLED.get(name, {}))
    data = json.loads(json.dumps(figures(trial), allow_nan=False))
    assert (data["games"], data["failed"]) == (6, 0)
    assert sum(action["plays"] for action in data["actions"]) == data["decisions"] > 0
    for report in (report_text(trial, []), page(trial)):
        assert f"{trial.tallies[0].game.title}: 6 matches" in report
        assert not {"nan", "inf", "nan%"} & set(report.replace(">", " ").replace("<", " ").split())


def test_the_figures_are_those_of_the_same_matches_played_by_hand():
    trial = simulated("couch-skeletons", "greedy,random", games=20)
    game = tablekit.load("couch-skeletons")
    wins, scores, plays, choices, lengths, shares = Counter(), Counter(), Counter(), [], [], []
    openers = set()
    for number in range(20):
        seed, bots = trial.plan.seed_of(number), ["greedy", "random"][:: -1 if number % 2 else 1]
        match = game.start(seed)
        (first,) = match.to_act
        while match.to_act:
            (seat,) = match.to_act
            choices.append(len(match.legal_moves(seat)))
            match.play(seat, suggest(match, seat, bots[seat], derive(seed, "bots", 1)))
        (winner,) = match.result.winners
        wins.update([winner, bots[winner], *["first"] * (winner == first)])
        scores.update(dict(zip(bots, match.result.scores, strict=True)))
        plays.update((move.action, move.args[0].name) for _, move in match.history)
        fives = [seat == winner for seat, move in match.history if move.startswith("place 5 ")]
        shares += [sum(fives) / len(fives)] if fives else []
        lengths.append(len(match.history))
        openers.add(first)

    data = figures(trial)
    assert openers == {0, 1}
    assert [(p["name"], p["win_rate"], p["mean_score"]) for p in data["players"]] == [
        (bot, wins[bot] / 20, scores[bot] / 20) for bot in ("greedy", "random")
    ]
    assert [seat["win_rate"] for seat in data["seats"]] == [wins[0] / 20, wins[1] / 20]
    assert data["first"]["win_rate"] == wins["first"] / 20
    assert data["length"] == {
        "mean": sum(lengths) / 20,
        "shortest": min(lengths),
        "median": sorted(lengths)[9],
        "longest": max(lengths),
    }
    moves = len(choices)
    assert data["choices"] == {"mean": sum(choices) / moves, "forced": choices.count(1) / moves}
    cards = {(card["action"], card["card"]): card for card in data["cards"]}
    assert Counter({use: card["plays"] for use, card in cards.items()}) == plays
    assert cards["place", "5"]["win_rate"] == pytest.approx(sum(shares) / len(shares))


def test_players_rotate_through_the_seats():
    data = figures(simulated(players="random,greedy,random", seats=3, games=30, winner="last-seat"))
    assert [player["win_rate"] for player in data["players"]] == [1 / 3] * 3
    assert [seat["win_rate"] for seat in data["seats"]] == [0, 0, 1]


def test_teams_stay_together_and_are_listed_as_they_were_named():
    teams = "associate+associate,random+random"
    trial = simulated("compatibility", teams, games=8, track="3,3,3,3,3,3")
    for number in range(4):
        bots = [player.bot for player in trial.plan.variants[0].seated(number)]
        assert bots[:2] == bots[2:] and bots[0] != bots[1]
    assert [(player["name"], player["win_rate"]) for player in figures(trial)["players"]] == [
        *[("associate", 1)] * 2,
        *[("random", 0)] * 2,
    ]


def test_nobody_goes_first_when_all_begin_at_once():
    assert figures(simulated("goofspiel", games=3))["first"] is None


def test_a_lost_solo_game_is_not_a_draw():
    data = figures(simulated(TOYS["golf"], games=20))
    assert data["draws"] == 0 and data["seats"][0]["win_rate"] < 1


def test_other_bots_get_the_same_deals():
    def deals(players):
        records = []
        simulated(players=players, games=30, listeners=[records.append])
        return [
            (each.seed, each.ending.first, each.ending.winners, each.ending.scores)
            for each in records
        ]

    assert deals("random,random") == deals("greedy,random")
    assert len({seed for seed, *_ in deals("random,random")}) == 30


def test_another_seed_gives_other_matches():
    assert figures(simulated(seed=1))["cards"] != figures(simulated(seed=2))["cards"]


def test_a_setting_in_a_sweep_has_the_figures_that_it_has_alone():
    swept = figures(simulated(sweep=[{"rounds": 1}, {"rounds": 2}]))["sweep"][1]
    alone = figures(simulated(rounds=2))
    assert swept.pop("swept") == {"rounds": "2"}
    assert swept == {key: alone[key] for key in swept}


def test_the_figures_are_the_same_for_any_number_of_jobs():
    def played(jobs):
        return figures(simulated("couch-skeletons", "greedy,random", games=40, jobs=jobs))

    assert played(1) == played(3)


def test_a_run_out_of_time_ends_when_each_player_has_had_each_seat_in_each_setting():
    trial = planned(seats=3, sweep=[{"rounds": 1}, {"rounds": 2}])
    with local_crew(1) as crew:
        trial.play(crew, seconds=-1)
    assert [tally.games for tally in trial.tallies] == [3, 3]
    assert trial.stopped is None


def test_memory_does_not_grow_with_the_number_of_matches(monkeypatch):
    monkeypatch.setattr(running, "LARGEST_BATCH", 10)
    # Python would recycle what other tests left in this cache, and tracemalloc would not see that.
    monkeypatch.setattr(memory._kept, "memories", {})
    in_use = {}

    def measure(record):
        if record.number in (300, 1_800):
            gc.collect()
            in_use[record.number] = tracemalloc.get_traced_memory()[0]

    tracemalloc.start()
    try:
        simulated(games=2_000, fault="endless", max_moves=4, listeners=[measure])
    finally:
        tracemalloc.stop()
    assert in_use[1_800] - in_use[300] < 1_500 * 30  # Less than a number for each match.
