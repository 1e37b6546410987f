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
        if old != new:
            found.append(_splice(path, old, new))
        return
    for at in compress(count(), map(is_not, old, new)):
        key, was, now = keys[at], old[at], new[at]
        if type(now) is not type(was) or not isinstance(now, _HAVE_PARTS):
            if was != now:
                found.append(((*path, key), now))
        else:
            _note(found, (*path, key), was, now)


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
