"""Asking plugins for their looks, and checking the names in them."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from tablekit.core.declare.looks import Face, Looks, PluginLooks, is_art, shade, texts_of
from tablekit.core.errors import DeclarationError
from tablekit.core.internal import Rulebook
from tablekit.core.text import unknown
from tablekit.loading.discovery import Plugin


def gathered(
    plugins: Sequence[Plugin], given: Mapping[str, Any], book: Rulebook, hook: Any
) -> tuple[PluginLooks, ...]:
    """The looks of each plugin that has any: house rules' first, so that they win."""
    found = []
    for each in reversed(hook.get_hookimpls()):
        looks = each.function(*(given[name] for name in each.argnames))
        if not isinstance(looks, Looks):
            raise DeclarationError("tablekit_looks must return Looks(...)")
        _check(looks, book)
        plugin = next(plugin for plugin in plugins if plugin.hooks is each.plugin)
        file = getattr(plugin.hooks, "__file__", None)
        found.append(PluginLooks(looks, str(Path(file).absolute().parent) if file else None))
    return tuple(found)


def _check(looks: Looks, book: Rulebook) -> None:
    counters = {cell.counter.name: cell.counter for cell in book.cells.values()}
    for name, look in looks.zones.items():
        if name not in book.zones and name not in counters:
            raise DeclarationError(unknown("zone or counter", name, [*book.zones, *counters]))
        spaces = len(counters[name].track) if name in counters else 0
        if look.points and not (spaces and look.backdrop and len(look.points) == spaces + 1):
            raise DeclarationError(
                f"the points of {name!r} need a track and a backdrop: "
                "give one for each space, and one for the finish"
            )
        if look.slots and len(look.slots) != getattr(book.zones.get(name), "slots", 0):
            raise DeclarationError(f"the look of {name!r} must name each of its slots, or none")
    for name in {*looks.buttons, *looks.confirm} - book.offers.keys():
        raise DeclarationError(unknown("action", str(name), book.offers))
    if named := [trait for face in looks.faces for trait in _traits_named(face)]:
        traits = dict.fromkeys(trait for card in book.cards for trait in card.to_dict())
        for trait in named:
            if trait not in traits:
                raise DeclarationError(f"a Face: {unknown('trait', trait, traits)}")


def _traits_named(face: Face) -> Iterator[str]:
    parts = [face.title, *texts_of(face), face.flavour, face.paths]
    parts += [*face.corners.values(), *(face.stats or {}).values()]
    yield from (part for part in (*parts, *face.hidden) if isinstance(part, str))
    for part in (face.colour, face.back, face.art, face.emoji, face.template):
        if isinstance(part, str) and part.isidentifier() and not (shade(part) or is_art(part)):
            yield part
