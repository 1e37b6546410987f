"""All that is kept of a table apart from its matches: its host, its game and its seats."""

import json
import secrets
from collections.abc import Iterable
from hashlib import sha256
from typing import Self

import attrs
import msgspec

from tablekit.core.players import Player
from tablekit.loading.spec import GameSpec

CODE_LETTERS = "BCDFGHJKLMNPQRSTVWXZ"
"""Without vowels, no code spells a word."""
CODE_LENGTH = 6
_TOKEN_BYTES = 24
_SYLLABLES = [first + second for first in "bdglmnprstvz" for second in "aeiou"]
_MOST_NOTICES = 100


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
class Claim:
    """Someone's request for a seat, in a name. With no seat, it is for any in the next match."""

    number: int
    holder: str
    seat: int | None
    name: str


@attrs.frozen
class Arrangement:
    """A lobby as it was when the host changed to another game."""

    setup: GameSpec
    seats: tuple[Seat, ...]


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
    best_of: int | None = None
    move_seconds: int | None = None
    hints: bool = True
    claims: tuple[Claim, ...] = ()
    claims_made: int = 0
    words: dict[str, str] = attrs.field(factory=dict)
    """For each of the members, the word that brings them back on another device."""
    notices: dict[str, str] = attrs.field(factory=dict)
    """What each person has been told, and has not yet dismissed."""
    put_aside: dict[str, Arrangement] = attrs.field(factory=dict)
    """By the name of the game."""
    typed_by: dict[str, str] = attrs.field(factory=dict)
    """Who typed each pack, by the names of its game and its option."""
    added: dict[str, dict[str, tuple[str, ...]]] = attrs.field(factory=dict)
    """By the same names, the words that each player has added to a pooled pack."""
    held_at: int | None = None
    """The match's revision, if that shows a quiet question, which its moves alone cannot say."""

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
        for at, seat in enumerate(self.seats):
            if seat.holder == holder:
                return at
        return None

    def with_seat(self, number: int, seat: Seat) -> Self:
        """The same, with one seat replaced."""
        return attrs.evolve(self, seats=(*self.seats[:number], seat, *self.seats[number + 1 :]))

    def name_of(self, holder: str | None) -> str:
        """What one of the members is called."""
        seat = self.seat_of(holder) if holder else None
        return "The host" if seat is None else self.seats[seat].name

    def telling(self, holders: Iterable[str | None], text: str) -> Self:
        """The same, with a notice for some people in place of their last, or with "" none."""
        told = dict.fromkeys(filter(None, holders), text)
        kept = [each for each in self.notices.items() if each[0] not in told]
        latest = [*kept, *(told.items() if text else ())][-_MOST_NOTICES:]
        return attrs.evolve(self, notices=dict(latest))

    def without_claim(self, holder: str) -> Self:
        """The same, once someone no longer asks for a seat."""
        return attrs.evolve(self, claims=tuple(c for c in self.claims if c.holder != holder))

    def with_words(self) -> Self:
        """The same, with a word for each member and for nobody else."""
        words = {each: self.words.get(each) or new_word() for each in sorted(self.members)}
        return attrs.evolve(self, words=words)

    def to_json(self) -> str:
        """The form in which it is stored, which every later release must read."""
        return json.dumps(msgspec.to_builtins(self))


def new_code() -> str:
    """A code for a table."""
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))


def new_token() -> str:
    """The secret by which one browser is known at one table."""
    return secrets.token_urlsafe(_TOKEN_BYTES)


def new_word(parts: int = 2) -> str:
    """A secret that can be said aloud and typed, such as `bamo-tuli`."""
    return "-".join(secrets.choice(_SYLLABLES) + secrets.choice(_SYLLABLES) for _ in range(parts))


def is_word(typed: str, word: str) -> bool:
    """Whether a word has been typed, in any case and with or without its hyphens."""
    letters = "".join(filter(str.isalpha, typed.lower()))
    return secrets.compare_digest(letters.encode(), word.replace("-", "").encode())


def is_token(text: str) -> bool:
    """Whether some text could have come from `new_token`."""
    return text.isascii() and len(text) == _TOKEN_BYTES * 4 // 3


def digest(token: str) -> str:
    """What is kept in place of a token."""
    return sha256(token.encode()).hexdigest()
