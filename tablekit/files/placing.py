"""Where on a card its traits go, if nobody has said."""

import re
from collections.abc import Iterable, Mapping, Sequence

from tablekit.files.headings import among

PRICES = ("cost", "price", "mana", "manacost")
POINTS = ("points", "victorypoints", "vp", "pts", "value", "score", "power", "strength", "attack")
KINDS = ("type", "kind", "cardtype", "category")
_FIGHTING = ("attack", "atk", "power", "health", "hp", "defence", "defense", "def", "toughness")
_FLAVOURS = ("flavour", "flavor", "flavourtext", "flavortext", "lore", "quote")
_LONGEST_PRICE = 18

TraitValues = Mapping[str, Sequence[object]]
"""The values that each trait has."""


def corners_among(traits: Sequence[str], columns: TraitValues) -> list[str]:
    """A cost first, even in words or icons. Then the numbers or, if there are many, the chief."""
    filled = {t: own for t in traits if (own := [v for v in columns.get(t, ()) if v is not None])}
    numbers = [t for t, own in filled.items() if _are_numbers(own)]
    costs = [trait for trait in filled if trait.endswith("_cost")]
    prices = among(list(filled), PRICES) or (costs if len(costs) == 1 else [])
    prices = [trait for trait in prices if _is_short(filled[trait])][:1]
    points = among(numbers, POINTS)
    ranked = list(dict.fromkeys([*prices, *points, *numbers]))
    chief = list(dict.fromkeys([*prices, *points[:1], *among(numbers, _FIGHTING)]))
    return ranked if len(ranked) <= 4 else chief[:4]


def corner_traits(cards: Iterable[Sequence[str]], columns: TraitValues) -> list[list[str]]:
    """For each corner, its traits, given each card's. Only those that never meet share one."""
    chosen = [corners_among(traits, columns) for traits in cards]
    corners: list[list[str]] = [[], [], [], []]
    for trait in dict.fromkeys(t for own in sorted(chosen, key=len, reverse=True) for t in own):
        met = {other for own in chosen if trait in own for other in own}
        next((each for each in corners if met.isdisjoint(each)), []).append(trait)
    return [*filter(None, corners)]


def flavours_among(columns: TraitValues) -> list[str]:
    """The traits that tell a story. Where each value is one word, a flavour is of ice cream."""
    named = among(list(columns), _FLAVOURS)
    return [trait for trait in named if any(len(str(v or "")) > 15 for v in columns[trait])]


def _are_numbers(values: Sequence[object]) -> bool:
    """A column of numbers may have the odd `X` or `?`, which makes text of them all."""
    if all(type(value) in (int, float) for value in values):
        return True
    figures = sum(isinstance(v, str) and v.lstrip("+-").isdigit() for v in values)
    return figures > 0.7 * len(values) and _is_short(values)


def _is_short(values: Sequence[object]) -> bool:
    """Whether all would fit in a corner, as icons do and long words do not."""
    prices = [re.sub(r"\{+[^{}]*\}+", "#", str(value)) for value in values]
    return not any(len(each) > _LONGEST_PRICE or re.search(r"[^\W\d]{8}", each) for each in prices)
