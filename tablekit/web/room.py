"""One table while it is in memory: its state, who is looking at it, and its bots' turns."""

import asyncio
from collections.abc import Iterable
from itertools import count
from time import monotonic
from typing import Self

import attrs

from tablekit.bots.turn import stuck
from tablekit.core.errors import IllegalMove
from tablekit.core.game import Game
from tablekit.core.players import Player
from tablekit.display.faces import Cast
from tablekit.saves.format import Header
from tablekit.web.limits import TooMuch
from tablekit.web.play import Play
from tablekit.web.record import Record, Seat
from tablekit.web.store import StoredMatch
from tablekit.web.thinking import question_of
from tablekit.web.venue import Venue, reason_for

_PACES_A_PAUSE = 2


@attrs.define(eq=False)
class Visitor:
    """One connection."""

    holder: str
    """The digest of its token."""
    number: int = attrs.field(factory=count(1).__next__)
    claim: tuple[int, str] | None = None
    """The seat that it asks the host for, and in what name."""
    news: asyncio.Event = attrs.field(factory=asyncio.Event)


@attrs.define(eq=False)
class Room:
    """Whoever changes it holds `lock`. Every change is stored before anyone can see it."""

    venue: Venue
    record: Record
    game: Game
    play: Play | None = None
    fault: str = ""
    """Why the match cannot go on, if it cannot."""
    visitors: list[Visitor] = attrs.field(factory=list)
    lock: asyncio.Lock = attrs.field(factory=asyncio.Lock)
    edition: int = 0
    """Counts the changes to anything but the match."""
    last_visited: float = attrs.field(factory=monotonic)
    host_last_seen: float = attrs.field(factory=monotonic)
    _bots: asyncio.Task[None] | None = None
    _has_thought: bool = False

    @classmethod
    async def restore(cls, venue: Venue, record: Record) -> Self:
        """A table from the database. BadInput says why it cannot be opened on this server."""
        stored = await venue.store.match(record.code, record.matches) if record.playing else None
        if stored is None:
            return cls(venue, record, await asyncio.to_thread(venue.catalogue.load, record.setup))
        play = await asyncio.to_thread(_replayed, venue, record.matches, stored)
        return cls(venue, record, play.match.game, play)

    @property
    def cast(self) -> Cast:
        """The players' names and colours."""
        return Cast.of(self.game, [seat.name for seat in self.record.seats])

    @property
    def is_under_way(self) -> bool:
        """Whether a match has begun and not ended."""
        return bool(self.play and not self.play.match.result)

    @property
    def is_unattended(self) -> bool:
        """Whether it could leave memory."""
        return not (self.visitors or self.lock.locked() or self._bots)

    def is_here(self, holder: str | None) -> bool:
        """Whether someone is connected."""
        return any(visitor.holder == holder for visitor in self.visitors)

    def admit(self, visitor: Visitor) -> None:
        """Let a connection in. A crowd of spectators never keeps a player out."""
        limits, members = self.venue.limits, self.record.members
        if sum(each.holder == visitor.holder for each in self.visitors) >= limits.tabs:
            raise TooMuch(f"you have this table open {limits.tabs} times; close one")
        watching = sum(each.holder not in members for each in self.visitors)
        if visitor.holder not in members and watching >= limits.spectators:
            raise TooMuch(f"this table has {limits.spectators} spectators, which is the limit")
        self.visitors.append(visitor)
        self.announce()

    def see_out(self, visitor: Visitor) -> None:
        """Note that a connection has gone."""
        self.visitors.remove(visitor)
        self.last_visited = monotonic()
        if visitor.holder == self.record.host:
            self.host_last_seen = monotonic()
        self.announce()

    async def keep(self, record: Record, game: Game | None = None) -> None:
        """Change the table, and with it the game that its lobby is set for."""
        await self.venue.store.update(record)
        self.record, self.game = record, game or self.game
        self.fault = ""
        if not record.playing:
            self.play = None
            for visitor in self.visitors:
                visitor.claim = None
        self.announce()

    async def begin(self, game: Game, seats: Iterable[Seat]) -> None:
        """Start the table's next match."""
        number, most = self.record.matches + 1, self.venue.limits.matches
        if number > most:
            raise TooMuch(f"a table has at most {most:,} matches; open another")
        play = await asyncio.to_thread(lambda: Play.begin(number, game.start(self.record.seed)))
        record = attrs.evolve(
            self.record, seats=tuple(seats), matches=number, playing=True, seed=None
        )
        players = [Player(seat.name, seat.bot) for seat in record.seats]
        header = Header.of(game, play.match.seed or 0, players)
        await self.venue.store.begin(record, header, play)
        self.record, self.game, self.play = record, game, play
        self.fault, self._has_thought = "", False
        self.announce()

    async def advance(self, play: Play) -> None:
        """Go on to a later revision of the match."""
        assert self.play, "only a match that has begun can advance"
        if play.revision > (most := self.venue.limits.moves):
            raise TooMuch(f"a match has at most {most:,} moves; the host can start another")
        await self.venue.store.extend(self.record.code, play, self.play.revision)
        self.play = play
        self.edition += bool(self.fault)
        self.fault = ""
        self._stir()

    def fail(self, error: Exception) -> None:
        """Tell everyone that the match is stuck. Bots wait until a move or a seat changes."""
        if not self.fault:
            self.fault = reason_for(error)
            self.announce()

    def announce(self) -> None:
        """Have everyone told of a change to anything but the match."""
        self.edition += 1
        self._stir()

    def _stir(self) -> None:
        for visitor in self.visitors:
            visitor.news.set()
        if not self._bots and self._bot_to_act() is not None:
            self._bots = asyncio.create_task(self._play_bots())

    def _bot_to_act(self) -> int | None:
        """Bots do not play to an empty room."""
        to_act = self.play.match.to_act if self.play and self.visitors and not self.fault else ()
        return next((seat for seat in to_act if self.record.seats[seat].bot), None)

    async def _play_bots(self) -> None:
        try:
            while self.play and (seat := self._bot_to_act()) is not None:
                await self._play_bot(self.play, seat)
        except Exception as error:
            self.fail(error)
        finally:
            self._bots = None

    async def _play_bot(self, play: Play, seat: int) -> None:
        seats, limits, bot = self.record.seats, self.venue.limits, self.record.seats[seat].bot
        if not play.match.legal_moves(seat):
            raise stuck(play.match, seat)
        people = tuple(number for number, each in enumerate(seats) if not each.bot)
        sources = self.venue.catalogue.sources(self.game)
        question = question_of(play.match, sources, seat, bot or "", people)
        seconds = limits.thinking if self._has_thought else limits.first_thinking
        not_before = monotonic() + limits.pace * _paces(play)
        move = await self.venue.thinkers.move(play.match, question, seconds)
        self._has_thought = True
        await asyncio.sleep(not_before - monotonic())
        async with self.lock:
            now = self.play
            is_wanted = now and now.turn(seat) == play.turn(seat) and self.record.seats[seat].bot
            # A partner who chose at the same time may have used up what the bot chose.
            if now and is_wanted and move in now.match.legal_moves(seat):
                await self.advance(now.after(seat, move))


def _paces(play: Play) -> int:
    """How long people need to take in what has just happened."""
    pauses = play.match.pauses(None, play.changed_since(max(play.revision - 1, 0)))
    return (not play.is_together) + _PACES_A_PAUSE * len(pauses)


def _replayed(venue: Venue, number: int, stored: StoredMatch) -> Play:
    play = Play.begin(number, venue.catalogue.reopen(stored.header).start(stored.header.seed))
    try:
        for step in stored.steps:
            play = play.after(*step)
    except IllegalMove:
        # The reason could name a card of someone's hand.
        raise IllegalMove("the game's rules have changed since this match began") from None
    return play
