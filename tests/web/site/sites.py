"""Publishing sites for tests, and serving them as a plain host would."""

import os
import subprocess
import sys
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

from PIL import Image

RUNTIME = Path(__file__).parents[3] / "node_modules" / "pyodide"
PIRATES = """
from pathlib import Path

import tablekit as tk
from loot import worth

CARDS = tk.read_cards(Path(__file__).with_name("cards.csv"))


@tk.hookimpl
def tablekit_game():
    return tk.About("pirates", summary="Bury <b>gold</b>.", seats=(2,), rules="The most wins.")


@tk.hookimpl
def tablekit_decks():
    return [tk.Deck(CARDS, "deck")]


@tk.hookimpl
def tablekit_zones():
    hand = tk.Zone("hand", per=tk.SEAT, seen_by=tk.OWNER)
    return [tk.Zone("deck"), hand, tk.Zone("buried", seen_by=tk.EVERYONE)]


def deal(table):
    table.shuffle(table["deck"])
    for seat in table.seats:
        table.draw(table["deck"], table["hand", seat], 4)


@tk.action(card=tk.CardIn("hand"))
def bury(table, seat, card):
    table.move(card, table["buried"])
    table.score(seat, worth(card))
    table.pass_turn()


@tk.hookimpl
def tablekit_phases():
    return [tk.Step(deal), tk.Phase("bury", [bury])]


@tk.hookimpl
def tablekit_win_condition():
    return lambda table: table.best() if len(table["buried"]) == 6 else None
"""


def write_pirates(folder):
    """A game that is a file, with a module, cards and photos of its own, and secrets beside it."""
    (folder / "art").mkdir(parents=True)
    (folder / "game.py").write_text(PIRATES)
    (folder / "loot.py").write_text("def worth(card):\n    return card.points\n")
    rows = ["name,count,points,image", "Gold,6,3,gold.jpg", "Rum,6,1,rum.png"]
    (folder / "cards.csv").write_text("\n".join(rows))
    notes = Image.Exif()
    notes[0x010E] = "SECRET place"
    Image.new("RGB", (1_600, 1_200), "gold").save(folder / "art" / "gold.jpg", exif=notes)
    Image.new("RGB", (300, 400), "brown").save(folder / "art" / "rum.png")
    for name in (".env", "notes.txt", "bots.py", "art/unused.png"):
        (folder / name).write_text("SECRET = 1")
    return folder / "game.py"


def tablekit(*words, home, cwd=None):
    """Run a command in a process of its own, as what a game reads is noted only the first time."""
    command = [sys.executable, "-m", "tablekit", *map(str, words)]
    environment = {**os.environ, "TABLEKIT_HOME": str(home)}
    return subprocess.run(command, env=environment, cwd=cwd, capture_output=True, encoding="utf-8")


def publish(*words, out, **where):
    done = tablekit("publish", *words, "--out", out, "--runtime", RUNTIME, **where)
    assert done.returncode == 0, done.stderr
    return done.stdout


class _Handler(SimpleHTTPRequestHandler):
    def do_GET(self):
        if self.server.is_down:
            self.close_connection = True
            return
        self.server.asked.append(self.path)
        super().do_GET()

    def log_message(self, *_):
        pass


@contextmanager
def hosting(folder):
    """A file server on loopback. It notes what it is `asked` for, unless it `is_down`."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Handler, directory=folder)) as server:
        server.port, server.asked, server.is_down = server.server_port, [], False
        Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
