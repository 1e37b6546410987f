"""What was last printed of each deck, so that only what has changed need be printed again."""

from collections import Counter
from hashlib import sha256
from pathlib import Path

import attrs
import msgspec
from msgspec.structs import replace

from tablekit.display.designs import Design, key_of
from tablekit.display.drawing.pictures import content_of
from tablekit.files.paths import data_directory
from tablekit.paper.card_set import CardSet

_Record = dict[str, tuple[str, int]]
"""By a digest of all that is on a card: its title, and how many there are."""


@attrs.frozen
class Printing:
    """A deck as it is now, beside what was last printed of it."""

    _path: Path
    _cards: CardSet
    _digests: dict[Design, str]
    _before: _Record

    @classmethod
    def of(cls, cards: CardSet) -> "Printing":
        """A record that is missing or damaged means that nothing has been printed."""
        path = data_directory() / "printed" / f"{key_of(cards.source, cards.shape)}.json"
        try:
            before = msgspec.json.decode(path.read_bytes(), type=_Record)
        except (OSError, msgspec.DecodeError):
            before = {}
        return cls(path, cards, {design: _digest(design) for design in cards.copies}, before)

    @property
    def new(self) -> Counter[Design]:
        """The cards that have changed, and any further copies."""
        printed = {digest: count for digest, (_, count) in self._before.items()}
        had = {design: printed.get(digest, 0) for design, digest in self._digests.items()}
        return self._cards.copies - Counter(had)

    @property
    def stale(self) -> Counter[str]:
        """By title, the printed cards that no longer belong in the deck."""
        now, stale = self._now(), Counter[str]()
        for digest, (title, count) in self._before.items():
            stale[title] += max(count - now.get(digest, (title, 0))[1], 0)
        return +stale

    def keep(self) -> None:
        """Note that the deck on paper is now this one."""
        self._path.parent.mkdir(parents=True, exist_ok=True)
        self._path.write_bytes(msgspec.json.encode(self._now()))

    def _now(self) -> _Record:
        copies = self._cards.copies
        return {digest: (str(each.front), copies[each]) for each, digest in self._digests.items()}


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
