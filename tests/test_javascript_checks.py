"""`npm run lint`, on a copy of its settings with one new file and one that is older than it."""

import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
SETTINGS = ("package.json", "eslint.config.js", "tsconfig.json")
SCRIPTS = ("scripts/check-types.js", "scripts/unchecked.js")
OLD = "export var double = (number) => number * 2;"


@pytest.mark.parametrize(
    ("name", "source", "complaint"),
    [
        ("tablekit/new.js", 'import { double } from "./old.js"; double(2);', None),
        ("tablekit/new.js", "export var one = 1;", "no-var"),
        ("tablekit/new.js", "export const half = (number) => number / 2;", "TS7006"),
        ("tests/new.js", "export var one = 1;", "no-var"),
    ],
)
def test_every_file_is_checked_unless_it_is_listed_as_old(tmp_path, name, source, complaint):
    files = {"scripts/unchecked-js.txt": "tablekit/old.js", "tablekit/old.js": OLD, name: source}
    for path, text in files.items():
        (tmp_path / path).parent.mkdir(exist_ok=True)
        (tmp_path / path).write_text(text)
    for each in (*SETTINGS, *SCRIPTS):
        shutil.copy(ROOT / each, tmp_path / each)
    (tmp_path / "node_modules").symlink_to(ROOT / "node_modules")

    command = [shutil.which("npm"), "run", "--silent", "lint"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8")

    assert done.returncode == bool(complaint), done.stdout + done.stderr
    assert complaint in done.stdout if complaint else not done.stdout
    assert "old.js" not in done.stdout
