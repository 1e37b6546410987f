"""The record of finished matches across evenings: who has won what, and the best to beat."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import date
from hashlib import sha256
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from tablekit import Game
from tablekit.core.declare.options import as_typed, changed_in
from tablekit.core.text import listed, printable
from tablekit.display.faces import value_text
from tablekit.driver.driver import Driver
from tablekit.files.paths import data_directory

_LONGEST_VALUE = 24


class Effort(Struct, frozen=True):
    """How well a lone player or team did."""

    table: str
    """How it differed from the usual game. Only efforts at the same table are compared."""
    team: str
    won: bool
    score: float
    low_wins: bool
    count: float
    unit: str
    """What was counted, and is better when low: `move`, or the game's own `About.fewest`."""
    take_backs: int = 0
    """In solitaire, how many moves were taken back. A win with none beats any with some."""

    @property
    def merit(self) -> tuple[float, ...]:
        """The more, the better."""
        score, count = -self.score if self.low_wins else self.score, -self.count * self.won
        measures = (score, count) if self.unit == "move" else (count, score)
        return self.won, self.won and not self.take_backs, *measures

    def __str__(self) -> str:
        took = f"in {value_text(self.count)} {self.unit}{'s' * (self.count != 1)}"
        scoring = f"a score of {value_text(self.score)}"
        win = f"a win {took}, with {scoring}" if self.score else f"a win {took}"
        helped = f", after taking back {self.take_backs}" if self.take_backs else ""
        return (win if self.won else scoring) + helped


class FinishedMatch(Struct, frozen=True, omit_defaults=True):
    """A line of the record. Bots are in none of its lists."""

    game: str
    title: str
    day: date
    people: tuple[str, ...]
    winners: tuple[str, ...]
    effort: Effort | None = None
    attempt: str = ""
    """Names a game of solitaire, which can end again after a take-back. Its last end counts."""


def keep(driver: Driver, save: Path | None = None) -> None:
    """Add the match that has just ended, if people played in it and the file can be written."""
    result, game = driver.match.result, driver.game
    if not (result and driver.people):
        return
    names = {seat: driver.players[seat].name for seat in driver.people}
    winners = tuple(name for seat, name in names.items() if seat in result.winners)
    effort = _effort(driver) if len(game.seating.teams) == 1 else None
    attempt = f"{save.name} {driver.seed} {driver.number}" if save and driver.is_solitaire else ""
    people = (*names.values(),)
    entry = FinishedMatch(game.name, game.title, date.today(), people, winners, effort, attempt)
    with suppress(OSError):
        _path().parent.mkdir(parents=True, exist_ok=True)
        with _path().open("a+b") as file:
            file.seek(max(file.seek(0, os.SEEK_END) - 1, 0))
            after_a_cut_line = b"" if file.read() in (b"", b"\n") else b"\n"
            file.write(after_a_cut_line + msgspec.json.encode(entry) + b"\n")


def finished(game: str | None = None) -> list[FinishedMatch]:
    """The matches of one game or of all, oldest first. A line that cannot be read is left out."""
    entries, decoder = [], msgspec.json.Decoder(FinishedMatch)
    with suppress(OSError):
        for line in _path().read_bytes().removeprefix(b"\xef\xbb\xbf").splitlines():
            with suppress(ValueError, RecursionError):
                entries.append(decoder.decode(line))
    last = {entry.attempt: entry for entry in entries}
    standing = (each for each in entries if not each.attempt or last[each.attempt] is each)
    return [entry for entry in standing if game in (None, entry.game)]


def standings(entries: Iterable[FinishedMatch]) -> list[tuple[str, int, int]]:
    """Each name, in any letter case, with its wins and its matches. The most wins come first."""
    spelled, won, played = dict[str, str](), Counter[str](), Counter[str]()
    for entry in entries:
        spelled |= {name.casefold(): printable(name) for name in entry.people}
        played.update(map(str.casefold, entry.people))
        won.update(map(str.casefold, entry.winners))
    order = sorted(played, key=lambda name: (-won[name], played[name]))
    return [(spelled[name], won[name], played[name]) for name in order]


def best_text(entries: Iterable[FinishedMatch], game: Game | None = None) -> Iterator[str]:
    """The best effort at each table that has been played, or only at this game's."""
    for entry in _bests(entries):
        if entry.effort and (game is None or entry.effort.table == _table(game)):
            who = f"{entry.effort.team}, {entry.day.day} {entry.day:%b %Y}"
            table = f" with {entry.effort.table}" if entry.effort.table and not game else ""
            yield printable(f"Best to beat{table}: {entry.effort} ({who}).")


def to_beat(driver: Driver) -> str:
    """For a lone player or team, the best so far at this table."""
    if len(driver.game.seating.teams) > 1 or not driver.people:
        return ""
    return next(best_text(finished(driver.game.name), driver.game), "")


def news(driver: Driver) -> str:
    """What the record says once a match has been added to it."""
    entries = finished(driver.game.name)
    here = [e for e in entries if e.effort and e.effort.table == _table(driver.game)]
    for best in _bests(here) if driver.people else ():
        is_new = best is entries[-1] and len(here) > 1
        return printable(f"A new best: {best.effort}!") if is_new else to_beat(driver)
    present = {driver.players[seat].name.casefold() for seat in driver.people}
    rows = [row for row in standings(entries) if row[0].casefold() in present]
    wins = listed(f"{name} {won} of {played}" for name, won, played in rows)
    return f"Wins so far: {wins}." if any(played > 1 for *_, played in rows) else ""


def _bests(entries: Iterable[FinishedMatch]) -> Sequence[FinishedMatch]:
    bests: dict[tuple[str, str], tuple[tuple[float, ...], FinishedMatch]] = {}
    for entry in entries:
        if (effort := entry.effort) and (effort.won or effort.score):
            table = entry.game, effort.table
            if table not in bests or effort.merit > bests[table][0]:
                bests[table] = effort.merit, entry
    return [entry for _, entry in bests.values()]


def _effort(driver: Driver) -> Effort:
    match, about = driver.match, driver.game.about
    assert match.result, "only a finished match is kept"
    count: Any = sum(1 if move else -1 for _, move in match.history)
    if about.fewest:
        count = match.view(None, match.log_length).counters.get(about.fewest) or 0
    return Effort(
        table=_table(driver.game),
        team=" & ".join(player.name for player in driver.players),
        won=bool(match.result.winners),
        score=(min if about.low_wins else max)(match.result.scores, default=0),
        low_wins=about.low_wins,
        count=count,
        unit=about.fewest or "move",
        take_backs=driver.take_backs,
    )


def _table(game: Game) -> str:
    changes = [] if game.seats == game.about.default_seats else [f"seats={game.seats}"]
    for name, value in changed_in(game.options).items():
        if len(typed := as_typed(value)) > _LONGEST_VALUE:
            typed = f"#{sha256(typed.encode(errors='replace')).hexdigest()[:6]}"
        changes.append(f"{name}={typed}")
    return ", ".join([*changes, *sorted(each.name for each in game.house_rules)])


def _path() -> Path:
    return data_directory() / "record.jsonl"
