"""The flags that say how to read a file of cards and how its cards look, for `print` and `new`."""

from pathlib import Path
from typing import Annotated, Any

import attrs

from tablekit import BadInput, DeclarationError
from tablekit.cli.flags import option, path_option
from tablekit.core.declare.looks import size_of


def _column(part: str, help: str) -> object:
    spellings = dict.fromkeys(f"--{each}-column" for each in (part, part.replace("our", "or")))
    return option("HEADING", help, *spellings)


@attrs.frozen
class CardFlags:
    """Any of them may be left out."""

    name: Annotated[str | None, _column("name", "The cards' names.")] = None
    count: Annotated[str | None, _column("count", "How many copies there are.")] = None
    text: Annotated[list[str] | None, _column("text", "The rules; repeat for more.")] = None
    corners: Annotated[
        list[str] | None, _column("corner", "A value for the next corner; up to four.")
    ] = None
    flavour: Annotated[str | None, _column("flavour", "A line of story, at the foot.")] = None
    art: Annotated[str | None, _column("art", "The pictures' files.")] = None
    colour: Annotated[str | None, _column("colour", "Colours, or kinds to colour.")] = None
    back: Annotated[str | None, _column("back", "The backs' pictures, colours or words.")] = None
    hidden: Annotated[list[str] | None, _column("hide", "Leave it off; repeat for more.")] = None
    sheet: Annotated[list[str] | None, option("NAME", "A sheet of cards; repeat for more.")] = None
    encoding: Annotated[str | None, option("NAME", "A CSV file's encoding, such as cp1250.")] = None
    size: Annotated[
        str | None,
        option("SHAPE", "poker, bridge, mini, square, tarot, landscape, 88x63 or round-25."),
    ] = None
    icons: Annotated[
        Path | None, path_option("FOLDER", "Draw {wood} as its wood.svg or wood.png.")
    ] = None
    font: Annotated[
        Path | None, path_option("FILE", "Your own font, or a folder of its styles.")
    ] = None
    template: Annotated[
        Path | None, path_option("FILE.svg", "Your own layout, with named boxes.")
    ] = None

    @property
    def reading(self) -> dict[str, Any]:
        """The arguments for `read_cards`."""
        return self._given("name", "count", "sheet", "encoding")

    @property
    def roles(self) -> dict[str, Any]:
        """The columns that were chosen for parts of a `Face`."""
        return self._given("text", "corners", "flavour", "art", "colour", "back", "hidden")

    @property
    def shape(self) -> str | None:
        """What `--size` said, if it is a shape."""
        try:
            return self.size.lower() if self.size and size_of(self.size) else None
        except DeclarationError as error:
            raise BadInput(f"--size: {error}") from None

    def own_files(self, beside: Path | None) -> dict[str, Path]:
        """What `--icons`, `--font` and `--template` named. Icons may lie `beside` the cards."""
        paths = self._given("icons", "font", "template")
        for flag, path in paths.items():
            kind = "folder" if flag == "icons" else "file"
            if not (path.is_dir() if kind == "folder" else path.exists()):
                raise BadInput(f"--{flag}: there is no {kind} {path}")
        if beside and (usual := beside.parent / "icons").is_dir() and not usual.is_symlink():
            paths.setdefault("icons", usual)
        return paths

    def _given(self, *names: str) -> dict[str, Any]:
        return {name: value for name in names if (value := getattr(self, name))}
