"""A game's name as people type it: in several words, by its title, or only in part."""

import os
import re
from collections.abc import Sequence
from importlib.metadata import entry_points

from tablekit import BadInput
from tablekit.core.text import folded, listed, quoted
from tablekit.loading import PROJECT
from tablekit.loading.listing import listing

_SHORTEST_PART = 2


def with_name_joined(words: Sequence[str]) -> list[str]:
    """A command's words, with `couch skeletons` as one. No plugin is imported."""
    joined: list[str] = []
    for word in words:
        pair = [*joined[-1:], word]
        could_be_one = len(pair) == 2 and all(each[:1].isalnum() for each in pair)
        if could_be_one and _starts_a_name(_dashed(" ".join(pair))):
            joined[-1] += f" {word}"
        else:
            joined.append(word)
    return joined


def meant(typed: str) -> str:
    """The name of the one game that fits what was typed, or else what was typed."""
    from tablekit.loading.discovery import is_path

    if is_path(typed) or entry_points(group=PROJECT, name=typed):
        return typed
    found, wanted = listing(), _dashed(typed)
    names = [each.name for each in found.games] + [each.name for each in found.house_rules]
    if typed.strip().lower() in {*names, *found.broken} or len(wanted) < _SHORTEST_PART:
        return typed
    forms = {each.name: (each.name, _dashed(each.title)) for each in found.games}
    whole = [n for n in forms if wanted.replace("-", "") in (f.replace("-", "") for f in forms[n])]
    if not whole and os.path.isfile(f"{typed}.py"):  # noqa: PTH113 (Path's may raise)
        raise BadInput(f"there is no game {quoted(typed)}; for the file, type {typed}.py")
    begun = [name for name in forms if any(form.startswith(wanted) for form in forms[name])]
    within = [name for name in forms if any(f"-{wanted}" in form for form in forms[name])]
    name, *others = whole or begun or within or [typed]
    if others:
        raise BadInput(f"{quoted(typed)} could be {listed([name, *others], 'or')}")
    return name


def _dashed(words: str) -> str:
    return "-".join(map(folded, re.findall(r"[^\W_]+", words.replace("'", ""))))


def _starts_a_name(start: str) -> bool:
    return any(entry.name.startswith(start) for entry in entry_points(group=PROJECT))
