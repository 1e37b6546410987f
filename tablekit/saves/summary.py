"""Summing up a finished match, while the game that it was played with is still at hand."""

import ast
import json
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from hashlib import sha256
from itertools import islice
from math import inf
from time import thread_time

from tablekit.core.declare.cards import Card
from tablekit.core.errors import TablekitError
from tablekit.core.internal import rulebook, sources_of
from tablekit.core.play.match import HistoryItem, Match
from tablekit.core.rulebook.moves import Move
from tablekit.saves.notes import MatchSummary

MOST_LISTED = 500
"""Of more legal moves than this, only so many are looked through for their cards."""
LONGEST_USES = 60_000
"""In characters, which leaves room on a save's line."""
PATIENCE = 1
"""In seconds of the processor's time. The server allows a move little more."""

Uses = dict[str, dict[str, tuple[int, int]]]


def quick_summary(match: Match) -> MatchSummary | None:
    """`summary_of`, or None if the match goes on, or cannot be replayed while people wait."""
    with suppress(TablekitError):
        return summary_of(match, PATIENCE) if match.result else None
    return None


def summary_of(match: Match, seconds: float = inf) -> MatchSummary:
    """The figures of a match that began from a seed and has ended. It plays the match again."""
    deadline = thread_time() + seconds
    game, result = match.game, match.result
    assert result is not None, "only a finished match is summed up"
    again, counts = game.start(match.seed), []
    first = again.to_act[0] if len(again.to_act) == 1 else None
    uses: Uses = {action: {} for action in rulebook(game).offers}
    offered: set[Move] = set()
    for seat, move in standing_moves(match.history):
        if thread_time() > deadline:
            raise TablekitError("the match takes too long to sum up")
        legal = again.legal_moves(seat)
        counts.append(len(legal))
        offered.update(islice(legal, MOST_LISTED))
        again.play(seat, move)
        if isinstance(move, Move) and (cards := uses.get(move.action)) is not None:
            for name in _names(move):
                plays, by_winners = cards.get(name, (0, 0))
                cards[name] = (plays + 1, by_winners + (seat in result.winners))
    for move in (move for move in offered if move.action in uses):
        for name in _names(move):
            uses[move.action].setdefault(name, (0, 0))
    return MatchSummary(
        rules=_digest(sources_of(game)),
        teams=len(game.seating.teams),
        low_wins=game.about.low_wins,
        winners=result.winners,
        scores=tuple(map(float, result.scores)),
        draw=result.draw,
        first=first,
        moves=len(counts),
        choices=min(sum(counts), 10**15),
        forced=counts.count(1),
        uses=_fitted({action: dict(sorted(cards.items())) for action, cards in uses.items()}),
    )


def standing_moves(history: Iterable[HistoryItem]) -> list[tuple[int, str]]:
    """The moves that were not taken back."""
    standing: list[tuple[int, str]] = []
    for seat, move in history:
        if move is not None:
            standing.append((seat, move))
        elif (at := last_of(seat, standing)) is not None:
            del standing[at]
    return standing


def last_of(seat: int, moves: list[tuple[int, str]]) -> int | None:
    """Which move a seat's take-back undoes."""
    return next((at for at in reversed(range(len(moves))) if moves[at][0] == seat), None)


def _names(move: Move) -> Iterator[str]:
    yield ""
    for value in move.args:
        for each in value if isinstance(value, tuple) else [value]:
            if isinstance(each, Card):
                yield each.name


def _fitted(uses: Uses) -> Uses:
    """With thousands of cards, those that were not played go first, and then the rest."""
    for fewest in (1, inf):
        if len(json.dumps(uses)) > LONGEST_USES:
            uses = {
                action: {name: use for name, use in cards.items() if not name or use[0] >= fewest}
                for action, cards in uses.items()
            }
    return uses


@lru_cache(maxsize=16)
def _digest(sources: tuple[bytes, ...]) -> str:
    """Comments and layout make no difference to it."""
    code = sorted(map(_bare, sources))
    return sha256(json.dumps(code).encode()).hexdigest()[:16] if code else ""


def _bare(source: bytes) -> str:
    try:
        return ast.unparse(ast.parse(source))
    except (SyntaxError, ValueError):  # It was edited after it was imported.
        return source.hex()
