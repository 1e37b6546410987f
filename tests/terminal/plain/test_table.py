"""The line-by-line table, through a pipe and in a real terminal."""

import os
import re
import subprocess
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest

import tablekit
from tests.driving import BUNDLED, COMMAND, played, run, run_here
from tests.toys import EXAMPLES, TOYS

COUCH = ("play", "couch-skeletons", "--seed", 3)
OPENING = tablekit.load("couch-skeletons").start(3)
(FIRST,) = OPENING.to_act
ANN_FIRST = ("--players", "Ann,greedy" if FIRST == 0 else "greedy,Ann")
PLACE = next(move for move in OPENING.legal_moves(FIRST) if move.action == "place")
WIPE = "\x1b[H\x1b[2J\x1b[3J"


def lines(*typed):
    return "".join(f"{line}\n" for line in typed)


def in_a_terminal(*words, typed, **environment):
    """All that the command writes to a terminal, which does not echo what is typed."""
    pty, termios = pytest.importorskip("pty"), pytest.importorskip("termios")
    ours, theirs = pty.openpty()
    modes = termios.tcgetattr(theirs)
    modes[3] &= ~termios.ECHO
    termios.tcsetattr(theirs, termios.TCSANOW, modes)
    usual = {key: value for key, value in os.environ.items() if key != "NO_COLOR"}
    environment = usual | {"TERM": "xterm-256color", "PYTHONUTF8": "1"} | environment
    command = [*COMMAND, *map(str, words), "--plain"]
    with subprocess.Popen(command, stdin=theirs, stdout=theirs, env=environment):
        os.close(theirs)
        os.write(ours, typed.encode())
        written = b""
        with suppress(OSError):  # Linux ends a terminal's output with an error.
            while more := os.read(ours, 4096):
                written += more
    os.close(ours)
    return written.decode()


def test_with_no_flags_a_person_plays_a_bot_to_the_result():
    tries = [f"discard {number}" for number in range(1, 11)] * 200
    done = run(*COUCH, typed=lines(*tries))
    assert done.returncode == 0
    assert done.stdout.rstrip().endswith("Game over. Bot won!")


@pytest.mark.parametrize("name", [*BUNDLED, *TOYS])
def test_people_play_any_game_to_its_end_by_typing(name, tmp_path):
    source, options = TOYS.get(name, name), BUNDLED.get(name, {})
    match, game = tablekit.load(source, options=options).start(2), tablekit.load(source)
    while match.to_act:
        match.play(match.to_act[0], tablekit.suggest(match, match.to_act[0], "random", 1))
    flags = [word for key, value in options.items() for word in ("--set", f"{key}={value}")]
    people = ",".join(f"P{seat}" for seat in game.seating.seats)
    typed = lines(*(move.upper() for _, move in match.history))
    done = run("play", source, "--players", people, "--seed", 2, *flags, typed=typed)
    assert "Game over" in done.stdout
    assert "Not allowed" not in done.stdout


def test_a_refused_line_is_explained_and_asked_again():
    refused, reason = next(iter(OPENING.refused_moves(FIRST).items()))
    out = run(*COUCH, *ANN_FIRST, typed=lines(refused, PLACE), COLUMNS="200").stdout
    assert out.index(f"Not allowed: {reason}") < out.index("Ann placed")


def test_help_moves_undo_and_quit(home):
    done = run(*COUCH, *ANN_FIRST, typed=lines("HELP", "moves", "undo", PLACE, "undo", "quit", "x"))
    for words in ("Our rulings", PLACE, "You cannot undo", "Taken back", "tablekit resume"):
        assert words in done.stdout
    assert done.returncode == 0
    assert tablekit.resume(next(home.rglob("*.jsonl"))).history == ((FIRST, PLACE), (FIRST, None))


def test_a_series_keeps_the_score_and_ends_when_it_is_decided():
    out = run(*COUCH, "--players", "greedy,random", "--best-of", 5).stdout
    assert out.count("Game over") == 3
    assert "Best of 5. greedy: 3, random: 0. The series is over. greedy won!" in out


def test_adding_a_bot_does_not_change_the_deal(tmp_path):
    def deal(players):
        save = tmp_path / f"{players}.jsonl"
        run("play", "hearts", "--seed", 4, "--players", players, "--save", save)
        return tablekit.resume(save).view(0).zones["hand:0"]

    assert list(map(str, deal("Ann,Bo,Cy,Di"))) == list(map(str, deal("Ann,random,greedy")))


def test_whose_card_it_is_shows_without_colour():
    coloured = in_a_terminal(*COUCH, *ANN_FIRST, typed="quit\n")
    without = in_a_terminal(*COUCH, *ANN_FIRST, typed="quit\n", NO_COLOR="1")
    assert "38;5;" in coloured
    assert "38;5;" not in without
    assert re.search(r"\[\d+ purple\].*\[\d+ pink\]", without)


@pytest.mark.parametrize(("name", "card"), [("hearts", r"\[\w+C\]"), ("compatibility", r"\[sun\]")])
def test_an_ascii_terminal_gets_every_card_by_name(name, card):
    out = run("play", name, "--seed", 1, "--players", "Zoë", PYTHONIOENCODING="ascii").stdout
    assert out.isascii()
    assert re.search(card, out)


def test_names_stay_text():
    out = run(*COUCH, "--players", "[bold]A[/]:cat:,\x1b[31mBo", typed="quit\n").stdout
    assert "[bold]A[/]:cat:" in out
    assert "\x1b" not in out


def test_at_one_keyboard_no_pick_outlasts_the_curtain_until_the_reveal():
    flags = ("--players", "Ann+Bo", "--set", "track=1", "--seed", 1)
    typed = lines("", "lighthouse", "lock", "", "volcano", "lock", "quit", "quit")
    screens = in_a_terminal("play", "compatibility", *flags, typed=typed, NO_COLOR="1").split(WIPE)
    screens = [re.sub(r"\x1b\[[\d;]*m", "", screen) for screen in screens]
    opening, anns, curtain, bos, reveal, *_ = screens
    assert "Teams: Ann & Bo" in opening
    assert "Pass to Ann" in opening
    assert "Ann picked 🗼 lighthouse" in anns
    assert "Pass to Bo" in curtain
    assert "lighthouse" not in curtain
    assert bos.count("lighthouse") == bos.count("[🗼 lighthouse]") == 1  # In his own hand.
    assert "picks: [🗼" not in bos
    assert re.search(r"lighthouse +🌋 volcano", reveal)


def test_undo_at_the_curtain_shows_no_cards_until_the_keyboard_is_passed_back():
    flags = ("--players", "Ann,Bo", "--seed", 1)
    typed = lines("", "bid 7", "undo", "quit")
    *_, curtain = in_a_terminal("play", "goofspiel", *flags, typed=typed, NO_COLOR="1").split(WIPE)
    curtain = re.sub(r"\x1b\[[\d;]*m", "", curtain)
    assert curtain.index("Pass to Bo") < curtain.index("Taken back") < curtain.index("Pass to Ann")
    assert "Ann>" not in curtain
    assert "bid 7" not in curtain


def test_describe_is_a_view_in_plain_words():
    match = played(OPENING.copy(), 1)
    text = tablekit.describe(match.view(0), names=["Ann", "Bo"])
    assert "Bo (pink)" in text
    assert all(f"[{card} purple]" in text for card in match.view(0).zones["hand:0"])


def test_a_list_a_hint_and_the_rules_are_understood():
    flags = ("--players", "Ann", "--set", "track=3", "--seed", 1)
    typed = lines("rules", "hint", "look tedd", "banana, teddy, cake")
    out = run("play", "compatibility", *flags, typed=typed).stdout
    assert "Not allowed" not in out
    for words in "Our rulings", "Hint: pick ", "Ann picked 🍌 banana", "Lock your picks":
        assert words in out


def test_a_card_with_an_escape_code_in_its_name_stays_text(tmp_path):
    source = Path(__file__).parents[1] / "screen" / "oddities.py"
    (tmp_path / "odd.py").write_text(source.read_text().replace('"stashed"', '"\\x1b[31mx"'))
    out = run("play", "odd.py", typed=lines("moves", "hint", "burn zz"), cwd=tmp_path).stdout
    assert "burn ?[31mx" in out
    assert "\x1b" not in out


def test_each_hand_ends_with_a_score_sheet(tmp_path):
    flags = ("--players", "random,random,random,random", "--set", "hands=2", "--seed", 1)
    out = run("play", "hearts", *flags, "--save", tmp_path / "save").stdout
    assert re.search(r"(?s)Hand +1 +Total.*Hand +1 +2 +Total", out)
    for seat, score in enumerate(tablekit.resume(tmp_path / "save").scores, 1):
        assert re.search(rf"random {seat} +\d+ +\d+ +{score:g}\n", out)


@pytest.mark.parametrize(("game", "seats"), [("blackjack", 1), ("leduc", 2), ("spades", 4)])
def test_so_does_one_that_assigns_its_scores_or_deals_in_two_steps(tmp_path, game, seats):
    flags = ("--players", ",".join(["random"] * seats), "--set", "hands=2", "--seed", 1)
    out = run("play", game, *flags, "--save", tmp_path / "save").stdout
    row = re.search(r"Hand +1 +2 +Total\n.*? +(\S+) +(\S+) +(\S+)\n", out)
    first, second, total = map(float, row.groups())
    assert first + second == total == max(tablekit.resume(tmp_path / "save").scores)


def test_at_one_keyboard_doubles_are_marked_with_the_picks(tmp_path):
    flags = ("--players", "Ann+Bo", "--set", "track=1", "--set", "double_up=true")
    typed = lines("", "cat, lock", "double 1", "done", "", "cat, lock", "done", "quit")
    out = in_a_terminal("play", "compatibility", *flags, "--save", tmp_path / "save", typed=typed)
    assert out.count("Press Enter when") == 2
    assert tablekit.resume(tmp_path / "save").scores == (6, 6)


def test_open_hands_show_every_card_and_need_no_curtain():
    out = run(*COUCH, "--players", "Ann,Bo", "--open-hands", typed=lines("discard 5")).stdout
    assert out.count("hand: [") >= 4
    assert "Pass to" not in out


@pytest.mark.parametrize(
    ("players", "flag"),
    [
        ("easy", "--level easy"),
        ("Ann,Hard", "--level hard"),
        ("Ann,computer", "--level easy, normal or hard"),
        ("2", "--seats 2"),
    ],
)
def test_players_that_look_like_a_slip_are_seated_with_a_note(players, flag):
    out = run(*COUCH, "--players", players, COLUMNS="200").stdout
    assert "At the table: " in out
    assert flag in out


def test_at_a_terminal_bots_of_the_chosen_level_have_names():
    out = in_a_terminal("play", "hearts", "--level", "Easy", typed="quit\n", COLUMNS="200")
    assert "Bolt (easy bot), Gizmo (easy bot) and Pixel (easy bot)" in out


@pytest.mark.parametrize("name", EXAMPLES)
def test_sets_words_and_answers_can_be_typed_to_the_end(name):
    match = tablekit.load(EXAMPLES[name]).start(2)
    rng = Random(2)
    while match.to_act:
        match.play(match.to_act[0], rng.choice(match.legal_moves(match.to_act[0])))
    people = ",".join(f"P{seat}" for seat in match.game.seating.seats)
    typed = lines("/hint", "moves", *(move for _, move in match.history))
    out = run("play", EXAMPLES[name], "--players", people, "--seed", 2, typed=typed).stdout
    assert "Game over" in out
    assert "Not allowed" not in out


def test_at_one_keyboard_the_room_is_asked_who_calls(tmp_path):
    lay = tablekit.load(EXAMPLES["bluff"], 3).start(1).legal_moves(0)[0]
    flags = ("--players", "Ann,Bo,Cy", "--seed", 1, "--save", tmp_path / "save")
    typed = lines("", lay, "Ann call", "cy calls", "quit")
    out = in_a_terminal("play", EXAMPLES["bluff"], *flags, typed=typed)
    assert out.count("Not allowed") == 1
    assert tablekit.resume(tmp_path / "save", EXAMPLES["bluff"]).history == ((0, lay), (2, "call"))


def test_resigning_ends_a_match_of_two():
    assert run(*COUCH, *ANN_FIRST, typed="resign\n").stdout.endswith("Game over. greedy won!\n")


def test_a_cards_lines_are_kept_and_its_markup_is_not_shown(tmp_path):
    (tmp_path / "icons").mkdir()
    (tmp_path / "icons" / "wood.svg").write_text('<svg viewBox="0 0 1 1"/>')
    text = "**Choose:**\n- Gain 2{wood}.\n- Rest."
    (tmp_path / "cards.csv").write_text(f'Name,Count,Rarity,Text\nMill,9,C,"{text}"')
    run_here("new", "mills", "--cards", "cards.csv", cwd=tmp_path)
    words = ("play", "mills/tablekit_mills/game.py", "--players", "Ann,Bo")
    said = run_here(*words, typed=lines("", "look mill"), cwd=tmp_path).stdout
    shown = [line.strip() for line in said.splitlines()]
    assert shown[shown.index("Choose:") :][:4] == [
        "Choose:",
        "• Gain 2 wood.",
        "• Rest.",
        "rarity C",
    ]
    assert "• Rest. (rarity C)" in shown
