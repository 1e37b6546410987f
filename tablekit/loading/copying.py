"""An existing game's files, made into a package of another name."""

import ast
import re
from collections.abc import Iterator
from pathlib import Path

from tablekit import BadInput, HouseRule
from tablekit.loading.discovery import Plugin, installed
from tablekit.loading.loader import assemble


def copied_files(plugin: Plugin, name: str) -> dict[str, bytes]:
    """The files of a copy of a game, by their paths in its package. Its rules are `game.py`."""
    rules = Path(getattr(plugin.hooks, "__file__", ""))
    package = "" if plugin.file else getattr(plugin.hooks, "__package__", "")
    files, renamed = {}, 0
    for path in _files_of(plugin, rules, package):
        inside, content = path.relative_to(rules.parent), path.read_bytes()
        if path.suffix == ".py":
            code, count = _renamed(content.decode("utf-8-sig"), plugin.about.name, name)
            content, renamed = _relative(code, package, len(inside.parts)).encode(), renamed + count
        files["game.py" if path == rules else inside.as_posix()] = content
    if not renamed:
        raise BadInput(f"cannot find where {plugin.about.name} gives its name; copy it by hand")
    return files


def _files_of(plugin: Plugin, rules: Path, package: str) -> Iterator[Path]:
    if plugin.file:
        assemble(plugin, None, {})  # So that it reads its cards.
        yield from plugin.file.needs()
    elif not package or rules.name != "game.py":
        yield rules
    else:
        others = (p for p in installed().plugins.values() if isinstance(p.about, HouseRule))
        house_rules = {Path(getattr(each.hooks, "__file__", "")) for each in others}
        for path in sorted(rules.parent.rglob("*")):
            is_made = "__pycache__" in path.parts or path.suffix == ".bot"  # For the old name.
            if path.is_file() and not is_made and path not in house_rules:
                yield path


def _renamed(code: str, old: str, new: str) -> tuple[str, int]:
    """The code with another name and title in its `About(...)`, and how often that was found."""
    edits: list[tuple[ast.expr, str]] = []
    for call in ast.walk(ast.parse(code)):
        if isinstance(call, ast.Call) and ast.unparse(call.func).split(".")[-1] == "About":
            keywords = {each.arg: each.value for each in call.keywords}
            named = call.args[0] if call.args else keywords.get("name")
            if isinstance(named, ast.Constant) and named.value == old:
                edits.append((named, new))
                edits += [(keywords["title"], title_of(new))] if "title" in keywords else []
    lines = code.encode().splitlines(keepends=True)  # The tree counts columns in bytes.
    for node, text in sorted(edits, key=lambda edit: (-edit[0].lineno, -edit[0].col_offset)):
        first, last = node.lineno - 1, (node.end_lineno or node.lineno) - 1
        before, after = lines[first][: node.col_offset], lines[last][node.end_col_offset :]
        lines[first : last + 1] = [before + f'"{text}"'.encode() + after]
    return b"".join(lines).decode(), len(edits)


def title_of(name: str) -> str:
    """`Sea Monsters`, for `sea-monsters`."""
    return name.replace("-", " ").title()


def _relative(code: str, package: str, depth: int) -> str:
    """Imports of its own package made relative, so that it runs installed or from its file."""
    own = rf"(?m)^([ \t]*from ){re.escape(package)}(?:\.|(?= ))"
    return re.sub(own, lambda found: found[1] + "." * depth, code) if package else code
