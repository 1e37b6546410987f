"""What a seat can work out about the cards in each hand, from the hints and from what it sees."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any

from tablekit import Card, Turn

COLOURS = ("red", "yellow", "green", "purple", "blue")
NUMBERS = (1, 1, 1, 2, 2, 3, 3, 4, 4, 5)
HINTS, MISTAKES = 8, 3

Kind = tuple[str, int]
Told = Mapping[str, Any]
Guess = Counter[Kind]
"""How many cards of each kind a hidden card could be."""
EVERY_CARD = Counter((colour, number) for colour in COLOURS for number in NUMBERS)


class Knowledge:
    """One seat's, at one moment."""

    def __init__(self, turn: Turn) -> None:
        self._view = view = turn.view(since=turn.log_length)
        self.hints, self.mistakes = view.counters["hints"], view.counters["mistakes"]
        self.is_last_round = not view["deck"]
        heights = {colour: len(view["tower", at]) for at, colour in enumerate(COLOURS, 1)}
        left = EVERY_CARD - Counter(_kinds(view["discard"]))
        self.fitting = {(colour, height + 1) for colour, height in heights.items()}
        self.lit = {kind for kind in EVERY_CARD if kind[1] <= heights[kind[0]]}
        self.needed = {
            (colour, number)
            for colour, number in EVERY_CARD.keys() - self.lit
            if all(left[colour, lower] for lower in range(1, number + 1))
        }
        self.last_copies = {kind for kind in self.needed if left[kind] == 1}
        self._unseen = EVERY_CARD - Counter(_kinds(c for z in view.zones.values() for c in z))

    def hand(self, seat: int) -> list[Kind]:
        """Another seat's cards."""
        return _kinds(self._view["hand", seat])

    def told(self, seat: int, clue: str | int | None = None) -> Sequence[Told]:
        """What a seat has been told of each of its cards, or would have been after a clue."""
        told = self._view.hints.get(f"hand:{seat}") or ({},) * len(self._view["hand", seat])
        if clue is None:
            return told
        trait = trait_of(clue)
        return [
            {**each, trait: _with(each.get(trait, {}), clue, clue in kind)}
            for kind, each in zip(self.hand(seat), told, strict=True)
        ]

    def guesses(self, seat: int, clue: str | int | None = None) -> list[Guess]:
        """What a seat may think that its cards are, though it also sees the cards of this one."""
        unseen = self._unseen + Counter(self.hand(seat))
        return [could_be(each, unseen) for each in self.told(seat, clue)]


def trait_of(clue: str | int) -> str:
    return "colour" if clue in COLOURS else "number"


def chance(guess: Guess, kinds: Collection[Kind]) -> float:
    return sum(count for kind, count in guess.items() if kind in kinds) / guess.total()


def could_be(told: Told, kinds: Guess) -> Guess:
    def fits(trait: str, value: object) -> bool:
        known = told.get(trait, {})
        return bool(known["is"] == value if "is" in known else value not in known.get("not", ()))

    return Counter(
        {k: n for k, n in kinds.items() if fits("colour", k[0]) and fits("number", k[1])}
    )


def _with(known: Told, clue: str | int, is_so: bool) -> Told:
    return {"is": clue} if is_so else {**known, "not": (*known.get("not", ()), clue)}


def _kinds(cards: Iterable[Card | None]) -> list[Kind]:
    return [(card.colour, card.number) for card in cards if card]
