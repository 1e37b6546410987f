"""People and bots at one keyboard, playing a series that is saved as it goes."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import Self

import attrs

from tablekit.bots.lineup import lineup
from tablekit.bots.roster import bot_named, suggest
from tablekit.bots.turn import Bot
from tablekit.core.game import Game
from tablekit.core.match import Match
from tablekit.core.moves import Move
from tablekit.core.players import Player
from tablekit.core.randomness import checked_seed, derive
from tablekit.display.faces import Cast
from tablekit.display.narration import outcome_text
from tablekit.plugins.discovery import Source
from tablekit.saves import shelf
from tablekit.saves.format import Entry, Header
from tablekit.saves.reading import read
from tablekit.saves.series import Series, bots_seed
from tablekit.saves.writing import Journal


@attrs.define(eq=False)
class Sitting:
    """What both terminal tables drive. Every change goes through it, and so into the save."""

    series: Series
    players: tuple[Player, ...]
    journal: Journal
    resumed: bool = False
    _bots: dict[int, Bot] = attrs.field(init=False)

    def __attrs_post_init__(self) -> None:
        seated = enumerate(self.players)
        self._bots = {seat: bot_named(self.game, each.bot) for seat, each in seated if each.bot}

    @classmethod
    def begin(
        cls,
        game: Game,
        players: Sequence[Player],
        seed: int | None = None,
        best_of: int | None = None,
        path: Path | None = None,
    ) -> Self:
        """Start a series, saved at `path` or else in the user's data directory."""
        series = Series(game, checked_seed(seed), best_of)
        header = Header.of(game, series.seed, players, best_of)
        journal = Journal.create(path or shelf.new_path(game.name), header)
        if path:
            shelf.remember(game.name, path)
        return cls(series, tuple(players), journal)

    @classmethod
    def resume(
        cls, path: Path, game: Source | None = None, house_rules: Iterable[Source] = ()
    ) -> Self:
        """Go on with a save. One that is refused, or is over, is left untouched."""
        saved = read(path)
        series = saved.replayed(saved.load_game(game, house_rules))
        players = saved.header.players or lineup(series.game, None)
        sitting = cls(series, players, Journal(path, 0), resumed=True)
        if not series.over:
            sitting.journal = Journal.reopen(path, saved)
        return sitting

    @property
    def game(self) -> Game:
        """The game being played."""
        return self.series.game

    @property
    def match(self) -> Match:
        """The match in progress. Change it only by `play` and `take_back`."""
        return self.series.match

    @property
    def cast(self) -> Cast:
        """The players' names and colours."""
        return Cast.of(self.game, [player.name for player in self.players])

    @property
    def people(self) -> list[int]:
        """The seats that people hold."""
        return [seat for seat, player in enumerate(self.players) if not player.bot]

    def bot_to_act(self) -> int | None:
        """The first seat to act that a bot holds."""
        return next((seat for seat in self.match.to_act if seat in self._bots), None)

    def thinking(self, seat: int) -> Callable[[], Move]:
        """A function, safe on another thread, for a bot's move or, at a person's seat, a hint."""
        seed = bots_seed(self.series.seed, self.series.number)
        people = self.people if seat in self._bots else ()
        self.match._knowledge(seat)  # Kept up here, or each copy would read the whole log anew.
        return partial(suggest, self.match.copy(), seat, self._bots.get(seat), seed, people=people)

    def play(self, seat: int, move: Move) -> None:
        """Make a legal move and save it."""
        self.match.play(seat, move)
        self.journal.append(Entry(seat, str(move), self.series.over))

    def take_back(self, seat: int) -> None:
        """Take back a seat's last move and save that."""
        self.match.take_back(seat)
        self.journal.append(Entry(seat, None))

    def rematch(self) -> Self:
        """The same game and players again, with a new deal and a new save."""
        seed = derive(self.series.seed, "rematch")
        return self.begin(self.game, self.players, seed, self.series.best_of)

    def farewell(self) -> str:
        """What to leave on the terminal: how to go on, or else how it ended."""
        if not (self.series.over and (result := self.match.result)):
            return f"Saved. To go on: {shelf.how_to_open(self.journal.path, self.game)}"
        ending = f"Game over. {outcome_text(result, self.cast)}"
        return f"{ending} {series_text(self.series, self.cast)}".strip()


def series_text(series: Series, cast: Cast) -> str:
    """The score of a series, and who has won it; nothing for a single match."""
    if series.best_of is None:
        return ""
    wins = [f"{cast.team(team)}: {count}" for team, count in enumerate(series.wins)]
    score = ", ".join([*wins, f"lost: {series.losses}"] if len(wins) == 1 else wins)
    verdict = f" The series is over. {outcome_text(end, cast)}" if (end := series.result) else ""
    return f"Best of {series.best_of}. {score}.{verdict}"
