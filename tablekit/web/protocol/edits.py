"""What has changed between two values, as protocol 2 sends it."""

from collections.abc import Sequence
from typing import Any

import attrs
from msgspec import Struct

from tablekit.display.scene import Scene
from tablekit.web.rooms.moments import SceneAndLog

Edit = tuple[Any, ...]
"""`(path, value)` sets a value. `(path, start, count, items)` replaces part of a list."""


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
    found: list[Edit] = []
    if old is not new and old != new:
        _note(found, (), old, new)
    return found


def _note(found: list[Edit], path: tuple[str | int, ...], old: Any, new: Any) -> None:
    """The two are known to differ."""
    if type(old) is not type(new):
        found.append((path, new))
    elif isinstance(new, Struct):
        for name in new.__struct_fields__:
            was, now = getattr(old, name), getattr(new, name)
            if was is not now and was != now:
                _note(found, (*path, name), was, now)
    elif type(new) is not tuple:
        found.append((path, new))
    elif len(old) == len(new):
        for at, (was, now) in enumerate(zip(old, new, strict=True)):
            if was is not now and was != now:
                _note(found, (*path, at), was, now)
    else:
        start, end, most = 0, 0, min(len(old), len(new))
        while start < most and (old[start] is new[start] or old[start] == new[start]):
            start += 1
        while start + end < most and (old[~end] is new[~end] or old[~end] == new[~end]):
            end += 1
        found.append((path, start, len(old) - start - end, new[start : len(new) - end]))
