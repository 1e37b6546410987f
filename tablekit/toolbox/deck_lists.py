"""Deck lists, as players write them."""

import re
from collections.abc import Iterable, Mapping

from tablekit.core.declare.cards import Card
from tablekit.core.errors import BadInput
from tablekit.core.text import counted, folded, unknown

_FORMS = (
    re.compile(r"(?P<count>\d{1,9}) ?[x×]?[\s,;]+(?P<name>.+)", re.IGNORECASE),
    re.compile(r"(?P<name>.+?)[\s,;]+[x×]? ?(?P<count>\d{1,9})", re.IGNORECASE),
)
_HEADING = re.compile(r"(?:count|qty|quantity|copies|name|card|main|deck|\W)*", re.IGNORECASE)
_LONGEST_LINE = 200


def listed_cards(
    lines: Iterable[str], pool: Iterable[Card], *, fewest: int = 1, most: int = 1_000
) -> list[Card]:
    """The cards of a pool that lines such as `4 Bear` or `Bear x4` name, or BadInput.

    They come in the pool's order, so that nothing in a match tells how the list was written.
    """
    cards = {folded(card.name): card for card in pool}
    counts = dict.fromkeys(cards, 0)
    for line in (each.strip()[:_LONGEST_LINE] for each in lines):
        is_heading = _HEADING.fullmatch(line) and folded(line) not in cards
        if not (is_heading or line.startswith(("#", "//"))):
            name, count = _entry(line, cards)
            counts[name] += count
    if not fewest <= (total := sum(counts.values())) <= most:
        wanted = f"at least {fewest:,}" if total < fewest else f"at most {most:,}"
        raise BadInput(f"the deck list has {counted(total, 'card')}, and must have {wanted}")
    return [cards[name] for name, count in counts.items() for _ in range(count)]


def _entry(line: str, cards: Mapping[str, Card]) -> tuple[str, int]:
    """A name may have a number in it, so the whole line is tried first."""
    found = (form.fullmatch(line) for form in _FORMS)
    readings = [(line, 1), *((each["name"], int(each["count"])) for each in found if each)]
    for name, count in readings:
        if (key := folded(name.strip('"'))) in cards:
            return key, count
    raise BadInput(unknown("card", readings[:2][-1][0], [card.name for card in cards.values()]))
