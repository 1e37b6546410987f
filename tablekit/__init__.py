"""Write a card game's rules once, and get tables, fair bots, saves and reports.

The names here, in `tablekit.testing` and in `tablekit.lab` are the public API. Every other
module is private. `__init__.pyi` lists the names, and each is imported when it is first used.
"""

import ast
from importlib import import_module
from pathlib import Path


def _homes() -> dict[str, str]:
    """The module of each public name."""
    stub = ast.parse(Path(__file__).with_suffix(".pyi").read_bytes())
    lines = [line for line in stub.body if isinstance(line, ast.ImportFrom)]
    return {alias.name: str(line.module) for line in lines for alias in line.names}


_HOMES = _homes()
__all__ = sorted(_HOMES)


def __getattr__(name: str) -> object:
    if name in _HOMES:
        found = globals()[name] = getattr(import_module(_HOMES[name]), name)
        return found
    if name in ("lab", "testing"):
        return import_module(f"tablekit.{name}")
    if name == "__version__":
        return import_module("importlib.metadata").version("tablekit-cards")
    raise AttributeError(f"module 'tablekit' has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
