"""What every game must keep to, and the report of one that does not."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import attrs

from tablekit import Game, Match
from tablekit.core.errors import EngineError, GameError, TablekitError
from tablekit.core.internal import HistoryItem
from tablekit.core.players import Player
from tablekit.display.faces import Cast
from tablekit.saves.format import Entry, Header
from tablekit.saves.shelf import how_to_open, set_aside
from tablekit.saves.writing import joined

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
    "secrets": "nothing in the open names a hidden card, or gives a secret move or side away",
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


@attrs.define
class Broken(Exception):
    """A promise, how it was broken, and all that is needed to come back to that point."""

    promise: str
    how: str
    game: Game
    seed: int
    moves: Sequence[HistoryItem] = ()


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

    def report(self) -> CheckFailed:
        """Each broken promise with a save of that point, and then how the others went."""
        lines, saves = list[str](), list[Path | None]()
        for fault in self.broken.values():
            saves.append(path := _saved(fault, f"-{fault.promise}" * bool(saves)))
            game, made = fault.game, f"after {len(fault.moves):,} of the moves"
            lines += [
                f"{game.name} fails the check that {PROMISES[fault.promise]}:",
                *(f"  {line}" for line in fault.how.split("\n")),
                f"This was with {game.seats} at the table and seed {fault.seed}, {made}.",
                f"To see it: {how_to_open(path, game)}\n" if path else "",
            ]
        others = [promise for promise in PROMISES if promise not in self.broken]
        for heading, tried in ("These checks passed:", True), ("These could not be tried:", False):
            if listed := [PROMISES[each] for each in others if (each in self.tried) == tried]:
                lines += [heading, *(f"  {each}" for each in listed)]
        first = next(iter(self.broken.values()))
        return CheckFailed("\n".join(lines).strip(), first.promise, first.seed, saves[0])


def _saved(fault: Broken, suffix: str) -> Path | None:
    """A save in which the author holds every seat, if there is anywhere to write one."""
    game = fault.game
    header = Header.of(game, fault.seed, [Player(name) for name in Cast.of(game).names])
    text = joined(header, (Entry.of(*line) for line in fault.moves))
    return set_aside("checks", f"{game.name}-{game.seats}-{fault.seed}{suffix}.jsonl", text)


def broken(promise: str, how: str, match: Match) -> Broken:
    """A promise that is broken where a match now stands."""
    return Broken(promise, how, match.game, match.seed or 0, match.history)


@contextmanager
def blaming(promise: str, when: Match | tuple[Game, int], preface: str = "") -> Iterator[None]:
    """Count an error in a game's code against a promise, in a match or as a seed's is set up."""
    try:
        yield
    except EngineError:
        raise
    except GameError as error:
        if isinstance(when, tuple):
            raise Broken(promise, str(error), *when) from None
        raise broken(promise, f"{preface}{error}", when) from None
