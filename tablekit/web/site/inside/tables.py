"""The server, with the services that a browser has. Its page speaks ASGI to it, by messages."""

import asyncio
import signal
import sqlite3
from collections.abc import Awaitable, Callable
from contextlib import closing, suppress
from math import inf
from pathlib import Path
from types import FrameType
from typing import Any, TypeVar

import attrs
import msgspec
from starlette.types import ASGIApp, Message

from tablekit.core.errors import BadInput, Interruption
from tablekit.loading.discovery import find, installed
from tablekit.web.http.routes import app_of
from tablekit.web.limits import Limits, Rate
from tablekit.web.rooms.bot_workers import BotWorkers
from tablekit.web.rooms.catalogue import Catalogue
from tablekit.web.rooms.registry import Registry
from tablekit.web.rooms.rule_threads import Overrun, place_of
from tablekit.web.rooms.services import Services
from tablekit.web.site.inside.bots import WorkerProcess
from tablekit.web.site.inside.plan import SitePlan, taken_up
from tablekit.web.site.inside.routes import site_routes
from tablekit.web.storage.database import Database, Statement, StoreError, prepare
from tablekit.web.storage.store import Store

T = TypeVar("T")

_ANY = Rate(10**6, 10**6)
_LIMITS = Limits(connections=_ANY, openings=_ANY, wrong_codes=_ANY, rules=8, bot_workers=1)
"""There is one visitor, whose device may be slow."""
_PASSED_ROUND = attrs.evolve(_LIMITS, to_speak=10**7)
_CHANGED = "The game has changed since this match began. It goes on under the new rules."
Keep = Callable[[bytes], Awaitable[str]]
"""Stores a database, and gives the cause if it cannot."""


class BrowserDatabase(Database):
    """It is in memory, and has no thread. A write returns once the browser has kept a copy."""

    def __init__(self, kept: bytes | None, keep: Keep) -> None:
        self._connection = sqlite3.connect(":memory:")
        if kept:
            self._restore(kept)
        prepare(self._connection)
        self._kept, self._keep, self._writing = self._connection.serialize(), keep, asyncio.Lock()

    async def read(self, query: str, *values: Any) -> list[Any]:
        async with self._writing:
            return self._rows_of([(query, values)])

    async def write(self, *statements: Statement) -> None:
        async with self._writing:
            with self._connection:
                self._rows_of(statements)
            changed = self._connection.serialize()
            if cause := await self._keep(changed):
                self._restore(self._kept)
                raise StoreError(f"this browser cannot store that ({cause}); nothing changed")
            self._kept = changed

    def _restore(self, kept: bytes) -> None:
        # Deserialized in place, it would take to a write-ahead log, which `serialize` leaves out.
        with closing(sqlite3.connect(":memory:")) as source:
            source.deserialize(kept)
            source.backup(self._connection)


@attrs.define(eq=False)
class _Services(Services):
    """With no threads, a game's code runs in place, and an alarm breaks into it if it loops."""

    set_alarm: Callable[[float], None] = attrs.field(kw_only=True)

    async def _run(self, seconds: float, work: Callable[[], T]) -> T:
        places = []

        def interrupt(_: int, frame: FrameType | None) -> None:
            places.append(place_of(frame))
            raise SystemExit if places[1:] else Interruption  # A loop may catch every Exception.

        signal.signal(signal.SIGINT, interrupt)
        self.set_alarm(seconds)
        try:
            return work()
        except (Exception, SystemExit):
            if places:
                raise Overrun(seconds, places[0]) from None
            raise
        finally:
            self.set_alarm(inf)


@attrs.define
class Tables:
    """Runs the app for each request or socket."""

    _app: ASGIApp
    _registry: Registry
    _tasks: set[asyncio.Future[None]] = attrs.field(factory=set)

    def connect(self, scope: str, tell: Callable[[Message], None]) -> Callable[[str], None]:
        """Begin one. The scope is JSON, as are the events that the result is to be called with."""
        events, asked = asyncio.Queue[Message](), msgspec.json.decode(scope)
        asked["headers"] = [(b"host", b"localhost")]
        asked["query_string"] = asked.get("query_string", "").encode()

        async def send(event: Message) -> None:
            self._fit_limits()
            tell(event)

        def hear(text: str) -> None:
            event = msgspec.json.decode(text)
            events.put_nowait(event | {"body": event.get("body", "").encode()})

        self._tasks.add(task := asyncio.ensure_future(self._app(asked, events.get, send)))
        task.add_done_callback(self._tasks.remove)
        return hear

    def _fit_limits(self) -> None:
        """People who pass a device round all get their chance to speak, however long that takes."""
        rooms = [room for room in self._registry.rooms.values() if room.clients]
        seats = [seat for room in rooms for seat in room.record.seats]
        is_passed = sum(bool(seat.holder and not seat.bot) for seat in seats) > 1
        self._registry.services.limits = _PASSED_ROUND if is_passed else _LIMITS


async def opened(browser: Any) -> Tables:
    """The site's tables. `browser` is what page/tables-worker.js lends."""
    plan = taken_up()
    files = [find(Path.home() / path, house_rule_for=game) for path, game in plan.files]
    catalogue = Catalogue(installed().plugins | {each.about.name: each for each in files})
    store = Store(BrowserDatabase(browser.kept and browser.kept.to_bytes(), browser.keep))
    await _note_changes(store, plan)

    async def launch() -> Any:
        return WorkerProcess(browser.startBots)

    services = _Services(catalogue, store, "", _LIMITS, set_alarm=browser.setAlarm)
    services.bot_workers = BotWorkers(_LIMITS, launch)
    registry = Registry(services)
    tables = Tables(app_of(registry, more=site_routes(plan)), registry)
    tables.connect('{"type": "lifespan"}', lambda _: None)('{"type": "lifespan.startup"}')
    return tables


async def _note_changes(store: Store, plan: SitePlan) -> None:
    """Leave a notice at each match under way whose game has been published again, changed."""
    database = store.database
    await database.write(("CREATE TABLE IF NOT EXISTS editions (game PRIMARY KEY, digest)", ()))
    before = dict(await database.read("SELECT game, digest FROM editions"))
    for (code,) in await database.read("SELECT DISTINCT code FROM matches WHERE NOT finished"):
        with suppress(BadInput):
            record = await store.record(code)
            game = record.setup.game if record and record.playing else ""
            if record and before.get(game) != plan.editions.get(game):
                await store.update(record.telling(record.members, _CHANGED))
    replace = "INSERT OR REPLACE INTO editions VALUES (?, ?)"
    await database.write(*((replace, each) for each in plan.editions.items()))
