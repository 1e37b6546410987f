"""What has changed between two values, as protocol 2 sends it."""

from collections.abc import Sequence
from itertools import compress, count
from operator import is_not, ne
from typing import Any

import attrs
from msgspec import Struct
from msgspec.structs import astuple

from tablekit.display.choosing.pieces import Attempt
from tablekit.display.choosing.taps import Tap
from tablekit.display.faces import Front
from tablekit.display.scene.scenes import Panel, Scene, Track
from tablekit.web.rooms.moments import SceneAndLog

Edit = tuple[Any, ...]
"""`(path, value)` sets a value. `(path, start, count, items)` replaces part of a list."""
_Path = tuple[str | int, ...]
_HAVE_PARTS = (tuple, Struct)
_SENT_WHOLE = frozenset([Front, Attempt, Tap])
"""One of these does not change into another, so looking inside it would save nothing."""
_SHARED = frozenset([Panel, Track])
"""Several viewers are often shown the very same one of these."""
Compared = dict[tuple[int, int], tuple[object, object, list[Edit]]]
"""Edits by the ids of an old part and a new, which are held so that the ids stay theirs."""


@attrs.define
class SceneEdits:
    """Gives each scene as edits of the one before."""

    _scene: Scene | None = None

    def of(self, moments: Sequence[SceneAndLog], compared: Compared) -> list[dict[str, Any]]:
        """Moments, as protocol 2 has them. Viewers who share parts should share `compared`."""
        edited = []
        for log, scene, seconds in moments:
            changes = scene and edits(self._scene, scene, compared)
            edited.append({"log": log, "scene": changes, "seconds": seconds})
            self._scene = scene or self._scene
        return edited


def edits(old: Any, new: Any, compared: Compared) -> list[Edit]:
    """The edits that turn one value's JSON into another's."""
    if old is new:
        return []
    if old is None or new is None:
        return [((), new)]
    found: list[Edit] = []
    _note(found, (), old, new, compared)
    return found


def _note(found: list[Edit], path: _Path, old: Any, new: Any, compared: Compared) -> None:
    """The two are structs of one type, or tuples. Most of their parts are the very same."""
    keys: Sequence[str | int]
    if type(new) is not tuple:
        keys, old, new = new.__struct_fields__, astuple(old), astuple(new)
    elif len(old) == len(new) and new and type(new[0]) not in _SENT_WHOLE:
        keys = range(len(new))
    else:
        if old != new:
            found.append(_splice(path, old, new))
        return
    for at in compress(count(), map(is_not, old, new)):
        key, was, now = keys[at], old[at], new[at]
        if (kind := type(now)) is not type(was) or not isinstance(now, _HAVE_PARTS):
            if was != now:
                found.append(((*path, key), now))
        elif kind in _SHARED:
            for inner, *change in _once(was, now, compared):
                found.append(((*path, key, *inner), *change))
        else:
            _note(found, (*path, key), was, now, compared)


def _once(old: object, new: object, compared: Compared) -> list[Edit]:
    if (ids := (id(old), id(new))) not in compared:
        found: list[Edit] = []
        _note(found, (), old, new, compared)
        compared[ids] = old, new, found
    return compared[ids][2]


def _splice(path: _Path, old: tuple[Any, ...], new: tuple[Any, ...]) -> Edit:
    """Replaces all that lies between what two lists begin with and end with alike."""
    if not new or new[: len(old)] == old:
        start = len(old) if new else 0
        return path, start, len(old) - start, new[start:]
    start = _in_common(old, new)
    end = _in_common(old[start:][::-1], new[start:][::-1])
    return path, start, len(old) - start - end, new[start : len(new) - end]


def _in_common(old: Sequence[Any], new: Sequence[Any]) -> int:
    """How many items two lists begin with alike."""
    return next(compress(count(), map(ne, old, new)), min(len(old), len(new)))
