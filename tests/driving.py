"""Ways to drive matches and the command, for tests of every part."""

import gc
import io
import os
import random
import subprocess
import sys
import warnings
from contextlib import chdir, redirect_stderr, redirect_stdout
from unittest.mock import patch

import pytest

import tablekit
from tablekit.cli import main

BUNDLED = {
    "couch-skeletons": {},
    "compatibility": {"track": "3,2,3", "rounds": 3, "double_up": True},
    "hearts": {"hands": 1},
    "crazy-eights": {},
    "goofspiel": {},
}
"""The games on which the framework's own tests run, with options that keep a match short.

The rest of the library is tested in `tests/games`, so that the other tests do not grow with it.
"""

COMMAND = (sys.executable, "-m", "tablekit")


def random_play(match, seed=0):
    """Play to the end at random, yielding each (seat, move) before it is made."""
    rng = random.Random(seed)
    while match.to_act:
        seat = rng.choice(match.to_act)
        move = rng.choice(match.legal_moves(seat))
        yield seat, move
        match.play(seat, move)


def played(match, moves=None, seed=0):
    """The match after some random moves, or at its end."""
    for count, _ in enumerate(random_play(match, seed)):
        if count == moves:
            break
    return match


def played_by(game, bot, seed=1, bot_seed=None):
    """A match at its end, with one bot in every seat. By default its seed is the deal's."""
    match, bot_seed = game.start(seed), seed if bot_seed is None else bot_seed
    while match.to_act:
        match.play(match.to_act[0], tablekit.suggest(match, match.to_act[0], bot, bot_seed))
    return match


def everything(match):
    """What every seat and a spectator see."""
    return [match.view(seat).to_dict() for seat in (None, *match.game.seating.seats)]


def run(*words, typed="", cwd=None, **environment):
    """Run `tablekit` as a user would. No way of running it may end in a traceback."""
    done = subprocess.run(
        [*COMMAND, *map(str, words)],
        input=typed,
        capture_output=True,
        encoding="utf-8",
        cwd=cwd,
        env={**os.environ, "PYTHONUTF8": "1", **environment},
        timeout=300,
    )
    assert "Traceback" not in done.stderr, done.stderr
    return done


def run_here(*words, typed="", cwd="."):
    """The same in this process, which is far quicker, where it does not matter how it starts."""
    with (
        patch.multiple(sys, argv=["tablekit", *map(str, words)], stdin=io.StringIO(typed)),
        patch.multiple(gc, freeze=lambda: None, set_threshold=lambda _: None),
        patch.dict(os.environ),
        warnings.catch_warnings(),
        chdir(cwd),
        redirect_stdout(io.StringIO()) as out,
        redirect_stderr(io.StringIO()) as errors,
        pytest.raises(SystemExit) as leaving,
    ):
        main()
    return subprocess.CompletedProcess(words, leaving.value.code, out.getvalue(), errors.getvalue())
