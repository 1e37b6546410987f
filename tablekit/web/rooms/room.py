"""One table while it is in memory: its state, and who is looking at it."""

import asyncio
from collections import deque
from collections.abc import Callable, Iterable
from time import monotonic
from typing import Self

import attrs

from tablekit import Game
from tablekit.core.randomness import checked_seed
from tablekit.display.faces import Cast
from tablekit.driver.driver import Driver
from tablekit.web.limits import Allowance, TooMuch
from tablekit.web.rooms.bot_turns import BotTurns
from tablekit.web.rooms.hints import Hints
from tablekit.web.rooms.history import history_of, replayed, sum_up
from tablekit.web.rooms.live_match import Audience, LiveMatch
from tablekit.web.rooms.pacing import Pacing
from tablekit.web.rooms.rule_threads import Overrun
from tablekit.web.rooms.services import Services, reason_for
from tablekit.web.storage.record import Seat, TableRecord
from tablekit.web.storage.store import PastMatch


@attrs.define(eq=False)
class Client:
    """One connection."""

    holder: str
    """The digest of its token."""
    address: str
    protocol: int
    news: asyncio.Event = attrs.field(factory=asyncio.Event)


@attrs.define(eq=False)
class Room:
    """Whoever changes it holds `lock`. Every change is stored before anyone can see it."""

    services: Services
    record: TableRecord
    game: Game
    history: list[PastMatch]
    play: LiveMatch | None = None
    fault: str = ""
    """Why the match cannot go on, if it cannot."""
    is_rematch: bool = False
    """Whether the match was started from the end of another."""
    clients: list[Client] = attrs.field(factory=list)
    lock: asyncio.Lock = attrs.field(factory=asyncio.Lock)
    edition: int = 0
    """Counts the changes to anything but the match."""
    last_seen: float = attrs.field(factory=monotonic)
    host_last_seen: float = attrs.field(factory=monotonic)
    nudged: dict[str, float] = attrs.field(factory=dict)
    """Who has been nudged and has done nothing since, and when."""
    started: dict[int, float] = attrs.field(factory=dict)
    """When each seat's clock started, which is when it came to face a new decision."""
    pacing: Pacing = attrs.field(factory=Pacing)
    reviewed: deque[Game] = attrs.field(factory=lambda: deque(maxlen=8))
    """The games of the matches that were last looked through, whose cards may be asked for."""
    owners: set[str] = attrs.field(factory=set)
    """Who has shown that the server is theirs."""
    summing_up: set[asyncio.Task[None]] = attrs.field(factory=set)
    """A summary plays its match again, so it is made after the last move and not as part of it."""
    wrong_words: Allowance = attrs.field(init=False)
    coached: LiveMatch | None = None
    """The finished match on which advice was last asked for."""
    bots: BotTurns = attrs.field(init=False)
    hints: Hints = attrs.field(init=False)

    def __attrs_post_init__(self) -> None:
        rate = self.services.limits.wrong_codes
        self.wrong_words = Allowance(rate, "too many wrong words; wait a minute")
        self.bots, self.hints = BotTurns(self), Hints(self)

    @classmethod
    async def restore(cls, services: Services, record: TableRecord) -> Self:
        """A table from the database. BadInput says why it cannot be opened on this server."""
        store, catalogue = services.store, services.catalogue
        if record.with_words().words.keys() != record.words.keys():
            await store.update(record := record.with_words())
        stored = await store.match(record.code, record.matches) if record.playing else None
        history = await history_of(services, record.code)
        if stored is None:
            return cls(services, record, await services.load(record.setup), history)
        stored = stored._replace(held_at=record.held_at)
        play = await services.loading(replayed, catalogue, stored, history)
        said = len(play.remarks)
        for seat, player in enumerate(record.players):  # Schema 1 kept no changes of player.
            if player != play.driver.players[seat]:
                play.remark(f"{player.name}'s seat changed hands earlier", seat, player)
        if remarks := [each.remark for each in play.remarks[said:]]:
            await store.update(record, remarks)
        room = cls(services, record, play.match.game, history, play.observed())
        try:
            room._publish(await room._changed(play, record))
        except Overrun as error:
            room.fail(error)
        room._wind_clocks(room.game.seating.seats)
        return room

    @property
    def cast(self) -> Cast:
        """The players' names and colours."""
        return Cast.of(self.game, [seat.name for seat in self.record.seats])

    @property
    def is_under_way(self) -> bool:
        """Whether a match has begun and not ended."""
        return bool(self.play and not self.play.result)

    @property
    def is_unattended(self) -> bool:
        """Whether it could leave memory."""
        is_busy = self.bots.is_busy or self.hints.thinking or self.summing_up
        return not (self.clients or self.lock.locked() or is_busy)

    @property
    def has_a_player(self) -> bool:
        """Whether anyone who holds a seat is connected."""
        return any(self.is_here(seat.holder) for seat in self.record.seats)

    @property
    def everyone(self) -> set[str]:
        """The members, and whoever is watching."""
        return self.record.members | {client.holder for client in self.clients}

    @property
    def time_allowed(self) -> float | None:
        """For the present decision, if there is a limit."""
        is_chance = self.play and self.play.question and self.play.question.is_chance
        return self.services.limits.to_speak if is_chance else self.record.move_seconds

    def deadlines(self) -> dict[int, float]:
        """The people who are waited for, and until when, if a clock runs. Anyone may be told."""
        if not (self.play and (allowed := self.time_allowed)):
            return {}
        seats, question = self.play.waited_for, self.play.question
        started = {seat: self.started[seat] for seat in seats}
        if question and question.is_chance:  # It closes at one time for them all.
            started = dict.fromkeys(seats, min(started.values()))
        return {seat: started[seat] + allowed for seat in self.play.driver.people if seat in seats}

    def is_here(self, holder: str | None) -> bool:
        """Whether someone is connected."""
        return any(client.holder == holder for client in self.clients)

    def keeps_seed_of(self, first: int) -> bool:
        """Whether the series that began with this match has deals to come."""
        return bool(self.play and self.play.first == first and not self.play.series.over)

    def may_give_seats(self, holder: str) -> bool:
        """The host may, and while the host is away any player."""
        is_player = self.record.seat_of(holder) is not None
        return holder == self.record.host or (is_player and not self.is_here(self.record.host))

    def admit(self, client: Client) -> None:
        """Let a connection in. A crowd of spectators never keeps a player out."""
        limits, members = self.services.limits, self.record.members
        if sum(each.holder == client.holder for each in self.clients) >= limits.tabs:
            raise TooMuch(f"you have this table open {limits.tabs} times; close one")
        watching = sum(each.holder not in members for each in self.clients)
        if client.holder not in members and watching >= limits.spectators:
            raise TooMuch(f"this table has {limits.spectators} spectators, which is the limit")
        if client.holder in members and not self.has_a_player:
            self._wind_clocks(self.game.seating.seats)
        self.clients.append(client)
        self.announce()

    def see_out(self, client: Client) -> None:
        """Note that a connection has gone."""
        self.clients.remove(client)
        self.last_seen = monotonic()
        if client.holder == self.record.host:
            self.host_last_seen = monotonic()
        self.announce()

    async def keep(self, record: TableRecord, game: Game | None = None) -> None:
        """Change the table, and with it the game that its lobby is set for."""
        await self.services.store.update(record := record.with_words())
        before, self.record, self.game = self.record, record, game or self.game
        if not record.playing:
            self.play, self.fault = None, ""
        if record.move_seconds != before.move_seconds:
            self._wind_clocks(self.game.seating.seats)
        self.announce()

    async def hand_over(self, record: TableRecord, seat: int, remark: str) -> None:
        """Change who has a seat. During a match, everyone can read of it in the log."""
        if not self.play:
            await self.keep(record)
            return
        record, player = record.with_words(), record.players[seat]
        play = await self._changed(self.play, record, lambda it: it.remark(remark, seat, player))
        await self.services.store.update(record, [play.remarks[-1].remark])
        self.record, self.fault = record, ""
        self._publish(play)
        self._wind_clocks([seat] if self.has_a_player else self.game.seating.seats)
        self.announce()

    async def tell(self, text: str, holders: Iterable[str | None] | None = None) -> None:
        """Give some people a notice, or else everyone. This takes the lock itself."""
        async with self.lock:
            await self.keep(self.record.telling(holders or self.everyone, text))

    async def begin(self, game: Game, seats: Iterable[Seat]) -> None:
        """Start the next match of the series or, if there is none, a new one of this game."""
        number, most = self.record.matches + 1, self.services.limits.matches
        if number > most:
            raise TooMuch(f"a table has at most {most:,} matches; open another")
        record = attrs.evolve(
            self.record, seats=tuple(seats), matches=number, playing=True, seed=None, notices={}
        )
        before = self.play.driver if self.play and not self.play.driver.over else None
        seed = before.seed if before else checked_seed(self.record.seed)
        earlier = before.series.results if before else ()

        audience = self._audience(record)

        def dealt() -> LiveMatch:
            driver = Driver(game, seed, record.players, record.best_of, earlier)
            return LiveMatch.begin(number, driver).observed().prepared(audience, 0, False)

        play = await self.services.ruling(dealt)
        record = _holding(record, play)
        await self.services.store.begin(record, play.first, play.driver.header, play.outcome)
        self.record, self.game, self.fault, self.is_rematch = record, game, "", bool(self.play)
        self.bots.reset()
        self.pacing = Pacing()
        self._publish(play)
        self._wind_clocks(game.seating.seats)
        self.announce()

    async def advance(self, change: Callable[[LiveMatch], None], replays: bool = False) -> None:
        """Change a copy of the match, store that, and make it the table's.

        A change that `replays` the match, as a take-back may, has as long as loading does.
        """
        before, limits = self.play, self.services.limits
        assert before, "only a match that has begun can advance"
        await self.services.gathering.wait(self.record.code)
        audience = self._audience(self.record)

        def sparingly(later: LiveMatch) -> None:
            change(later)
            later.spare(audience)

        try:
            play = await self._changed(before, self.record, sparingly, replays)
        except Overrun as error:
            self.fault = error.for_players
            self.announce()
            raise
        if len(play.steps) > limits.moves:
            raise TooMuch(f"a match has at most {limits.moves:,} moves; the host can start another")
        steps = [step.stored for step in play.steps[len(before.steps) :]]
        remarks = [each.remark for each in play.remarks[len(before.remarks) :]]
        outcome, record = play.outcome, _holding(self.record, play)
        news = steps, remarks, outcome, record is not self.record
        await self.services.store.extend(record, len(before.steps), *news)
        self.record = record
        self.edition += bool(self.fault or outcome or before.result)
        self.fault = ""
        self._publish(play)
        self.pacing.follow(play, before.revision, limits.watching)
        self._wind_clocks(play.facing_anew(before.revision))
        self._stir()
        if outcome and play.steps:
            task = asyncio.create_task(sum_up(self.services, self.record.code, play))
            self.summing_up.add(task)
            task.add_done_callback(self.summing_up.remove)
        asyncio.get_running_loop().call_soon(play.shown.clear)  # After the connections that woke.

    def note_seen(self, holder: str, revision: int) -> None:
        """A player has tapped through the moments, so the wait for them may end early."""
        here = (each.holder for each in self.clients)
        players = [each for each in here if self.record.seat_of(each) is not None]
        self.pacing.note_seen(holder, revision, players)
        now = max(monotonic(), self.pacing.until)
        self.started = {seat: min(at, now) for seat, at in self.started.items()}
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

    async def _changed(
        self,
        play: LiveMatch,
        record: TableRecord,
        change: Callable[[LiveMatch], None] = lambda _: None,
        replays: bool = False,
    ) -> LiveMatch:
        later, audience = play.copy(), self._audience(record)

        def work() -> LiveMatch:
            change(later)
            return later.prepared(audience, later.changed_since(play.revision))

        return await (self.services.loading if replays else self.services.ruling)(work)

    def _audience(self, record: TableRecord) -> Audience:
        return Audience(
            holders=[number for number, seat in enumerate(record.seats) if seat.holder],
            viewers={record.seat_of(client.holder) for client in self.clients},
            needs_lists=any(client.protocol == 1 for client in self.clients),
        )

    def _publish(self, play: LiveMatch) -> None:
        self.play = play
        if self.history and self.history[-1].number == play.number:
            self.history.pop()  # Solitaire goes on from its end, if a move is taken back.
        if outcome := play.outcome:
            self.history.append(PastMatch(play.number, play.first, outcome))
        if play.error:
            self.fault, self.edition = reason_for(play.error), self.edition + 1

    def _wind_clocks(self, seats: Iterable[int]) -> None:
        self.started |= dict.fromkeys(seats, max(monotonic(), self.pacing.until))

    def _stir(self) -> None:
        for client in self.clients:
            client.news.set()
        self.bots.stir()


def _holding(record: TableRecord, play: LiveMatch) -> TableRecord:
    held_at = play.revision if play.question else None
    return record if held_at == record.held_at else attrs.evolve(record, held_at=held_at)
