"""Writing a new game's package: from the template and some cards, or as a copy of another game."""

import json
import os
import re
import shutil
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from importlib.util import find_spec
from pathlib import Path
from string import Template
from typing import Any

from tablekit import BadInput
from tablekit.core.text import quoted
from tablekit.files.art import SUFFIXES, art_finder
from tablekit.files.cards import CardFile, study_cards
from tablekit.files.disk import trying_to
from tablekit.files.problems import bad_file
from tablekit.files.roles import faces_of, points_of
from tablekit.loading.copying import copied_files, title_of
from tablekit.loading.discovery import Source, find, installed
from tablekit.loading.installing import install_command, pytest_command

LONGEST_NAME = 40
_TEMPLATE = Path(__file__).with_name("template")
_LINE = 100
_ASSETS = (*SUFFIXES, ".ttf", ".otf", ".woff", ".txt")
"""What is copied from a folder of icons or fonts, with their licences."""

Faces = Mapping[str, Mapping[str, Any]]
Files = Mapping[str, bytes | Path]
"""By its path in the package, each file's content or the file that it is a copy of."""


def scaffold(
    name: str,
    parent: Path,
    *cards: Path,
    reading: Mapping[str, Any] = {},
    roles: Mapping[str, Any] = {},
    own: Mapping[str, Path] = {},
    shape: str | None = None,
) -> Path:
    """Write a package into a new folder of `parent`, and give the path of its rules.

    `reading` has arguments of `read_cards`, and `own` any `icons`, `font` and `template`.
    """
    words, paths = _names(name, parent), cards or (_TEMPLATE / "cards.csv",)
    file = study_cards(paths, unique=True, **reading)
    if len(file.cards) < 2:
        raise bad_file(paths[0], "a game needs at least 2 cards")
    tables = {_copy_of(path, "cards" if len(paths) == 1 else path.stem): path for path in paths}
    copies = {part: part + path.suffix.lower() * path.is_file() for part, path in own.items()}
    faces = faces_of(file, roles)
    named = [f"Path(__file__).with_name({_literal(each)})" for each in tables]
    words |= _scoring(points_of(file)) | {
        "cards": _call("CARDS = ", named, {}, "[]") if named[1:] else f"CARDS = {named[0]}",
        "reading": _call("    return tk.read_cards", ["CARDS"], file.arguments),
        "looks": _looks(faces, file.source, copies | ({"shape": shape} if shape else {})),
    }
    files: dict[str, bytes | Path] = {**_pictures(file, paths, faces)}
    for part, path in own.items():
        inside = [each for each in path.glob("*") if each.suffix.lower() in _ASSETS]
        files |= {f"{part}/{e.name}": e for e in inside if e.is_file() and not e.is_symlink()}
        files |= {copies[part]: path} if path.is_file() else {}
    files |= {"game.py": _filled("game.py", words), **tables}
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


def _copy_of(path: Path, stem: str) -> str:
    suffix = path.suffix.lower()
    return stem + (suffix if re.fullmatch(r"[.](?!py)[a-z]+", suffix) else ".txt")


def _pictures(file: CardFile, paths: Sequence[Path], faces: Faces) -> dict[str, Path]:
    """The pictures that cells name. A back that was inside a workbook becomes a file in `art`."""
    folders = [Path(os.path.realpath(path.parent)) for path in paths]
    traits = {face[part] for face in faces.values() for part in ("art", "back") if part in face}
    cells = {str(card.traits[trait]) for card in set(file.cards) for trait in traits}
    find = art_finder(folders[0])
    found = {cell: path for cell in cells if (path := find(cell))} | file.pictures
    pictures = {}
    for cell, path in found.items():
        if folder := next(filter(path.is_relative_to, folders), None):
            pictures[path.relative_to(folder).as_posix()] = path
        elif cell in cells:
            pictures[f"art/{Path(cell).name}"] = path
    return pictures


def _looks(faces: Faces, source: str | None, given: Mapping[str, str]) -> str:
    """The body of `tablekit_looks`, with a face for each sheet."""
    looks, lines = dict(given), []
    template = {"template": looks.pop("template")} if "template" in looks else {}
    names = [f"face_{n}" for n in range(1, len(faces) + 1)] if source else ["face"]
    for name, (sheet, parts) in zip(names, faces.items(), strict=True):
        when = [f"when=lambda card: card.{source} == {_literal(sheet)}"] if source else []
        lines.append(_call(f"    {name} = tk.Face", when, {**parts, **template}))
    return "\n".join([*lines, _call("    return tk.Looks", [f"faces=[{', '.join(names)}]"], looks)])


def _call(start: str, first: list[str], arguments: Mapping[str, object], ends: str = "()") -> str:
    """A line of code, or several if it is long."""
    parts = [*first, *(f"{key}={_literal(value)}" for key, value in arguments.items())]
    if len(line := f"{start}{ends[0]}{', '.join(parts)}{ends[1]}") <= _LINE:
        return line
    indent = start.removesuffix(start.lstrip())
    lines = (f"{indent}    {part}," for part in parts)
    return "\n".join([start + ends[0], *lines, indent + ends[1]])


def _literal(value: object) -> str:
    return str(value) if isinstance(value, bool) else json.dumps(value, ensure_ascii=False)


def _scoring(trait: str | None) -> dict[str, str]:
    """What a card is worth, in code and in words."""
    if trait is None:
        words = "Until the cards have points, each scores the length of its name."
        return {"worth": "len(card.name)", "worth_in_words": words}
    words = f"Each card scores its {trait.replace('_', ' ').strip()}."
    return {"worth": f"float(card.{trait} or 0)", "worth_in_words": words}
