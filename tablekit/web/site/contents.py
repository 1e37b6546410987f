"""What a site holds of its games: their code, cards and bots, and their pictures made ready."""

import re
from base64 import b64decode
from collections.abc import Sequence
from hashlib import sha256
from importlib.metadata import entry_points
from pathlib import Path
from typing import Self

import attrs
import msgspec

from tablekit.core.text import listed
from tablekit.display.art import Art
from tablekit.display.drawing.pictures import picture_of
from tablekit.files.art import SUFFIXES, kept_picture
from tablekit.files.paths import data_directory
from tablekit.files.text import MAX_CELLS, Sheet
from tablekit.files.workbooks import is_workbook, prepared, workbook_sheets
from tablekit.loading import PROJECT
from tablekit.web.site.imports import Root
from tablekit.web.site.inside.plan import SitePlan
from tablekit.web.site.needs import Needs, SiteGames, needs_of

PICTURE_SIDE = 640

_ARCHIVES = (".zip", ".npz")
"""They begin as workbooks do."""


@attrs.define
class Contents:
    """Paths are those in the browser's own file system, under the site's folder."""

    files: dict[str, bytes] = attrs.field(factory=dict)
    pictures: dict[str, bytes] = attrs.field(factory=dict)
    """By their addresses in the site. A page fetches each when it first draws it."""
    sources: dict[Path, str] = attrs.field(factory=dict)
    """The author's files that become public, each with any remark on what of it does."""
    imports_numpy: bool = False
    has_trained_bots: bool = False
    _places: dict[Path, str] = attrs.field(factory=dict)
    _folders: list[Path] = attrs.field(factory=list)

    @classmethod
    def of(cls, selection: SiteGames) -> Self:
        """Those of all its games."""
        contents, catalogue = cls(), selection.catalogue
        games = catalogue.games.items()
        editions = {name: contents._add(needs_of(selection, about)) for name, about in games}
        files = [
            (contents._places[each.file.path], getattr(each.about, "game", None))
            for each in catalogue.plugins.values()
            if each.file
        ]
        here = Path.cwd().resolve()
        folder = contents._place(here, Root(here)) if here in contents._folders else ""
        plan = SitePlan(files, selection.in_force, editions, folder)
        contents.files["plan.json"] = msgspec.json.encode(plan)
        names = {name for name, plugin in catalogue.plugins.items() if not plugin.file}
        entries = [f"{e.name} = {e.value}" for e in entry_points(group=PROJECT) if e.name in names]
        info = "lib/games-0.dist-info"
        contents.files[f"{info}/METADATA"] = b"Name: games\nVersion: 0\n"
        contents.files[f"{info}/entry_points.txt"] = "\n".join([f"[{PROJECT}]", *entries]).encode()
        return contents

    def _add(self, needs: Needs) -> str:
        """Take in a game, and give a digest of its rules and cards."""
        edition = sha256()
        for path, root in needs.files.items():
            content = path.read_bytes()
            edition.update(b"" if path.suffix.lower() in SUFFIXES else content)
            self.sources[path] = ""
            if _is_photo(path):
                content = self._photo(path)
            elif is_workbook(content) and path.suffix.lower() not in _ARCHIVES:
                content = self._workbook(path, content, sorted(needs.source.words))
            self._places[path] = self._place(path, root)
            self.files[self._places[path]] = content
        for path in sorted(needs.bots):
            if path.is_relative_to(data_directory()):
                place = f"home/{path.relative_to(data_directory()).as_posix()}"
            else:
                root = next(r for each, r in needs.files.items() if each.parent == path.parents[1])
                place = self._place(path, root)
            self.files[place], self.sources[path] = path.read_bytes(), ""
        self.imports_numpy |= "numpy" in needs.source.libraries
        self.has_trained_bots |= bool(needs.bots)
        return edition.hexdigest()

    def _photo(self, path: Path) -> bytes:
        """Keep it scaled down and without the camera's notes, and give a picture that names it."""
        picture = picture_of(Art(path.name, str(path.parent)), PICTURE_SIDE)
        found = re.search(r'data:image/(\w+);base64,([^"]*)', picture.markup) if picture else None
        if not (picture and found):
            return b""
        content = b64decode(found[2])
        address = f"pictures/{sha256(content).hexdigest()[:16]}.{found[1]}"
        self.pictures[address] = content
        markup = picture.markup.replace(found[0], f"site:{address}")
        return msgspec.json.encode(attrs.evolve(picture, markup=markup))

    def _workbook(self, path: Path, data: bytes, words: Sequence[str]) -> bytes:
        """Its cells' values. A hidden sheet stays at home unless the game's `words` name it."""

        def ready(sheet: Sheet) -> Sheet:
            kept = {cell: kept_picture(cell, each) for cell, each in sheet.pictures.items()}
            photos = {cell: self._photo(f) for cell, f in kept.items() if f and _is_photo(f)}
            return sheet._replace(pictures={**sheet.pictures, **photos})

        shown, named = (
            [*map(ready, workbook_sheets(data, path.name, MAX_CELLS, each))] for each in ((), words)
        )
        self.sources[path] = f"the sheets {listed([sheet.name for sheet in named])}"
        return prepared(shown, named)

    def _place(self, path: Path, root: Root) -> str:
        """A folder gets a number, since its name and where it lies are nobody's business."""
        if not root.packages and root.folder not in self._folders:
            self._folders.append(root.folder)
        start = "lib" if root.packages else f"games/{self._folders.index(root.folder)}"
        return f"{start}/{path.relative_to(root.folder).as_posix()}"


def _is_photo(path: Path) -> bool:
    return path.suffix.lower() in {*SUFFIXES} - {".svg"}
