"""All that is kept of a table apart from its matches: its host, its game and its seats."""

import json
import secrets
from collections.abc import Mapping
from hashlib import sha256
from typing import Any, Self

import attrs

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
class Setup:
    """What a host chooses. `options` holds only what differs from the server's own."""

    game: str
    seats: int
    options: Mapping[str, Any] = attrs.field(factory=dict)
    house_rules: tuple[str, ...] = ()


@attrs.frozen
class Record:
    """One table."""

    code: str
    setup: Setup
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

    def seat_of(self, holder: str) -> int | None:
        """The seat that someone holds."""
        return next((at for at, seat in enumerate(self.seats) if seat.holder == holder), None)

    def with_seat(self, number: int, seat: Seat) -> Self:
        """The same, with one seat replaced."""
        return attrs.evolve(self, seats=(*self.seats[:number], seat, *self.seats[number + 1 :]))

    def to_json(self) -> str:
        """The form in which it is stored, which every later release must read."""
        return json.dumps(attrs.asdict(self))

    @classmethod
    def from_json(cls, text: str) -> Self:
        """The reverse of `to_json`."""
        data = json.loads(text)
        setup = Setup(**data["setup"] | {"house_rules": tuple(data["setup"]["house_rules"])})
        return cls(**data | {"setup": setup, "seats": tuple(Seat(**s) for s in data["seats"])})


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
