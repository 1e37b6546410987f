"""What a designer's columns are likely for: to show on the card, to score by, or neither."""

from collections.abc import Sequence

import attrs

from tablekit.files import headings
from tablekit.files.art import SUFFIXES
from tablekit.files.cards import CardFile
from tablekit.files.headings import among

_PRICES = ("cost", "price", "mana", "manacost")
_POINTS = ("points", "victorypoints", "vp", "pts", "value", "score", "power", "strength", "attack")


@attrs.frozen
class Roles:
    """Traits, by what they are for."""

    corners: list[str]
    text: str | None
    hidden: list[str]
    """Those that are for the designer: file names, row numbers, notes."""
    points: str | None


def roles_of(file: CardFile) -> Roles:
    """A first guess, for the designer to change."""
    cards = list(dict.fromkeys(file.cards))
    values = {trait: [card.traits[trait] for card in cards] for trait in cards[0].traits}
    traits = [trait for trait, own in values.items() if any(v not in (None, "") for v in own)]
    hidden = [t for t in traits if t in (file.art, file.back) or _is_private(t, values[t])]
    numbers = [
        trait
        for trait in traits
        if trait not in hidden and any(type(value) in (int, float) for value in values[trait])
    ]
    prices, points = among(numbers, _PRICES), among(numbers, _POINTS)
    ranked = list(dict.fromkeys([*prices[:1], *points, *numbers]))
    corners = ranked if len(ranked) <= 4 else [*prices[:1], *points[:1]]
    texts = [trait for trait in among(traits, headings.TEXTS) if trait not in numbers]
    scoring = [*points, *(trait for trait in numbers if trait not in prices), *prices]
    scoring = [trait for trait in scoring if not _may_count(trait)]
    return Roles(corners, next(iter(texts), None), hidden, next(iter(scoring), None))


def _is_private(trait: str, values: Sequence[object]) -> bool:
    if trait == "number":  # On a numbered card it is the point; on a numbered row it is not.
        return list(values) == list(range(1, len(values) + 1))
    is_files = any(str(value).lower().endswith(SUFFIXES) for value in values)
    return is_files or bool(among([trait], (*headings.NUMBERINGS, *headings.ASIDES, "sheet")))


def _may_count(trait: str) -> bool:
    words = (*headings.COUNTS, *headings.MAYBE_COUNTS)
    return bool(among([trait, *trait.split("_")], words))
