"""Paths as people type them."""

import os
from pathlib import Path


def typed_path(path: str | os.PathLike[str]) -> Path:
    """The path with `~` as the home folder. Other names that start with `~` are left alone."""
    return Path(os.path.expanduser(path))  # noqa: PTH111 (Path's own raises on those)


def data_directory() -> Path:
    """`TABLEKIT_HOME` if that is set, else the usual place on this system."""
    if home := os.environ.get("TABLEKIT_HOME"):
        return Path(home)
    from platformdirs import user_data_path

    return user_data_path("tablekit", appauthor=False)
