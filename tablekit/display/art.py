"""What a game's looks name: pictures, templates and fonts. No file outside its folder is read."""

from os import PathLike
from os.path import realpath
from pathlib import Path

import attrs

from tablekit import BadInput
from tablekit.core.declare.looks import is_markup
from tablekit.files.art import art_finder


@attrs.frozen
class Art:
    """SVG markup, or the name of a file that must be inside `folder`."""

    source: str
    folder: str | None = None

    @classmethod
    def of(cls, value: object, folder: str | None) -> "Art | None":
        """The art that a declaration or a trait gives, if it gives any."""
        if isinstance(value, Art):
            return value
        return cls(str(value), None if is_markup(value) else folder) if value else None

    @classmethod
    def at(cls, path: PathLike[str]) -> "Art":
        """A file that the game's author or the host chose, wherever it is."""
        real = Path(realpath(path))
        return cls(real.name, str(real.parent))

    def file(self) -> Path:
        """Where it is."""
        if (path := self._inside()) and path.is_file():
            return path
        # Slower, but it forgives a name's case.
        if self.folder and (found := art_finder(Path(self.folder))(self.source)):
            return found
        raise BadInput("there is no such file inside the game's folder")

    def files(self, suffixes: tuple[str, ...]) -> "list[Art]":
        """The files of some kinds in the folder that it names."""
        if not ((path := self._inside()) and path.is_dir()):
            raise BadInput("there is no such folder inside the game's folder")
        names = sorted(each.name for each in path.iterdir() if each.suffix.lower() in suffixes)
        return [Art(f"{self.source}/{name}", self.folder) for name in names]

    def _inside(self) -> Path | None:
        if not self.folder or "\0" in self.source:
            return None
        folder = Path(realpath(self.folder))
        path = Path(realpath(folder / self.source.replace("\\", "/")))
        return path if path.is_relative_to(folder) else None
