"""The source is easy to search."""

import ast
from collections import defaultdict
from pathlib import Path

import tablekit


def test_no_two_types_have_one_name():
    homes = defaultdict(list)
    for path in Path(tablekit.__file__).parent.rglob("*.py"):
        for node in ast.parse(path.read_text("utf-8")).body:
            name = getattr(node.targets[0], "id", "") if isinstance(node, ast.Assign) else ""
            name = node.name if isinstance(node, ast.ClassDef) else name
            if name[:1].isupper() and not name.isupper():
                homes[name].append(path.name)
    assert {name: files for name, files in homes.items() if len(files) > 1} == {}


def test_the_framework_takes_only_the_engines_names_from_its_own_front_door():
    """import-linter cannot see through it, so any other name could come from a higher layer."""
    taken = {
        alias.name
        for path in Path(tablekit.__file__).parent.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.ImportFrom) and node.module == "tablekit"
        for alias in node.names
        if alias.name in tablekit.__all__
    }
    assert "Game" in taken
    assert [name for name in taken if not tablekit._HOMES[name].startswith("tablekit.core.")] == []
