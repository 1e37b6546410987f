"""The bot `helpful`: it lights only what must fit, and hints at what others could light.

It has no private conventions, so people can follow it. Search does badly here, since a partner who
moves at random soon loses the game.
"""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any

from tablekit import Card, Move, Turn, View

COLOURS = ("red", "yellow", "green", "purple", "blue")
HINTS = 8
_COPIES = {1: 3, 2: 2, 3: 2, 4: 2, 5: 1}
_WORTH_A_TRY = 0.6
Kind = tuple[str, int]


def helpful(turn: Turn) -> Move:
    """Choose from this seat's view alone."""
    view, moves = turn.view(since=turn.log_length), {str(move): move for move in turn.moves}
    heights = {colour: len(view.zones[f"tower:{at}"]) for at, colour in enumerate(COLOURS, 1)}
    fitting = {(colour, height + 1) for colour, height in heights.items()}
    spent = {(colour, n) for colour, height in heights.items() for n in range(1, height + 1)}
    unseen = _unseen(card for cards in view.zones.values() for card in cards)
    own = [_could_be(told, unseen) for told in _hints(view, turn.seat)]

    def likeliest(kinds: set[Kind]) -> tuple[float, int]:
        chances = [sum(maybe[kind] for kind in kinds) / maybe.total() for maybe in own]
        return max(chances), chances.index(max(chances)) + 1

    chance, position = likeliest(fitting)
    if chance == 1 or (chance >= _WORTH_A_TRY and view.counters["mistakes"] < 2):
        return moves[f"light {position}"]
    hints = [move for move in turn.moves if move.action == "hint"]
    best = max(hints, key=lambda move: _help(view, move, fitting), default=None)
    if best and (_help(view, best, fitting) >= 1 or view.counters["hints"] == HINTS):
        return best
    return moves[f"discard {likeliest(spent)[1]}"]


def _unseen(cards: Iterable[Card | None]) -> Counter[Kind]:
    every = Counter({(colour, n): count for colour in COLOURS for n, count in _COPIES.items()})
    return every - Counter((card.colour, card.number) for card in cards if card)


def _hints(view: View, seat: int) -> tuple[dict[str, Any], ...]:
    return view.hints.get(f"hand:{seat}") or ({},) * len(view.zones[f"hand:{seat}"])


def _could_be(told: Mapping[str, Any], kinds: Counter[Kind]) -> Counter[Kind]:
    def fits(trait: str, value: object) -> bool:
        known = told.get(trait, {})
        return bool(known["is"] == value if "is" in known else value not in known.get("not", ()))

    return Counter(
        {k: n for k, n in kinds.items() if fits("colour", k[0]) and fits("number", k[1])}
    )


def _help(view: View, hint: Move, fitting: set[Kind]) -> float:
    """How much a hint tells about cards that could be lit now. The rest counts for a little."""
    other, clue = hint.args
    trait, worth = "colour" if clue in COLOURS else "number", 0.0
    for card, told in zip(view.zones[f"hand:{other}"], _hints(view, other), strict=True):
        if card and getattr(card, trait) == clue and "is" not in told.get(trait, {}):
            is_sure = set(_could_be({**told, trait: {"is": clue}}, _unseen(()))) <= fitting
            worth += 1 + is_sure if (card.colour, card.number) in fitting else 0.1
    return worth
