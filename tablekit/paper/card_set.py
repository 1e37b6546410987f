"""The cards to be printed, from a game or from a bare spreadsheet."""

from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import attrs

from tablekit.core.declare.cards import Card
from tablekit.core.declare.looks import Face, Looks, PluginLooks
from tablekit.core.internal import files_of, looks_of, rulebook
from tablekit.core.play.game import Game
from tablekit.display.art import Art
from tablekit.display.designs import Back, Design, Designs
from tablekit.display.drawing.fonts import Font, font_of
from tablekit.display.rich_text import ICON
from tablekit.display.words.rules import Leaflet, leaflet_of
from tablekit.files.cards import CardFile
from tablekit.files.roles import Roles, faces_of


@attrs.frozen
class OwnLooks:
    """Files that were named on the command line, wherever they are. They win over a game's."""

    icons: Path | None = None
    font: Path | None = None
    template: Path | None = None

    def designs(self, name: str, cards: Iterable[Card], looks: Sequence[PluginLooks]) -> Designs:
        """The designs of some cards, with these over their looks."""
        icons, font, template = (Art.at(path) if path else None for path in attrs.astuple(self))
        own = [PluginLooks(Looks(icons=icons.source), icons.folder)] if icons else []
        own += [PluginLooks(Looks(font=font.source), font.folder)] if font else []
        return Designs(name, cards, [*own, *looks], template)


@attrs.frozen
class CardSet:
    """Each design, in the deck's order, with how many copies of it there are."""

    name: str
    source: str
    """What tells this deck from any other on this computer."""
    shape: str
    copies: Counter[Design]
    designs: Designs
    leaflet: Leaflet | None = None

    @classmethod
    def of_game(cls, game: Game, own: OwnLooks) -> "CardSet":
        """Every card that a game starts with."""
        book, file = rulebook(game), files_of(game).get(game.name)
        designs = own.designs(game.name, book.faces.values(), looks_of(game))
        copies = _counted(designs, (book.faces[card] for card in book.cards))
        source = str(Path(file).resolve()) if file else game.name
        return cls(game.name, source, designs.shape, copies, designs, leaflet_of(game))

    @classmethod
    def of_files(
        cls, paths: Sequence[Path], file: CardFile, roles: Roles, own: OwnLooks
    ) -> "CardSet":
        """The cards of some spreadsheets, with no game written yet."""
        faces = [_face(file, name, parts) for name, parts in faces_of(file, roles).items()]
        looks = PluginLooks(Looks(faces=faces), str(paths[0].resolve().parent))
        designs = own.designs(paths[0].name, file.cards, [looks])
        source = " ".join(map(str, [*map(Path.resolve, paths), file.arguments.get("sheet") or ""]))
        return cls(paths[0].stem, source, designs.shape, _counted(designs, file.cards), designs)

    @property
    def font(self) -> Font:
        """What they are written in."""
        return font_of(self.designs)

    @property
    def unknown_icons(self) -> list[str]:
        """What is written like an icon, and is none."""
        runs = (run for design in self.copies for run in design.runs)
        return list(dict.fromkeys(found[0] for run in runs for found in ICON.finditer(run.text)))

    @property
    def backs(self) -> list[Back]:
        """Each back that the cards have."""
        return list(dict.fromkeys(design.back for design in self.copies))


def _face(file: CardFile, sheet: str, parts: dict[str, Any]) -> Face:
    """A back's picture may have been inside a workbook, so it is taken from where it was found."""

    def back(card: Card) -> object:
        cell = card.traits[parts["back"]]
        return Art.at(file.pictures[str(cell)]) if cell in file.pictures else cell

    found: dict[str, Any] = {}
    if file.back and parts.get("back") == file.back:
        found = {"back": back, "hidden": [*parts.get("hidden", ()), file.back]}
    return Face(when=lambda card: card.traits.get(file.source or "", "") == sheet, **parts | found)


def _counted(designs: Designs, cards: Iterable[Card]) -> Counter[Design]:
    return Counter(map(designs.of, cards))
