"""What a bot is given. It is never the match."""

from collections.abc import Callable, Collection, Sequence
from functools import cached_property
from random import Random

import attrs

from tablekit import Game, GameError, Match, Move, View
from tablekit.bots.dead_ends import DeadEnds
from tablekit.bots.memory import memory_of
from tablekit.bots.pieces import thinned
from tablekit.core.internal import may_resign, offer_of, stage_of
from tablekit.core.randomness import derive


@attrs.frozen(eq=False)
class Turn:
    """One decision. A bot is a function that takes a Turn and returns one of its `moves`."""

    game: Game
    seat: int
    moves: Sequence[Move]
    people: Collection[int]
    """The seats that people hold."""
    log_length: int
    _seed: int = attrs.field(repr=False)
    _match: Match = attrs.field(repr=False)
    _is_wanted: Callable[[Move], bool] | None = attrs.field(default=None, repr=False)

    @cached_property
    def seed(self) -> int:
        """This bot's own seed, the same all match."""
        return derive(self._seed, "bot", self.seat)

    @cached_property
    def rng(self) -> Random:
        """Randomness for this decision, which owes nothing to the deal's or to the log's length."""
        made = memory_of(self._match, self.seat).moves_made
        return Random(derive(self._seed, "turn", self.seat, made))

    def view(self, since: int = 0) -> View:
        """The seat's view, with the log from entry `since` on."""
        return self._match.view(self.seat, since)

    def sample(self) -> Match:
        """Another match that this seat cannot tell from the real one, to try moves in."""
        return self._match.sample(self.seat, self.rng.getrandbits(64))


Bot = Callable[[Turn], str]


def match_of(turn: Turn) -> Match:
    """The real match, to be asked only for this seat's pieces, memory and observation."""
    return turn._match  # noqa: SLF001


def narrowed(turn: Turn, is_wanted: Callable[[Move], bool]) -> Turn:
    """The same decision with only the moves that are wanted, if there are any."""
    wanted = tuple(filter(is_wanted, turn.moves)) if isinstance(turn.moves, tuple) else ()
    return attrs.evolve(turn, moves=wanted or turn.moves, is_wanted=is_wanted)


def is_hopeless(turn: Turn) -> bool:
    """Whether a seat that plays alone has only gone in circles of late, and may resign."""
    match = match_of(turn)
    return turn.game.seats == 1 and memory_of(match, 0).is_lost and may_resign(match, 0)


def move_of(turn: Turn, begun: Sequence[Move]) -> Move | None:
    """The move that some pieces make, or None if it needs more."""
    is_whole = begun and not offer_of(begun[0]).has_pieces
    return begun[0] if is_whole else match_of(turn).completed(turn.seat, begun)


def options_of(turn: Turn, begun: Sequence[Move] = ()) -> Sequence[Move]:
    """The next pieces worth choosing from: those that are wanted, and do not lead in a circle."""
    match, is_wanted = match_of(turn), turn._is_wanted  # noqa: SLF001
    if len(options := thinned(match.pieces(turn.seat, begun))) > 1:
        options = memory_of(match, turn.seat).untried(options)
    if len(options) > 1 and turn.game.seats == 1 and not begun:
        sample = turn.sample()
        options = [piece for piece in options if not _leads_back(sample, piece)] or options
    return (is_wanted and list(filter(is_wanted, options))) or options


def _leads_back(sample: Match, piece: Move) -> bool:
    if offer_of(piece).has_pieces:
        return False
    memory, after = memory_of(sample, 0).copy(), sample.copy()
    with DeadEnds():
        after.play(0, piece)
        return not after.result and memory.catch_up(after).has_been_here
    return False


def stuck(match: Match, seat: int) -> GameError:
    """The error for a seat that is to act, in a match or in a sample of it, but cannot."""
    problem = f"seat {seat} is to act in phase {stage_of(match).name!r}, but has no legal move"
    return GameError(f"{match.game.name}: {problem}; `tablekit check` will say more")


def turn_of(match: Match, seat: int, seed: int, people: Collection[int] = ()) -> Turn:
    """The decision that a seat now faces. It is good until the match moves on."""
    return Turn(match.game, seat, match.legal_moves(seat), people, match.log_length, seed, match)
