"""What is installed, for lists. It is remembered, so that a list costs no more for more games."""

import json
import os
import sys
import time
from collections.abc import Iterable
from contextlib import suppress
from importlib.metadata import EntryPoint, entry_points
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NamedTuple

from tablekit.core.declare.about import About, HouseRule
from tablekit.files.paths import data_directory
from tablekit.loading import PROJECT

FACTS = ("name", "title", "seats", "summary", "kind", "minutes", "age")
_HOUSE_RULE = ("name", "game", "summary")
_STARTED = time.time_ns()


class Listing(NamedTuple):
    """The plugins in order of name, with only what a list shows, and the errors of broken ones."""

    games: list[About]
    house_rules: list[HouseRule]
    broken: dict[str, str]

    def house_rules_of(self, game: str) -> list[HouseRule]:
        """Those for one game."""
        return [each for each in self.house_rules if each.game == game]


def listing() -> Listing:
    """Plugins are imported only if one has come, gone or changed since last time, or is broken."""
    path, entries = data_directory() / "installed.json", entry_points(group=PROJECT)
    modules = [*map(_module_of, entries)]
    setting = [sys.prefix, __file__, os.environ.get("PYTHONPATH")]
    setting += sorted(f"{entry.name} = {entry.value}" for entry in entries)
    setting += map(_found_at, sorted(_packages_of(modules)))
    with suppress(Exception):  # Whatever is wrong with the file, the plugins can be asked again.
        kept = json.loads(path.read_bytes())
        if kept["setting"] == setting and kept["files"] == _stamps(kept["files"]):
            return _listing(kept, {})
    found, broken = _asked(modules)
    # A file that was saved while this program ran may have been imported as it was before.
    now = time.time_ns()
    if not (broken or any(_STARTED <= saved <= now for saved, _ in found["files"].values())):
        with suppress(OSError):
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(json.dumps({"setting": setting, **found}), "ascii")
    return _listing(found, broken)


def _module_of(entry: EntryPoint) -> str:
    """Nothing, if the entry point is malformed."""
    with suppress(AttributeError, AssertionError):
        return entry.module
    return ""


def _packages_of(modules: Iterable[str]) -> set[str]:
    return {name.partition(".")[0] for name in modules}


def _found_at(package: str) -> str | None:
    """Where a package would be imported from. Installing it from another folder changes that."""
    with suppress(ImportError, ValueError):
        if spec := find_spec(package):
            return spec.origin or os.pathsep.join(spec.submodule_search_locations or ())
    return None


def _listing(found: dict[str, Any], broken: dict[str, str]) -> Listing:
    games = [About(**each) for each in found["games"]]
    return Listing(games, [HouseRule(**each) for each in found["house_rules"]], broken)


def _asked(modules: list[str]) -> tuple[dict[str, Any], dict[str, str]]:
    """What the plugins say as JSON data, with the files that it rests on, and their errors."""
    from tablekit.loading.discovery import installed

    before = set(sys.modules)
    found = installed()
    abouts = [plugin.about for plugin in found.plugins.values()]
    packages, files = _packages_of(modules), [__file__]
    for name, module in list(sys.modules.items()):
        is_used = name not in before or name.partition(".")[0] in packages
        if is_used and (file := getattr(module, "__file__", None)):
            files.append(file)
            if name in modules and module.__package__:  # It may read a spreadsheet beside it.
                files += _files_under(Path(file).parent)
    return {
        "games": [_fields(each, FACTS) for each in abouts if isinstance(each, About)],
        "house_rules": [_fields(h, _HOUSE_RULE) for h in abouts if isinstance(h, HouseRule)],
        "files": _stamps(files),
    }, found.broken


def _files_under(folder: Path) -> list[str]:
    return [str(path) for path in folder.rglob("*") if path.is_file() and path.suffix != ".pyc"]


def _fields(about: About | HouseRule, names: Iterable[str]) -> dict[str, Any]:
    return {name: getattr(about, name) for name in names}


def _stamps(files: Iterable[str]) -> dict[str, list[int]]:
    """For each file that exists, what changes when it does."""
    stamps = {}
    for file in files:
        with suppress(OSError):
            status = os.stat(file)  # noqa: PTH116 (making a Path would take longer than this)
            stamps[file] = [status.st_mtime_ns, status.st_size]
    return stamps
