"""Three games were released as single modules, and programs may import from them by those names."""

from collections.abc import Callable
from importlib import import_module
from importlib.util import find_spec


def standing_for_game(package: str) -> tuple[Callable[[str], object], Callable[[], list[str]]]:
    """A `__getattr__` and a `__dir__` by which a package has all that its `game.py` has."""

    def names() -> list[str]:
        own, rules = vars(import_module(package)), vars(import_module(f"{package}.game"))
        own.update({name: each for name, each in rules.items() if not name.startswith("_")})
        return list(own)

    def attribute(name: str) -> object:
        if name.startswith("_") or find_spec(f"{package}.{name}") or name not in names():
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        return vars(import_module(package))[name]

    return attribute, names
