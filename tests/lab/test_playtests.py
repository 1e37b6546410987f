"""`tablekit report`: the figures of matches that people played, whatever has changed since."""

import csv
import json
import os
import shutil
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

import tablekit
from tablekit.core.players import Player
from tablekit.driver.driver import Driver
from tablekit.driver.playtest import Observer
from tablekit.loading.scaffold import scaffold
from tablekit.saves.summary import summary_of
from tablekit.terminal.session.sitting import Sitting
from tests.driving import played, run, run_here
from tests.lab.test_page import Parsed
from tests.toys import EXAMPLES

HOSTILE = "=<img src=x onerror=1>"
PEOPLE = (Player("Ann"), Player("Bo"))


@pytest.fixture
def rules(tmp_path):
    (tmp_path / "saves").mkdir()
    (tmp_path / "cards.csv").write_text("name,points\nGem,5\nMud,1\n")
    return scaffold("mine", tmp_path, tmp_path / "cards.csv")


def playtest(rules, name, seed, players=PEOPLE, best_of=None):
    """Seat 0 shows the mud after 4 seconds, and seat 1 takes it after 10, and so loses."""
    path = rules.parents[2] / "saves" / f"{name}.jsonl"
    sitting = Sitting.begin(tablekit.load(rules, 2), players, seed, best_of, path)
    now = [0]
    sitting.observer = Observer(shared=True, clock=lambda: now[0]).start(sitting.driver)
    while not sitting.driver.over:
        sitting.observer.refused(0, "show Axe", f"you have no {HOSTILE}.")
        for seat, move, seconds in ((0, "show Mud", 4), (1, "take", 10)):
            now[0] += seconds
            sitting.play(seat, move)
    os.utime(path, (seed, seed))
    return path


def report(*words):
    done = run_here("report", *words, "--json")
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def test_matches_with_older_cards_or_rules_still_count_each_under_its_version(rules, tmp_path):
    playtest(rules, "a", 1, best_of=3)
    rules.write_text(rules.read_text() + "# Only a comment.\n")
    shutil.copy(playtest(rules, "b", 2), tmp_path / "saves/b again.jsonl")
    os.utime(tmp_path / "saves/b again.jsonl", (2, 2))
    rules.with_name("cards.csv").write_text("name,points\nGem,7\nMud,1\n")
    playtest(rules, "c", 3)
    rules.write_text(rules.read_text().replace("option(3,", "option(2,"))
    playtest(rules, "d", 4)
    shutil.rmtree(rules.parent)

    figures = report(tmp_path / "saves")
    versions = [
        (v["games"], v["changes"], v["seats"][0]["mean_score"]) for v in figures["versions"]
    ]
    assert versions == [(3, "", 5), (1, "other cards", 7), (1, "other rules and dares=2", 7)]
    assert (figures["games"], figures["first"]["win_rate"]) == (5, 1)
    assert [(p["name"], p["win_rate"]) for p in figures["players"]] == [("Ann", 1), ("Bo", 0)]
    assert [(t["action"], t["median"]) for t in figures["thinking"]] == [("show", 4), ("take", 10)]
    assert figures["refused"] == [
        {"reason": f"you have no {HOSTILE}", "times": 5, "move": "show Axe"}
    ]
    assert [(c["card"], c["plays"]) for c in figures["cards"]] == [("Gem", 0), ("Mud", 5)]


def test_what_people_typed_stays_text_in_the_page_and_the_spreadsheet(rules, tmp_path):
    playtest(rules, "a", 1, (Player("=1+1"), Player("<b>Bo")))
    page, rows = tmp_path / "report.html", tmp_path / "report.csv"
    done = run("report", tmp_path / "saves", "--report", page, "--csv", rows)
    assert f"you have no {HOSTILE}" in done.stdout
    parsed = Parsed(page.read_text("utf-8"))
    assert f"you have no {HOSTILE}" in parsed.texts
    assert not {"img", "b"} & set(parsed.tags)
    (row,) = csv.DictReader(rows.read_text().splitlines())
    assert (row["p1_player"], row["p1_won"], row["seconds"]) == ("'=1+1", "1", "14.0")


def test_the_plain_table_keeps_what_it_refused(tmp_path):
    typed = "bid 99\n" + "".join(f"bid {n}\n" for n in range(1, 14))
    words = ("--players", "Ann,random", "--seed", 1, "--save", tmp_path / "match.jsonl")
    assert "Game over" in run("play", "goofspiel", *words, typed=typed).stdout
    assert [each["move"] for each in report(tmp_path)["refused"]] == ["bid 99"]


def test_a_bare_report_counts_a_match_that_was_saved_under_a_name(rules):
    playtest(rules, "friday", 1)
    assert report()["games"] == 1


def test_a_report_on_a_folder_reads_nothing_else(rules, home):
    (home / "server").mkdir()
    (home / "server" / "tables.sqlite3").write_text("damaged")
    assert report(playtest(rules, "friday", 1).parent)["games"] == 1


def test_a_save_without_its_figures_is_replayed_and_what_is_left_out_is_named(rules, tmp_path):
    saves, path = tmp_path / "saves", playtest(rules, "old", 1)
    lines = [json.loads(line) for line in path.read_text().splitlines()]
    lines[-1]["playtest"]["summary"]["scores"] = "spoilt"
    path.write_text("".join(json.dumps(line) + "\n" for line in lines))
    (saves / "begun.jsonl").write_text("".join(json.dumps(line) + "\n" for line in lines[:2]))
    (saves / "junk.jsonl").write_text("{")
    playtest(rules, "bots", 2, (Player("A", "random"), Player("B", "random")))

    assert "name it with --game" in " ".join(report(saves)["left_out"]["unreadable"])
    figures = report(saves, "--game", rules)
    assert (figures["games"], figures["players"][0]["name"]) == (1, "Ann")
    cause = f"{saves / 'junk.jsonl'} is not a tablekit save, or its header (line 1) is damaged"
    assert figures["left_out"] == {"unfinished": 1, "bots_alone": 1, "unreadable": [cause]}
    assert "no finished match of hearts" in run("report", saves, "--game", "hearts").stderr


def test_the_first_formats_saves_and_database_are_read(tmp_path):
    formats = Path(__file__).parents[1] / "saves/formats/1"
    shutil.copy(formats.parents[2] / "web/schemas/1.sqlite3", tmp_path / "tables.sqlite3")
    figures = report(formats, tmp_path)
    assert figures["left_out"]["unreadable"] == []
    assert "hearts" in {version["game"] for version in figures["versions"]}


def test_a_summary_counts_only_the_moves_that_stand():
    game = tablekit.load("goofspiel")
    match = game.start(1)
    match.play(0, "bid 13")
    match.take_back(0)
    summary = summary_of(played(match))
    assert summary.moves == len(match.history) - 2 == summary.uses["bid"][""][0]


@pytest.mark.parametrize(("shared", "second"), [(False, 8), (True, 5)])
def test_when_all_choose_at_once_each_thinks_from_the_start_unless_they_take_turns(shared, second):
    driver, times = Driver(tablekit.load("goofspiel"), 1, PEOPLE), iter([0, 3, 8, 9])
    observer, seconds = Observer(shared, lambda: next(times)).start(driver), []
    for seat, move in ((0, "bid 1"), (1, "bid 1"), (0, "bid 2")):
        driver.apply(seat, move)
        seconds.append(observer.note(driver, seat, is_person=True).seconds)
    assert seconds == [3, second, 1]


def test_every_kind_of_game_is_reported_from_its_saves_alone(tmp_path):
    results = {}
    for name, path in EXAMPLES.items():
        match = played(tablekit.load(path).start(1))
        tablekit.save(match, tmp_path / f"{name}.jsonl")
        results[match.game.name] = (len(match.history), list(match.result.scores))
    versions = report(tmp_path, "--report", tmp_path / "all.html")["versions"]
    scores = {v["game"]: [seat["mean_score"] for seat in v["seats"]] for v in versions}
    assert {v["game"]: (v["decisions"], scores[v["game"]]) for v in versions} == results
    assert all(any(action["plays"] for action in version["actions"]) for version in versions)


def test_a_match_that_someone_resigned_counts(tmp_path):
    match = tablekit.load("goofspiel").start(1)
    match.play(1, "resign")
    tablekit.save(match, tmp_path / "match.jsonl")
    assert [seat["win_rate"] for seat in report(tmp_path)["seats"]] == [1, 0]


def test_notes_as_they_were_first_stored_are_read_without_their_game():
    figures = report(Path(__file__).with_name("playtest.jsonl"))
    assert [seat["mean_score"] for seat in figures["seats"]] == [5, 1]
    assert [each["median"] for each in figures["thinking"]] == [4, 10]
    assert [each["reason"] for each in figures["refused"]] == ["you have no Axe"]


def test_playtesters_zips_are_read_packed_or_not_and_their_notes_stay_text(rules, tmp_path):
    (sent := tmp_path / "sent").mkdir()
    for name, seed in (("ann", 1), ("bo", 2)):
        with ZipFile(sent / f"{name}.zip", "w") as bundle:
            bundle.writestr("mine-1.jsonl", playtest(rules, name, seed).read_bytes())
            bundle.writestr("playtest-note.txt", f"{name} says\n\x1b[2J{HOSTILE}")
    shutil.unpack_archive(sent / "bo.zip", sent / "bo")
    (sent / "bo.zip").write_bytes(b"PK\x03\x04 cut short")
    with ZipFile(sent / "huge.zip", "w", ZIP_DEFLATED, compresslevel=1) as bundle:
        bundle.writestr("huge.jsonl", b" " * 50_000_001)

    figures = report(sent)
    said = run_here("report", sent, "--report", tmp_path / "page.html").stdout

    assert figures["games"] == 2 and report(sent / "ann.zip")["games"] == 1
    assert [note["text"].split()[0] for note in figures["notes"]] == ["ann", "bo"]
    damaged, huge = sorted(figures["left_out"]["unreadable"])
    assert "bo.zip is damaged" in damaged and "huge.zip unpacks to over 50 MB" in huge
    assert "ann says" in " ".join(said.split()) and "\x1b" not in said
    assert "<img" not in (page := (tmp_path / "page.html").read_text("utf-8")) and "bo says" in page
