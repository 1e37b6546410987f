"""Randomness as a pure function of a seed and a count.

It is the same on every Python, has no state to copy, and cannot be foretold from the cards seen.
"""

from collections.abc import Sequence
from functools import partial
from hashlib import shake_128
from struct import unpack_from
from typing import Any, TypeVar

from tablekit.core.errors import BadInput
from tablekit.core.text import quoted

SEED_BITS = 256
T = TypeVar("T")


def fresh_seed() -> int:
    """128 unpredictable bits."""
    from secrets import randbits

    return randbits(128)


def checked_seed(seed: Any) -> int:
    """A plain int from any kind of whole number or, for None, a fresh seed."""
    if type(seed) is int and seed.bit_length() <= SEED_BITS:
        return seed
    if seed is None:
        return fresh_seed()
    if not hasattr(seed, "__index__"):
        raise BadInput(f"a seed is a whole number, not {quoted(seed)}")
    whole: int = seed.__index__()
    if whole.bit_length() > SEED_BITS:
        raise BadInput(f"a seed has at most {SEED_BITS} bits")
    return int(whole)


def derive(seed: int, *purpose: str | int) -> int:
    """A 128-bit seed for one purpose, which tells nothing of `seed` or of other purposes."""
    return int.from_bytes(shake_128(repr((seed, *purpose)).encode()).digest(16))


def match_seed(seed: int, number: int) -> int:
    """The seed of a series' match, counted from 1."""
    return derive(seed, "match", number) if number > 1 else seed


def shuffled(items: Sequence[T], seed: int, count: int) -> list[T]:
    """The items in the order that this seed's `count`th shuffle gives."""
    size = len(items)
    noise = bytearray(shake_128(b"%d/%d" % (seed, count)).digest(8 * size + 1))
    # Each item's key is the next eight bytes, lowest first. Floats sort several times faster than
    # long ints, so the top seven are read as one, under a byte that makes it positive and finite.
    noise[8::8] = b"\x3f" * size
    return sorted(items, key=partial(next, iter(unpack_from(f"<{size}d", noise, 1))))
