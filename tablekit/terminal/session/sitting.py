"""People and bots at one keyboard, playing a series that is saved as it goes."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Self

import attrs
from msgspec.structs import replace

from tablekit import FAN, SEAT, Game, Match, Move, View
from tablekit.core.internal import DECLINE, QuietQuestion, Showing, rulebook
from tablekit.core.players import Player
from tablekit.core.randomness import checked_seed, derive
from tablekit.display.faces import Cast
from tablekit.display.words.results import outcome_text
from tablekit.driver.driver import Driver
from tablekit.driver.lineup import lineup
from tablekit.driver.playtest import Observer
from tablekit.driver.replay import replayed
from tablekit.driver.series import Series
from tablekit.loading.discovery import Source
from tablekit.saves import shelf
from tablekit.saves.reading import read
from tablekit.saves.writing import Journal
from tablekit.terminal.session import record

_LARGEST_OPEN_HAND = 20
"""Larger ones would fill the table, so they stay face down."""


@attrs.define(eq=False)
class Sitting:
    """A driver and its save, for both terminal tables. Every change goes through it."""

    driver: Driver
    journal: Journal
    resumed: bool = False
    open_hands: bool = False
    """Whether every hand lies face up. Bots still choose from their own view."""
    notes: tuple[str, ...] = ()
    """Doubts about who is seated, to be shown before play."""
    observer: Observer = attrs.field(init=False)
    showing: Showing | None = attrs.field(default=None, init=False)
    """How far the table has got, if it keeps secret who can answer a question."""

    @observer.default
    def _observer(self) -> Observer:
        return Observer(shared=True).start(self.driver)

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
        driver = Driver(game, checked_seed(seed), tuple(players), best_of)
        driver.prepare_bots()
        journal = Journal.create(path or shelf.new_path(game.name), driver.header)
        if path:
            shelf.remember(game.name, path)
        return cls(driver, journal)

    @classmethod
    def resume(
        cls, path: Path, game: Source | None = None, house_rules: Iterable[Source] = ()
    ) -> Self:
        """Go on with a save. One that is refused, or is over, is left untouched."""
        saved = read(path)
        driver = replayed(saved, saved.load_game(game, house_rules))
        driver.players = driver.players or lineup(driver.game, None)
        driver.prepare_bots()
        return cls(driver, Journal(path, 0) if driver.over else Journal.reopen(path, saved), True)

    @property
    def game(self) -> Game:
        """The game being played."""
        return self.driver.game

    @property
    def match(self) -> Match:
        """The engine's match, which may have run on past a question. Change it only by `play`."""
        return self.driver.match

    @property
    def shown(self) -> Match:
        """The match as people are told of it."""
        return self.showing.match if self.showing else self.match

    @property
    def question(self) -> QuietQuestion | None:
        """The quiet question that is on show, if one is."""
        return self.showing.question if self.showing else None

    @property
    def cast(self) -> Cast:
        """The players' names and colours."""
        return Cast.of(self.game, [player.name for player in self.driver.players])

    @property
    def is_shared(self) -> bool:
        """Whether several people use the screen, and must not see each other's cards."""
        return len(self.driver.people) > 1 and not self.open_hands

    def show(self, is_scripted: bool) -> None:
        """Begin to show the match. Nothing is kept from a script, or where hands are open."""
        self.showing = None
        if self.driver.people and not (is_scripted or self.open_hands):
            self.match.pauses(None, self.match.log_length)  # From now on it is watched.
            self.showing = Showing(self.match).caught_up(self.match)
            while self.match.history and self.showing.is_behind(self.match):
                self.showing = self.showing.closed(self.match)
            self._spare()

    def match_for(self, seat: int | None) -> Match:
        """Where a seat's controls come from."""
        return self.showing.match_for(self.match, seat) if self.showing else self.match

    def view(self, seat: int | None, since: int) -> View:
        """What the screen may show while a seat, or with None the room, is in front of it."""
        match = self.shown
        if not self.open_hands:
            return match.view(seat, since)
        own = [match.view(each, match.log_length) for each in self.game.seating.seats]
        return with_open_hands(match.view(seat, since), own)

    def next_person(self, present: int | None = None) -> int | None:
        """A person who is to act: the one at the keyboard, or else the first."""
        waited_for = [seat for seat in self.shown.to_act if seat in self.driver.people]
        return present if present in waited_for else next(iter(waited_for), None)

    def play(self, seat: int, move: Move | None) -> None:
        """Make a legal move or, with None, take a seat's last one back, and save that."""
        showing, match = self.showing, self.match
        if not showing:
            self._save(seat, move)
        elif move is None:
            showing.check_take_back(match, seat)
            self._save(seat, move)
            self.showing = showing.rewound(match, self.driver.changed_from)
        elif move is DECLINE and self.match_for(seat) is not match:
            self.showing = showing.heard(match, seat)
            self.observer.start(self.driver)
        elif showing.is_behind(match):  # The seat resigns.
            self.showing = showing.closed(match)
            if not self.shown.result:
                self.play(seat, move)
        else:
            self._save(seat, move)
            self.showing = showing.after(match, seat, move)
        self._spare()

    def rematch(self, *, same_deal: bool = False) -> Self:
        """The same game and players again, with a new save."""
        seed = self.match.seed if same_deal else derive(self.driver.seed, "rematch")
        again = self.begin(self.game, self.driver.players, seed, self.driver.best_of)
        return attrs.evolve(again, open_hands=self.open_hands)

    def farewell(self) -> str:
        """What to leave on the terminal: how to go on, or else how it ended."""
        if not (self.driver.over and (result := self.match.result)):
            return f"Saved. To go on: {shelf.how_to_open(self.journal.path, self.game)}"
        ending = f"Game over. {outcome_text(result, self.cast)}"
        return f"{ending} {series_text(self.driver.series, self.cast)}".strip()

    def _save(self, seat: int, move: Move | None) -> None:
        if self.driver.over and self.driver.is_at_dead_end:  # Until now it was only read.
            self.journal = Journal.reopen(self.journal.path, read(self.journal.path))
        entry = self.driver.apply(seat, move)
        note = self.observer.note(self.driver, seat, seat in self.driver.people)
        self.journal.append(replace(entry, note=note))
        record.keep(self.driver, self.journal.path)

    def _spare(self) -> None:
        """Pass for a person who has no answer, if there is nobody to keep that from."""
        seat = self.next_person()
        if seat is not None and not self.is_shared and self.match_for(seat) is not self.match:
            self.play(seat, DECLINE)


def with_open_hands(view: View, own_views: Sequence[View]) -> View:
    """A view in which the others' hands show, given each seat's own view of the same moment."""
    zones, states, hints = dict(view.zones), dict(view.states), dict(view.hints)
    present = dict(view.present)
    for place in rulebook(view.game).places:
        key, is_hand = place.key, place.zone.per is SEAT and place.zone.layout is FAN
        own = own_views[place.owner or 0] if is_hand else view
        if is_hand and not all(zones[key]) and len(own.zones[key]) <= _LARGEST_OPEN_HAND:
            zones[key] = own.zones[key]
            for notes, theirs in (states, own.states), (hints, own.hints), (present, own.present):
                notes[key] = theirs.get(key, ())
    return attrs.evolve(view, zones=zones, states=states, hints=hints, present=present)


def wins_text(series: Series, cast: Cast) -> list[str]:
    """How many matches each side has won and, where all can lose, how many were lost."""
    wins = [f"{cast.team(team)}: {count}" for team, count in enumerate(series.wins)]
    return [*wins, f"lost: {series.losses}"] if len(wins) == 1 or series.losses else wins


def series_text(series: Series, cast: Cast) -> str:
    """The score of a series, and who has won it; nothing for a single match."""
    if series.best_of is None:
        return ""
    score = ", ".join(wins_text(series, cast))
    verdict = f" The series is over. {outcome_text(end, cast)}" if (end := series.result) else ""
    return f"Best of {series.best_of}. {score}.{verdict}"
