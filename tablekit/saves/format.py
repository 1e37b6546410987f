"""The save format. docs/saves.md describes it; tests/saves/formats has a file of each version."""

import json
from collections.abc import Mapping, Sequence
from typing import Any, Self

import attrs

from tablekit.core.about import About, HouseRule
from tablekit.core.game import Game
from tablekit.core.options import as_json
from tablekit.core.players import Player, clean_name
from tablekit.core.randomness import checked_seed

FORMAT = 1


@attrs.frozen
class Edition:
    """Which rules: a game's or a house rule's."""

    name: str
    version: int
    file: str | None
    """Where it was, if it was a file. Only ever shown: a save does not choose what code runs."""


@attrs.frozen
class Header:
    """All that a match or a series needs, but for its moves."""

    game: Edition
    house_rules: tuple[Edition, ...]
    seats: int
    options: Mapping[str, Any]
    decks: str
    seed: int
    players: tuple[Player, ...] = ()
    best_of: int | None = None

    @classmethod
    def of(
        cls, game: Game, seed: int, players: Sequence[Player] = (), best_of: int | None = None
    ) -> Self:
        """The header for a loaded game."""
        abouts: list[About | HouseRule] = [game.about, *game.house_rules]
        edition, *house_rules = (
            Edition(a.name, a.version, game._files.get(a.name)) for a in abouts
        )
        options, decks = as_json(game.options), game._fingerprint()
        return cls(
            edition, tuple(house_rules), game.seats, options, decks, seed, tuple(players), best_of
        )

    def to_line(self) -> str:
        """The first line of a save."""
        return _line(
            format=FORMAT,
            game=self.game.name,
            version=self.game.version,
            file=self.game.file,
            house_rules=[attrs.asdict(each) for each in self.house_rules],
            seats=self.seats,
            options=self.options,
            decks=self.decks,
            seed=self.seed,
            players=[attrs.asdict(each) for each in self.players],
            best_of=self.best_of,
        )

    @classmethod
    def from_json(cls, data: Any) -> Self:
        """Read the first line. Raises ValueError with what is wrong."""

        def edition(source: Any, name: str) -> Edition:
            file = _field(source, "file", str, optional=True)
            return Edition(_field(source, name, str), _field(source, "version", int), file)

        header = cls(
            game=edition(data, "game"),
            house_rules=tuple(edition(each, "name") for each in _field(data, "house_rules", list)),
            seats=_field(data, "seats", int),
            options=_field(data, "options", dict),
            decks=_field(data, "decks", str),
            seed=checked_seed(_field(data, "seed", int)),
            players=tuple(
                Player(
                    clean_name(_field(each, "name", str)), _field(each, "bot", str, optional=True)
                )
                for each in _field(data, "players", list)
            ),
            best_of=_field(data, "best_of", int, optional=True),
        )
        if len(header.players) not in (0, header.seats):
            raise ValueError("its players do not fit its seats")
        if header.best_of is not None and header.best_of < 1:
            raise ValueError("its best_of is less than 1")
        return header


@attrs.frozen
class Entry:
    """A later line: a seat's move, or with None its take-back. `over` marks the very last."""

    seat: int
    move: str | None
    over: bool = False

    def to_line(self) -> str:
        """The line, with its ending."""
        deed = {"take_back": True} if self.move is None else {"move": self.move}
        return _line(seat=self.seat, **deed, **({"over": True} if self.over else {}))

    @classmethod
    def from_json(cls, data: Any) -> Self:
        """Read a line. Raises ValueError with what is wrong."""
        seat = _field(data, "seat", int)
        move = None if data.get("take_back") is True else _field(data, "move", str)
        return cls(seat, move, data.get("over") is True)


def _line(**fields: Any) -> str:
    # ASCII, so that a line cut short by a kill is never cut inside a character.
    return json.dumps(fields, ensure_ascii=True) + "\n"


def _field(data: Any, key: str, kind: type, optional: bool = False) -> Any:
    if not isinstance(data, dict):
        raise ValueError("it is not a JSON object")
    value = data.get(key)
    if type(value) is not kind and not (optional and value is None):
        raise ValueError(f"its {key!r} is missing or of the wrong type")
    return value
