"""What was printed before, so that only changes need be printed, and only our files replaced."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from hashlib import sha256
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from tablekit.display.designs import Design, key_of
from tablekit.display.drawing.pictures import content_of
from tablekit.files.disk import kept
from tablekit.files.paths import data_directory
from tablekit.paper.card_set import CardSet


@contextmanager
def changes(cards: CardSet, shape: str) -> Iterator[tuple[Counter[Design], Counter[str]]]:
    """The cards that are new or changed, and by title those that no longer belong in the deck.

    If the block ends well, the deck on paper is taken to be this one.
    """
    digests = {design: _digest(design) for design in cards.copies}
    now = {digest: (str(each.front), cards.copies[each]) for each, digest in digests.items()}
    with _record(key_of(cards.source, shape), tuple[str, int]) as printed:
        had = Counter({each: printed.get(digest, ("", 0))[1] for each, digest in digests.items()})
        stale = Counter[str]()
        for digest, (title, count) in printed.items():
            stale[title] += max(count - now.get(digest, ("", 0))[1], 0)
        yield cards.copies - had, +stale
        printed.clear()
        printed.update(now)


def write_into(folder: Path, files: Iterable[tuple[str, bytes]]) -> Iterator[Path]:
    """Write each under its name, or with a number added if a file that is not ours has that.

    A file is ours if we wrote it and nobody has changed it since.
    """
    folder.mkdir(parents=True, exist_ok=True)
    with _record(_hashed(os.fsencode(folder.resolve())), str) as ours:
        for name, content in files:
            path, number, digest = folder / name, 1, _hashed(content)
            while os.path.lexists(path):
                if path.is_file() and _hashed(path.read_bytes()) in (ours.get(path.name), digest):
                    break
                path = (folder / name).with_stem(f"{Path(name).stem}-{(number := number + 1)}")
            path.write_bytes(content)
            ours[path.name] = digest
            yield path


@contextmanager
def _record(name: str, kind: Any) -> Iterator[dict[str, Any]]:
    """It is kept again afterwards, if it can be. One that is missing or damaged is empty."""
    path, record = data_directory() / "printed" / f"{name}.json", {}
    with suppress(OSError, msgspec.DecodeError):
        record = msgspec.json.decode(path.read_bytes(), type=dict[str, kind])
    yield record
    kept(path, msgspec.json.encode(record))


def _hashed(content: bytes) -> str:
    return sha256(content).hexdigest()


def _digest(design: Design) -> str:
    """A picture counts by what is in its file, and not by the file's date."""
    files = [*design.arts, *filter(None, [design.deck.font])]
    arts = [(art.source, sha256(content_of(art)).digest()) for art in files]
    texts = (design.title, design.text, design.flavour)
    styles = [run.style for text in texts for paragraph in text for run in paragraph.runs]
    corners = [each and each.stat for each in design.corners]
    said = msgspec.json.encode([replace(design.front, key=""), corners, styles])
    boxed = [each.stat for each in design.values]
    return key_of(said, boxed, design.full_art, design.back.colour, design.back.word, arts)
