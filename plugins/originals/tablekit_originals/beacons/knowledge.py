"""What the whole table knows of each hand: what the hints said, and what they meant.

The two conventions that give a hint its meaning are in the rules, in `about.py`.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

COLOURS = ("red", "yellow", "green", "purple", "blue")
NUMBERS = (1, 1, 1, 2, 2, 3, 3, 4, 4, 5)
HINTS, MISTAKES = 8, 3

Kind = tuple[str, int]
Kinds = frozenset[Kind]
Clue = str | int
EVERY_CARD = Counter((colour, number) for colour in COLOURS for number in NUMBERS)
ANY = frozenset(EVERY_CARD)
FITTED_BY = {clue: frozenset(k for k in ANY if clue in k) for clue in (*COLOURS, *NUMBERS)}


def trait_of(clue: Clue) -> str:
    return "colour" if clue in COLOURS else "number"


class Note(NamedTuple):
    """What is known of one card in a hand."""

    could_be: Kinds = ANY
    meant: Kinds = ANY
    is_hinted: bool = False
    pointed_out_by: int | None = None

    def guess(self, unseen: Iterable[Kind]) -> Kinds:
        """What its holder takes it for."""
        possible = self.could_be.intersection(unseen)
        return possible & self.meant or possible


def next_to_go(notes: Sequence[Note]) -> int | None:
    """The index of the oldest card that has had no hint."""
    return next((at for at, note in enumerate(notes) if not note.is_hinted), None)


class Knowledge:
    """Read from the log, so it is the same for every seat.

    `strangers` are the seats that do not go by the conventions. A hint to or from one of them
    means only what it says.
    """

    def __init__(self, log: Iterable[Mapping[str, Any]], seats: int, strangers: Iterable[int]):
        self.notes: list[list[Note]] = [[] for _ in range(seats)]
        self.strangers, self.left, self.lit = set(strangers), EVERY_CARD.copy(), set[Kind]()
        self._take_stock()
        move: Mapping[str, Any] = {}
        for entry in log:
            if entry["kind"] == "play":
                move = entry
            elif entry["kind"] == "move":
                self._follow(entry, move)
            elif entry["kind"] == "tell":
                holder, (clue,) = _holder(entry["zone"]), entry["traits"].values()
                self.notes[holder] = self.after_hint(move["seat"], holder, clue, entry["matches"])

    def after_hint(self, giver: int, holder: int, clue: Clue, fits: Sequence[bool]) -> list[Note]:
        """A seat's notes, were it told which of its cards fit a clue."""
        before, kinds = self.notes[holder], FITTED_BY[clue]
        notes = [
            Note(could_be & kinds if fit else could_be - kinds, meant, fit or is_hinted, by)
            for (could_be, meant, is_hinted, by), fit in zip(before, fits, strict=True)
        ]
        if self.strangers & {giver, holder}:
            return notes
        spoken_for = self._spoken_for()
        wanted, oldest = self.fitting - spoken_for, next_to_go(before)
        precious = (self.last_copies | self.needed & FITTED_BY[2]) - spoken_for
        is_warning = oldest is not None and fits[oldest] and clue in NUMBERS
        if oldest is not None and is_warning and notes[oldest].could_be & precious:
            notes[oldest] = notes[oldest]._replace(meant=precious | wanted)
            return notes
        newest_first = [at for at in reversed(range(len(fits))) if fits[at]]
        fresh = [at for at in newest_first if not before[at].is_hinted]
        for at in fresh or [at for at in newest_first if not self._is_ready(before[at])]:
            if meant := notes[at].could_be & notes[at].meant & wanted:
                notes[at] = notes[at]._replace(meant=meant, pointed_out_by=giver)
                break
        return notes

    def _spoken_for(self) -> Kinds:
        """The cards that somebody knows that they hold."""
        guesses = (n.guess(self._live) for notes in self.notes for n in notes if n.is_hinted)
        return frozenset(kind for guess in guesses if len(guess) == 1 for kind in guess)

    def _is_ready(self, note: Note) -> bool:
        return note.guess(self._live) <= self.fitting

    def _follow(self, entry: Mapping[str, Any], move: Mapping[str, Any]) -> None:
        """Some cards have moved, during this move."""
        for card in entry["cards"]:
            if entry["from"].startswith("hand"):
                notes = self.notes[_holder(entry["from"])]
                note = notes.pop(move.get("args", {}).get("position", 0) - 1)
                if entry["to"] == "discard" and move:
                    self._spot_a_stranger(move, note, notes)
            if entry["to"].startswith("hand"):
                self.notes[_holder(entry["to"])].append(Note())
            elif entry["to"] != "deck":
                self.left[kind := (card["colour"], card["number"])] -= 1
                self.lit.update([kind] if entry["to"] != "discard" else [])
                self._take_stock()

    def _spot_a_stranger(self, move: Mapping[str, Any], lost: Note, kept: Sequence[Note]) -> None:
        """It is whoever pointed out a card that did not fit, or ignored one that did."""
        pointed_out = [note for note in (lost, *kept) if note.pointed_out_by is not None]
        if move["action"] == "light" and lost.pointed_out_by is not None and self._is_ready(lost):
            self.strangers.add(lost.pointed_out_by)
        elif move["action"] == "discard" and any(map(self._is_ready, pointed_out)):
            self.strangers.add(move["seat"])
        else:
            return
        for notes in self.notes:
            notes[:] = [Note(note.could_be, is_hinted=note.is_hinted) for note in notes]

    def _take_stock(self) -> None:
        self._live = frozenset(+self.left)
        needed = set()
        for colour in COLOURS:
            for kind in ((colour, number) for number in range(1, 6)):
                if kind not in self._live and kind not in self.lit:
                    break
                needed.add(kind)
        self.needed = frozenset(needed - self.lit)
        self.fitting = frozenset((c, n) for c, n in self.needed if (c, n - 1) not in self.needed)
        self.last_copies = frozenset(kind for kind in self.needed if self.left[kind] == 1)


def _holder(hand: str) -> int:
    return int(hand.removeprefix("hand:"))
