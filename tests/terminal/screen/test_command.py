"""The commands on a real pseudo-terminal."""

import os
import subprocess
import sys

import pytest

import tablekit
from tablekit.saves.shelf import unfinished
from tests.driving import COMMAND, run
from tests.terminal.screen.piloting import FILES, PATIENCE, sitting_of

FULL_SCREEN = "\x1b[?1049h"
needs_pty = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no pseudo-terminals")


def on_terminal(*words, script, **environment):
    """Run the command, typing each answer once its cue has been printed."""
    import pty
    import select

    ours, theirs = pty.openpty()
    usual = {"TERM": "xterm-256color", "PYTHONUTF8": "1", "COLUMNS": "80", "LINES": "24"}
    process = subprocess.Popen(
        [*COMMAND, *map(str, words)],
        env={**os.environ, **usual, **environment},
        **dict.fromkeys(("stdin", "stdout", "stderr"), theirs),
    )
    os.close(theirs)
    printed, script, answered = b"", list(script), 0
    try:
        while select.select([ours], [], [], PATIENCE)[0]:
            try:
                printed += (chunk := os.read(ours, 65536))
            except OSError:  # How Linux says that the other end has closed.
                break
            if not chunk:
                break
            if script and script[0][0].encode() in printed[answered:]:
                os.write(ours, script.pop(0)[1].encode())
                answered = len(printed)
        code = process.wait(PATIENCE)
    finally:
        process.kill()
        os.close(ours)
    text = printed.decode(errors="replace")
    assert not script and "Traceback" not in text, text[-3000:]
    return code, text


def test_with_no_game_a_pipe_is_told_the_games():
    done = run("play")
    assert done.returncode == 2
    assert [about for about in tablekit.games() if about.name not in done.stderr] == []


@needs_pty
@pytest.mark.parametrize("key", ["q", "\x03"], ids=["q", "ctrl+c"])
def test_quitting_says_how_to_resume(key):
    script = [("Your turn", "\r"), ("The bids for", key)]
    code, text = on_terminal("play", "goofspiel", "--players", "You,random", script=script)
    ((path, saved),) = unfinished()
    assert (code, len(list(saved.entries()))) == (0, 2)
    assert FULL_SCREEN in text and text.endswith(f"tablekit resume {path}\r\n")


@needs_pty
def test_quitting_does_not_wait_for_a_bot():
    words = "play", "hearts", "--players", "search:100000,Ann"
    script = [("Your turn", "\r\r\r\r"), ("thinking", "q\r")]
    assert on_terminal(*words, script=script)[0] == 0


@needs_pty
def test_the_menu_leads_to_a_table():
    script = [("1 move", "\r"), ("Your turn", "quit\r")]
    sitting = sitting_of("compatibility")
    sitting.play(0, sitting.match.parse(0, "cat"))
    path = sitting.journal.path
    code, text = on_terminal("play", script=script)
    assert code == 0 and f"tablekit resume {path}" in text


@needs_pty
def test_the_end_is_left_on_the_terminal_and_can_be_replayed(tmp_path):
    words = "play", "goofspiel", "--players", "random,greedy", "--save", tmp_path / "save"
    code, text = on_terminal(*words, "--seed", 1, script=[("Play again", "q\r")])
    assert code == 0 and text.endswith(" won!\r\n")
    code, text = on_terminal("replay", tmp_path / "save", script=[("Replay, step 1", "q")])
    assert code == 0 and FULL_SCREEN in text


@needs_pty
def test_a_fault_in_a_game_is_one_short_message_and_exit_code_1():
    words = "play", FILES["oddities"], "--set", "broken=move 0", "--players", "You,random"
    code, text = on_terminal(*words, script=[("Your turn", "burn c2\r")])
    assert code == 1
    assert "the cards caught fire" in text.rpartition("tablekit:")[2]


@needs_pty
@pytest.mark.parametrize(
    ("flags", "environment"),
    [(["--plain"], {}), ([], {"TERM": "dumb"}), ([], {"PYTHONIOENCODING": "latin-1"})],
)
def test_some_terminals_keep_the_plain_table(flags, environment):
    code, text = on_terminal(
        "play", "goofspiel", *flags, script=[("You>", "quit\n")], **environment
    )
    assert code == 0 and FULL_SCREEN not in text
