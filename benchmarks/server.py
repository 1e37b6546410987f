"""200 tables of four at a move a second: the time from a move to the other seats' updates.

The peer is a bare WebSocket relay, which passes on messages of the same size and does nothing else.
Each server has a process of its own, and all the clients share this one. Everything is on loopback.
"""

import asyncio
import json
import random
import socket
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from multiprocessing import get_context
from pathlib import Path
from statistics import fmean, quantiles
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import Any
from urllib.request import ProxyHandler, build_opener

import attrs
import psutil
from websockets.asyncio.client import ClientConnection, connect
from websockets.asyncio.server import ServerConnection, broadcast, serve
from websockets.exceptions import ConnectionClosed

from tablekit.plugins.discovery import installed
from tablekit.web.addresses import listen
from tablekit.web.http.server import prepare_process, server_of
from tablekit.web.limits import Limits, Rate
from tablekit.web.rooms.catalogue import Catalogue
from tablekit.web.rooms.registry import Registry
from tablekit.web.rooms.services import Services
from tablekit.web.storage.store import Store

TABLES, SEATS, SECONDS = 200, 4, 30
GAMES = ("hearts", "compatibility")
PATIENCE = 60


def host_tables(listener: socket.socket, folder: str) -> None:
    """The real server and database. Only the limits on one address are lifted."""
    prepare_process()
    limits = Limits(connections=Rate(10_000, 1), openings=Rate(10_000, 1))
    with closing(Store.open(Path(folder))) as store:
        services = Services(Catalogue(installed().plugins), store, "http://127.0.0.1/", limits)
        server_of(Registry(services)).run([listener])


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

    asyncio.run(forever())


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
    socket: ClientConnection
    match: dict[str, Any] = attrs.field(factory=dict)
    size: int = 0

    @classmethod
    async def at(cls, url: str) -> "Seat":
        return cls(await connect(url, proxy=None, compression=None, open_timeout=PATIENCE))

    async def send(self, **message: Any) -> None:
        await self.socket.send(json.dumps(message))

    async def until(self, kind: str) -> float:
        """Read up to a frame of this type, and give the time at which it came."""
        while True:
            text = await self.socket.recv()
            arrived, frame = perf_counter(), json.loads(text)
            assert frame["type"] not in ("refused", "closed"), frame
            if frame["type"] == "match":
                self.match, self.size = frame, len(text)
            if frame["type"] == kind:
                return arrived


async def game_table(address: str, game: str) -> list[Seat]:
    body = json.dumps({"game": game}).encode()
    with build_opener(ProxyHandler({})).open(f"http://{address}/api/tables", body) as response:
        opened = json.load(response)
    url = f"ws://{address}/api/tables/{opened['code']}/socket"
    seats = [await Seat.at(url) for _ in range(SEATS)]
    for number, seat in enumerate(seats):
        await seat.send(type="hello", token=None if number else opened["token"])
        await seat.send(type="sit", name=f"Player {number}", seat=number)
        await seat.until("done")
    await seats[0].send(type="start")
    for seat in seats:
        await seat.until("match")
    return seats


def legal_moves(seats: list[Seat]) -> list[tuple[Seat, dict[str, Any]]]:
    return [
        (seat, {"type": "move", "turn": seat.match["turn"], "move": attempt["move"]})
        for seat in seats
        for action in seat.match["controls"]["actions"]
        for attempt in action["attempts"]
        if not attempt["refusal"]
    ]


async def measure(address: str, server: psutil.Process, game: str | None, size: int = 0) -> int:
    """Play a game, or with None relay messages of a size. Gives the mean size of an update."""
    rng = random.Random(1)
    waits: list[float] = []
    sizes: list[int] = []

    async def table(number: int) -> list[Seat]:
        if game:
            return await game_table(address, game)
        return [await Seat.at(f"ws://{address}/{number}") for _ in range(SEATS)]

    async def play(seats: list[Seat], first: float) -> None:
        for second in range(SECONDS):
            await asyncio.sleep(first + second - perf_counter())
            padded = {"type": "match", "padding": "x" * size}
            mover, message = rng.choice(legal_moves(seats)) if game else (seats[0], padded)
            sent = perf_counter()
            await mover.send(**message)
            arrivals = await asyncio.gather(*(seat.until("match") for seat in seats))
            waits.extend(at - sent for at, s in zip(arrivals, seats, strict=True) if s is not mover)
            sizes.extend(seat.size for seat in seats)

    warming = await table(-1)
    empty = server.memory_info().rss
    tables = [await table(number) for number in range(TABLES)]
    began, worked = perf_counter(), sum(server.cpu_times()[:2])
    async with asyncio.timeout(SECONDS + PATIENCE):
        await asyncio.gather(*(play(seats, began + rng.random()) for seats in tables))
    took, cuts = perf_counter() - began, quantiles(waits, n=100)
    print(
        f"{game or '  bare relay':14} {TABLES * SECONDS / took:4.0f} moves/s"
        f"  median {cuts[49] * 1e3:6.1f} ms  99th {cuts[98] * 1e3:6.1f} ms"
        f"  worst {max(waits) * 1e3:6.1f} ms"
        f"  {(server.memory_info().rss - empty) / TABLES / 1e3:4.0f} kB a table"
        f"  {(sum(server.cpu_times()[:2]) - worked) / took:4.0%} of a core"
        f"  {fmean(sizes) / 1e3:4.1f} kB an update",
        flush=True,
    )
    for seat in (seat for seats in (warming, *tables) for seat in seats):
        seat.socket.transport.abort()
    return round(fmean(sizes))


def run() -> None:
    prepare_process()  # The clients have as many sockets as the server.
    for game in GAMES:
        with hosted(host_tables) as (address, server):
            size = asyncio.run(measure(address, server, game))
        with hosted(host_relay) as (address, server):
            asyncio.run(measure(address, server, None, size))
