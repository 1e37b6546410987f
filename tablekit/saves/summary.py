"""Summing up a finished match, while the game that it was played with is still at hand."""

import ast
import json
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from hashlib import sha256
from math import inf
from time import process_time

from tablekit.core.errors import TablekitError
from tablekit.core.internal import cards_in, rulebook, sources_of
from tablekit.core.play.match import HistoryItem, Match
from tablekit.core.result import Result
from tablekit.core.rulebook.moves import Move
from tablekit.saves.notes import MatchSummary

MOST_COUNTED = 1_000
"""More legal moves than this count as so many, or a few sets of cards would swamp the mean."""
LONGEST_USES = 60_000
"""In characters, which leaves room on a save's line."""
PATIENCE = 1
"""In seconds of the processor's time."""

Use = tuple[str, str | None]
"""An action, with the name of a card that it was given or with None for the action as a whole."""
Uses = dict[str, dict[str, tuple[int, int]]]


def quick_summary(match: Match) -> MatchSummary | None:
    """`summary_of`, or None if the match goes on, or cannot be replayed while people wait."""
    with suppress(TablekitError):
        return summary_of(match, PATIENCE) if match.result else None
    return None


def summary_of(match: Match, seconds: float = inf) -> MatchSummary:
    """The figures of a match that began from a seed and has ended. It plays the match again."""
    deadline = process_time() + seconds
    game, result = match.game, match.result
    assert result is not None, "only a finished match is summed up"
    again, counts = game.start(match.seed), []
    first = again.to_act[0] if len(again.to_act) == 1 else None
    offered: set[Move] = set()
    played = standing_moves(match.history)
    for seat, move in played:
        if process_time() > deadline:
            raise TablekitError("the match takes too long to sum up")
        legal = again.legal_moves(seat)
        counts.append(min(len(legal), MOST_COUNTED))
        offered.update(legal if isinstance(legal, tuple) else again.pieces(seat))
        again.play(seat, move)
    uses: Uses = {action: {} for action in rulebook(game).offers}
    moves = [(seat, move) for seat, move in played if isinstance(move, Move)]
    for (action, card), use in uses_of(offered, moves, result).items():
        uses.get(action, {})[card or ""] = use
    return MatchSummary(
        rules=_digest(sources_of(game)),
        teams=len(game.seating.teams),
        low_wins=game.about.low_wins,
        against_house=game.about.against_house,
        winners=result.winners,
        scores=tuple(map(float, result.scores)),
        draw=result.draw,
        first=first,
        moves=len(counts),
        choices=sum(counts),
        forced=counts.count(1),
        uses=_fitted(uses),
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


def uses_of(
    offered: Iterable[Move], played: Iterable[tuple[int, Move]], result: Result
) -> dict[Use, tuple[int, int]]:
    """For all that was ever legal: how often it was played, and how often by a winner."""
    # Sorted, since a set's order differs between processes and sums of floats would follow it.
    uses = {use: (0, 0) for move in sorted(offered) for use in parts_of(move)}
    for (seat, move), times in Counter(played).items():
        for use in parts_of(move):
            plays, by_winners = uses.get(use, (0, 0))
            uses[use] = (plays + times, by_winners + times * (seat in result.winners))
    return uses


def parts_of(move: Move) -> list[Use]:
    """What a move uses: its action, and each of its cards."""
    names = [card.name for card in cards_in(move.args)]
    return [(move.action, name) for name in (None, *names)]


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
