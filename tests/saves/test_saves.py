"""Saves open whole, or are refused with the cause and left as they were."""

import io
import json
import os
import subprocess
import tracemalloc
from pathlib import Path

import attrs
import pytest

import tablekit
from tablekit import BadInput
from tablekit.driver.replay import replayed
from tablekit.saves.format import FORMAT, Header
from tablekit.saves.reading import LARGEST_SAVE, read
from tablekit.saves.shelf import set_aside
from tablekit.saves.writing import Journal
from tests.driving import BUNDLED, COMMAND, everything, played, run, run_here
from tests.sketch import sketch
from tests.toys import TOYS

COUCH = tablekit.load("couch-skeletons")
FORMATS = Path(__file__).with_name("formats")
BOTS = ("--players", "greedy,random", "--seed", 5)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "match.jsonl"


@pytest.fixture
def match(path):
    match = played(COUCH.start(3), 10)
    tablekit.save(match, path)
    return match


def with_header(path, **changes):
    header, *rest = path.read_text().splitlines(keepends=True)
    path.write_text("".join([json.dumps(json.loads(header) | changes), "\n", *rest]))


@pytest.mark.parametrize("name", BUNDLED)
@pytest.mark.parametrize("moves", [0, 7, None])
def test_a_saved_match_comes_back_with_the_same_future(name, moves):
    match, file = played(tablekit.load(name, options=BUNDLED[name]).start(), moves), io.StringIO()
    tablekit.save(match, file)
    again = tablekit.resume(io.StringIO(file.getvalue()))
    assert everything(played(again)) == everything(played(match))


def test_a_take_back_is_one_more_line(path):
    match = played(tablekit.load("hearts").start(1), 1)
    match.take_back(seat := match.history[0][0])
    tablekit.save(match, path)
    assert json.loads(path.read_text().splitlines()[2]) == {"seat": seat, "take_back": True}
    assert tablekit.resume(path).history == match.history


def test_house_rules_are_saved_with_the_match(path):
    tablekit.save(tablekit.load("hearts", house_rules=["jack-of-diamonds"]).start(), path)
    assert [each.name for each in tablekit.resume(path).game.house_rules] == ["jack-of-diamonds"]


def test_any_default_of_an_option_comes_back(path):
    @attrs.frozen
    class Options:
        handSize: int = tablekit.option(0, "", low=1)
        wild: tuple[int, ...] = ()
        trumps: str | None = "none"
        most: float = float("inf")

    plugin = sketch(game=tablekit.About("sketch", seats=2, options=Options))
    tablekit.save(tablekit.load(plugin).start(), path)
    assert tablekit.resume(path, plugin).game.options == Options()


def test_a_sample_cannot_be_saved(match, path):
    with pytest.raises(BadInput, match="cannot be saved"):
        tablekit.save(match.sample(0, 1), path)
    assert tablekit.resume(path).history == match.history


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("ending", ["\r\n", "\r", "\n\n"])
def test_it_opens_and_goes_on_after_an_editor_has_saved_it(match, path, encoding, ending):
    path.write_bytes(path.read_text().strip().replace("\n", ending).encode(encoding))
    assert everything(tablekit.resume(path)) == everything(match)


def test_cut_anywhere_it_loses_only_the_move_being_written(match, path):
    whole = path.read_text()
    for size in range(whole.index("\n"), len(whole), 5):
        kept = tablekit.resume(io.StringIO(whole[:size])).history
        assert kept == match.history[: whole[: size + 1].count("\n") - 1]


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"format": FORMAT + 1}, "newer format"),
        ({"version": 2}, "version 2 of the rules"),
        ({"game": "snap"}, "'snap', which is not installed"),
        ({"decks": "0" * 16}, "the cards of couch-skeletons have changed"),
        ({"seed": "seven"}, "line 1: its 'seed'"),
        ({"options": {"copies": 99}}, "option copies"),
        ({"seats": 5}, "for 2 to 4 players"),
    ],
)
def test_a_save_that_cannot_be_used_is_refused_and_left_untouched(match, path, changes, cause):
    with_header(path, **changes)
    before, done = path.read_bytes(), run_here("resume", path)
    assert (done.returncode, path.read_bytes()) == (2, before)
    assert cause in done.stderr


@pytest.mark.parametrize(
    "line",
    [
        '{"seat": 0, "mo',
        "[]",
        '{"seat": -1, "take_back": true}',
        '{"seat": 0, "move": "place 99 1"}',
    ],
)
def test_a_damaged_line_is_named(match, path, line):
    lines = path.read_text().splitlines()
    path.write_text("\n".join([*lines[:4], line, *lines[5:], ""]))
    with pytest.raises(BadInput, match="damaged at line 5"):
        tablekit.resume(path)


def test_a_save_runs_no_file_that_the_user_has_not_named(tmp_path, path):
    game, witness = tmp_path / "mine.py", tmp_path / "ran"
    game.write_text(TOYS["bust"].read_text() + f"\nopen({str(witness)!r}, 'w').close()\n")
    tablekit.save(match := played(tablekit.load(game).start(1), 2), path)
    witness.unlink()
    with pytest.raises(BadInput, match="name it with --game"):
        tablekit.resume(path)
    with_header(path, game=str(game), file=None)
    with pytest.raises(BadInput, match="not installed"):
        tablekit.resume(path)
    assert not witness.exists()
    with_header(path, game="bust")
    assert everything(tablekit.resume(path, game=game)) == everything(match)


def test_save_never_overwrites_another_match(match, path):
    before, done = path.read_bytes(), run_here("play", "couch-skeletons", "--save", path)
    assert (done.returncode, path.read_bytes()) == (2, before)
    assert "already exists" in done.stderr


def test_a_series_killed_part_way_resumes_to_the_same_end(tmp_path, path):
    flags = [
        "play",
        "couch-skeletons",
        "--players",
        "random,random",
        "--seed",
        "5",
        "--best-of",
        "41",
    ]
    with subprocess.Popen([*COMMAND, *flags, "--save", path], stdout=subprocess.PIPE) as playing:
        next(line for line in playing.stdout if line.startswith(b"Game 3"))
        playing.kill()
    assert not read(path).over
    assert "The series is over" in run_here("resume", path).stdout
    run_here(*flags, "--save", tmp_path / "whole.jsonl")
    assert path.read_bytes() == (tmp_path / "whole.jsonl").read_bytes()


def test_resume_mends_a_line_cut_short(path):
    run_here("play", "couch-skeletons", *BOTS, "--save", path)
    with_header(path, note="a key from a later release")
    whole = path.read_bytes()
    path.write_bytes(b"\xef\xbb\xbf" + whole[:-70].replace(b"\n", b"\r\n"))
    assert "Game over" in run_here("resume", path).stdout
    assert path.read_bytes() == whole


def test_a_bare_resume_takes_the_latest_unfinished_match():
    assert "no unfinished match" in run_here("resume").stderr
    run_here("play", "hearts", typed="quit\n")
    run_here("play", "goofspiel", "--level", "random", typed="bid 7\n")
    run_here("play", "couch-skeletons", *BOTS)
    assert run("resume").stdout.startswith("Goofspiel")


@pytest.mark.parametrize("command", ["resume", "replay"])
@pytest.mark.parametrize("line", [1, 3])
def test_an_older_match_never_opens_in_place_of_a_damaged_one(match, path, home, command, line):
    (saves := home / "saves").mkdir()
    lines = path.read_text().splitlines(keepends=True)
    os.utime(path.rename(saves / "older.jsonl"), (1, 1))
    lines[line - 1] = "{oops\n"
    (saves / "latest.jsonl").write_text("".join(lines))
    (saves / "Thumbs.db").write_text("no save")
    done = run_here(command)
    assert (done.returncode, done.stdout) == (2, "")
    assert "latest.jsonl" in done.stderr and f"line {line}" in done.stderr


def test_the_save_of_one_failure_never_replaces_anothers():
    paths = [set_aside("failures", "mine-1.jsonl", text) for text in ("one", "other", "one")]
    assert [path.read_text() for path in paths] == ["one", "other", "one"]
    assert paths[0] == paths[2]


@pytest.mark.parametrize("file", sorted(FORMATS.rglob("*.jsonl")), ids=lambda file: file.stem)
def test_a_save_of_every_released_format_opens_whole(file):
    saved = read(file)
    own_file = TOYS[saved.header.game] if saved.header.file else None
    driver = replayed(saved, saved.load_game(own_file))
    match = driver.match
    standing = {"scores": list(match.scores), "to_act": list(match.to_act)}
    ending = match.result.to_dict() if match.result else standing
    expected = json.loads(file.with_name("endings.json").read_text())[file.stem]
    assert {"matches": driver.number, **ending} == expected


@pytest.mark.parametrize("is_early", [False, True])
def test_a_solitaire_that_an_early_release_found_stuck_is_still_lost(path, is_early):
    tablekit.save(played(tablekit.load(TOYS["golf"]).start(1), 1), path)
    header, last = map(json.loads, path.read_text().splitlines())
    if is_early:
        del header["ignores"]
    path.write_text(f"{json.dumps(header)}\n{json.dumps(last | {'over': True})}\n")
    result = tablekit.resume(path, TOYS["golf"]).result
    assert (result and result.winners) == (() if is_early else None)


def test_there_is_a_save_of_every_format():
    assert {folder.name for folder in FORMATS.iterdir()} == set(map(str, range(1, FORMAT + 1)))


@pytest.mark.parametrize("line", ["x", '{"seat": 0, "move": "x"}'])
def test_a_huge_damaged_save_is_refused_at_its_first_bad_line(match, path, line):
    path.write_text(path.read_text().partition("\n")[0] + f"\n{line}" * (4 * 10**6 // len(line)))
    tracemalloc.start()
    try:
        with pytest.raises(BadInput, match="damaged at line 2"):
            tablekit.resume(path)
        assert tracemalloc.get_traced_memory()[1] < LARGEST_SAVE + 5 * path.stat().st_size
    finally:
        tracemalloc.stop()


def test_reopening_makes_few_moves_again_for_each_take_back(path):
    made = []
    pace = tablekit.action("pace", again=True)(lambda table, seat: made.append(seat))
    source = sketch(phases=[tablekit.Phase("play", [pace])], win_condition=lambda table: None)
    match = tablekit.load(source).start(0)
    for number in range(2_000):
        match.play(0, "pace")
        if number % 20 == 0:
            match.take_back(0)
    tablekit.save(match, path)
    made.clear()
    assert tablekit.resume(path, source).history == match.history
    assert len(made) < 3 * len(match.history)


def test_a_header_that_cannot_be_written_leaves_nothing_in_the_way(path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    with monkeypatch.context() as patched, pytest.raises(BadInput, match="No space left"):
        patched.setattr(os, "fsync", full)
        Journal.create(path, Header.of(COUCH, 1))
    assert run_here("play", "couch-skeletons", *BOTS, "--save", path).returncode == 0
