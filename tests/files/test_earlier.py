"""A save opens with the deck that it was played with, though its card file now reads otherwise.

Version 0.1 made the saves in the folder `earlier`, from these files.
"""

import pickle
import shutil
import sys
from pathlib import Path

import pytest

import tablekit
from tablekit import BadInput
from tablekit.loading.discovery import find
from tablekit.saves.reading import read
from tablekit.web.rooms.catalogue import Catalogue
from tests.files.books import MERGED, Percent, write

pytestmark = pytest.mark.filterwarnings("ignore")

EARLIER = Path(__file__).with_name("earlier")
FILES = {
    "qty.csv": b"Name,Qty\nImp,3\nElf,2\nTotal,5",
    "polish.csv": "Name,Count\nŁódź,2\nŻółw,1".encode("cp1250"),
    "mac.csv": "Title\nHéron\nChâteau".encode("mac_roman"),
    "sum.csv": b"Title,Qty,Points\nImp,1,1\nElf,1,2\nSum,2,9",
    "headings.csv": b"Title,No. in deck,Menge\nImp,3,1\nElf,2,4",
    "cells.csv": b'Name,Odds,Cost,Effect\nImp,25%,$1,"Bites,\nthen runs."\nElf,5%,$2,',
    "list.csv": b"Strike\nPower\nHeal\nGuard",
    "repeated.json": b'{"Hut": {"count": 3}, "Hut": {"count": 2}, "Inn": {"count": 1}}',
    "merged.ods": [["Name", "Kind", "Odds"], ["Imp", "sly", Percent(0.5)], ["Elf", MERGED, "no"]],
    "failed.xls": [["Name", "Count"], ["Imp", 2], ["Elf", "#REF!"]],
}


def game_of(file, folder):
    shutil.copytree(EARLIER, folder, ignore=shutil.ignore_patterns("*.jsonl", "__pycache__"))
    content, cards = FILES[file], folder / f"cards{Path(file).suffix}"
    cards.write_bytes(content) if isinstance(content, bytes) else write(cards, content)
    return folder / "misread.py"


def deck(game):
    return [card.to_dict() for card in game.start(1).view(0).zones["row"]]


QTY = [{"name": "Imp", "qty": 3}, {"name": "Elf", "qty": 2}, {"name": "Total", "qty": 5}]


@pytest.mark.parametrize("file", FILES)
def test_a_save_has_its_own_deck_and_a_new_match_has_todays(tmp_path, file):
    path = game_of(file, tmp_path / "game")
    match = tablekit.resume(EARLIER / f"{file}.jsonl", path)
    assert len(match.history) == 1
    if file == "failed.xls":
        with pytest.raises(BadInput, match="a formula that failed"):
            tablekit.load(path)
    else:
        assert deck(tablekit.load(path)) != deck(match.game)


def test_such_a_match_can_be_saved_again_and_sent_to_a_bots_process(tmp_path):
    path = game_of("qty.csv", tmp_path / "game")
    tablekit.save(tablekit.resume(EARLIER / "qty.csv.jsonl", path), tmp_path / "again.jsonl")
    game = tablekit.resume(tmp_path / "again.jsonl", path).game
    assert deck(game) == deck(pickle.loads(pickle.dumps(game))) == QTY


def test_a_server_reopens_such_a_match_of_an_installed_game(tmp_path, monkeypatch):
    game_of("qty.csv", tmp_path / "installed_misread")
    monkeypatch.syspath_prepend(tmp_path)
    module = __import__("installed_misread.misread").misread
    catalogue = Catalogue.of_one(find(module), [], {})
    game = catalogue.reopen(header := read(EARLIER / "qty.csv.jsonl").header)
    assert deck(game) == deck(pickle.loads(pickle.dumps(game))) == QTY
    assert len(deck(catalogue.load(header.spec))) == 5
    assert sys.modules[module.__name__] is module


def test_a_save_is_still_refused_if_its_cards_were_edited(tmp_path):
    path = game_of("qty.csv", tmp_path / "game")
    path.with_name("cards.csv").write_text("Name,Qty\nImp,4\nElf,2")
    with pytest.raises(BadInput, match="the cards of misread have changed"):
        tablekit.resume(EARLIER / "qty.csv.jsonl", path)
