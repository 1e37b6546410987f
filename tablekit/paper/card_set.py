"""The cards to be printed, from a game or from a bare spreadsheet."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, Self

import attrs

from tablekit import Card, Game
from tablekit.core.declare.looks import Face, Looks, PluginLooks
from tablekit.core.internal import files_of, looks_of, rulebook
from tablekit.display.art import Art
from tablekit.display.designs import Back, Design, Designs, tokens_of
from tablekit.display.rich_text import ICON
from tablekit.display.words.rules import Leaflet, leaflet_of
from tablekit.files.cards import CardFile
from tablekit.files.roles import faces_of

OwnLooks = Mapping[str, Path]
"""Any `icons`, `font` and `template` that the command line named. They win over a game's."""


@attrs.frozen
class CardSet:
    """A deck, with its designs and any rules."""

    name: str
    source: str
    """What tells this deck from any other on this computer."""
    designs: Designs
    cards: Sequence[Card]
    leaflet: Leaflet | None = None

    @classmethod
    def of_game(cls, game: Game, own: OwnLooks) -> Self:
        """Every card that a game starts with."""
        book, file = rulebook(game), files_of(game).get(game.name)
        cards = [book.faces[card] for card in book.cards]
        designs = _designs(game.name, book.faces.values(), looks_of(game), own, tokens_of(game))
        source = str(Path(file).resolve()) if file else game.name
        return cls(game.name, source, designs, cards, leaflet_of(game))

    @classmethod
    def of_files(
        cls, paths: Sequence[Path], file: CardFile, roles: dict[str, Any], own: OwnLooks
    ) -> Self:
        """The cards of some spreadsheets, with no game written yet."""
        faces = [_face(file, name, parts) for name, parts in faces_of(file, roles).items()]
        looks = PluginLooks(Looks(faces=faces), str(paths[0].resolve().parent))
        designs = _designs(paths[0].name, file.cards, [looks], own)
        source = " ".join(map(str, [*map(Path.resolve, paths), file.arguments.get("sheet") or ""]))
        return cls(paths[0].stem, source, designs, file.cards)

    def apart(self) -> tuple[Self, Self]:
        """The cards, and the tokens, which are of another size."""
        tokens = [card for card in self.cards if card.name in self.designs.tokens]
        cards = [card for card in self.cards if card.name not in self.designs.tokens]
        coins = attrs.evolve(self, name=f"{self.name}-tokens", cards=tokens, leaflet=None)
        return attrs.evolve(self, cards=cards), attrs.evolve(coins, source=f"{self.source} tokens")

    @cached_property
    def copies(self) -> Counter[Design]:
        """Each design, in the deck's order, with how many there are of it."""
        return Counter(map(self.designs.of, self.cards))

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


def _designs(
    name: str,
    cards: Iterable[Card],
    looks: Sequence[PluginLooks],
    own: OwnLooks,
    tokens: Iterable[Card] = (),
) -> Designs:
    arts = {part: Art.at(path) for part, path in own.items()}
    first = [PluginLooks(Looks(icons=a.source), a.folder)] if (a := arts.get("icons")) else []
    first += [PluginLooks(Looks(font=a.source), a.folder)] if (a := arts.get("font")) else []
    return Designs(name, cards, [*first, *looks], arts.get("template"), tokens)
