"""How alike two texts are, by a table of common English words' meanings. It needs no extra.

`scripts/word_table.py` makes the table from the embedding model. A line is a word and its vector:
128 numbers of two bits each, in base 64.
"""

import re
from base64 import b64decode
from collections.abc import Sequence
from functools import cache, lru_cache
from math import fsum, hypot
from operator import mul
from pathlib import Path

from tablekit_compatibility import keywords

TABLE = Path(__file__).parent / "data" / "words.txt"
_SHORTEST_PART = 3
_NUMBERS = [[(byte >> shift & 3) - 1.5 for shift in (6, 4, 2, 0)] for byte in range(256)]


def likeness(text: str, others: Sequence[str]) -> list[float]:
    """For each of `others`, at most 1. A word that is not in the table is still like itself."""
    vector = _vector(text)
    cosines = (fsum(map(mul, vector, _vector(other))) for other in others)
    shared = keywords.likeness(text, others)
    return [max(c, same) if same else c for c, same in zip(cosines, shared, strict=True)]


def knows(text: str) -> bool:
    """Whether the table has any of a text's telling words."""
    return bool(_vector(text))


@lru_cache(maxsize=4_096)
def _vector(text: str) -> tuple[float, ...]:
    codes = [code for word in keywords.telling_words(text) for code in _codes(word)]
    rows = [[n for byte in b64decode(code) for n in _NUMBERS[byte]] for code in codes]
    total = [fsum(column) for column in zip(*rows, strict=True)]
    length = hypot(*total)
    return tuple(each / length for each in total) if length else ()


def _codes(word: str) -> list[str]:
    """A word's own entry, or that of another form of it, or those of its halves: sand, castle."""
    table = _table()
    stem = keywords.stem(word)
    for form in word, re.sub("s$", "", word), stem, *(stem + end for end in ("e", "y", "s")):
        if form in table:
            return [table[form]]
    cuts = range(min(len(word), 30) - _SHORTEST_PART, _SHORTEST_PART - 1, -1)
    halves = ((word[:cut], word[cut:]) for cut in cuts)
    return next(([table[a], table[b]] for a, b in halves if a in table and b in table), [])


@cache
def _table() -> dict[str, str]:
    entries = TABLE.read_text("ascii").split()
    return dict(zip(entries[::2], entries[1::2], strict=True))
