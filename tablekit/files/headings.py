"""What designers call their columns, and which row holds those headings."""

import keyword
import unicodedata
from collections.abc import Sequence
from itertools import islice
from statistics import median

from tablekit.files.text import Sheet
from tablekit.files.values import is_number

MAX_TITLE_ROWS = 20


def _words(text: str) -> tuple[str, ...]:
    return tuple(text.split())


# Each list has the likeliest first. They are compared without underscores.
NAMES = _words(
    "name cardname cardtitle title card names cards nom nombre nome naam namn navn nimi nazwa "
    "název név titel titre título titolo tytuł kartenname karte carte carta kaart karta имя "
    "название 名前 名称 名字 カード名 卡名 이름"
)
COUNTS = _words(
    "count qty quantity copies duplication duplicates cardcount itemcount copycount numcopies "
    "numberofcopies noofcopies ofcopies numberofcards numcards ofcards indeck copiesindeck "
    "numberindeck qtyindeck deckcount howmany anzahl quantité qté exemplaires cantidad copias "
    "quantità quantidade aantal antal ilość počet количество 枚数 数量 수량"
)
MAYBE_COUNTS = _words("num amount amt frequency freq occurrences repeat times multiplicity")
NUMBERINGS = _words("number no nr id cardid cardnumber cardno index key itemkey version")
TEXTS = _words(
    "text rulestext cardtext effect effects ability abilities rules rule description desc body "
    "action"
)
PICTURES = _words(
    "image photo art picture img artwork illustration pic imagefile imagepath artfile artpath "
    "imagename filename file bild imagen"
)
_KNOWN = {*NAMES, *COUNTS, *TEXTS, *PICTURES, "cost", "type", "points", "value", "power"}


def identifier(heading: str) -> str:
    """A heading as an attribute: "Mana Cost" is `mana_cost`. Empty if it has no letter or digit."""
    letters = unicodedata.normalize("NFKC", heading).lower()
    spaced = "".join(char if char != "_" and f"_{char}".isidentifier() else " " for char in letters)
    word = "_".join(spaced.split())
    if keyword.iskeyword(word):
        return f"{word}_"
    return f"_{word}" if word and not word.isidentifier() else word


def trait_of(heading: str) -> str:
    """`identifier`, and for a heading that is only a sign, such as # or ♥, the sign's name."""
    word = identifier(heading)
    if heading and not word:
        return "number" if heading == "#" else identifier(unicodedata.name(heading[0], "column"))
    return word


def among(traits: Sequence[str], words: Sequence[str]) -> list[str]:
    """The traits that are one of these words, in the words' order."""
    found = [trait for trait in traits if trait.replace("_", "") in words]
    return sorted(found, key=lambda trait: words.index(trait.replace("_", "")))


def row_with(heading: str, sheet: Sheet) -> int | None:
    """The first row near the top that has this heading."""
    top = islice(sheet.rows.items(), MAX_TITLE_ROWS + 1)
    return next((row for row, cells in top if trait_of(heading) in map(trait_of, cells)), None)


def header_row(sheet: Sheet) -> int | None:
    """The row of headings, below any titles. None if the sheet begins with its data."""
    if 0 in sheet.rows:  # The keys of a JSON file.
        return 0
    top = dict(islice(sheet.rows.items(), MAX_TITLE_ROWS + 1))
    usual = median(sum(map(bool, cells)) for cells in islice(sheet.rows.values(), 100))
    scores: dict[int, tuple[bool, int, int]] = {}
    for row, cells in top.items():
        filled = [cell for cell in cells if cell]
        traits = [trait_of(cell) for cell in filled]
        known = sum(trait.replace("_", "") in _KNOWN for trait in traits)
        if len(filled) * 2 <= usual and known < 2:
            continue
        if any(map(is_number, filled)) and known < (2 if scores else 1):
            if len(filled) < usual:  # Such as "Version, 3".
                continue
            break
        scores[row] = (len(filled) >= usual * 0.75, known, -row)
    best = max(scores, key=scores.__getitem__, default=None)
    is_bare_list = best is not None and usual == 1 and len(top[best]) == 1 and not scores[best][1]
    return None if is_bare_list else best
