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
