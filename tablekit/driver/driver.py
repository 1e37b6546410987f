"""The driver of matches, which both terminal tables, the server and the lab all use."""

from collections.abc import Sequence
from typing import Self

import attrs

from tablekit import Game, IllegalMove, Match, Result
from tablekit.core.internal import in_answering_order, open_question, repeat_take_back, sealed_round
from tablekit.core.players import Player
from tablekit.core.randomness import match_seed
from tablekit.driver.jobs import BotJob, bots_seed, prepared_bot
from tablekit.driver.series import Series
from tablekit.saves.format import Entry, Header


@attrs.define(eq=False, slots=False, on_setattr=attrs.setters.NO_OP)  # Slots are slow to copy.
class Driver:
    """A series from one seed. A front end decides only where jobs run and entries are kept."""

    game: Game
    seed: int
    players: tuple[Player, ...] = ()
    best_of: int | None = None
    earlier: tuple[Result, ...] = ()
    """The results of the series' matches before this one."""
    match: Match = attrs.field(init=False)
    """The match in progress. Change it only by `apply`."""
    changed_from: int = attrs.field(default=0, init=False)
    """The first entry of the log that the latest move or take-back added or altered."""
    _bots_seed: int = attrs.field(init=False)
    _bots_match: Match | None = attrs.field(default=None, init=False)
    """While seats choose at once, the match without the people's choices.

    Bots choose in this one, so that what they do never depends on who was quicker.
    """

    def __attrs_post_init__(self) -> None:
        self._deal()

    @property
    def header(self) -> Header:
        """The first line of its save."""
        return Header.of(self.game, self.seed, self.players, self.best_of)

    @property
    def number(self) -> int:
        """Which match of the series this is, from 1."""
        return len(self.earlier) + 1

    @property
    def series(self) -> Series:
        """The score of the series."""
        latest = (self.match.result,) if self.match.result else ()
        return Series(self.game.seating, self.best_of, self.earlier + latest)

    @property
    def over(self) -> bool:
        """Whether the whole series has ended."""
        return self.match.result is not None and self.series.over

    @property
    def people(self) -> tuple[int, ...]:
        """The seats that people hold."""
        return tuple([seat for seat, player in enumerate(self.players) if not player.bot])

    @property
    def is_solitaire(self) -> bool:
        """Whether any move can be taken back, even from a dead end, and the deal tried again."""
        return self.game.about.is_solitaire

    @property
    def is_at_dead_end(self) -> bool:
        """Whether a game of solitaire has been lost."""
        return bool(self.is_solitaire and self.match.result and not self.match.result.winners)

    @property
    def take_backs(self) -> int:
        """In solitaire, how many moves have been taken back."""
        return sum(move is None for _, move in self.match.history) if self.is_solitaire else 0

    def prepare_bots(self) -> None:
        """Have the bots ready now, so that a download or a wrong name does not wait for a move."""
        for bot in filter(None, (player.bot for player in self.players)):
            prepared_bot(self.game, bot)

    def bot_to_act(self) -> int | None:
        """The seat of the bot that should move next, if there is one.

        Where seats may speak out of turn, people have their chance first.
        """
        match, players = self.match, self.players
        seats: Sequence[int] = match.to_act
        if len(seats) > 1 and open_question(match) is not None:
            is_open_to_people = any(not players[seat].bot for seat in seats)
            seats = () if is_open_to_people else in_answering_order(match, self._bots_seed)
        for seat in seats:
            if players[seat].bot:
                return seat
        return None

    def hand_over(self, seat: int, player: Player) -> None:
        """From now on, someone else plays a seat."""
        self.players = (*self.players[:seat], player, *self.players[seat + 1 :])

    def job(self, seat: int) -> BotJob:
        """The move of a seat's bot or, at a person's seat, a hint."""
        bot, match, apart = self.players[seat].bot, self.match, self._bots_match
        if bot and apart and apart.legal_moves(seat) == match.legal_moves(seat):
            match = apart
        return BotJob(match, seat, bot, self._bots_seed, self.people if bot else (seat,))

    def apply(self, seat: int, move: str | None, *, is_recorded: bool = False) -> Entry:
        """Make a move or, with None, take one back, and give the line for a save.

        A move after the end of a match opens the next. IllegalMove says why nothing has changed.
        A take-back that `is_recorded` stands even if the others had been asked about the move.
        """
        if self.match.result and move is not None:
            self.next_match()
        match, together, since = self.match, sealed_round(self.match), self.match.log_length
        apart = self._bots_match
        if together is not None and not apart and seat in self.people:
            apart = match.copy()
        if move is None:
            since = repeat_take_back(match, seat) if is_recorded else match.take_back(seat)
        else:
            match.play(seat, move)
        if apart and seat not in self.people:
            apart = _in_step(apart, seat, move, match.view(seat, since).log)
        self.changed_from = since
        self._bots_match = apart if apart and sealed_round(match) == together else None
        return Entry.of(seat, move, self.over)

    def next_match(self) -> None:
        """Start the next match, once this one has ended and the series has not."""
        if self.match.result is None or self.over:
            raise IllegalMove("the match is over" if self.over else "the match is not over")
        self.earlier += (self.match.result,)
        self._deal()

    def copy(self) -> Self:
        """An independent driver with the same past."""
        twin = object.__new__(type(self))
        vars(twin).update(vars(self))
        twin.match = self.match.copy()
        return twin

    def _deal(self) -> None:
        seed = match_seed(self.seed, self.number)
        self.match, self._bots_seed = self.game.start(seed), bots_seed(self.seed, self.number)


def _in_step(match: Match, seat: int, move: str | None, seen: object) -> Match | None:
    """A copy of a match after a move, if its seat sees there just what it has really seen."""
    if move is None or move not in match.legal_moves(seat):
        return None
    twin = match.copy()
    twin.play(seat, move)
    return twin if twin.view(seat, match.log_length).log == seen else None
