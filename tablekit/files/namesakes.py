"""Different cards of one name. Players type a card's name, so each needs its own."""

import re
from collections import defaultdict
from collections.abc import Sequence

from tablekit import Card
from tablekit.core.text import folded
from tablekit.files.headings import NUMBERINGS, TEXTS, among


def told_apart(cards: list[Card]) -> list[Card]:
    """The cards, with the trait in which namesakes differ, or else a number, after their name."""
    namesakes: defaultdict[str, dict[str, Card]] = defaultdict(dict)
    for card in cards:
        namesakes[folded(card.name)].setdefault(repr(card.to_dict()), card)
    taken, renamed = set(namesakes), {}
    for group in (group for group in namesakes.values() if len(group) > 1):
        for (key, card), mark in zip(group.items(), _marks(list(group.values())), strict=True):
            name = f"{card.name} ({mark})"
            while folded(name) in taken:
                name += "+"
            taken.add(folded(name))
            renamed[key] = Card(name, photo=card.photo, **card.traits)
    return [renamed.get(repr(card.to_dict()), card) for card in cards]


def _marks(namesakes: Sequence[Card]) -> list[str]:
    # Words first: a name that held a cost would change whenever that did.
    first = namesakes[0].traits
    for trait in sorted(first, key=lambda t: (type(first[t]) is not str, among([t], NUMBERINGS))):
        if among([trait], TEXTS):
            continue
        values = [card.traits[trait] for card in namesakes]
        marks = [v if isinstance(v, str) else f"{trait.replace('_', ' ')} {v}" for v in values]
        is_short = all(re.fullmatch(r"[\w -]{1,16}", mark) for mark in marks)
        if is_short and None not in values and len(set(map(folded, marks))) == len(marks):
            return marks
    return [str(number) for number in range(1, len(namesakes) + 1)]
