"""A trained bot's file, which is JSON. tests/bots/formats has a file of each version."""

from pathlib import Path
from typing import Any
from zlib import crc32

import msgspec
from msgspec import Struct, structs

from tablekit import BadInput, Game
from tablekit.bots.network.reward import Reward
from tablekit.core.text import quoted
from tablekit.files.disk import trying_to, write_whole
from tablekit.loading.spec import GameSpec

KIND, FORMAT = "tablekit bot", 1
LARGEST_FILE = 64 * 2**20


class Scaled(Struct, frozen=True):
    """Named inputs. Each has its mean taken off, and is then divided by its spread."""

    names: tuple[str, ...] = ()
    means: tuple[float, ...] = ()
    spreads: tuple[float, ...] = ()


class Learnt(Struct, frozen=True, kw_only=True):
    """All that training leaves."""

    kind: str = KIND
    format: int = FORMAT
    spec: GameSpec
    matches: int = 0
    temperature: float = 1.0
    """At 1 it mixes its moves as it did in training, and near 0 it always takes its favourite."""
    reward: Reward
    inputs: Scaled
    relations: Scaled
    terms: tuple[str, ...]
    weights: dict[str, bytes]
    """Little-endian float16, row by row."""
    checksum: int = 0


class _Label(Struct):
    kind: Any = None
    format: Any = None


def encoded(learnt: Learnt) -> bytes:
    """The file's content."""
    learnt = msgspec.json.decode(msgspec.json.encode(learnt), type=Learnt)  # So that 1 is 1.0.
    return msgspec.json.encode(structs.replace(learnt, checksum=_checksum(learnt))) + b"\n"


def decoded(content: bytes) -> Learnt:
    """The reverse of `encoded`. BadInput says why it cannot be used."""
    content = content.removeprefix(b"\xef\xbb\xbf")
    try:
        label = msgspec.json.decode(content, type=_Label)
    except (ValueError, RecursionError):
        if KIND.encode() in content[:100]:
            raise BadInput("it is damaged or cut short") from None
        label = _Label()
    if label.kind != KIND:
        raise BadInput("it was not made by `tablekit train`")
    if label.format != FORMAT:
        raise BadInput(f"its format is {quoted(label.format)}; a newer tablekit may read that")
    try:
        learnt = msgspec.json.decode(content, type=Learnt)
    except (ValueError, RecursionError) as error:
        raise BadInput(f"it is damaged: {error}") from None
    if learnt.checksum != _checksum(learnt):
        raise BadInput("it is damaged: its checksum does not match")
    return learnt


def read_learnt(path: Path, game: Game) -> Learnt:
    """A file that was trained on this game, though perhaps with other cards, seats or options."""
    try:
        if path.exists() and not path.is_file():
            raise BadInput("it is not a file")
        if path.stat().st_size > LARGEST_FILE:
            raise BadInput(f"it is larger than {LARGEST_FILE >> 20} MB")
        learnt = decoded(path.read_bytes())
        if learnt.spec.game != game.name:
            raise BadInput(f"it was trained on {quoted(learnt.spec.game)}, not {game.name!r}")
    except (BadInput, OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise BadInput(f"cannot use {path} as a trained bot: {cause}") from None
    return learnt


def write_learnt(path: Path, learnt: Learnt) -> None:
    """The reverse of `read_learnt`."""
    with trying_to(f"write {path}"):
        write_whole(path, encoded(learnt))


def _checksum(learnt: Learnt) -> int:
    """Of what it holds and not of its text, so that an editor may lay the file out afresh."""
    return crc32(msgspec.msgpack.encode(structs.replace(learnt, checksum=0), order="sorted"))
