"""What play has put on a card: its counters, words that someone typed, and hints."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from tablekit import Card, Game, GameError, View
from tablekit.core.declare.standard import SUIT_NAMES
from tablekit.core.declare.zones import CARD, HELD_AS
from tablekit.core.internal import rulebook
from tablekit.core.text import listed, printable
from tablekit.display.faces import Cast, Stat, shade, words

_LONGEST_VALUE = 14
"""Longer text is written across the card, as are any words in a counter that starts empty."""


class Clue(Struct, frozen=True):
    """A value that a card is known to have, or not to have."""

    text: str
    is_so: bool
    colour: str
    """`#rrggbb`, if the value is a colour."""


class Markings(Struct, frozen=True):
    """What is on one card. A card that the viewer cannot see may still have hints."""

    counters: tuple[Stat, ...] = ()
    note: str = ""
    hints: tuple[str, ...] = ()
    """What the viewer knows it is, such as `red`, and then what it is not: `not 1, 2`."""
    colour: str = ""
    """`#rrggbb`, if a hint has named its colour."""
    clues: tuple[Clue, ...] = ()
    """The hints again, a value at a time."""
    tag: str = ""
    """The game's own word for it, such as `meld`."""
    angle: int = 0
    """How far it is turned, clockwise in degrees."""
    turned: str = ""
    """The same in words, such as `tapped`."""
    present: tuple[Stat, ...] = ()
    """The values on its front that are not as printed."""

    def __str__(self) -> str:
        note = self.note and f'"{self.note}"'
        counters = self.turned, *map(str, (*self.present, *self.counters))
        return "; ".join(filter(None, (self.tag, note, *counters, *self.hints)))


def marks_of(view: View, key: str, cast: Cast) -> tuple[Markings | None, ...]:
    """The marks at each position of `view.zones[key]`. It is empty if there are none at all."""
    notes = [each.get(key) for each in (view.states, view.hints, view.present)]
    if not any(notes):
        return ()
    blank: list[dict[str, Any]] = [{}] * len(view.zones[key])
    cards = zip(*(each or blank for each in notes), strict=True)
    marks = tuple(_marks(state, told, present, view, cast) for state, told, present in cards)
    return marks if any(marks) else ()


def held_in(value: Any, view: View, cast: Cast) -> str:
    """What a counter that holds cards reads as: each card with its letter, and each seat."""
    return listed(" ".join(filter(None, each)) for each in _held(value, view, cast))


def _held(value: Any, view: View, cast: Cast) -> list[tuple[str, str]]:
    """For each card, its label and its letter; for each seat, nothing and its name."""
    names: dict[object, tuple[str, str]] = {seat: ("", n) for seat, n in enumerate(cast.names)}
    for key, states in view.states.items():
        for card, state in zip(view.zones[key], states, strict=False):
            if card and (letter := state.get(HELD_AS)):
                names[letter] = cast.front(card).label, letter
    return [names[each] for each in _several(value) if each in names]


def _is_held(letter: str, view: View) -> bool:
    """A card keeps its letter when it is let go of."""
    on_cards = (state.items() for states in view.states.values() for state in states)
    values = [*view.counters.items(), *(each for items in on_cards for each in items)]
    holders = rulebook(view.game).holders
    return any(key.partition(":")[0] in holders and letter in _several(v) for key, v in values)


def _several(value: Any) -> Iterable[Any]:
    return value if isinstance(value, tuple) else (value,)


def tagged(
    marks: Sequence[Markings | None],
    cards: Sequence[Card | None],
    mark: Callable[[Card, View], object],
    view: View,
) -> tuple[Markings | None, ...]:
    """Some cards' marks, with the word that a zone's look gives each card that can be seen."""
    tags = [printable(str(mark(card, view) or "")) if card else "" for card in cards]
    marks = [
        replace(each or Markings(), tag=tag) if tag else each
        for each, tag in zip(marks or [None] * len(cards), tags, strict=True)
    ]
    return tuple(marks) if any(marks) else ()


@lru_cache(maxsize=64)
def _takes_text(game: Game) -> bool:
    offers = rulebook(game).offers.values()
    return any(choice.longest_text for offer in offers for choice in offer.choices)


def _marks(
    state: Mapping[str, Any],
    told: Mapping[str, Any],
    present: Mapping[str, Any],
    view: View,
    cast: Cast,
) -> Markings | None:
    letter, notes, angle, turned = state.get(HELD_AS), [], 0, ""
    counters = [Stat("", letter)] if letter and _is_held(letter, view) else []
    for counter in rulebook(cast.game).card_counters:
        label, value = words(counter.label or counter.name), state.get(counter.name)
        if not counter.shown or value in (None, "", ()):
            continue
        if counter.turns:
            angle = (angle + _angle(counter.name, value)) % 360
            turned = label if value is True else f"turned {angle}°" * bool(angle)
        elif counter.holds is CARD:
            held = _held(value, view, cast)
            counters += [Stat(f"{label} {card}".strip(), which) for card, which in held]
        elif isinstance(value, str) and counter.start is None and _takes_text(cast.game):
            notes.append(printable(value))
        elif isinstance(value, bool):
            counters.append(Stat(label if value else f"not {label}", ""))
        elif holder := cast.holder(counter, value):
            counters.append(Stat(label, holder))
        elif counter.start is None and isinstance(value, str) and value not in SUIT_NAMES:
            notes.append(cast.said(value))
        elif len(text := cast.said(value)) > _LONGEST_VALUE:
            notes.append(text)
        else:
            counters.append(Stat(label, text))
    known = [_known(cast, trait, hint["is"]) for trait, hint in told.items() if "is" in hint]
    ruled_out = [
        sorted(_known(cast, trait, value) for value in hint["not"])
        for trait, hint in told.items()
        if hint.get("not")
    ]
    if not (counters or notes or known or ruled_out or angle or present):
        return None
    colour = next(filter(None, map(shade, known)), "")
    hints = (*known, *("not " + ", ".join(values) for values in ruled_out))
    clues = [Clue(each, True, shade(each)) for each in known]
    clues += [Clue(each, False, shade(each)) for values in ruled_out for each in values]
    now = tuple(Stat(words(trait), cast.trait(trait, value)) for trait, value in present.items())
    return Markings(
        tuple(counters), " ".join(notes), hints, colour, tuple(clues), "", angle, turned, now
    )


def _angle(name: str, value: Any) -> int:
    if not isinstance(value, int) or (value % 90 and value is not True):
        raise GameError(f"counter {name!r} turns its card: by 90, 180, 270 or True, not {value!r}")
    return 90 if value is True else value


def _known(cast: Cast, trait: str, value: Any) -> str:
    if isinstance(value, bool):
        return words(trait) if value else f"non-{words(trait)}"
    return cast.trait(trait, value)
