"""`print`: a deck on paper."""

from collections.abc import Iterable
from math import ceil
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import attrs
import typer

from tablekit.cli import flags
from tablekit.core.errors import BadInput
from tablekit.core.text import counted, first_few, printable
from tablekit.files.paths import typed_path

if TYPE_CHECKING:
    from tablekit.display.drawing.svg import Finish
    from tablekit.paper.card_set import CardSet

_PHOTO_PIXELS = 1_040
"""300 to the inch, down the length of a poker card."""
_MOST_NAMED = 20


def _flag(name: str, help: str) -> object:
    return typer.Option(name, help=help)


def print_cards(
    game: Annotated[
        str, typer.Argument(metavar="GAME", help="A game, its .py file, or a file of cards.")
    ],
    out: Annotated[
        Path | None, typer.Option(metavar="FILE.pdf", help="The PDF; else GAME.pdf, here.")
    ] = None,
    paper: Annotated[
        Literal["a4", "letter"], typer.Option(case_sensitive=False, help="The paper's size.")
    ] = "a4",
    size: Annotated[
        Literal["poker", "bridge", "mini", "square"] | None,
        typer.Option(case_sensitive=False, help="The cards' size; else the game's, or poker."),
    ] = None,
    bleed: Annotated[
        float, typer.Option(metavar="MM", help="Run each card on past its edge; 3 is usual.")
    ] = 0,
    backs: Annotated[bool, _flag("--backs", "Add backs, for printing on both sides.")] = False,
    rules: Annotated[bool, _flag("--rules", "Add the rules as a leaflet.")] = False,
    low_ink: Annotated[bool, _flag("--low-ink", "Outlines, in place of colour and art.")] = False,
    four_colours: Annotated[bool, _flag("--four-colours", "Give each suit a colour.")] = False,
    changed: Annotated[bool, _flag("--changed", "Only what is new since the last PDF.")] = False,
    png: Annotated[
        Path | None, typer.Option(metavar="FOLDER", help="Write a PNG of each card.")
    ] = None,
    tabletop: Annotated[
        Path | None, typer.Option(metavar="FOLDER", help="Write sheets for Tabletop Simulator.")
    ] = None,
    seats: flags.Seats = None,
    settings: flags.Settings = None,
    house_rules: flags.HouseRules = None,
    name_column: flags.NameColumn = None,
    count_column: flags.CountColumn = None,
    sheet: flags.SheetName = None,
    encoding: flags.Encoding = None,
) -> None:
    """Make sheets of cards to cut out, from a game or a spreadsheet."""
    from tablekit.display.drawing.svg import Finish
    from tablekit.files.cards import study_cards
    from tablekit.lab.extras import needing

    with needing("print", "printing"):
        from tablekit.paper.card_set import CardSet
        from tablekit.paper.pictures import card_pictures, deck_sheets

    if not 0 <= bleed <= 10:
        raise BadInput(f"--bleed takes 0 to 10 millimetres, not {bleed:g}")
    if out and out.suffix.lower() != ".pdf":
        raise BadInput(f"--out names a PDF, such as cards.pdf, not {out}")
    if (path := typed_path(game)).suffix.lower() in ("", ".py"):
        if name_column or count_column or sheet or encoding:
            raise BadInput("columns, a sheet and an encoding are chosen only for a file of cards")
        loaded = flags.load_game(game, seats=seats, settings=settings, house_rules=house_rules)
        cards = CardSet.of_game(loaded)
    elif rules or seats or settings or house_rules:
        raise BadInput(f"--rules, --seats, --set and --with need a game; {path} is only cards")
    else:
        file = study_cards(
            path, name=name_column, count=count_column, sheet=sheet, encoding=encoding
        )
        cards = CardSet.of_file(path, file)
    if not cards.copies:
        raise BadInput(f"{cards.name} has no cards to print")
    leaflet = cards.leaflet if rules else None
    cards = attrs.evolve(cards, shape=size or cards.shape, leaflet=leaflet)
    finish = Finish(
        shape=cards.shape,
        pixels=_PHOTO_PIXELS,
        four_colours=four_colours,
        low_ink=low_ink,
        bleed=bleed,
        on_paper=True,
    )
    if out or changed or rules or not (png or tabletop):
        _write_pdf(out and typed_path(out), cards, finish, paper, backs, changed)
    if png:
        _write_files(typed_path(png), card_pictures(cards, finish))
    if tabletop:
        _write_files(typed_path(tabletop), deck_sheets(cards, finish))
        print(
            "In Tabletop Simulator, make a custom deck of each sheet, with the numbers in its name."
        )


def _write_pdf(
    out: Path | None, cards: "CardSet", finish: "Finish", paper: str, backs: bool, changed: bool
) -> None:
    from tablekit.paper.history import Printing
    from tablekit.paper.outputs import write_into
    from tablekit.paper.sheets import PageGrid, pdf_of

    printing, grid = Printing.of(cards), PageGrid.fullest(paper, finish)
    copies = printing.new if changed else cards.copies
    if copies or (cards.leaflet and not changed):
        pdf = pdf_of(cards.name, copies, grid, finish, backs=backs, leaflet=cards.leaflet)
        if out:
            out.parent.mkdir(parents=True, exist_ok=True)
            out.write_bytes(pdf)
        else:
            (out,) = write_into(Path(), [(f"{cards.name}.pdf", pdf)])
        sheets = counted(ceil(copies.total() / len(grid.corners)), "sheet")
        print(printable(f"Wrote {out}: {counted(copies.total(), 'card')} on {sheets}."))
        sides = ", on both sides, flipped on the long edge" if backs else ""
        print(f"Print it at actual size (100%){sides}.")
    else:
        print("No card is new since the last PDF, so none was written.")
    if changed and (stale := [f"{count} × {title}" for title, count in printing.stale.items()]):
        print(printable(f"Take out of the old deck: {first_few(stale, _MOST_NAMED)}."))
    printing.keep()


def _write_files(folder: Path, files: Iterable[tuple[str, bytes]]) -> None:
    from tablekit.paper.outputs import write_into

    written = write_into(folder, files)
    print(printable(f"Wrote {counted(len(written), 'picture')} into {folder}."))
