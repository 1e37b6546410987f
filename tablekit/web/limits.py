"""How much the server gives to anyone. docs/server.md states each figure."""

from collections.abc import Callable
from time import monotonic

import attrs

from tablekit import BadInput


class TooMuch(BadInput):
    """A refusal that a limit caused, so that the same request may work later."""


@attrs.frozen
class Rate:
    """So many at once, and then so many a second."""

    burst: int
    per_second: float


@attrs.frozen(kw_only=True)
class Limits:
    """Sizes are in bytes and times in seconds."""

    message_size: int = 65_536
    messages: Rate = Rate(60, 20)
    """On one connection. The next three are for one address."""
    connections: Rate = Rate(200, 5)
    openings: Rate = Rate(20, 1 / 60)
    wrong_codes: Rate = Rate(10, 1 / 30)
    greeting: float = 10
    sending: float = 20
    """For a client to make room for one more frame."""

    tables_in_use: int = 500
    tables_stored: int = 10_000
    """Of those that visitors opened and never played at. No other table counts."""
    spectators: int = 50
    tabs: int = 8
    """Connections to one table with one token."""
    moves: int = 10_000
    """In one match, take-backs included."""
    matches: int = 1_000

    rules: float = 4
    """For a game's code to make a move and list the next."""
    loading: float = 60
    """For a game to load, or a match to be played again from its start."""

    bot_workers: int = 8
    thinking: float = 20
    first_thinking: float = 120
    """For the first move of a table's bots, which may have something to download."""
    pace: float = 0.7
    """The least that a bot's turn takes, so that people can follow it."""
    second_thoughts: float = 2.5
    """The same, while a person could still take a move back."""
    watching: float = 1
    """The share of a moment's time for which bots and clocks wait."""
    before_passing: float = 1.5
    """Before the table passes for someone who can do nothing else."""
    to_speak: float = 7
    """For a chance to speak out of turn."""
    dawdling: float = 20
    """How long someone who is connected may think before a bot can be asked to move for them."""

    host_grace: float = 30
    """How long a host must have been away or silent before a player can take over."""
    idle: float = 600
    kept: float | None = None
    """How long a table is kept after its last use, if the server's owner has set a limit."""


@attrs.define
class Allowance:
    """A leaky bucket for each key, such as an address."""

    rate: Rate
    refusal: str
    clock: Callable[[], float] = monotonic
    _drained_at: dict[str, float] = attrs.field(factory=dict, init=False)

    def check(self, key: str = "") -> None:
        """Raise TooMuch if nothing is left."""
        owed = (self._drained_at.get(key, 0) - self.clock()) * self.rate.per_second
        if key in self._drained_at and owed > self.rate.burst - 1 + 1e-6:
            raise TooMuch(self.refusal)

    def spend(self, key: str = "") -> None:
        """Use one up, or raise TooMuch."""
        self.check(key)
        now = self.clock()
        self._drained_at[key] = max(self._drained_at.get(key, now), now) + 1 / self.rate.per_second

    def tidy(self) -> None:
        """Forget the keys that have their whole allowance again."""
        now = self.clock()
        self._drained_at = {key: at for key, at in self._drained_at.items() if at > now}
