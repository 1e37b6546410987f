"""Deck lists, as players write them."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping

from tablekit import OWNER, SEAT, BadInput, Card, Deck, Pile, Table, Zone
from tablekit.core.text import counted, folded, quoted, unknown

_FORMS = (
    re.compile(r"(?P<count>\d{1,9})(?:\.0)? ?[x×]?[\s,;]+(?P<name>.+)", re.IGNORECASE),
    re.compile(r"(?P<name>.+?)[\s,;]+[x×]? ?(?P<count>\d{1,9})(?:\.0)?", re.IGNORECASE),
)
_HEADING = re.compile(r"(?:count|qty|quantity|copies|name|card|main|deck|\W)*", re.IGNORECASE)
_COMMENT = re.compile(r"//|sep=|#(?!\S+[,;\t])")
"""A spreadsheet's `#N/A,Bear` is not one."""
_REMARKS = re.compile(r"^([^,;\t]+[,;\t][^,;\t]+)(?!.*[,;\t] *[\d.]+ *([,;\t]|$))[,;\t].*")
"""Cells after the second, unless one is a number, which could be a count."""
_LONGEST_LINE = 200


class DeckLists:
    """Decks that players choose from a pool. A list may have a card as often as the pool does.

    Each seat starts with the whole pool, hidden, so nothing but its play tells what it has chosen.
    """

    def __init__(self, pool: Iterable[Card], *, fewest: int = 1, most: int = 1_000) -> None:
        self._pool, self._fewest, self._most = [*pool], fewest, most
        self._named = {folded(card.name.replace('"', "")): card for card in self._pool}
        self._copies = Counter(card.name for card in self._pool)

    def zones(self) -> list[Zone]:
        """Each seat's `collection`, which is not drawn."""
        return [Zone("collection", per=SEAT, seen_by=OWNER, shown=False)]

    def decks(self, *lists: Iterable[str]) -> list[Deck]:
        """The pool for each seat, once these lists are known to be right. Else BadInput."""
        for lines in lists:
            self.count(lines)
        return [Deck(self._pool, "collection")]

    def bring(self, table: Table, lines: Iterable[str], to: Pile) -> None:
        """Move the cards of a list from a seat's collection to a pile of its own, and shuffle."""
        wanted = Counter(self.count(lines))
        for card in [*table["collection", to.owner]]:
            if wanted[card.name]:
                wanted[card.name] -= 1
                table.move(card, to)
        table.shuffle(to)

    def count(self, lines: Iterable[str]) -> dict[str, int]:
        """How many of each card lines such as `4 Bear` or `Bear x4` ask for, or BadInput."""
        counts = Counter[str]()
        for line in (each[:_LONGEST_LINE].replace('"', "").strip(" \t,;") for each in lines):
            is_heading = _HEADING.fullmatch(_unremarked(line)) and folded(line) not in self._named
            if not (is_heading or _COMMENT.match(line)):
                name, count = _entry(line, self._named)
                counts[name] += count
        if not self._fewest <= (total := counts.total()) <= self._most:
            bound = f"least {self._fewest:,}" if total < self._fewest else f"most {self._most:,}"
            raise BadInput(f"the deck list has {counted(total, 'card')}, and must have at {bound}")
        for name in counts - self._copies:
            raise BadInput(f"a deck list may have at most {self._copies[name]} of {quoted(name)}")
        return dict(counts)


def _entry(line: str, cards: Mapping[str, Card]) -> tuple[str, int]:
    """A name may have a number in it, so the whole line is tried first."""
    found = (form.fullmatch(text) for text in (line, _unremarked(line)) for form in _FORMS)
    readings = [(line, 1), *((each["name"], int(each["count"])) for each in found if each)]
    for name, count in readings:
        if (key := folded(name)) in cards:
            return cards[key].name, count
    raise BadInput(unknown("card", readings[:2][-1][0], [card.name for card in cards.values()]))


def _unremarked(line: str) -> str:
    return _REMARKS.sub(r"\1", line)
