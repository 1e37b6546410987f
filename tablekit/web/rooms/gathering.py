"""A busy server takes its tables' moves several at a time.

They then share the hand-offs between threads and one flush of the disk. With few tables in play, no
move waits.
"""

import asyncio
from collections.abc import Callable
from time import monotonic

import attrs

BUSY = 50
"""Tables that move within a second."""
BEAT = 0.025


@attrs.define(eq=False)
class Gathering:
    """Lets moves through together, once a beat."""

    clock: Callable[[], float] = monotonic
    _tables: set[str] = attrs.field(factory=set, init=False)
    _counted_from: float = attrs.field(default=0, init=False)
    _busy_until: float = attrs.field(default=0, init=False)
    _next_beat: asyncio.Event | None = attrs.field(default=None, init=False)
    _last_beat: float = attrs.field(default=0, init=False)

    async def wait(self, table: str) -> None:
        """Wait for the next beat, if the server is busy."""
        now = self.clock()
        if now > self._counted_from + 1:
            self._tables, self._counted_from = set(), now
        self._tables.add(table)
        if len(self._tables) >= BUSY:
            self._busy_until = now + 1
        if now < self._busy_until:
            if not self._next_beat:
                self._next_beat, delay = asyncio.Event(), max(self._last_beat + BEAT - now, 0)
                asyncio.get_running_loop().call_later(delay, self._let_through, self._next_beat)
            await self._next_beat.wait()

    def _let_through(self, beat: asyncio.Event) -> None:
        self._next_beat, self._last_beat = None, self.clock()
        beat.set()
