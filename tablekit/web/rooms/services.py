"""What all the tables of a server share."""

import logging
import sys
from collections.abc import Awaitable, Callable
from functools import partial
from typing import ParamSpec, TypeVar

import attrs

from tablekit import BadInput, Game, IllegalMove, TablekitError
from tablekit.core.text import printable
from tablekit.loading.spec import GameSpec
from tablekit.web.limits import Limits
from tablekit.web.rooms.bot_workers import BotWorkers
from tablekit.web.rooms.catalogue import Catalogue
from tablekit.web.rooms.gathering import Gathering
from tablekit.web.rooms.rule_threads import Overrun, RuleThreads
from tablekit.web.storage.database import StoreError
from tablekit.web.storage.record import new_word
from tablekit.web.storage.store import Store

P = ParamSpec("P")
T = TypeVar("T")
_log = logging.getLogger(__name__)
_WHERE_LOGGED = "the browser's console" if sys.platform == "emscripten" else "the server's terminal"


@attrs.define(eq=False)
class Services:
    """One server's games, database, address and limits."""

    catalogue: Catalogue
    """With `--watch`, it is replaced when the game's files change."""
    store: Store
    url: str
    """The address that people are given, with its final slash."""
    limits: Limits = attrs.field(factory=Limits)
    is_shared: bool = attrs.field(default=False, kw_only=True)
    """Whether it is on the internet by a tunnel, and so only for those who have a table's link."""
    owners_word: str = attrs.field(factory=lambda: new_word(3), init=False)
    """Makes whoever has it the host of any table. It is new each time that the server starts."""
    bot_workers: BotWorkers = attrs.field(init=False)
    gathering: Gathering = attrs.field(factory=Gathering, init=False)
    _threads: RuleThreads = attrs.field(factory=RuleThreads, init=False)

    def __attrs_post_init__(self) -> None:
        self.bot_workers = BotWorkers(self.limits)

    async def ruling(self, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Do some work that runs a game's code, for as long as a move may take."""
        return await self._run(self.limits.rules, partial(work, *args, **kwargs))

    async def loading(self, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """The same, for as long as loading a game or replaying a match may take."""
        return await self._run(self.limits.loading, partial(work, *args, **kwargs))

    async def load(self, setup: GameSpec) -> Game:
        """One of the catalogue's games, or BadInput."""
        return await self.loading(self.catalogue.load, setup)

    def stop_rules(self) -> None:
        """Give up any game's code that is still running."""
        self._threads.close()

    async def close(self) -> None:
        """Stop the threads and the bots' processes."""
        self.stop_rules()
        await self.bot_workers.dismiss(0)

    def _run(self, seconds: float, work: Callable[[], T]) -> Awaitable[T]:
        return self._threads.run(seconds, work)


def reason_for(error: Exception) -> str:
    """What a browser may be told of an error. The rest can hold a seed, so it goes to the log."""
    if isinstance(error, BadInput | IllegalMove):
        return str(error)
    if not isinstance(error, TablekitError):
        _log.error("a table failed", exc_info=error)
        return "the server failed; its terminal says where"
    _log.error("%s", "\n".join(map(printable, str(error).split("\n"))))
    if isinstance(error, Overrun):
        return error.for_players
    if isinstance(error, StoreError):
        return str(error)
    return f"the game's code failed; {_WHERE_LOGGED} says where"
