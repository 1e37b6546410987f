"""The cards to be printed, from a game or from a bare spreadsheet."""

import os
from collections import Counter
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import attrs

from tablekit.core.declare.cards import Card
from tablekit.core.declare.looks import Face, Looks, PluginLooks
from tablekit.core.internal import files_of, rulebook
from tablekit.core.play.game import Game
from tablekit.display.designs import Back, Design, Designs, designs_of
from tablekit.display.drawing.backs import back_drawing
from tablekit.display.drawing.cards import front_drawing
from tablekit.display.drawing.svg import Finish
from tablekit.display.words.rules import Leaflet, leaflet_of
from tablekit.files.cards import CardFile
from tablekit.files.roles import roles_of


@attrs.frozen
class CardSet:
    """Each design, in the deck's order, with how many copies of it there are."""

    name: str
    source: str
    """What tells this deck from any other on this computer."""
    shape: str
    copies: Counter[Design]
    leaflet: Leaflet | None = None

    @classmethod
    def of_game(cls, game: Game) -> "CardSet":
        """Every card that a game starts with."""
        book, designs, file = rulebook(game), designs_of(game), files_of(game).get(game.name)
        copies = _counted(designs, (book.faces[card] for card in book.cards))
        source = str(Path(file).resolve()) if file else game.name
        return cls(game.name, source, designs.shape, copies, leaflet_of(game))

    @classmethod
    def of_file(cls, path: Path, file: CardFile) -> "CardSet":
        """The cards of a spreadsheet, with no game written yet."""
        roles = roles_of(file)
        looks = Looks(faces=[Face(corners=roles.corners, text=roles.text, hidden=roles.hidden)])
        designs = Designs(path.name, file.cards, [PluginLooks(looks, None)])
        source = f"{path.resolve()} {file.arguments.get('sheet') or ''}"
        return cls(path.stem, source, designs.shape, _counted(designs, file.cards))

    @property
    def backs(self) -> list[Back]:
        """Each back that the cards have."""
        return list(dict.fromkeys(design.back for design in self.copies))


def drawn(things: Sequence[Design | Back], finish: Finish, folder: Path) -> dict[object, str]:
    """Write each thing's drawing into a folder, and give the files' names."""

    def write(number: int, thing: Design | Back) -> str:

        if isinstance(thing, Design):
            svg = front_drawing(thing, finish)
        else:
            svg = back_drawing(thing, finish)
        (folder / f"{number}.svg").write_text(svg, encoding="utf-8")
        return f"{number}.svg"

    # Most of the time goes on decoding photos, which Pillow does without Python's lock.
    with ThreadPoolExecutor(min(os.cpu_count() or 1, 4)) as pool:
        return dict(zip(things, pool.map(write, range(len(things)), things), strict=True))


def _counted(designs: Designs, cards: Iterable[Card]) -> Counter[Design]:
    return Counter(map(designs.of, cards))
