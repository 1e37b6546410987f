"""Comparing people's words, and putting them safely into messages."""

import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache

_DIRECTION_OVERRIDES = "\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"
_SUIT_LETTERS = str.maketrans("♣♦♥♠", "CDHS")


def quoted(text: object) -> str:
    """Someone's text, made short and safe enough to stand in a message."""
    text = str(text)
    return repr(text if len(text) <= 60 else text[:57] + "...")


def nearest(word: str, choices: Iterable[str], cutoff: float = 0.6) -> str | None:
    """The choice that `word` is most likely a slip for."""
    from difflib import get_close_matches

    by_folded = {choice.casefold(): choice for choice in choices}
    close = get_close_matches(word[:100].casefold(), by_folded, n=1, cutoff=cutoff)
    return by_folded[close[0]] if close else None


def unknown(what: str, word: object, choices: Iterable[str]) -> str:
    """The message for a wrong name: the nearest right one, else all of them."""
    names = list(dict.fromkeys(choices))
    problem = f"there is no {what} {quoted(word)}"
    if close := nearest(str(word), names):
        return f"{problem}; did you mean {close!r}?"
    if not names:
        return problem
    return f"{problem}; choose from {', '.join(names[:12])}{', ...' if names[12:] else ''}"


def listed(words: Iterable[object], joint: str = "and") -> str:
    """Words as a sentence lists them: "a, b and c"."""
    *rest, last = [str(word) for word in words] or [""]
    return f"{', '.join(rest)} {joint} {last}" if rest else last


def first_few(words: Sequence[object], most: int, joint: str = "and") -> str:
    """As `listed`, but those past the `most` are only counted: `a, b and 3 more`."""
    more = [f"{len(words) - most:,} more"] if words[most:] else []
    return listed([*words[:most], *more], joint)


def counted(count: int, noun: str = "match") -> str:
    """`1 match`, `2 matches`."""
    plural = "es" if noun.endswith("ch") else "s"
    return f"{count:,} {noun}{'' if count == 1 else plural}"


@lru_cache(maxsize=4_096)
def folded(text: str) -> str:
    """Text without its case, accents and spaces, and with suit symbols as letters."""
    plain = unicodedata.normalize("NFKD", text.translate(_SUIT_LETTERS)).casefold()
    return "".join(c for c in plain if not c.isspace() and unicodedata.category(c) != "Mn")


def printable(text: str) -> str:
    """Text on one line, with nothing in it that a terminal would obey."""
    if text.isprintable():
        return text
    return "".join(" " if c.isspace() else "?" if _is_control(c) else c for c in text)


def tidied(text: str) -> str:
    """Printable text, with single spaces between its words."""
    return " ".join(printable(text).split())


def _is_control(character: str) -> bool:
    return unicodedata.category(character) in ("Cc", "Cs") or character in _DIRECTION_OVERRIDES
