"""The same work in other processes, and on a real Dask cluster."""

import logging
import shutil
import socket

import psutil
import pytest
from distributed import LocalCluster

import tablekit
from tablekit.lab.balance import Study
from tablekit.lab.reports.figures import figures
from tablekit.lab.simulation import cluster as clustering
from tablekit.lab.simulation.cluster import cluster_crew
from tablekit.lab.simulation.crews import local_crew
from tests.lab.trials import RIGGED, planned, simulate, simulate_json, simulated

HOUSE_RULE = """
import tablekit as tk

@tk.hookimpl
def tablekit_house_rule():
    return tk.HouseRule("p1-wins", game="rigged")

@tk.hookimpl
def tablekit_win_condition():
    return lambda table: tk.Result([0]) if table.counters["made"] else None
"""


def loopback_cluster(workers):
    return LocalCluster(
        n_workers=workers,
        threads_per_worker=2,
        host="127.0.0.1",
        scheduler_port=0,
        dashboard_address="127.0.0.1:0",
        scheduler_kwargs={"dashboard": False},
    )


@pytest.fixture(scope="module")
def cluster():
    with loopback_cluster(2) as started:
        yield started


@pytest.fixture(params=["processes", "dask"])
def crew(request):
    if request.param == "dask":
        crewing = cluster_crew(request.getfixturevalue("cluster").scheduler_address)
    else:
        crewing = local_crew(2)
    with crewing as started:
        yield started


def test_cards_are_tested_by_a_trained_bot_whose_file_the_workers_lack(crew, tmp_path):
    file = shutil.copy(RIGGED.parents[1] / "bots" / "formats" / "1.bot", tmp_path)
    game = RIGGED.with_name("market.py")
    here, there = (planned(game, f"trained:{file}", games=6) for _ in range(2))
    shutil.rmtree(tmp_path)
    with local_crew(1) as alone:
        for run, players in ((here, alone), (there, crew)):
            run.play(players)
            Study(run, players).try_cards(6)
    assert figures(there) == figures(here) and len(figures(there)["card_tests"]) == 5


def test_a_game_and_a_house_rule_need_not_be_files_on_the_workers(crew, tmp_path):
    game, house_rule = shutil.copy(RIGGED, tmp_path), tmp_path / "house.py"
    house_rule.write_text(HOUSE_RULE)
    here, there = (make(game, house_rules=[house_rule]) for make in (simulated, planned))
    shutil.rmtree(tmp_path)
    there.play(crew)
    assert figures(there) == figures(here)
    assert figures(there)["seats"][0]["win_rate"] == 1


def test_peoples_own_packs_need_not_be_files_on_the_workers(crew, tmp_path):
    photos = ["ant", "bee", "cow", "doe", "eel", "fox"]
    for name in photos:
        (tmp_path / f"{name}.png").write_bytes(b"\x89PNG")
    (tmp_path / "topics.txt").write_text("\n".join(f"topic {number}" for number in range(12)))
    packs = {"pictures": tmp_path, "topics": tmp_path / "topics.txt", "rounds": 2, "games": 6}
    here, there = (make("compatibility", **packs) for make in (simulated, planned))
    shutil.rmtree(tmp_path)
    there.play(crew)
    assert figures(there) == figures(here)
    assert [card["card"] for card in figures(there)["cards"]] == photos


def test_a_worker_whose_cards_differ_is_refused(crew, tmp_path):
    game, names = tmp_path / "game.py", tmp_path / "names.txt"
    reading = f"*tk.read_lines({str(names)!r}, limit=9)"
    game.write_text(RIGGED.read_text().replace('*"BCDEFGH"', reading))
    names.write_text("\n".join("BCDEFGH"))
    trial = planned(game)
    names.write_text("\n".join("TUVWXYZ"))
    trial.play(crew)
    assert trial.played == 0 and "other cards" in str(trial.stopped)


def test_failures_on_a_worker_are_saved_here(crew, home):
    trial = planned(games=20, fault="raise")
    trial.play(crew)
    assert len(list(home.glob("failures/*"))) == trial.failures.count > 0


def test_the_command_gives_the_same_figures_on_a_cluster(cluster):
    words = ("hearts", "--with=jack-of-diamonds", "--sweep=hands=1,2", "--games=4", "--seed=5")
    assert simulate_json(*words, "--scheduler", cluster.scheduler_address) == simulate_json(*words)


def test_a_worker_lost_part_way_changes_nothing(cluster):
    victim, lost = psutil.Process(next(iter(cluster.workers.values())).pid), []

    def lose_a_worker(record):
        if record.number == 50:
            victim.kill()
            lost.append(record.number)

    trial = planned(games=2_000)
    with cluster_crew(cluster.scheduler_address) as crew:
        trial.play(crew, [lose_a_worker])
    assert lost and figures(trial) == figures(simulated(games=2_000))


def test_a_run_waits_for_a_first_worker_and_keeps_its_figures_if_the_cluster_goes(capsys):
    trial = planned(games=10**6)
    with (
        loopback_cluster(0) as empty,
        cluster_crew(empty.scheduler_address) as crew,
    ):
        empty.scale(1)
        trial.play(crew, [lambda record: record.number == 20 and empty.close()])
    assert "no workers yet" in capsys.readouterr().err
    assert isinstance(trial.stopped, tablekit.BadInput) and trial.tallies[0].games > 20


def test_dask_logs_no_tracebacks_during_a_run_and_may_again_after_it(cluster):
    log = logging.getLogger("distributed.client")
    with cluster_crew(cluster.scheduler_address):
        assert not log.isEnabledFor(logging.ERROR)
    assert log.isEnabledFor(logging.ERROR)


@pytest.mark.parametrize("form", ["pigeon://127.0.0.1:{}", "tcp://127.0.0.1:{}x"])
def test_a_malformed_address_is_refused_in_one_line(form):
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        done = simulate(RIGGED, "--scheduler", form.format(ours.getsockname()[1]), code=2)
    assert "cannot reach" in done.stderr and len(done.stderr.splitlines()) == 1


def test_an_unreachable_scheduler_is_named_in_one_line(monkeypatch):
    monkeypatch.setattr(clustering, "CONNECT_SECONDS", 0.5)
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{ours.getsockname()[1]}"
        with (
            pytest.raises(tablekit.BadInput, match=address) as refusal,
            cluster_crew(address),
        ):
            pass
    assert "\n" not in str(refusal.value)
