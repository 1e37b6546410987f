"""What every game must keep to, and the report of one that does not."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import attrs

from tablekit.core.errors import EngineError, GameError, TablekitError
from tablekit.core.play.game import Game
from tablekit.core.play.match import HistoryItem, Match

PROMISES = {
    "code": "the game's code raises no error",
    "cards": "no card is made or lost",
    "moves": "a player always has a move to make",
    "turns": "a player can end a turn without being stuck",
    "lists": "no player has too many moves to list",
    "ending": "matches end",
    "typing": "every move can be typed",
    "randomness": "all luck comes from table.shuffle and table.roll",
    "state": "the game remembers nothing outside the table",
    "replay": "a saved match replays as it was played",
    "copy": "a copy of a match plays on as the match does",
    "secrets": "nothing in the open names a hidden card or gives a secret move away",
    "take-back": "nobody learns a secret by making a move and undoing it",
    "views": "all that players are shown can be sent to a phone",
    "sample-view": "what a player may do depends on no card that is hidden from them",
    "questions": "a question gives no secret away",
    "sample-secrets": "bots' guesses at the hidden cards use no secret",
    "sample-ending": "matches also end with the hidden cards dealt as a bot might guess them",
    "deduction": "what bots work out about the hidden cards is true",
}


class CheckFailed(TablekitError, AssertionError):
    """A game failed the `check` of this name. `save` is the match up to that point.

    If it failed several, these are the first's, and the message has them all.
    """

    def __init__(self, message: str, check: str, seed: int, save: Path | None) -> None:
        super().__init__(message)
        self.check, self.seed, self.save = check, seed, save


@attrs.frozen
class Position:
    """A point in a match, as all that is needed to come back to it."""

    game: Game
    seed: int
    moves: Sequence[HistoryItem] = ()

    @classmethod
    def of(cls, match: Match) -> "Position":
        """Where a match now stands."""
        assert match.seed is not None, "checks start every match from a seed"
        return cls(match.game, match.seed, match.history)


@attrs.define
class Broken(Exception):
    """A promise, how it was broken, and when."""

    promise: str
    how: str
    when: Position


@attrs.define
class Verdicts:
    """Which promises have been put to the test, and the first way in which each was broken."""

    tried: set[str] = attrs.field(factory=set)
    broken: dict[str, Broken] = attrs.field(factory=dict)

    @contextmanager
    def trying(self, *promises: str) -> Iterator[None]:
        """Note how a test of some promises goes, and go on either way."""
        try:
            yield
        except Broken as fault:
            self.broken.setdefault(fault.promise, fault)
        except TablekitError:
            if not self.broken:  # Else it is most likely that fault again, as in a replay.
                raise
        else:
            self.tried.update(promises)


def broken(promise: str, how: str, match: Match) -> Broken:
    """A promise that is broken where a match now stands."""
    return Broken(promise, how, Position.of(match))


@contextmanager
def blaming(promise: str, match: Match, preface: str = "") -> Iterator[None]:
    """Count an error in the game's own code against a promise."""
    try:
        yield
    except EngineError:
        raise
    except GameError as error:
        raise broken(promise, f"{preface}{error}", match) from None
