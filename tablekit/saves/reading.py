"""Opening a save. Nothing here writes, and no path in a save is ever followed."""

import json
from collections.abc import Iterable, Iterator, Sequence
from os import PathLike
from typing import IO, Any

import attrs

from tablekit.core.errors import BadInput, IllegalMove, quoted
from tablekit.core.game import Game
from tablekit.core.match import Match
from tablekit.files.paths import typed_path
from tablekit.plugins.discovery import Plugin, Source, find
from tablekit.plugins.loading import assemble
from tablekit.saves.format import FORMAT, Edition, Entry, Header
from tablekit.saves.series import Series

LARGEST_SAVE = 50_000_000
File = str | PathLike[str] | IO[str]


@attrs.frozen
class Save:
    """A save that has been read, but not yet checked against its game."""

    name: str
    header: Header
    entries: dict[int, Entry]
    """By line number."""
    text: str = ""
    """Its whole lines as they were, with no BOM and with Unix endings."""

    @property
    def over(self) -> bool:
        """Whether its last line says that all is over."""
        return any(entry.over for entry in self.entries.values())

    def load_game(self, game: Source | None = None, house_rules: Iterable[Source] = ()) -> Game:
        """The game that it was saved from. Any part that was a file must be named again."""
        header = self.header
        try:
            plugin = _plugin(header.game, [] if game is None else [find(game)], None)
            name = plugin.about.name
            named = [find(source, house_rule_for=name) for source in house_rules]
            saved = {each.name: each for each in header.house_rules}
            if extra := [each.about.name for each in named if each.about.name not in saved]:
                raise BadInput(f"it was not played with {extra[0]}")
            changes = [
                _plugin(edition, [each for each in named if each.about.name == edition.name], name)
                for edition in saved.values()
            ]
            loaded = assemble(plugin, header.seats, header.options, changes, trusted=False)
        except BadInput as error:
            raise BadInput(f"cannot open {self.name}: {error}") from None
        if loaded._fingerprint() != header.decks:
            raise BadInput(f"cannot open {self.name}: the cards of {name} have changed since")
        return loaded

    def replaying(self, game: Game) -> Iterator[tuple[Series, Entry | None]]:
        """The series at the start and after each line, with that line. It is one object."""
        series = Series(game, self.header.seed, self.header.best_of)
        yield series, None
        for number, entry in self.entries.items():
            if series.match.result and not series.over:
                series.next_match()
                yield series, None
            try:
                series.apply(entry)
            except (IllegalMove, BadInput) as error:
                what = "the take-back" if entry.move is None else quoted(entry.move)
                raise _damaged(self.name, number, f"{what} is refused: {error}") from None
            yield series, entry

    def replayed(self, game: Game) -> Series:
        """The series as it stands after the last line."""
        *_, (series, _) = self.replaying(game)
        return series


def resume(file: File, game: Source | None = None, house_rules: Iterable[Source] = ()) -> Match:
    """The match in a save (of a series, the latest), from a path or an open text file.

    A game or house rule that is a file must be named here, for a save never chooses what runs.
    """
    saved = read(file)
    return saved.replayed(saved.load_game(game, house_rules)).match


def read(file: File) -> Save:
    """Read a save. A last line that was cut short while being written is dropped."""
    name, text = _text(file)
    lines = text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n").split("\n")
    filled = [(number, line) for number, line in enumerate(lines, 1) if line.strip()]
    if not filled:
        raise BadInput(f"{name} is empty")
    (first, top), *rest = filled
    header, entries = _header(name, first, _json(top)), {}
    for number, line in rest:
        data = _json(line)
        if data is None and number == len(lines):
            break
        try:
            entries[number] = Entry.from_json(data)
        except ValueError as error:
            raise _damaged(name, number, error) from None
    whole = "".join(f"{line}\n" for _, line in filled[: len(entries) + 1])
    return Save(name, header, entries, whole)


def _header(name: str, number: int, data: Any) -> Header:
    version = data.get("format") if isinstance(data, dict) else None
    if type(version) is not int or version < 1:
        raise BadInput(f"{name} is not a tablekit save, or its header (line {number}) is damaged")
    if version > FORMAT:
        raise BadInput(f"{name} is in a newer format ({version}); upgrade tablekit to open it")
    try:
        return Header.from_json(data)
    except (ValueError, BadInput) as error:
        raise _damaged(name, number, error) from None


def _plugin(edition: Edition, named: Sequence[Plugin], house_rule_for: str | None) -> Plugin:
    if not named and edition.file:
        flag = "--with" if house_rule_for else "--game"
        raise BadInput(
            f"{quoted(edition.name)} was the file {edition.file[-200:]!r}; "
            f"if you trust that file, name it with {flag}"
        )
    try:
        plugin = named[0] if named else find(edition.name, False, house_rule_for)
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


def _text(file: File) -> tuple[str, str]:
    is_path = isinstance(file, str | PathLike)
    name = str(file if is_path else getattr(file, "name", "the save"))
    try:
        if isinstance(file, str | PathLike):
            with typed_path(file).open("rb") as opened:
                content: str | bytes = opened.read(LARGEST_SAVE + 1)
        else:
            content = file.read(LARGEST_SAVE + 1)
    except (OSError, ValueError) as error:
        raise BadInput(f"cannot read {name}: {getattr(error, 'strerror', None) or error}") from None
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


def _damaged(name: str, number: int, cause: object) -> BadInput:
    return BadInput(f"{name} is damaged at line {number}: {cause}")
