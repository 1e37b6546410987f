"""Opening a save. Nothing here writes, and no path in a save is ever followed."""

import json
import re
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import islice
from os import PathLike
from typing import IO, Any

import attrs
from msgspec import UNSET

from tablekit import BadInput, Game
from tablekit.core.declare.options import as_saved
from tablekit.core.text import quoted
from tablekit.files.disk import trying_to
from tablekit.files.paths import typed_path
from tablekit.loading.card_edits import CardEdits
from tablekit.loading.discovery import Plugin, Source, find, introduce
from tablekit.loading.earlier_decks import Renew, with_cards
from tablekit.loading.loader import assemble
from tablekit.saves.earlier_rules import as_played
from tablekit.saves.format import FORMAT, Edition, Entry, Header

LARGEST_SAVE = 50_000_000
LONGEST_ENTRY = 100_000
SaveFile = str | PathLike[str] | IO[str]


@attrs.frozen
class Save:
    """A save whose header has been read. The rest is read as it is needed."""

    name: str
    header: Header
    text: str = ""
    """With no BOM and with Unix endings."""

    @property
    def over(self) -> bool:
        """Whether its last line says that all is over."""
        last = _json(self.text.rstrip().rpartition("\n")[2][:LONGEST_ENTRY])
        return isinstance(last, dict) and last.get("over") is True

    def entries(self) -> Iterator[tuple[int, Entry]]:
        """Each later line with its number, as far as the first that is damaged."""
        for number, line in islice(_lines(self.text), 1, None):
            try:
                yield number, Entry.from_json(_json(line) if len(line) < LONGEST_ENTRY else None)
            except BadInput as error:
                raise damaged(self.name, number, error) from None

    def load_game(self, game: Source | None = None, house_rules: Iterable[Source] = ()) -> Game:
        """The game that it was saved from. Any part that was a file must be named again."""
        named = list(house_rules)

        def load(header: Header) -> Game:
            if loaded := with_cards(header.decks, partial(_assembled, game, named, header)):
                return loaded
            raise BadInput(f"the cards of {header.game} have changed since")

        try:
            return as_played(self.header, load, lambda: (entry for _, entry in self.entries()))
        except BadInput as error:
            raise BadInput(f"cannot open {self.name}: {error}") from None


def read(file: SaveFile) -> Save:
    """Read a save. A last line that was cut short while being written is dropped."""
    name, text = _text(file)
    text = text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    for number, line in _lines(text):
        header, (whole, _, last) = _header(name, number, _json(line)), text.rpartition("\n")
        is_cut_short = whole.strip() and len(last) < LONGEST_ENTRY and _json(last) is None
        return Save(name, header, f"{whole if is_cut_short else text}\n")
    raise BadInput(f"{name} is empty")


def _lines(text: str) -> Iterator[tuple[int, str]]:
    number, start = 1, 0
    for line in re.finditer(r"\S.*", text):
        number, start = number + text.count("\n", start, line.start()), line.start()
        yield number, line[0]


def _header(name: str, number: int, data: Any) -> Header:
    version = data.get("format") if isinstance(data, dict) else None
    if type(version) is not int or version < 1:
        raise BadInput(f"{name} is not a tablekit save, or its header (line {number}) is damaged")
    if version > FORMAT:
        raise BadInput(f"{name} is in a newer format ({version}); upgrade tablekit to open it")
    try:
        return Header.from_json(data)
    except BadInput as error:
        raise damaged(name, number, error) from None


def _assembled(game: Source | None, changes: list[Source], header: Header, renew: Renew) -> Game:
    edition = Edition(header.game, header.version, header.file)
    plugin = renew(_plugin(edition, None if game is None else find(game), None))
    name, saved = plugin.about.name, {each.name: each for each in header.house_rules}
    named = {each.about.name: each for each in (find(c, house_rule_for=name) for c in changes)}
    for extra in named.keys() - saved:
        raise BadInput(f"it was not played with {extra}")
    plugins = [renew(_plugin(each, named.get(each.name), name)) for each in saved.values()]
    options = as_saved(plugin.game.options, header.options)
    return assemble(plugin, header.seats, options, plugins, False, header.ignores or ())


def _plugin(edition: Edition, named: Plugin | None, house_rule_for: str | None) -> Plugin:
    if house_rule_for and edition.traits is not UNSET:
        named = introduce(CardEdits(house_rule_for, edition.traits))
    if not named and edition.file:
        flag = "--with" if house_rule_for else "--game"
        raise BadInput(
            f"{quoted(edition.name)} was the file {edition.file[-200:]!r}; "
            f"if you trust that file, name it with {flag}"
        )
    try:
        plugin = named or find(edition.name, False, house_rule_for)
    except BadInput:
        raise BadInput(f"it needs {quoted(edition.name)}, which is not installed") from None
    about = plugin.about
    if about.name != edition.name:
        raise BadInput(f"it is a match of {quoted(edition.name)}, not of {about.name}")
    if about.version != edition.version:
        raise BadInput(
            f"it was played by version {edition.version} of the rules of {about.name}, "
            f"and this is version {about.version}"
        )
    return plugin


def _text(file: SaveFile) -> tuple[str, str]:
    name = str(file if isinstance(file, str | PathLike) else getattr(file, "name", "the save"))
    with trying_to(f"read {name}"):
        if isinstance(file, str | PathLike):
            with typed_path(file).open("rb") as opened:
                content: str | bytes = opened.read(LARGEST_SAVE + 1)
        else:
            content = file.read(LARGEST_SAVE + 1)
    if len(content) > LARGEST_SAVE:
        raise BadInput(f"{name} is over {LARGEST_SAVE // 10**6} MB, too large to be a save")
    if isinstance(content, bytes):
        content = content.decode(json.detect_encoding(content), errors="replace")
    return name, content


def _json(line: str) -> Any:
    try:
        return json.loads(line)
    except (ValueError, RecursionError):
        return None


def damaged(name: str, number: int, cause: object) -> BadInput:
    """The error for a line that cannot be read or played."""
    return BadInput(f"{name} is damaged at line {number}: {cause}")
