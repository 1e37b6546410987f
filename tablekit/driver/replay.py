"""Playing a save's lines again, in a time that is linear in their number."""

from collections import deque
from collections.abc import Iterable, Iterator

from tablekit import BadInput, Game, IllegalMove, Match
from tablekit.core.text import quoted
from tablekit.driver.driver import Driver
from tablekit.loading.discovery import Source
from tablekit.saves.earlier_rules import was_stuck
from tablekit.saves.format import Entry
from tablekit.saves.reading import Save, SaveFile, damaged, read


def resume(file: SaveFile, game: Source | None = None, house_rules: Iterable[Source] = ()) -> Match:
    """The match in a save (of a series, the latest), from a path or an open text file.

    A game or house rule that is a file must be named here, for a save never chooses what runs.
    """
    saved = read(file)
    return replayed(saved, saved.load_game(game, house_rules)).match


def replayed(saved: Save, game: Game) -> Driver:
    """The driver as it stands after the last line."""
    return deque(replaying(saved, game), maxlen=1)[0][0]


def replaying(saved: Save, game: Game) -> Iterator[tuple[Driver, Entry | None]]:
    """One driver, at the start of each match and after each line, with that line."""
    players = saved.header.players
    driver = Driver(game, saved.header.seed, players, saved.header.best_of)
    yield driver, None
    for number, entry in saved.entries():
        if driver.match.result and not driver.over and entry.move is not None:
            driver.next_match()
            yield driver, None
        try:
            if entry.seat in range(len(players)):
                driver.hand_over(entry.seat, entry.by or players[entry.seat])
            driver.apply(entry.seat, entry.move, is_recorded=True)
            if entry.over and was_stuck(saved.header, driver.match):
                driver.apply(entry.seat, "resign")
        except (IllegalMove, BadInput) as error:
            what = "the take-back" if entry.move is None else quoted(entry.move)
            raise damaged(saved.name, number, f"{what} is refused: {error}") from None
        yield driver, entry
    for seat, player in enumerate(players):
        driver.hand_over(seat, player)
