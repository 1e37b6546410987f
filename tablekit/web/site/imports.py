"""What a game's source refers to: its own modules, libraries, and the files that it names."""

import ast
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import attrs

from tablekit import BadInput

LEFT_AT_HOME = ("cli", "lab", "paper", "terminal", "testing")
"""The packages of tablekit that a site does without."""

_LIBRARIES = {"attr", "attrs", "msgspec", "numpy", "pluggy", "tablekit", "typing_extensions"}
_NOT_IN_BROWSERS = {
    "curses", "dbm", "ensurepip", "fcntl", "grp", "idlelib", "msvcrt", "pwd", "readline",
    "resource", "socket", "ssl", "subprocess", "syslog", "termios", "tkinter", "turtle", "venv",
    "winreg", "winsound",
}  # fmt: skip
_NEVER_TRUE = {"__name__ == '__main__'", "TYPE_CHECKING", "typing.TYPE_CHECKING"}
_FORGIVING = {"ImportError", "ModuleNotFoundError", "Exception"}


class Root(NamedTuple):
    """A folder that modules are imported from."""

    folder: Path
    packages: frozenset[str] | None = None
    """The names in it that are games', unless all are."""


@attrs.define
class GameCode:
    """A game's own modules, followed from import to import."""

    roots: Sequence[Root]
    modules: set[Path] = attrs.field(factory=set)
    libraries: set[str] = attrs.field(factory=set)
    """Those that it cannot do without."""
    words: set[str] = attrs.field(factory=set)
    """Its string constants, some of which name files."""
    _followed: set[tuple[Path, bool]] = attrs.field(factory=set)

    def follow(self, path: Path, is_optional: bool = False) -> None:
        """Take in a module and all that it imports. BadInput names what a browser lacks."""
        if (path, is_optional) in self._followed:
            return
        self._followed.add((path, is_optional))
        self.modules.add(path)
        try:
            tree = ast.parse(path.read_bytes(), path)
        except SyntaxError as error:
            raise BadInput(f"{path}, line {error.lineno}: {error.msg}") from None
        for node, is_guarded in _reachable(tree, is_optional):
            if isinstance(node, ast.Constant) and isinstance(node.value, str):
                self.words.add(node.value)
            for name, level in _imported(node):
                own = _modules_at(path.parents[level - 1], name) if level else self.find(name)
                for module in own or ():
                    self.follow(module, is_guarded)
                if own is None and not is_guarded:
                    self._require(name, f"{path.name}, line {getattr(node, 'lineno', 1)},")

    def find(self, name: str) -> list[Path] | None:
        """The files that importing a name runs, or None if it is no module of a game's."""
        first = name.partition(".")[0]
        if first in sys.stdlib_module_names or first in _LIBRARIES:
            return None
        for folder, packages in self.roots:
            is_there = (folder / first).is_dir() or (folder / f"{first}.py").is_file()
            if is_there and (packages is None or first in packages):
                return _modules_at(folder, name)
        return None

    def _require(self, name: str, place: str) -> None:
        first, second, *_ = *name.split("."), ""
        is_tool = first == "tablekit" and second in LEFT_AT_HOME
        if is_tool or first not in {*_LIBRARIES, *sys.stdlib_module_names} - _NOT_IN_BROWSERS:
            raise BadInput(
                f"{place} imports {f'tablekit.{second}' if is_tool else first}, which a published "
                "game cannot use. It has tablekit, attrs, NumPy and most of the standard library"
            )
        self.libraries.add(first)


def _modules_at(folder: Path, name: str) -> list[Path]:
    found = []
    for part in filter(None, name.split(".")):
        folder /= part
        found += [folder / "__init__.py", folder.with_name(f"{part}.py")]
    return [path for path in found if path.is_file()]


def _imported(node: ast.AST) -> list[tuple[str, int]]:
    """Each name that could be a module, and how many dots come before it."""
    match node:
        case ast.Import(names):
            return [(each.name, 0) for each in names]
        case ast.ImportFrom(module, names, level):
            return [(f"{module or ''}.{each.name}", level) for each in names]
        case ast.Call(function, [ast.Constant(str(name))]):
            is_import = ast.unparse(function).endswith(("import_module", "__import__"))
            return [(name, 0)] if is_import else []
    return []


def _reachable(node: ast.AST, is_guarded: bool) -> Iterator[tuple[ast.AST, bool]]:
    """What can run in play, and for each node whether a failed import there would be caught."""
    yield node, is_guarded
    is_dead = isinstance(node, ast.If) and ast.unparse(node.test) in _NEVER_TRUE
    forgiven = node.body if isinstance(node, ast.Try | ast.With) and _forgives(node) else []
    for child in getattr(node, "orelse", ()) if is_dead else ast.iter_child_nodes(node):
        yield from _reachable(child, is_guarded or child in forgiven)


def _forgives(node: ast.Try | ast.With) -> bool:
    parts = node.items if isinstance(node, ast.With) else [each.type for each in node.handlers]
    names = (getattr(each, "id", "") for part in parts if part for each in ast.walk(part))
    return None in parts or not _FORGIVING.isdisjoint(names)
