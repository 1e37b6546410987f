"""200 tables of four at a move a second: the time from a move to the other seats' updates.

Then the most tables at which 99% of updates come within 100 ms, with people in every seat and with
the game's usual bot in two. Bots give way to people, so those tables count only while no more than
1% of their time is spent more than five seconds into a wait for a bot.

The peer is a bare WebSocket relay, which passes on messages of the same size and does nothing else.
Each server has a process of its own, and all the clients share this one. Everything is on loopback.
"""

import asyncio
import gc
import json
import random
import socket
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from functools import reduce
from multiprocessing import get_context
from operator import getitem
from pathlib import Path
from statistics import fmean, quantiles
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import Any, NamedTuple
from urllib.request import ProxyHandler, build_opener

import attrs
import psutil
from msgspec.json import decode
from websockets.asyncio.client import ClientConnection, connect
from websockets.asyncio.server import ServerConnection, broadcast, serve
from websockets.exceptions import ConnectionClosed

from tablekit.loading.discovery import installed
from tablekit.web.addresses import listen
from tablekit.web.http.server import prepare_process, run_loop, server_of
from tablekit.web.limits import Limits, Rate
from tablekit.web.rooms.catalogue import Catalogue
from tablekit.web.rooms.registry import Registry
from tablekit.web.rooms.services import Services
from tablekit.web.storage.store import Store

TABLES, SEATS, SECONDS = 200, 4, 30
GAMES = ("hearts", "compatibility")
PATIENCE = 60
TARGET = 0.1
BOTS_TARGET = 5
"""The pauses that let people follow a bot take up to four of these seconds."""
HALVINGS = 2
"""Of the gap between a number of tables that meets the targets and twice that, which does not."""


def host_tables(listener: socket.socket, folder: str) -> None:
    """The real server and database. Only the limits on one address, and on tables, are lifted."""
    prepare_process()
    limits = Limits(connections=Rate(10_000, 1), openings=Rate(10_000, 1), tables_in_use=10_000)
    with closing(Store.open(Path(folder))) as store:
        services = Services(Catalogue(installed().plugins), store, "http://127.0.0.1/", limits)
        run_loop(server_of(Registry(services)).serve([listener]))


def host_relay(listener: socket.socket, folder: str) -> None:
    prepare_process()
    tables: dict[str, list[ServerConnection]] = defaultdict(list)

    async def relay(connection: ServerConnection) -> None:
        table = tables[connection.request.path if connection.request else ""]
        table.append(connection)
        with suppress(ConnectionClosed):
            async for message in connection:
                broadcast(table, message)

    async def forever() -> None:
        await (await serve(relay, sock=listener, compression=None)).serve_forever()

    run_loop(forever())


@contextmanager
def hosted(host: Callable[[socket.socket, str], None]) -> Iterator[tuple[str, psutil.Process]]:
    with listen("127.0.0.1", 0) as listener, TemporaryDirectory() as folder:
        process = get_context("spawn").Process(target=host, args=(listener, folder))
        process.start()
        try:
            yield f"127.0.0.1:{listener.getsockname()[1]}", psutil.Process(process.pid)
        finally:
            process.kill()
            process.join()


@attrs.define
class Seat:
    """A client of protocol 2. It keeps its controls whole, and when each revision came."""

    socket: ClientConnection
    match: dict[str, Any] = attrs.field(factory=dict)
    controls: list[Any] = attrs.field(factory=lambda: [None])
    arrivals: list[tuple[int, float, int]] = attrs.field(factory=list)
    """Of each update: its revision, its time and its size."""
    answers: asyncio.Queue[dict[str, Any]] = attrs.field(factory=asyncio.Queue)
    news: asyncio.Event = attrs.field(factory=asyncio.Event)
    reading: asyncio.Task[None] | None = None

    @classmethod
    async def at(cls, url: str) -> "Seat":
        seat = cls(await connect(url, proxy=None, compression=None, open_timeout=PATIENCE))
        seat.reading = asyncio.create_task(seat.read())
        return seat

    async def read(self) -> None:
        with suppress(ConnectionClosed):
            async for text in self.socket:
                arrived, frame = perf_counter(), decode(text)
                if frame["type"] == "match":
                    self.match = frame
                    self.arrivals.append((frame["revision"], arrived, len(text)))
                    for edit in frame["controls"]:
                        path, change = list(edit[0]), edit[1:]
                        *way, last = 0, *path
                        where = last if len(change) == 1 else slice(change[0], sum(change[:2]))
                        way += [last] * (len(change) > 1)
                        reduce(getitem, way, self.controls)[where] = change[-1]
                    self.news.set()
                elif frame["type"] in ("done", "refused", "closed"):
                    self.answers.put_nowait(frame)

    async def send(self, **message: Any) -> None:
        await self.socket.send(json.dumps(message))

    async def ask(self, **message: Any) -> None:
        await self.send(**message)
        answer = await self.answers.get()
        assert answer["type"] == "done", answer

    async def told_of(self, revision: int) -> tuple[float, int]:
        """When it first heard of a revision, and in how many bytes."""
        while not self.arrivals or self.arrivals[-1][0] < revision:
            self.news.clear()
            await self.news.wait()
        return next((at, size) for told, at, size in self.arrivals if told >= revision)

    @property
    def legal(self) -> list[str]:
        attempts = (each for action in self.controls[0]["actions"] for each in action["attempts"])
        return [attempt["move"] for attempt in attempts if not attempt["refusal"]]


async def game_table(address: str, game: str, bots: int) -> list[Seat]:
    body = json.dumps({"game": game}).encode()
    with build_opener(ProxyHandler({})).open(f"http://{address}/api/tables", body) as response:
        opened = json.load(response)
    url = f"ws://{address}/api/tables/{opened['code']}/socket"
    seats = [await Seat.at(url) for _ in range(SEATS - bots)]
    for number, seat in enumerate(seats):
        await seat.send(type="hello", token=None if number else opened["token"], protocol=2)
        await seat.ask(type="sit", name=f"Player {number}", seat=number)
    await seats[0].ask(type="start")
    for seat in seats:
        await seat.told_of(0)
    return seats


class Figures(NamedTuple):
    is_on_target: bool
    size: int


async def measure(
    address: str, server: psutil.Process, game: str | None, count: int, bots: int, size: int
) -> Figures:
    """Play a game at so many tables, or with None relay messages of a size."""
    rng = random.Random(1)
    waits: list[float] = []
    stalls: list[float] = []
    sizes: list[int] = []

    async def table(number: int) -> list[Seat]:
        if game:
            return await game_table(address, game, bots)
        return [await Seat.at(f"ws://{address}/{number}") for _ in range(SEATS)]

    async def play(seats: list[Seat], first: float) -> None:
        for second in range(SECONDS):
            await asyncio.sleep(first + second - perf_counter())
            if perf_counter() > first + SECONDS:  # The server is overloaded, as `waits` will show.
                break
            movers = [seat for seat in seats if not game or seat.legal]
            is_for_a_bot = not (movers or seats[0].match["result"])
            stalls.append(perf_counter() - seats[0].arrivals[-1][1] if is_for_a_bot else 0)
            if not movers:
                continue
            mover, revision = rng.choice(movers), second
            move = game and rng.choice(mover.legal)
            sent = perf_counter()
            if game:
                await mover.ask(type="move", turn=mover.match["turn"], move=move)
                revision = mover.match["revision"]
            else:
                await mover.send(type="match", revision=second, controls=[], padding="x" * size)
            for seat in seats:
                arrived, length = await seat.told_of(revision)
                waits.extend([arrived - sent] * (seat is not mover))
                sizes.append(length)

    warming = await table(-1)
    empty = server.memory_info().rss
    tables = [await table(number) for number in range(count)]
    revisions = sum(seats[0].match.get("revision", -1) for seats in tables)
    began, worked, thought = perf_counter(), cpu_of([server]), cpu_of(server.children())
    async with asyncio.timeout(SECONDS + PATIENCE):
        await asyncio.gather(*(play(seats, began + rng.random()) for seats in tables))
    took, cuts = perf_counter() - began, percentiles(waits)
    stall = percentiles(stalls)[98]
    moves = sum(seats[0].match["revision"] for seats in tables) - revisions
    print(
        f"{game or '  bare relay':14} {count:4} tables {bots} bots {moves / took:4.0f} moves/s"
        f"  median {cuts[49] * 1e3:6.1f} ms  99th {cuts[98] * 1e3:6.1f} ms"
        f"  worst {max(waits) * 1e3:6.1f} ms"
        f"  {(server.memory_info().rss - empty) / count / 1e3:4.0f} kB a table"
        f"  {(cpu_of([server]) - worked) / took:4.0%} of a core"
        f" ({(cpu_of([server]) - worked) / moves * 1e3:.2f} ms a move)"
        f"  bots {(cpu_of(server.children()) - thought) / took:4.0%}, 99th {stall:4.1f} s"
        f"  {fmean(sizes) / 1e3:4.1f} kB an update",
        flush=True,
    )
    for seat in (seat for seats in (warming, *tables) for seat in seats):
        seat.socket.transport.abort()
    return Figures(cuts[98] < TARGET and stall < BOTS_TARGET, round(fmean(sizes)))


def percentiles(values: list[float]) -> list[float]:
    return quantiles(values, n=100, method="inclusive")


def cpu_of(processes: list[psutil.Process]) -> float:
    return sum(sum(each.cpu_times()[:2]) for each in processes)


def measured(game: str | None, count: int = TABLES, bots: int = 0, size: int = 0) -> Figures:
    with hosted(host_tables if game else host_relay) as (address, server):
        gc.collect()
        return asyncio.run(measure(address, server, game, count, bots, size))


def most_tables(game: str, bots: int, usual: Figures) -> int:
    """Double or halve the usual number until the limit is passed, and then close in on it."""
    met, missed = (TABLES, 0) if usual.is_on_target else (0, TABLES)

    def attempt(count: int) -> tuple[int, int]:
        return (count, missed) if measured(game, count, bots).is_on_target else (met, count)

    while not (met and missed) and missed != 1:
        met, missed = attempt(met * 2 or missed // 2)
    for _ in range(HALVINGS):
        if missed - met > 1:
            met, missed = attempt((met + missed) // 2)
    return met


def run() -> None:
    prepare_process()  # The clients have as many sockets as the server.
    gc.disable()  # As `timeit` does: a pause of all the clients at once is not the server's.
    for game in GAMES:
        usual = measured(game)
        measured(None, size=usual.size)
        for bots in (0, 2):
            most = most_tables(game, bots, measured(game, bots=bots) if bots else usual)
            print(f"{game}, with {bots} bots: {most} tables stay under {TARGET * 1e3:.0f} ms")
    gc.enable()
