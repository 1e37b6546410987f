"""What is installed, for lists. It is remembered, so that a list costs no more for more games."""

import json
import os
import sys
import time
from contextlib import suppress
from importlib.metadata import entry_points
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from tablekit import About, HouseRule
from tablekit.files.disk import kept, stamp_of
from tablekit.files.paths import data_directory
from tablekit.loading import PROJECT

FACTS = ("name", "title", "seats", "summary", "kind", "minutes", "age")
_HOUSE_RULE = ("name", "game", "summary")
_STARTED = time.time_ns()


class Listing(NamedTuple):
    """The plugins in order of name, with what a list shows, and the errors of broken ones."""

    games: list[About]
    house_rules: list[HouseRule]
    broken: dict[str, str]

    def house_rules_of(self, game: str) -> list[HouseRule]:
        """Those for one game."""
        return [each for each in self.house_rules if each.game == game]


def listing() -> Listing:
    """Plugins are imported only if one has come, gone or changed since last time, or is broken."""
    path, entries = data_directory() / "installed.json", entry_points(group=PROJECT)
    modules = {entry.value.partition(":")[0].strip() for entry in entries}
    packages = {name.partition(".")[0] for name in modules}
    setting = [sys.prefix, __file__, os.environ.get("PYTHONPATH")]
    setting += sorted(f"{entry.name} = {entry.value}" for entry in entries)
    setting += map(_found_at, sorted(packages))
    with suppress(Exception):  # Whatever is wrong with the file, the plugins can be asked again.
        last = json.loads(path.read_bytes())
        if last["setting"] == setting and all(stamp_of(f) == s for f, s in last["files"].items()):
            games = [About(**each) for each in last["games"]]
            return Listing(games, [HouseRule(**each) for each in last["house_rules"]], {})
    found, files = _asked(modules, packages)
    # A file that was saved while this program ran may have been imported as it was before.
    now = time.time_ns()
    if not (found.broken or any(_STARTED <= saved <= now for saved, *_ in files.values())):
        last = {"setting": setting, "files": files}
        last["games"] = [{fact: getattr(each, fact) for fact in FACTS} for each in found.games]
        last["house_rules"] = [{f: getattr(h, f) for f in _HOUSE_RULE} for h in found.house_rules]
        kept(path, json.dumps(last).encode())
    return found


def _found_at(package: str) -> str | None:
    """Where a package would be imported from. Installing it from another folder changes that."""
    with suppress(ImportError, ValueError):
        if spec := find_spec(package):
            return spec.origin or os.pathsep.join(spec.submodule_search_locations or ())
    return None


def _asked(modules: set[str], packages: set[str]) -> tuple[Listing, dict[str, list[int]]]:
    """What the plugins say, and the stamps of the files that it rests on."""
    from tablekit.loading.discovery import installed

    before, files = set(sys.modules), [__file__]
    found = installed()
    for name, module in list(sys.modules.items()):
        is_used = name not in before or name.partition(".")[0] in packages
        if is_used and (file := getattr(module, "__file__", None)):
            files.append(file)
            if name in modules and module.__package__:  # It may read a spreadsheet beside it.
                beside = Path(file).parent.rglob("*")
                files += [str(path) for path in beside if path.is_file() and path.suffix != ".pyc"]
    house_rules = [p.about for p in found.plugins.values() if isinstance(p.about, HouseRule)]
    return Listing(found.games, house_rules, found.broken), {file: stamp_of(file) for file in files}
