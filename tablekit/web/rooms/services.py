"""What all the tables of a server share."""

import logging

import attrs

from tablekit.core.errors import BadInput, IllegalMove, TablekitError
from tablekit.core.text import printable
from tablekit.web.limits import Limits
from tablekit.web.rooms.bot_workers import BotWorkers
from tablekit.web.rooms.catalogue import Catalogue
from tablekit.web.storage.database import StoreError
from tablekit.web.storage.store import Store

_log = logging.getLogger(__name__)


@attrs.frozen(eq=False)
class Services:
    """One server's games, database, address and limits."""

    catalogue: Catalogue
    store: Store
    url: str
    """The address that people are given, with its final slash."""
    limits: Limits = attrs.field(factory=Limits)
    bot_workers: BotWorkers = attrs.field(init=False)

    @bot_workers.default
    def _bot_workers(self) -> BotWorkers:
        return BotWorkers(self.limits.bot_workers)


def reason_for(error: Exception) -> str:
    """What a browser may be told of an error. The rest can hold a seed, so it goes to the log."""
    if isinstance(error, BadInput | IllegalMove):
        return str(error)
    if not isinstance(error, TablekitError):
        _log.error("a table failed", exc_info=error)
        return "the server failed; its terminal says where"
    _log.error("%s", "\n".join(map(printable, str(error).split("\n"))))
    if isinstance(error, StoreError):
        return str(error)
    return "the game's code failed; the server's terminal says where"
