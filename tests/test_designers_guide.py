"""docs/designing.md, followed word for word, but on loopback and with far fewer matches."""

import random
import shlex
from pathlib import Path

import pypdfium2

from tests.driving import run
from tests.test_docs import blocks
from tests.web.guests import Guest, play_out
from tests.web.servers import Command

BRIEFLY = {"train": ["--matches=50", "--jobs=1"], "simulate": ["--games=6", "--jobs=1"]}


def play_on_phones(words):
    with Command(*(word for word in words if word != "--lan")) as server:
        guests = [Guest(server, server.code).ask("sit", name=name) for name in ("Ann", "Bo")]
        guests[0].ask("start")
        play_out(guests, random.Random(1))
        return str(guests[0].frames)


def test_the_guide_leads_from_a_spreadsheet_to_phones_a_bot_card_tests_and_paper(
    tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    ((*_, cards),) = blocks("designing.md", "csv")
    Path("cards.csv").write_text(cards, encoding="utf-8")
    said = dict.fromkeys(["new", "check", "serve", "report", "train", "simulate", "print"], "")
    for line in "".join(code for *_, code in blocks("designing.md", "sh")).splitlines():
        program, command, *words = shlex.split(line)
        if program == "cd":
            monkeypatch.chdir(command)
        elif command == "serve":
            said[command] = play_on_phones(words)
        else:
            done = run(command, *words, *BRIEFLY.get(command, ()))
            assert done.returncode == 0, f"{line}: {done.stdout}{done.stderr}"
            said[command] += done.stdout

    assert all(said.values())
    assert "'details': 'points " in said["serve"]
    assert "reef: 1 match that people played" in said["report"]
    assert "trained" in said["simulate"] and "Kraken.points=5" in said["simulate"]
    assert "Card tests" in Path("cards.html").read_text("utf-8")
    printed = "".join(
        page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument("reef.pdf")
    )
    assert printed.count("Kraken") == 2
