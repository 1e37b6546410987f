"""The few whole moves that are worth trying out, where there may be millions."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import filterfalse

from tablekit import Card, Match, Move
from tablekit.bots.dead_ends import DeadEnds
from tablekit.bots.pieces import FEW, is_done
from tablekit.bots.standing import standing
from tablekit.bots.turn import Turn, is_hopeless, match_of, move_of, options_of
from tablekit.core.internal import RESIGN, offer_of

MOST_SETS = 12
RANDOM_SETS = 4
MOST_FIRST_PIECES = 48


def candidates(turn: Turn) -> Sequence[Move]:
    """Every move worth a thought or, of many sets of cards, the most promising."""
    if is_hopeless(turn):
        return [RESIGN]
    firsts = options_of(turn)
    whole = [piece for piece in firsts if not offer_of(piece).has_pieces]
    if len(whole) == len(firsts):
        return whole
    if len(turn.moves) <= FEW:
        actions = {piece.action for piece in firsts} - {piece.action for piece in whole}
        return [*whole, *(move for move in turn.moves if move.action in actions)]
    sample, starts = turn.sample(), [piece for piece in firsts if piece not in whole]
    starts = turn.rng.sample(starts, min(len(starts), MOST_FIRST_PIECES))
    worths: dict[Move, tuple[bool, float, float]] = {}

    def weighed(move: Move) -> tuple[bool, float, float]:
        return worths.get(move) or worths.setdefault(move, worth(turn, sample, move))

    # Sets grow from the pieces that do best alone, which finds the best if their worths add up.
    starts.sort(key=lambda piece: weighed(_closed(turn, (piece,))), reverse=True)
    for run in _runs(starts):
        for move in _growing(turn, run):
            weighed(move)
    for _ in range(RANDOM_SETS):
        if (move := turn.rng.choice(turn.moves)).action in {piece.action for piece in starts}:
            weighed(move)
    return [*whole, *sorted(worths, key=worths.__getitem__, reverse=True)[:MOST_SETS]]


def worth(turn: Turn, sample: Match, move: Move) -> tuple[bool, float, float]:
    """A key by which to sort moves: how the seat stands just after one, with ties left to luck."""
    sample.legal_moves(turn.seat)  # Its copies keep the list, and need not parse a move.
    after = sample.copy()
    with DeadEnds():
        after.play(turn.seat, move)
    has_won = after.result is not None and turn.seat in after.result.winners
    return has_won, standing(after, turn.seat), turn.rng.random()


def _runs(pieces: Sequence[Move]) -> Iterable[Sequence[Move]]:
    """Pieces that may go well together: all of an action's, and its cards that share a trait."""
    runs: defaultdict[tuple[object, ...], list[Move]] = defaultdict(list)
    for piece in filterfalse(is_done, pieces):
        card = piece.args[0]
        shared = [card.name, *card.traits.items()] if isinstance(card, Card) else []
        for trait in (None, *shared):
            runs[piece.action, trait].append(piece)
    return dict.fromkeys(map(tuple, runs.values()))


def _growing(turn: Turn, run: Sequence[Move]) -> Iterator[Move]:
    """The move after each further piece of a run. A piece counts once for each copy of its card."""
    begun: tuple[Move, ...] = ()
    for piece in run:
        while piece in match_of(turn).pieces(turn.seat, begun):
            begun += (piece,)
            yield _closed(turn, begun)


def _closed(turn: Turn, begun: tuple[Move, ...]) -> Move:
    """A move that begins like this, and adds no card that it need not."""
    while not (move := move_of(turn, begun)):
        options = options_of(turn, begun)
        begun += (next(filter(is_done, options), None) or turn.rng.choice(options),)
    return move
