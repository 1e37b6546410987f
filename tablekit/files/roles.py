"""What a designer's columns are for: what they have said, and otherwise what is likely."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from tablekit import BadInput, Card
from tablekit.core.declare.looks import shade
from tablekit.core.text import unknown
from tablekit.files import headings
from tablekit.files.art import SUFFIXES
from tablekit.files.cards import CardFile
from tablekit.files.headings import among, trait_of
from tablekit.files.placing import KINDS, POINTS, PRICES, TraitValues, corners_among, flavours_among

_FOR_TOOLS = ("template", "fronttemplate", "backtemplate", "layout", "hue", "sheet")
"""Columns that tell a program how to draw a card."""
_LONGEST_TITLE = 40
_PARTS = ("text", "flavour", "corners", "art", "colour", "back", "hidden")


def faces_of(file: CardFile, roles: Mapping[str, Any] = {}) -> dict[str, dict[str, Any]]:
    """The arguments of a `Face` for each sheet or file, by its name. A lone one has none.

    `roles` has the headings that a designer has chosen, by the part of a face.
    """
    if len(roles.get("corners", ())) > 4:
        raise BadInput("a card has four corners; the other columns are written under its title")
    traits = list(file.cards[0].traits)
    chosen: dict[str, list[str]] = {part: [] for part in _PARTS}
    for part, named in roles.items():
        chosen[part] = [_trait(h, traits) for h in ([named] if isinstance(named, str) else named)]
    sheets: dict[str, list[Card]] = {}
    for card in dict.fromkeys(file.cards):
        sheets.setdefault(str(card.traits.get(file.source or "", "")), []).append(card)
    return {name: _face(file, _columns(cards), chosen) for name, cards in sheets.items()}


def points_of(file: CardFile) -> str | None:
    """The trait that a first game might score by."""
    columns = _columns(list(dict.fromkeys(file.cards)))
    numbers = [
        trait
        for trait, values in columns.items()
        if any(type(value) in (int, float) for value in values)
        if not (_is_private(trait, values) or _may_count(trait))
    ]
    prices = among(numbers, PRICES)
    ranked = [*among(numbers, POINTS), *(t for t in numbers if t not in prices), *prices]
    return next(iter(ranked), None)


def _face(file: CardFile, columns: TraitValues, chosen: dict[str, list[str]]) -> dict[str, Any]:
    placed = {trait for traits in chosen.values() for trait in traits}
    face = {part: [t for t in traits if t in columns] for part, traits in chosen.items()}
    free = [trait for trait in columns if trait not in placed]
    backs = [t for t in free if t == file.back or (t == "back" and _are_colours(columns[t]))]
    face["back"] = face["back"] or backs or [t for t in free if t == file.source]
    face["hidden"] += [t for t in free if t == file.art or _is_private(t, columns[t])]
    free = [trait for trait in free if trait not in (*face["hidden"], *face["back"])]
    wordy = [trait for trait in free if all(isinstance(v, str | None) for v in columns[trait])]
    stems = {trait: trait.rstrip("0123456789_") for trait in wordy}  # Action 1 and Action 2.
    best = among(list(stems.values()), headings.TEXTS)[:1]
    face["text"] = face["text"] or [trait for trait, stem in stems.items() if stem in best]
    if file.arguments.get("name") is False:  # Anything is a better title than "Card 7".
        titles = [*face["text"][: not chosen["text"]], *among(wordy, KINDS)]
        face["title"] = [t for t in titles if _are_titles(columns[t])][:1]
        face["text"] = [trait for trait in face["text"] if trait not in face["title"]]
    prose = [t for t in wordy if _are_sentences(columns[t]) and t not in flavours_among(columns)]
    face["text"] = face["text"] or [t for t in prose if t not in face.get("title", ())][:1]
    rest = [trait for trait in free if trait not in face["text"]]
    face["corners"] = face["corners"] or corners_among(rest, columns)
    return {
        part: traits if traits[1:] or part in ("corners", "hidden") else traits[0]
        for part, traits in face.items()
        if traits
    }


def _columns(cards: Sequence[Card]) -> TraitValues:
    """Those that are not empty."""
    rows = [card.traits for card in cards]
    columns = {trait: [row[trait] for row in rows] for trait in rows[0]}
    return {t: values for t, values in columns.items() if any(v not in (None, "") for v in values)}


def _trait(heading: str, traits: Sequence[str]) -> str:
    wanted = trait_of(heading).rstrip("_")
    if not (found := [trait for trait in traits if trait.rstrip("_") == wanted]):
        raise BadInput(unknown("column", heading, [t.replace("_", " ").strip() for t in traits]))
    return found[0]


def _are_titles(values: Sequence[object]) -> bool:
    return all(value and len(str(value)) <= _LONGEST_TITLE for value in values)


def _are_sentences(values: Sequence[object]) -> bool:
    """Rules can be told by their full stops, under a heading in any language."""
    cells = [str(value) for value in values if value]
    stopped = [each for each in cells if re.search(r"(\s.*[.!?؟]|[。！？])\W*$", each[-99:])]
    return 2 * len(stopped) > len(cells)


def _are_colours(values: Sequence[object]) -> bool:
    return all(shade(str(value)) for value in values if value)


def _is_private(trait: str, values: Sequence[object]) -> bool:
    """Whether a column is for the designer: file names, row numbers, notes."""
    if trait == "number":  # On a numbered card it is the point; on a numbered row it is not.
        return list(values) == list(range(1, len(values) + 1))
    is_files = any(str(value).lower().endswith(SUFFIXES) for value in values)
    return is_files or bool(among([trait], (*headings.NUMBERINGS, *headings.ASIDES, *_FOR_TOOLS)))


def _may_count(trait: str) -> bool:
    words = (*headings.COUNTS, *headings.MAYBE_COUNTS)
    return bool(among([trait, *trait.split("_")], words))
