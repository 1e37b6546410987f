"""Commands for people to type, which work however this tablekit was installed."""

import os
import shlex
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path
from subprocess import list2cmdline

from tablekit import TablekitError


class MissingExtra(TablekitError, ImportError):
    """An optional library is not installed."""


def tablekit_command(*words: str) -> str:
    """Ours by its bare name, or as it was started if the shell would not find it by that."""
    started, found = Path(sys.argv[0]), shutil.which("tablekit")
    program = ["tablekit"]
    if started.stem == "tablekit":
        is_found = found and Path(found).resolve().parent == started.resolve().parent
        program = program if is_found else [sys.argv[0]]
    elif started.parts[-2:] == ("tablekit", "__main__.py") and not found:
        program = [sys.executable, "-m", "tablekit"]
    return _typed([*program, *words])


def install_command(folder: str) -> str:
    """For a game's folder, so that edits to it apply at once."""
    return _command(["--editable"], ["-e"], folder)


def pytest_command() -> str:
    """For pytest, which must be able to import tablekit."""
    return _command(["--include-apps"], [], "pytest")


@contextmanager
def needing(extra: str, purpose: str) -> Iterator[None]:
    """Turn a failed import into the command that installs one of tablekit's extras."""
    try:
        yield
    except ModuleNotFoundError as error:
        installer = "pipx install --force" if _is_under_pipx() else "pip install"
        raise MissingExtra(
            f"{purpose} needs the extra {extra!r} ({error.name} is missing); "
            f'in your clone of tablekit, run: {installer} ".[{extra}]"'
        ) from None


def _is_under_pipx() -> bool:
    return Path(sys.prefix, "pipx_metadata.json").exists()


def _command(for_pipx: list[str], for_pip: list[str], package: str) -> str:
    home, pip = Path(sys.prefix), shutil.which("pip")
    if _is_under_pipx():
        words = ["pipx", "inject", *for_pipx, home.name]
    elif not find_spec("pip"):  # As in an environment that uv made.
        words = ["uv", "pip", "install", "--python", sys.executable, *for_pip]
    elif pip and Path(pip).parent == Path(sys.executable).parent:
        words = ["pip", "install", *for_pip]
    else:
        words = [sys.executable, "-m", "pip", "install", *for_pip]
    return _typed([*words, package])


def _typed(words: list[str]) -> str:
    return list2cmdline(words) if os.name == "nt" else shlex.join(words)
