"""Setting out a position in a few lines, so that a test reads like a rule."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from tablekit import Game, IllegalMove, Result
from tablekit.core.internal import looked_up, set_out, true_counters, true_piles


class Scenario:
    """A match that starts from a position of your choosing. Keys are a view's: `hand:0`.

    The game is set up as usual. Then each of `zones` is given exactly the cards named, bottom
    first, separated by spaces (or as a list, if names have spaces). `5/pink` is the 5 that has
    a trait of that value, and `5^` lies face up. Another zone that had been dealt one of them
    gets a card in its place. Cards left over go to the bottom of `rest`, or else back where they
    started. Last, `phase` begins, by default the one already reached. A counter on a card
    has a key like `damage:field:0:2`: its name, the zone, and the card's position from 1.
    """

    def __init__(
        self,
        game: Game,
        zones: Mapping[str, str | Sequence[str]] | None = None,
        *,
        counters: Mapping[str, Any] | None = None,
        scores: Sequence[float] | None = None,
        out: Iterable[int] = (),
        turn: int | None = None,
        phase: str | None = None,
        rest: str | None = None,
        seed: int = 0,
    ) -> None:
        self.match = set_out(
            game, zones or {}, counters or {}, scores or (), out, turn, phase, rest, seed
        )

    def play(self, *moves: str, seat: int | None = None) -> "Scenario":
        """Make typed moves, each by `seat` or else by the first seat to act."""
        for move in moves:
            self.match.play(self._actor(seat), move)
        return self

    def legal(self, seat: int | None = None) -> list[str]:
        """The legal moves of `seat`, or else of the first seat to act."""
        return [str(move) for move in self.match.legal_moves(self._actor(seat))]

    def refusal(self, move: str, seat: int | None = None) -> str | None:
        """The name of the rule that refuses a move, or None if it is legal. Nothing changes.

        A move that never reaches the rules, such as a card that is not held, raises IllegalMove.
        """
        try:
            self.match.copy().play(self._actor(seat), move)
        except IllegalMove as refused:
            if refused.rule is None:
                raise
            return refused.rule
        return None

    def cards(self, zone: str) -> list[str]:
        """The names of the cards in a zone, bottom first, whoever can see them."""
        return [card.name for card in looked_up("zone", zone, true_piles(self.match))]

    def counter(self, key: str) -> Any:
        """A counter's value, whoever can see it."""
        return looked_up("counter", key, true_counters(self.match))

    @property
    def result(self) -> Result | None:
        """How the match ended, or None while it goes on."""
        return self.match.result

    def _actor(self, seat: int | None) -> int:
        return next(iter(self.match.to_act), 0) if seat is None else seat
