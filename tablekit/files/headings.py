"""What designers call their columns, and which row holds those headings."""

import keyword
import unicodedata
from collections.abc import Sequence
from itertools import islice
from statistics import median

from tablekit.files import earlier
from tablekit.files.text import Sheet
from tablekit.files.values import is_number

MAX_COLUMNS = 1_000
MAX_TITLE_ROWS = 20
_MOST_TITLES = 10
"""Above a list, whose own items look like titles."""


def _words(text: str) -> tuple[str, ...]:
    return tuple(text.split())


# Those that the `earlier` reading did not know.
_NEWER_NAMES = "الاسم اسم نام שם όνομα isim adı nume nama tên naziv назва नाम 名稱"
_NEWER_COUNTS = (
    "quant qnty qtd qtde cant menge stück stückzahl kopien exemplare ejemplares cópias copie "
    "kopie liczba sztuk darab mennyiség määrä antall adet cantitate jumlah sốlượng колво кількість "
    "ποσότητα العدد عدد الكمية تعداد כמות 數量 张数 張數 個数 매수 장수"
)
_NEWER = _words(f"{_NEWER_NAMES} {_NEWER_COUNTS}")

# Each list has the likeliest first. They are compared without underscores.
NAMES = _words(
    "name cardname cardtitle title card names cards nom nombre nome naam namn navn nimi nazwa "
    "název név titel titre título titolo tytuł kartenname karte carte carta kaart karta имя "
    "название 名前 名称 名字 カード名 卡名 이름 " + _NEWER_NAMES
)
COUNTS = _words(
    "count qty quantity copies duplication duplicates cardcount itemcount copycount numcopies "
    "numberofcopies noofcopies ofcopies numberofcards numcards ofcards indeck copiesindeck "
    "numberindeck qtyindeck deckcount howmany anzahl quantité qté exemplaires cantidad copias "
    "quantità quantidade aantal antal ilość počet количество 枚数 数量 수량 " + _NEWER_COUNTS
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
ASIDES = _words("notes note comment comments todo status artist artnotes")
_OF_LISTS = _words(
    "by author who from category kind difficulty level date added timestamp used tag"
)
KNOWN = (*NAMES, *COUNTS, *TEXTS, *PICTURES, "cost", "type", "points", "value", "power")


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
    found = [trait for trait in traits if _is_one_of(trait, words)]
    return sorted(found, key=lambda trait: words.index(trait.replace("_", "")))


def row_with(heading: str, sheet: Sheet) -> int | None:
    """The first row near the top that has this heading."""
    top = _top(sheet).items()
    return next((row for row, cells in top if trait_of(heading) in map(trait_of, cells)), None)


def header_row(sheet: Sheet) -> int | None:
    """The row of headings, below any titles. None if the sheet begins with its data."""
    if 0 in sheet.rows:  # The keys of a JSON file.
        return 0
    top = _top(sheet)
    usual = median(
        sum(map(bool, cells[:MAX_COLUMNS])) for cells in islice(sheet.rows.values(), 100)
    )
    scores: dict[int, tuple[bool, int, int]] = {}
    for row, cells in top.items():
        filled = [cell for cell in cells if cell]
        traits = [trait_of(cell) for cell in filled]
        known = sum(_is_one_of(trait, KNOWN) for trait in traits)
        if len(filled) * 2 <= usual and known < 2:
            continue
        if any(map(is_number, filled)) and known < (2 if scores else 1):
            if len(filled) < usual:  # Such as "Version, 3".
                continue
            break
        is_sure = among(traits, NAMES + COUNTS) or any(map(is_number, top.get(row + 1, ())))
        if scores and known == 1 and not is_sure and not earlier.reading():
            known = 0  # A card called Power does not make titles of those above it.
        scores[row] = (len(filled) >= usual * 0.75, known, -row)
    best = max(scores, key=scores.__getitem__, default=None)
    is_bare_list = best is not None and usual == 1 and len(top[best]) == 1 and not scores[best][1]
    return None if is_bare_list else best


def read_under(headings: Sequence[str], rows: Sequence[list[str]]) -> list[list[str]] | None:
    """Of some rows, the filled cells under the first of these headings. None if there is no header.

    "Topic" also finds "Topics", "Topic 1" and "Topic 2". The first heading may stand below a
    title, and among any others; the rest need a row that is plainly a header.
    """
    wanted = [_stem(heading) for heading in headings]
    usual = {*wanted, *map(_stem, (*KNOWN, *NUMBERINGS, *ASIDES, *_OF_LISTS))}

    def is_header(top: int) -> bool:
        stems = [_stem(cell) for cell in rows[top] if cell]
        if len(stems) != 1:
            is_table = top == 0 or any(cells[1:] for cells in rows[top + 1 : top + 2])
            is_usual = sum(stem in usual for stem in stems) * 2 > len(stems)
            return wanted[0] in stems or (is_table and is_usual)
        word = identifier("".join(rows[top]))
        return word.removesuffix("s") == wanted[0] or (top == 0 and word in wanted)

    if not (tops := list(filter(is_header, range(min(len(rows), _MOST_TITLES))))):
        return None
    is_title = len(rows[tops[0]]) == 1 and tops[1:] and tops[1] - tops[0] <= 2  # Such as "Topics".
    header = rows[top := tops[1 if is_title else 0]]
    body = [cells for cells in rows[top + 1 :] if cells != header]
    stems = [_stem(cell) for cell in header]
    if len(header) == 1 and sum(len(cells) > 1 for cells in body) * 2 <= len(body):
        return [[", ".join(filter(None, cells))] for cells in body]  # Some commas had no quotes.
    best = next((stem for stem in wanted if stem in stems), None)
    places = [at for at, stem in enumerate(stems) if stem == best or not (best or stem in usual)]
    if places and places[-1] == len(header) - 1 and (places[1:] or len(header) == 1):
        places += range(len(header), max(map(len, body), default=0))  # Rows run on past the header.
    return [[cells[at] for at in places if at < len(cells) and cells[at]] for cells in body]


def _is_one_of(trait: str, words: Sequence[str]) -> bool:
    word = trait.replace("_", "")
    return word in words and not (word in _NEWER and earlier.reading())


def _top(sheet: Sheet) -> dict[int, list[str]]:
    return {
        row: cells[:MAX_COLUMNS] for row, cells in islice(sheet.rows.items(), MAX_TITLE_ROWS + 1)
    }


def _stem(heading: str) -> str:
    """A heading without its number or its plural. "Added by" and "Written by" are one."""
    word = trait_of(heading)
    return "by" if word.endswith("_by") else word.replace("_", "").rstrip("0123456789s") or word
