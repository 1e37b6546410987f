"""Running a plugin that is a .py file, and noting the files beside it that it needs.

Each folder is a private package, so that two games may each have a `helpers.py`.
"""

import builtins
import os
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import cache
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType
from typing import Any
from zlib import crc32

import attrs

_opened: ContextVar[set[Path] | None] = ContextVar("opened", default=None)


@attrs.frozen
class SourceFile:
    """A plugin's file, and its text when it was read."""

    path: Path
    source: bytes

    def run(self) -> ModuleType:
        """Run it afresh. The modules beside it are run again too if any file has changed."""
        folder = _folder_at(self.path.parent)
        folder.refresh()
        module = ModuleType(f"{folder.package}.{self.path.name.replace('.', '-')}")
        sys.modules[module.__name__], module.__file__ = module, str(self.path)
        module.__package__ = folder.package
        sys.path.append(str(folder.path))  # For importlib.import_module, which we cannot steer.
        try:
            with self.noting():
                folder.run(module, self.source)
        finally:
            del sys.path[len(sys.path) - 1 - sys.path[::-1].index(str(folder.path))]
        return module

    @contextmanager
    def noting(self) -> Iterator[None]:
        """Count the files of its folder that are read meanwhile among those that it needs."""
        folder, opened = _folder_at(self.path.parent), set[Path]()
        try:
            with files_read(opened):
                yield
        finally:
            for path in opened:
                if path.is_relative_to(folder.path):
                    with suppress(OSError):
                        folder.files[path] = path.read_bytes()

    def needs(self) -> dict[Path, bytes]:
        """Its own text, and that of the files that it needs, as they were read."""
        return {**_folder_at(self.path.parent).files, self.path: self.source}


@contextmanager
def files_read(paths: set[Path], libraries: bool = False) -> Iterator[None]:
    """Add the files that Python opens to read meanwhile, or tries to; libraries' only if asked."""
    _listen()
    outer, opened = _opened.get(), set[Path]()
    _opened.set(opened)
    try:
        yield
    finally:
        _opened.set(outer)
        (set() if outer is None else outer).update(opened)
        paths.update(path for path in opened if libraries or not _is_library(str(path)))


@cache
def code_at(path: str) -> list[bytes]:
    """The source of a module that is no part of a library, as it was when first asked for."""
    with suppress(OSError):
        return [Path(path).read_bytes()] if path.endswith(".py") and not _is_library(path) else []
    return []


def is_unchanged(files: Mapping[Path, bytes]) -> bool:
    """Whether each of these files is there, with that content."""
    with suppress(OSError):
        return all(path.read_bytes() == content for path, content in files.items())
    return False


@attrs.define(eq=False)
class _Folder:
    """The importer of one folder's modules."""

    path: Path
    package: str
    files: dict[Path, bytes] = attrs.field(factory=dict)

    def refresh(self) -> None:
        if self.package not in sys.modules or not is_unchanged(self.files):
            for name in [name for name in sys.modules if name.startswith(f"{self.package}.")]:
                del sys.modules[name]
            self.files, sys.modules[self.package] = {}, ModuleType(self.package)
            sys.modules[self.package].__path__ = [str(self.path)]
        PathFinder.invalidate_caches()

    def run(self, module: ModuleType, source: bytes) -> None:
        # Compiled each time: cached bytecode can miss an edit made in the same second.
        vars(module)["__builtins__"] = {**vars(builtins), "__import__": self._import}
        exec(compile(source, str(module.__file__), "exec", dont_inherit=True), vars(module))

    def find_spec(self, name: str, path: Sequence[str] | None, _: object = None) -> Any:
        spec = PathFinder.find_spec(name, path) if name.startswith(f"{self.package}.") else None
        if spec and isinstance(spec.loader, SourceFileLoader):
            spec.loader = self  # type: ignore[assignment]
        return spec

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        self.run(module, Path(str(module.__file__)).read_bytes())

    def _import(
        self, name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0
    ) -> ModuleType:
        first = name.partition(".")[0]
        if level or not self._has(first):
            return __import__(name, globals, locals, fromlist, level)
        found = __import__(f"{self.package}.{name}", globals, locals, fromlist)
        return found if fromlist else sys.modules[f"{self.package}.{first}"]

    def _has(self, name: str) -> bool:
        """Whether a name means a module of this folder. None stands in for a library."""
        if f"{self.package}.{name}" in sys.modules:
            return True
        own = PathFinder.find_spec(name, [str(self.path)])
        if not own or name in (*sys.stdlib_module_names, "tablekit"):
            return False
        usual = getattr(sys.modules.get(name), "__spec__", None) or find_spec(name)
        if not (usual and usual.origin):
            return True
        if name in sys.modules and usual.origin == own.origin:  # The program shares it.
            self.files[Path(usual.origin)] = Path(usual.origin).read_bytes()
            return False
        return bool(own.origin) and not _is_library(usual.origin)


@cache
def _folder_at(path: Path) -> _Folder:
    folder = _Folder(path, f"_tablekit_folder_{crc32(bytes(path)):08x}")
    sys.meta_path.insert(0, folder)
    return folder


@cache
def _listen() -> None:
    def hear(event: str, details: tuple[Any, ...]) -> None:
        if event == "open" and (opened := _opened.get()) is not None:
            file, _, flags = details
            if not isinstance(file, int) and not flags & (os.O_WRONLY | os.O_RDWR):
                opened.add(Path(os.path.abspath(os.fsdecode(file))))  # noqa: PTH100

    sys.addaudithook(hear)


def _is_library(path: str) -> bool:
    return "site-packages" in path or "dist-packages" in path or path.endswith(".pyc")
