"""Values of any kind, as the numbers of an observation."""

from functools import lru_cache
from hashlib import blake2b

import numpy as np
from numpy.typing import NDArray

Vector = NDArray[np.float32]
Indexes = NDArray[np.intp]

LARGEST = 1e9
TEXT_BITS = 32


def bounded(number: float) -> float:
    """Within the range of an observation."""
    return number if -LARGEST < number < LARGEST else max(-LARGEST, min(number, LARGEST))


@lru_cache(maxsize=4_096)
def bits_of(text: str) -> NDArray[np.uint8]:
    """A game does not list the words that a counter may hold, so each gets a pattern of bits."""
    digest = blake2b(text.encode(errors="replace"), digest_size=TEXT_BITS // 8).digest()
    return np.unpackbits(np.frombuffer(digest, dtype=np.uint8))
