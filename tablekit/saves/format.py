"""The save format. docs/saves.md describes it; tests/saves/formats has a file of each version."""

import json
from collections.abc import Sequence
from typing import Any, Self

from msgspec import UNSET, Struct, UnsetType, field, to_builtins
from msgspec.structs import replace

from tablekit import BadInput, Game
from tablekit.core.internal import files_of, rulebook, unlisted_of
from tablekit.core.players import Player, clean_name
from tablekit.core.randomness import checked_seed
from tablekit.files.records import as_record
from tablekit.loading.card_edits import NewTraits
from tablekit.loading.spec import GameSpec
from tablekit.saves.notes import MoveNote

FORMAT = 1


class Edition(Struct, frozen=True):
    """Which rules: a game's or a house rule's."""

    name: str
    version: int
    file: str | None = None
    """Where it was, if it was a file. Only ever shown: a save does not choose what code runs."""
    traits: NewTraits | UnsetType = UNSET
    """The whole of a house rule that only changes cards' traits."""


class Header(Struct, kw_only=True):
    """The first line: all that a match or a series needs, but for its moves."""

    format: int = FORMAT
    game: str
    version: int
    file: str | None = None
    house_rules: tuple[Edition, ...]
    seats: int
    options: dict[str, Any]
    decks: str
    seed: int
    players: tuple[Player, ...]
    best_of: int | None = None
    ignores: tuple[str, ...] | UnsetType = UNSET
    """The rules and triggers with no hook that were not in force. Early saves do not say."""

    @classmethod
    def of(
        cls, game: Game, seed: int, players: Sequence[Player] = (), best_of: int | None = None
    ) -> Self:
        """The header for a loaded game."""
        spec, file = GameSpec.of(game), files_of(game).get
        house_rules = (
            Edition(each.name, each.version, file(each.name), getattr(each, "traits", UNSET))
            for each in game.house_rules
        )
        return cls(
            game=spec.game,
            version=game.about.version,
            file=file(spec.game),
            house_rules=tuple(house_rules),
            seats=spec.seats,
            options=spec.options,
            decks=rulebook(game).fingerprint(),
            seed=seed,
            players=tuple(players),
            best_of=best_of,
            ignores=unlisted_of(game).ignores,
        )

    @classmethod
    def from_json(cls, data: Any) -> Self:
        """Read the first line, or raise BadInput."""
        header = as_record(data, cls)
        header.players = tuple(Player(clean_name(each.name), each.bot) for each in header.players)
        checked_seed(header.seed)
        if len(header.players) not in (0, header.seats):
            raise BadInput("its players do not fit its seats")
        if header.best_of is not None and header.best_of < 1:
            raise BadInput("its best_of is less than 1")
        return header

    @property
    def spec(self) -> GameSpec:
        """The game that was played."""
        house_rules = tuple(each.name for each in self.house_rules)
        return GameSpec(self.game, self.seats, self.options, house_rules)


class Entry(Struct, frozen=True, omit_defaults=True):
    """A later line: a seat's move or its take-back. `over` marks the very last."""

    seat: int
    move: str | None = None
    take_back: bool = False
    over: bool = False
    by: Player | None = None
    """Who had the seat at the time, if not the player whom the header names."""
    note: MoveNote | None = field(default=None, name="playtest")

    @classmethod
    def of(cls, seat: int, move: str | None, over: bool = False) -> Self:
        """A move or, with None, a take-back."""
        return cls(seat, move and str(move), move is None, over)

    @classmethod
    def from_json(cls, data: Any) -> Self:
        """Read a line, or raise BadInput."""
        try:
            entry = as_record(data, cls)
        except BadInput:
            if not isinstance(data, dict) or "playtest" not in data:
                raise
            entry = as_record({**data, "playtest": None}, cls)  # The match is whole without it.
        if entry.move is None and not entry.take_back:
            raise BadInput("its 'move' is missing")
        by = entry.by and Player(clean_name(entry.by.name), entry.by.bot)
        return replace(entry, move=None if entry.take_back else entry.move, by=by)


def line_of(record: Header | Entry) -> str:
    """A line of a save. It is ASCII, so that a kill never cuts it inside a character."""
    return json.dumps(to_builtins(record)) + "\n"
