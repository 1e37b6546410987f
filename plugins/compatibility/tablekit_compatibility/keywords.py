"""How alike two texts are, by the words that they share. It needs no model."""

import re
from collections.abc import Sequence
from functools import lru_cache
from math import sqrt

from tablekit_compatibility.packs.words import folded

_FILLER = """
    a about an and are at be being by do for from in is it my not of on or our out s that the
    there to too up very we when who with you your
"""


def likeness(text: str, others: Sequence[str]) -> list[float]:
    """For each of `others`, from 0 (no word in common) to 1 (the same words)."""
    stems = _stems(text)
    return [
        len(stems & theirs) / sqrt(len(stems) * len(theirs) or 1) for theirs in map(_stems, others)
    ]


@lru_cache(maxsize=4_096)
def _stems(text: str) -> frozenset[str]:
    """The telling words, cut so that "dance", "dances" and "dancing" are one."""
    return frozenset(map(stem, telling_words(text)))


def telling_words(text: str) -> list[str]:
    """A text's words, without case or accents, and without those such as "the"."""
    return sorted(set(re.findall(r"[^\W\d_]+", folded(text))).difference(_FILLER.split()))


def stem(word: str) -> str:
    """A word without its ending."""
    root = re.sub(r"(?<=...)(?:iness|ness|ing|ies|ed|es|er|(?<!s)s|e|y)$", "", word)
    return re.sub(r"(?<=..)(.)\1$", r"\1", root)
