"""The finished matches in some saves: from their summaries or, lacking those, by replaying."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

import attrs

from tablekit import BadInput, Game, TablekitError
from tablekit.core.players import Player
from tablekit.driver.replay import replaying
from tablekit.saves.bundles import is_bundle, saves_of
from tablekit.saves.format import Entry, Header
from tablekit.saves.notes import MatchSummary
from tablekit.saves.reading import Save, read
from tablekit.saves.summary import standing_moves, summary_of

Loader = Callable[[], Game]

_SUFFIXES = (".jsonl", ".json", ".save", ".txt", ".zip", "")


@attrs.frozen
class Playtest:
    """One finished match."""

    source: str
    number: int
    """Which match of its series it is, from 1."""
    header: Header
    entries: list[Entry]
    summary: MatchSummary

    @property
    def players(self) -> tuple[Player, ...]:
        """Who sat in each seat. A save that names nobody is taken to be of people."""
        unnamed = (Player(f"p{seat + 1}") for seat in range(self.header.seats))
        return self.header.players or tuple(unnamed)


@attrs.define
class Playtests:
    """The matches that count, oldest first, and what was left out."""

    matches: list[Playtest] = attrs.field(factory=list)
    unfinished: int = 0
    bots_alone: int = 0
    unreadable: list[str] = attrs.field(factory=list)
    """The cause, for each save."""
    notes: list[tuple[str, str]] = attrs.field(factory=list)
    """What playtesters wrote, each after the name of its file."""

    def add(self, save: Save, load: Loader) -> None:
        """Take in a match, or a series."""
        try:
            entries = [entry for _, entry in save.entries()]
            found = list(_summed_up(save, entries))
            is_over = any(entry.over for entry in entries)
            if not found and (is_over or save.header.best_of):
                found = list(_replayed(save, load()))
        except TablekitError as error:
            self.unreadable.append(str(error).partition("\n")[0])
            return
        self.matches += found
        self.unfinished += sum(len(match.entries) for match in found) < len(entries)

    def settle(self) -> None:
        """Count a match that was saved twice once, and bots' own only if there are no others."""
        unique = {_identity(match): match for match in self.matches}.values()
        people = [match for match in unique if any(not player.bot for player in match.players)]
        self.matches = people or list(unique)
        self.bots_alone = len(unique) - len(self.matches)


def saves_in(path: Path, unreadable: list[str]) -> Iterator[Save]:
    """The saves in a folder and below it, oldest first, or those that a file is or holds."""
    if not path.exists():
        raise BadInput(f"there is no folder {path}")
    if path.is_file():
        yield from saves_of(path, unreadable) if is_bundle(path) else [read(path)]
        return
    files = [
        file
        for file in path.rglob("*")
        if file.suffix.lower() in _SUFFIXES and file.is_file()
        if not any(part.startswith(".") for part in file.relative_to(path).parts)
    ]
    yield from read_all(sorted(files, key=lambda file: (file.stat().st_mtime_ns, file)), unreadable)


def read_all(files: Iterable[Path], unreadable: list[str]) -> Iterator[Save]:
    """Those that are saves. Of one that is named like a save and is not, the cause is noted."""
    for file in files:
        try:
            yield from saves_of(file, unreadable) if is_bundle(file) else [read(file)]
        except BadInput as error:
            if file.suffix.lower() == ".jsonl":
                unreadable.append(str(error))


def _summed_up(save: Save, entries: list[Entry]) -> Iterable[Playtest]:
    """The matches, if each has a summary that fits it. A series may be older than summaries."""
    found: list[Playtest] = []
    start = 0
    for end, entry in enumerate(entries, 1):
        if summary := entry.note and entry.note.summary:
            own, start = entries[start:end], end
            if not _fits(summary, save.header, own):
                return []
            found.append(Playtest(save.name, len(found) + 1, save.header, own, summary))
    return found


def _fits(summary: MatchSummary, header: Header, entries: list[Entry]) -> bool:
    moves = standing_moves((entry.seat, entry.move) for entry in entries)
    seats = [*summary.winners, summary.first or 0, summary.teams - 1]
    uses = [use for cards in summary.uses.values() for use in cards.values()]
    return (
        summary.moves == len(moves)
        and len(summary.scores) == header.seats > max(seats)
        and all(by_winners <= plays for plays, by_winners in uses)
    )


def _replayed(save: Save, game: Game) -> Iterator[Playtest]:
    entries: list[Entry] = []
    for driver, entry in replaying(save, game):
        entries += [entry] if entry else []
        if entry and driver.match.result:
            yield Playtest(save.name, driver.number, save.header, entries, summary_of(driver.match))
            entries = []


def _identity(match: Playtest) -> tuple[object, ...]:
    header, moves = match.header, tuple((entry.seat, entry.move) for entry in match.entries)
    return header.game, header.decks, header.seed, match.number, header.players, moves
