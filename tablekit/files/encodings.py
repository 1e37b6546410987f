"""Which encoding a text file is in. Only Unicode can be known; an old code page is a guess."""

import codecs
import re
import unicodedata
from contextlib import suppress
from itertools import pairwise

WESTERN = "cp1252"

_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",  # First, because it starts with UTF-16's mark.
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}
_CODE_PAGES = (WESTERN, "cp1250", "mac_roman", "cp1251", "cp1253", "cp932", "cp949", "gbk", "big5")
"""Of those that read equally well, the first is taken."""
_LATIN = (WESTERN, "cp1250", "cp1254")
_PUNCTUATION = "\xa0‘’“”„«»–—…•·€°×"
_STRAY_MARK = r"\w[“”„«»•·…°×]\w|[a-z][°•]$|[\uff61-\uff9f]"
_MOST_WORDS = 200


def unicode_encoding(data: bytes) -> str | None:
    """The form of Unicode that some bytes are in, if any."""
    for mark, encoding in _BYTE_ORDER_MARKS.items():
        if data.startswith(mark):
            return encoding
    # In any language, UTF-16 gives its spaces and line ends a zero byte, always on one side.
    start = data[:4096]
    lean = start[1::2].count(0) - start[::2].count(0)
    if abs(lean) > max(1, len(start) // 50):
        return "utf-16-le" if lean > 0 else "utf-16-be"
    return "utf-8" if decoded(data, "utf-8") is not None else None


def decoded(data: bytes, encoding: str) -> str | None:
    """The text, unless the bytes cannot be in that encoding."""
    with suppress(UnicodeError):
        return data.decode(encoding)
    return None


def code_pages(data: bytes) -> list[str]:
    """The old encodings that some bytes may be in, the likeliest first."""
    sample = b" ".join(_accented(data))
    texts = {page: text for page in _CODE_PAGES if (text := decoded(sample, page)) is not None}
    return sorted(texts, key=lambda page: sum(map(_oddness, texts[page].split(" "))))


def telling_word(data: bytes, encoding: str) -> bytes | None:
    """A word by which a person can tell whether the guess was right. None if there is no doubt."""
    for word in _accented(data):
        readings = {decoded(word, page) for page in (encoding, *_LATIN)}
        if len(readings) > 1 or _oddness(word.decode(encoding, "replace")):
            return word
    return None


def _accented(data: bytes) -> list[bytes]:
    start = re.search(rb"[\x80-\xff]", data)
    near = data[max(start.start() - 40, 0) :][:65536] if start else b""
    words = re.findall(rb"[@-\xff]+", near)
    return [word for word in words if not word.isascii()][:_MOST_WORDS]


def _oddness(word: str) -> int:
    """How many things in a word no language would write."""
    odd = 0
    for pair in pairwise(word):
        if "".join(pair).isascii() or any(char in _PUNCTUATION for char in pair):
            continue
        first, second = pair
        if (
            first.isalpha() != second.isalpha()
            or (first.islower() and second.isupper())
            or not first.isalpha()
            or _script(first) != _script(second)
        ):
            odd += 1
    accents = sum(not char.isascii() and _script(char) == "LATIN" for char in word)
    stray = len(re.findall(_STRAY_MARK, word))
    return odd + stray + (accents if accents >= 3 and accents > 0.8 * len(word) else 0)


def _script(letter: str) -> str:
    script = re.split("[ -]", unicodedata.name(letter, "?"))[0]
    return "CJK" if script in ("HIRAGANA", "KATAKANA") else script
