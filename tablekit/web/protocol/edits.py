"""What has changed between two values, as protocol 2 sends it."""

from collections.abc import Sequence
from itertools import compress, count
from operator import ne
from typing import Any

import attrs
from msgspec import Struct
from msgspec.structs import astuple

from tablekit.display.controls import Attempt
from tablekit.display.faces import Front
from tablekit.display.scene import Scene
from tablekit.web.rooms.moments import SceneAndLog

Edit = tuple[Any, ...]
"""`(path, value)` sets a value. `(path, start, count, items)` replaces part of a list."""
_HAVE_PARTS = (tuple, Struct)
_SENT_WHOLE = (Front, Attempt)
"""One of these does not change into another, so looking inside it would save nothing."""


@attrs.define
class SceneEdits:
    """Gives each scene as edits of the one before."""

    _scene: Scene | None = None

    def of(self, moments: Sequence[SceneAndLog]) -> list[dict[str, Any]]:
        """Moments, as protocol 2 has them."""
        edited = []
        for log, scene in moments:
            edited.append({"log": log, "scene": scene and edits(self._scene, scene)})
            self._scene = scene or self._scene
        return edited


def edits(old: Any, new: Any) -> list[Edit]:
    """The edits that turn one value's JSON into another's."""
    if old is new or old == new:
        return []
    if old is None or new is None:
        return [((), new)]
    found: list[Edit] = []
    _note(found, (), old, new)
    return found


def _note(found: list[Edit], path: tuple[str | int, ...], old: Any, new: Any) -> None:
    """The two are structs of one type, or tuples, and are known to differ."""
    keys: Sequence[str | int]
    if type(new) is not tuple:
        keys, old, new = new.__struct_fields__, astuple(old), astuple(new)
    elif len(old) == len(new) and not isinstance(new[0], _SENT_WHOLE):
        keys = range(len(new))
    else:
        start = _in_common(old, new)
        end = _in_common(old[start:][::-1], new[start:][::-1])
        found.append((path, start, len(old) - start - end, new[start : len(new) - end]))
        return
    for at in compress(count(), map(ne, old, new)):
        was, now = old[at], new[at]
        if type(was) is type(now) and isinstance(now, _HAVE_PARTS):
            _note(found, (*path, keys[at]), was, now)
        else:
            found.append(((*path, keys[at]), now))


def _in_common(old: Sequence[Any], new: Sequence[Any]) -> int:
    """How many items two lists begin with alike."""
    if not (old and new):
        return 0
    return next(compress(count(), map(ne, old, new)), min(len(old), len(new)))
