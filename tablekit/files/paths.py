"""Paths as people type them."""

import os
from pathlib import Path


def typed_path(path: str | os.PathLike[str]) -> Path:
    """The path with `~` as the home folder. Other names that start with `~` are left alone."""
    return Path(os.path.expanduser(path))  # noqa: PTH111 (Path's own raises on those)
