"""The commands, as a user or a script runs them."""

import json
import signal
import subprocess
import sys

import pytest

import tablekit
from tests.driving import BUNDLED, COMMAND, run, run_here
from tests.toys import TOYS


def test_list_names_every_game_and_house_rule():
    out = run("list").stdout
    assert all(name in out for name in (*BUNDLED, "--with jack-of-diamonds", "--with bone-toss"))


def test_list_as_json_has_names_titles_and_seats():
    listing = {game["name"]: game for game in json.loads(run("list", "--json").stdout)}
    assert listing["compatibility"]["title"] == "Compatibility"
    assert listing["compatibility"]["seats"] == [2, 4, 6, 8]


def test_rules_gives_the_rules_the_moves_the_options_and_the_house_rules():
    out = run("rules", "couch-skeletons", "--with", "bone-toss").stdout
    for words in ("Our rulings", "place CARD SPOT", "highest=10", "House rules in force", "toss"):
        assert words in out


@pytest.mark.parametrize(
    ("words", "start"),
    [
        ("help", "Usage: tablekit [OPTIONS]"),
        ("-h", "Usage: tablekit [OPTIONS]"),
        ("help report", "Usage: tablekit report [OPTIONS] [FOLDER]...\n"),
        ("help play", "Usage: tablekit play"),
        ("play couch", "Couch Skeletons"),
        ("play --plain Couch Skeletons", "Couch Skeletons"),
        ("rules eights", "Crazy Eights"),
    ],
)
def test_commands_are_understood_as_people_type_them(words, start):
    assert run_here(*words.split()).stdout.startswith(start)


@pytest.mark.parametrize("command", ["play", "report", "serve", "train"])
def test_help_has_no_types_or_sums_in_it(command):
    out = run_here("help", command).stdout
    assert "Arguments:" in out and not set(out) & set("<>{}")


def test_the_list_of_commands_cuts_no_line_short():
    assert "..." not in run("help").stdout.partition("Commands:")[2]


def test_a_check_of_one_match_says_so():
    assert "1 match, 26 moves" in run("check", "goofspiel", "--seats", 2, "--matches", 1).stdout


def test_a_bare_replay_shows_the_latest_match_that_has_a_move():
    run_here("play", "goofspiel", "--players", "random,random")
    run_here("play", "hearts", "--players", "Ann,Bo,Cy,Di")
    assert run("replay").stdout.startswith("--- Goofspiel")


def test_version():
    assert run("--version").stdout == f"tablekit {tablekit.__version__}\n"


def test_the_shell_completes_a_games_name():
    asked = {"COMP_WORDS": "tablekit play co", "COMP_CWORD": "2"}
    done = run(_TABLEKIT_COMPLETE="complete_bash", **asked)
    assert done.stdout.split() == ["compatibility", "couch-skeletons"]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("play couch-skelitons", "did you mean 'couch-skeletons'?"),
        ("play missing.py", "cannot read missing.py"),
        ("play couch-skeletons --set copys=2", "did you mean 'copies'?"),
        ("play couch-skeletons --set copies=9", "from 1 to 8"),
        ("play couch-skeletons --set copies", "KEY=VALUE"),
        ("play couch-skeletons --players Ann,gredy", "did you mean 'greedy'?"),
        ("play couch-skeletons --players Ann,search:0", "from 1 to 100,000"),
        ("play couch-skeletons --players Ann,Bo,Cy,Di,Ed", "2, 3 or 4 players, not 5"),
        ("play couch-skeletons --players Ann,ann", "two people are called"),
        ("play goofspiel --players Ann+Bo", "has no teams"),
        ("play compatibility --seats 3", "2, 4, 6 or 8 players"),
        ("play couch-skeletons --save no/such/folder.jsonl", "cannot write the save"),
        ("play couch-skeletons --seed many", "--seed"),
        ("play couch-skeletons --best-of 0", "--best-of"),
        ("play couch-skeletons --with bone-tos", "did you mean 'bone-toss'?"),
        ("play couch-skeletons --plian", "--plain"),
        ("resume missing.jsonl", "cannot read missing.jsonl"),
        ("play ~nobody-at-all.py", "cannot read ~nobody-at-all.py"),
        ("replay ~nobody-at-all.jsonl", "cannot read ~nobody-at-all.jsonl"),
        ("replay .", "cannot read ."),
        ("check hearts --seats 3", "is for 4 players"),
        ("paly", "play"),
        ("play co", "could be compatibility"),
        ("play hearts --level medium", "--level takes easy, normal"),
        ("play compatibility --with double_up", "use --set double_up=true"),
        ("check compatibility --with double-up", "use --set double_up=true"),
        ("play couch-skeletons --set bone-toss", "use --with bone-toss"),
        ("play hearts --set level=hard", "use --level hard"),
        ("replay", "there is no match to replay"),
    ],
)
def test_bad_input_exits_2_with_the_cause_and_saves_nothing(words, message, tmp_path, home):
    done = run_here(*words.split(), cwd=tmp_path)
    assert (done.returncode, done.stdout) == (2, "")
    assert message in done.stderr
    assert len(done.stderr.splitlines()) <= 2
    assert not list(home.rglob("*.jsonl"))


def test_an_error_in_a_game_exits_1_with_its_line_and_seed(tmp_path):
    source = TOYS["bust"].read_text().replace("+= card.number", "+= card.nmuber")
    (tmp_path / "mine.py").write_text(source)
    done = run("play", "mine.py", "--players", "random", "--seed", 8, cwd=tmp_path)
    line = source[: source.index("nmuber")].count("\n") + 1
    assert done.returncode == 1
    assert f"mine.py, line {line}, in add: AttributeError" in done.stderr
    assert "seed 8" in done.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="it sends a POSIX signal")
def test_ctrl_c_leaves_a_save_and_no_traceback(home):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([*COMMAND, "play", "goofspiel"], text=True, **pipes) as playing:
        next(line for line in playing.stdout if line.startswith("Type:"))
        playing.send_signal(signal.SIGINT)
        assert "tablekit resume" in playing.stdout.read()
        assert playing.stderr.read() == ""
    assert tablekit.resume(next(home.rglob("*.jsonl"))).to_act


def test_a_closed_pipe_leaves_a_save_and_no_traceback(home):
    words = [*COMMAND, "play", "goofspiel", "--players", "random,random", "--best-of", "999"]
    with subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as playing:
        playing.stdout.readline()
        playing.stdout.close()
        assert playing.stderr.read() == b""
    assert playing.returncode == 0
    assert tablekit.resume(next(home.rglob("*.jsonl"))).game.name == "goofspiel"


def test_replay_shows_each_move_and_from_a_side_only_its_cards(tmp_path):
    save = tmp_path / "match.jsonl"
    run("play", "couch-skeletons", "--players", "greedy,random", "--seed", 1, "--save", save)
    watched, own = run("replay", save).stdout, run("replay", save, "--as", "greedy").stdout
    assert watched.count("--- Move") == len(tablekit.resume(save).history)
    assert "Game over. greedy won!" in watched
    assert "hand: [" in own
    assert "hand: [" not in watched


def test_a_rule_that_raises_only_for_a_bots_deduction_is_blamed_too(tmp_path):
    source = TOYS["u-turn"].read_text().replace('colour or sign")', 'colour or sign", deduce=True)')
    hand = '    assert not any(each.name == "?" for pile in table.every("hand") for each in pile)\n'
    (tmp_path / "mine.py").write_text(source.replace("    top = table[", hand + "    top = table["))
    done = run("play", "mine.py", "--players", "random,random,random", "--seed", 1, cwd=tmp_path)
    assert done.returncode == 1
    assert "in matches: AssertionError" in done.stderr
