"""What has changed between two values, as protocol 2 sends it."""

from collections.abc import Iterator, Sequence
from itertools import compress, count
from operator import is_not, ne
from typing import Any

import attrs
from msgspec import Struct
from msgspec.structs import astuple

from tablekit.display.choosing.pieces import Attempt
from tablekit.display.choosing.taps import Tap
from tablekit.display.faces import Front
from tablekit.display.scene.scenes import Scene
from tablekit.web.rooms.moments import SceneAndLog

Edit = tuple[Any, ...]
"""`(path, value)` sets a value. `(path, start, count, items)` replaces part of a list."""
_Path = tuple[str | int, ...]
_HAVE_PARTS = (tuple, Struct)
_SENT_WHOLE = frozenset([Front, Attempt, Tap])
"""One of these does not change into another, so looking inside it would save nothing."""


@attrs.define
class SceneEdits:
    """Gives each scene as edits of the one before."""

    _scene: Scene | None = None

    def of(self, moments: Sequence[SceneAndLog]) -> list[dict[str, Any]]:
        """Moments, as protocol 2 has them."""
        edited = []
        for log, scene, seconds in moments:
            changes = scene and edits(self._scene, scene)
            edited.append({"log": log, "scene": changes, "seconds": seconds})
            self._scene = scene or self._scene
        return edited


def edits(old: Any, new: Any) -> list[Edit]:
    """The edits that turn one value's JSON into another's."""
    if old is new:
        return []
    if old is None or new is None:
        return [((), new)]
    found: list[Edit] = []
    _note(found, (), old, new)
    return found


def _note(found: list[Edit], path: _Path, old: Any, new: Any) -> None:
    """The two are structs of one type, or tuples. Most of their parts are the very same."""
    keys: Sequence[str | int]
    if type(new) is not tuple:
        keys, old, new = new.__struct_fields__, astuple(old), astuple(new)
    elif len(old) == len(new) and new and type(new[0]) not in _SENT_WHOLE:
        keys = range(len(new))
    else:
        found += _splices(path, old, new) if old != new else ()
        return
    for at in compress(count(), map(is_not, old, new)):
        key, was, now = keys[at], old[at], new[at]
        if type(now) is not type(was) or not isinstance(now, _HAVE_PARTS):
            if was != now:
                found.append(((*path, key), now))
        else:
            _note(found, (*path, key), was, now)


def _splices(path: _Path, old: tuple[Any, ...], new: tuple[Any, ...]) -> Iterator[Edit]:
    """Adds items where they go, as to a sorted hand, and then replaces whatever still differs."""
    at = _in_common(old, new)
    while at < len(old) and old[at] in new[at : at + max(len(new) - len(old), 0) + 1]:
        added = new[at : new.index(old[at], at)]
        yield path, at, 0, added
        old = old[:at] + added + old[at:]
        at += _in_common(old[at:], new[at:])
    end = _in_common(old[at:][::-1], new[at:][::-1])
    if at < max(len(old), len(new)):
        yield path, at, len(old) - at - end, new[at : len(new) - end]


def _in_common(old: Sequence[Any], new: Sequence[Any]) -> int:
    """How many items two lists begin with alike."""
    return next(compress(count(), map(ne, old, new)), min(len(old), len(new)))
