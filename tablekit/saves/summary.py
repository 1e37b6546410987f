"""Summing up a finished match, while the game that it was played with is still at hand."""

import ast
import json
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from hashlib import sha256
from math import inf
from threading import Lock
from time import process_time

from msgspec.structs import replace

from tablekit import Match, Move, Result, TablekitError
from tablekit.core.internal import HistoryItem, cards_in, rulebook, sources_of
from tablekit.saves.notes import MatchSummary

MOST_COUNTED = 1_000
"""More legal moves than this count as so many, or a few sets of cards would swamp the mean."""
LONGEST_USES = 60_000
"""In characters, which leaves room on a save's line."""
PATIENCE = 1
"""In seconds of the processor's time."""
_PARSING = Lock()
"""Python 3.11's `ast.parse` can fail if two threads are in it at once."""

Use = tuple[str, str]
"""An action, with the name of a card that it was given or with "" for the action as a whole."""
Uses = dict[str, dict[str, tuple[int, int]]]


def quick_summary(match: Match) -> MatchSummary | None:
    """`summary_of`, or None if the match goes on, or cannot be replayed while people wait."""
    with suppress(TablekitError):
        return summary_of(match, PATIENCE) if match.result else None
    return None


def summary_of(match: Match, seconds: float = inf) -> MatchSummary:
    """The figures of a match that began from a seed and has ended. It plays the match again."""
    deadline, again = process_time() + seconds, match.game.start(match.seed)
    scorer = Scorer(again)
    for seat, move in standing_moves(match.history):
        if process_time() > deadline:
            raise TablekitError("the match takes too long to sum up")
        scorer.see_choice(seat)
        again.play(seat, move)
    assert match.result, "only a finished match is summed up"
    summary = scorer.summary(match.result)
    return replace(summary, scores=tuple(map(float, summary.scores)), uses=_fitted(summary.uses))


class Scorer:
    """Follows a match from its start, in order to sum it up."""

    def __init__(self, match: Match) -> None:
        self._match, self._first = match, match.to_act[0] if len(match.to_act) == 1 else None
        self._offered: set[Move] = set()
        self._counts: list[int] = []
        """How many legal moves there were at each decision."""

    def see_choice(self, seat: int) -> None:
        """Note what a seat may do, just before it moves."""
        legal = self._match.legal_moves(seat)
        self._counts.append(min(len(legal), MOST_COUNTED))
        self._offered.update(legal if isinstance(legal, tuple) else self._match.pieces(seat))

    def summary(self, result: Result) -> MatchSummary:
        """The figures, once it has ended."""
        game = self._match.game
        return MatchSummary(
            rules=_digest(sources_of(game)),
            teams=len(game.seating.teams),
            low_wins=game.about.low_wins,
            against_house=game.about.against_house,
            winners=result.winners,
            scores=result.scores,
            draw=result.draw,
            sides=result.sides,
            first=self._first,
            moves=len(self._counts),
            choices=sum(self._counts),
            forced=self._counts.count(1),
            uses=self._uses(result),
        )

    def _uses(self, result: Result) -> Uses:
        uses: Uses = {action: {} for action in rulebook(self._match.game).offers}
        # Sorted, since a set's order differs between processes, and saves would follow it.
        offered = [((None, move), 0) for move in sorted(self._offered)]
        for (seat, move), times in (*offered, *Counter(self._match.history).items()):
            for action, card in parts_of(move) if isinstance(move, Move) else ():
                cards = uses.get(action, {})
                plays, by_winners = cards.get(card, (0, 0))
                cards[card] = (plays + times, by_winners + times * (seat in result.winners))
        return uses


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


def parts_of(move: Move) -> list[Use]:
    """What a move uses: its action, and each of its cards."""
    names = [card.name for card in cards_in(move.args)]
    return [(move.action, name) for name in ("", *names)]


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
        with _PARSING:
            return ast.unparse(ast.parse(source))
    except (SyntaxError, ValueError):  # It was edited after it was imported.
        return source.hex()
