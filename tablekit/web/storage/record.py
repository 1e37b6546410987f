"""All that is kept of a table apart from its matches: its host, its game and its seats."""

import json
import secrets
from hashlib import sha256
from typing import Self

import attrs
import msgspec

from tablekit.core.players import Player
from tablekit.plugins.spec import GameSpec

CODE_LETTERS = "BCDFGHJKLMNPQRSTVWXZ"
"""Without vowels, no code spells a word."""
CODE_LENGTH = 6
_TOKEN_BYTES = 24


@attrs.frozen
class Seat:
    """Empty, a person's or a bot's. With both, the bot plays until the person comes back."""

    name: str = ""
    holder: str | None = None
    """The digest of the person's token."""
    bot: str | None = None

    @property
    def is_person(self) -> bool:
        """Whether a person has it, or it is kept in a person's name."""
        return bool(self.holder or (self.name and not self.bot))


@attrs.frozen
class TableRecord:
    """One table."""

    code: str
    setup: GameSpec
    """What the host chose. Its options are only those that differ from the server's own."""
    seats: tuple[Seat, ...]
    host: str | None = None
    """A digest, as in a seat. A table that the server opened has none until someone sits."""
    matches: int = 0
    """How many have been started."""
    playing: bool = False
    """Whether the latest match is on the table, finished or not; otherwise the lobby is."""
    seed: int | None = None
    """From the command line, for the first match."""

    @property
    def members(self) -> set[str]:
        """The host, and whoever holds a seat."""
        return set(filter(None, (self.host, *(seat.holder for seat in self.seats))))

    @property
    def players(self) -> tuple[Player, ...]:
        """Who plays each seat."""
        return tuple(Player(seat.name, seat.bot) for seat in self.seats)

    def seat_of(self, holder: str) -> int | None:
        """The seat that someone holds."""
        return next((at for at, seat in enumerate(self.seats) if seat.holder == holder), None)

    def with_seat(self, number: int, seat: Seat) -> Self:
        """The same, with one seat replaced."""
        return attrs.evolve(self, seats=(*self.seats[:number], seat, *self.seats[number + 1 :]))

    def to_json(self) -> str:
        """The form in which it is stored, which every later release must read."""
        return json.dumps(msgspec.to_builtins(self))


def new_code() -> str:
    """A code for a table."""
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))


def new_token() -> str:
    """The secret by which one browser is known at one table."""
    return secrets.token_urlsafe(_TOKEN_BYTES)


def is_token(text: str) -> bool:
    """Whether some text could have come from `new_token`."""
    return text.isascii() and len(text) == _TOKEN_BYTES * 4 // 3


def digest(token: str) -> str:
    """What is kept in place of a token, so that the database opens no seat."""
    return sha256(token.encode()).hexdigest()
