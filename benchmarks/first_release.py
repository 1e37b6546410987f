"""Decisions a second of random play, set-up included, beside the first release.

Each version plays in a process of its own. They take turns over many short rounds, and each one's
best round counts. It needs a clone with its history.
"""

import os
import subprocess
import sys
import tarfile
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

RELEASE = "5066868"
ROUNDS = int(os.environ.get("ROUNDS", 40))
ROOT = Path(__file__).parents[1]
GAMES = {
    "couch-skeletons": "tablekit_couch_skeletons.game",
    "compatibility": "tablekit_compatibility.game",
    "goofspiel": "tablekit_classics.goofspiel",
    "hearts": "tablekit_classics.hearts",
    "crazy-eights": "tablekit_classics.crazy_eights",
}
"""Each with its module in that release, whose entry points are not the ones installed."""
_PLAYER = """
import importlib, random, sys, time, tablekit
for line in sys.stdin:
    name = line.strip()
    game = tablekit.load(importlib.import_module(name) if "." in name else name)
    best = 0
    for _ in range(3):
        rng, began, decisions = random.Random(0), time.process_time(), 0
        while decisions < 1_000:
            match = game.start(rng.getrandbits(32))
            while to_act := match.to_act:
                match.play(to_act[0], rng.choice(match.legal_moves(to_act[0])))
                decisions += 1
        best = max(best, decisions / (time.process_time() - began))
    print(best, flush=True)
"""


def _player(folder: Path) -> "subprocess.Popen[str]":
    path = os.pathsep.join(map(str, [folder, *folder.glob("plugins/*")]))
    return subprocess.Popen(
        [sys.executable, "-P", "-c", _PLAYER],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
        env={**os.environ, "PYTHONPATH": path},
    )


def _rate(player: "subprocess.Popen[str]", game: str) -> float:
    assert player.stdin and player.stdout
    print(game, file=player.stdin, flush=True)
    return float(player.stdout.readline())


def run() -> None:
    archive = subprocess.check_output(["git", "archive", RELEASE, "tablekit", "plugins"], cwd=ROOT)
    with TemporaryDirectory() as folder:
        with tarfile.open(fileobj=BytesIO(archive)) as files:
            files.extractall(folder, filter="data")
        with _player(ROOT) as new, _player(Path(folder)) as old:
            for name, module in GAMES.items():
                rounds = [(_rate(new, name), _rate(old, module)) for _ in range(ROUNDS)]
                now, then = map(max, zip(*rounds, strict=True))
                print(f"{name}: {now:,.0f}; then {then:,.0f}; ratio {now / then:.2f}")
