"""The flags that say how to read a file of cards and how its cards look, for `print` and `new`."""

from pathlib import Path
from typing import Annotated, Any

import typer

from tablekit.cli.flags import path_option
from tablekit.core.declare.looks import size_of
from tablekit.core.errors import BadInput, DeclarationError


def _column(flag: str, help: str) -> object:
    spellings = dict.fromkeys([flag, flag.replace("our", "or")])
    return typer.Option(*spellings, metavar="HEADING", help=help)


NameColumn = Annotated[str | None, _column("--name-column", "The cards' names.")]
CountColumn = Annotated[str | None, _column("--count-column", "How many copies there are.")]
TextColumns = Annotated[list[str] | None, _column("--text-column", "The rules; repeat for more.")]
CornerColumns = Annotated[
    list[str] | None, _column("--corner-column", "A value for the next corner; up to four.")
]
FlavourColumn = Annotated[str | None, _column("--flavour-column", "A line of story, at the foot.")]
ArtColumn = Annotated[str | None, _column("--art-column", "The pictures' files.")]
ColourColumn = Annotated[str | None, _column("--colour-column", "Colours, or kinds to colour.")]
BackColumn = Annotated[
    str | None, _column("--back-column", "The backs' pictures, colours or words.")
]
HiddenColumns = Annotated[
    list[str] | None, _column("--hide-column", "Leave it off; repeat for more.")
]
Sheets = Annotated[
    list[str] | None, typer.Option(metavar="NAME", help="A sheet of cards; repeat for more.")
]
Encoding = Annotated[
    str | None, typer.Option(metavar="NAME", help="A CSV file's encoding, such as cp1250.")
]
Shape = Annotated[
    str | None,
    typer.Option(
        metavar="SHAPE", help="poker, bridge, mini, square, tarot, landscape, 88x63 or round-25."
    ),
]
IconsFolder = Annotated[
    Path | None, path_option("FOLDER", "Draw {wood} as its wood.svg or wood.png.")
]
FontFile = Annotated[Path | None, path_option("FILE", "Your own font, or a folder of its styles.")]
TemplateFile = Annotated[Path | None, path_option("FILE.svg", "Your own layout, with named boxes.")]


def given(**flags: Any) -> dict[str, Any]:
    """The flags that were given."""
    return {name: value for name, value in flags.items() if value}


def checked_size(shape: str | None) -> str | None:
    """What `--size` said, if it is a shape."""
    try:
        return shape.lower() if shape and size_of(shape) else None
    except DeclarationError as error:
        raise BadInput(f"--size: {error}") from None


def own_files(beside: Path | None, **paths: Path | None) -> dict[str, Path]:
    """What `--icons`, `--font` and `--template` named. Icons may lie `beside` a file of cards."""
    for flag, path in given(**paths).items():
        if not (path.is_dir() if flag == "icons" else path.exists()):
            raise BadInput(
                f"--{flag}: there is no {'folder' if flag == 'icons' else 'file'} {path}"
            )
    usual = beside and beside.parent / "icons"
    return given(icons=usual and usual.is_dir() and not usual.is_symlink() and usual) | given(
        **paths
    )
