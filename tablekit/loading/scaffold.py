"""Writing a new game's package: from the template and some cards, or as a copy of another game."""

import json
import os
import re
import shutil
from collections.abc import Mapping
from contextlib import ExitStack
from importlib.util import find_spec
from pathlib import Path
from string import Template
from typing import Any

from tablekit.core.errors import BadInput
from tablekit.core.text import quoted
from tablekit.files.cards import study_cards
from tablekit.files.disk import trying_to
from tablekit.files.problems import bad_file
from tablekit.files.roles import roles_of
from tablekit.loading.copying import copied_files, title_of
from tablekit.loading.discovery import Source, find, installed
from tablekit.loading.installing import install_command, pytest_command

LONGEST_NAME = 40
_TEMPLATE = Path(__file__).with_name("template")
_LINE = 100

Files = Mapping[str, bytes | Path]
"""By its path in the package, each file's content or the file that it is a copy of."""


def scaffold(
    name: str, parent: Path, cards: Path | None = None, reading: Mapping[str, Any] = {}
) -> Path:
    """Write a package into a new folder of `parent`, and give the path of its rules.

    `reading` has arguments of `read_cards`.
    """
    words = _names(name, parent)
    path = cards or _TEMPLATE / "cards.csv"
    file = study_cards(path, unique=True, **reading)
    if len(file.cards) < 2:
        raise bad_file(path, "a game needs at least 2 cards")
    roles, suffix = roles_of(file), path.suffix.lower()
    face = {"corners": roles.corners, "text": roles.text, "hidden": roles.hidden}
    words |= _scoring(roles.points) | {
        "cards": f"cards{suffix if re.fullmatch(r'[.](?!py)[a-z]+', suffix) else '.txt'}",
        "reading": _call("    return tk.read_cards", ["CARDS"], file.arguments),
        "face": _call("    face = tk.Face", [], {key: v for key, v in face.items() if v}),
    }
    folder = Path(os.path.realpath(path.parent))
    beside = [each for each in file.pictures.values() if each.is_relative_to(folder)]
    files: dict[str, bytes | Path] = {each.relative_to(folder).as_posix(): each for each in beside}
    files |= {"game.py": _filled("game.py", words), words["cards"]: path}
    return _write(parent, words, files, _filled("test_game.py", words))


def scaffold_from(name: str, parent: Path, game: Source) -> Path:
    """The same, with the rules of another game."""
    words = _names(name, parent)
    files = copied_files(find(game), words["name"])
    return _write(parent, words, files, _filled("test_copy.py", words))


def _names(name: str, parent: Path) -> dict[str, str]:
    name = "-".join(name.lower().replace("_", " ").split())
    if not re.fullmatch(r"[a-z0-9]+(-[a-z0-9]+)*", name) or len(name) > LONGEST_NAME:
        allowed = f"up to {LONGEST_NAME} plain letters, digits and dashes, as in sea-monsters"
        raise BadInput(f"a game's name is {allowed}, not {quoted(name)}")
    folder, module = parent / name, f"tablekit_{name.replace('-', '_')}"
    if folder.exists() or folder.is_symlink():
        raise BadInput(f"{folder} already exists; choose another name, or move it away")
    if name in installed().plugins or find_spec(module):
        raise BadInput(f"something called {name!r} is installed already; choose another name")
    return {"name": name, "title": title_of(name), "module": module}


def _write(parent: Path, words: dict[str, str], package: Files, tests: bytes) -> Path:
    folder, module = parent / words["name"], words["module"]
    words = words | {"install": install_command("."), "install_pytest": pytest_command()}
    files = {f"{module}/{path}": each for path, each in {**package, "__init__.py": b""}.items()}
    files |= {name: _filled(name, words) for name in ("pyproject.toml", "README.md", "conftest.py")}
    # Named for the game, since pytest refuses two test files of one name.
    files[f"tests/test_{module}.py"] = tests
    with trying_to(f"write {folder}"), ExitStack() as undoing:
        folder.mkdir()
        undoing.callback(shutil.rmtree, folder, ignore_errors=True)
        for path, each in files.items():
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_bytes(each.read_bytes() if isinstance(each, Path) else each)
        undoing.pop_all()
    return folder / module / "game.py"


def _filled(template: str, words: Mapping[str, str]) -> bytes:
    return Template((_TEMPLATE / f"{template}.txt").read_text("utf-8")).substitute(words).encode()


def _call(start: str, first: list[str], arguments: Mapping[str, object]) -> str:
    """A line of code, or several if it is long."""
    parts = [*first, *(f"{key}={_literal(value)}" for key, value in arguments.items())]
    if len(line := f"{start}({', '.join(parts)})") <= _LINE:
        return line
    return "\n".join([f"{start}(", *(f"        {part}," for part in parts), "    )"])


def _literal(value: object) -> str:
    return str(value) if isinstance(value, bool) else json.dumps(value, ensure_ascii=False)


def _scoring(trait: str | None) -> dict[str, str]:
    """What a card is worth, in code and in words."""
    if trait is None:
        words = "Until the cards have points, each scores the length of its name."
        return {"worth": "len(card.name)", "worth_in_words": words}
    words = f"Each card scores its {trait.replace('_', ' ').strip()}."
    return {"worth": f"float(card.{trait} or 0)", "worth_in_words": words}
