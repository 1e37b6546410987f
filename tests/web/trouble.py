"""A game that goes wrong on request, with bots that do too."""

import hashlib
import os
import re
import time
from contextlib import suppress
from pathlib import Path

import attrs

import tablekit as tk
from tablekit import Table, action, hookimpl, rule

IN_C = {
    "regex": lambda: re.fullmatch("(a+)+b", "a" * 99),  # It holds the GIL.
    "hash": lambda: hashlib.pbkdf2_hmac("sha512", b"", b"", 2**31 - 1),  # It lets go of it.
}


@attrs.frozen
class Options:
    deck: str = tk.option("cards.csv", "text that a careless game would open as a file")
    hangs: bool = tk.option(False, "a move may never return")


@hookimpl
def tablekit_game() -> tk.About:
    return tk.About("trouble", seats=2, options=Options, rules=__doc__)


@hookimpl
def tablekit_zones() -> list[tk.Counter]:
    return [tk.Counter("jammed", False), tk.Counter("hung", False)]


@action()
def wait(table: Table, seat: int) -> None:
    """Let the other play."""
    table.pass_turn()


@action()
def explode(table: Table, seat: int) -> None:
    """Raise."""
    raise RuntimeError("a secret in an error")


@action()
def jam(table: Table, seat: int) -> None:
    """Make a rule raise from now on."""
    table.counters["jammed"] = True


@action(how=tk.OneOf(("loop", "sleep", "later", "swallow", *IN_C)))
def hang(table: Table, seat: int, how: str) -> None:
    """Never return, or have a rule do that from now on."""
    table.counters["hung"] = True
    while how == "loop":  # Never ends.
        continue
    if how == "sleep":
        time.sleep(3_600)  # Never wakes.
    while how == "swallow":
        with suppress(Exception):
            while True:  # Never gives in.
                continue
    if how in IN_C:
        Path(os.environ["TABLEKIT_HOME"], "stuck").touch()
        IN_C[how]()


@hookimpl
def tablekit_phases(options: Options) -> list[tk.Phase]:
    return [tk.Phase("play", [wait, explode, jam, *[hang] * options.hangs])]


@rule(wait, "never said")
def is_sound(table: Table, seat: int) -> bool:
    if table.counters["jammed"]:
        raise RuntimeError("a secret in an error")
    while table.counters["hung"]:  # Never decides.
        continue
    return True


@hookimpl
def tablekit_rules() -> list[tk.Rule]:
    return [is_sound]


@hookimpl
def tablekit_win_condition() -> tk.WinCondition:
    return lambda table: None


def ponder(turn: tk.Turn) -> str:
    """Says where it is thinking, and goes on until that note is taken away."""
    note = Path(os.environ["TABLEKIT_HOME"], f"{os.getpid()}.thinking")
    note.touch()
    while note.exists():
        time.sleep(0.01)
    return "wait"


@hookimpl
def tablekit_bots() -> tk.Bots:
    own = {
        "steady": lambda turn: "wait",
        "ponder": ponder,
        "bomber": lambda turn: "explode",
        "curious": lambda turn: turn.sample().play(turn.seat, "hang loop"),
        "broken": lambda turn: 1 / 0,
    }
    return tk.Bots(own=own)
