"""`print`: a deck on paper."""

import re
import warnings
from collections.abc import Iterable
from math import ceil
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import attrs
import typer

from tablekit.cli import flags
from tablekit.cli.card_flags import CardFlags
from tablekit.cli.waiting import working
from tablekit.core.errors import BadInput
from tablekit.core.text import counted, first_few, printable, quoted
from tablekit.files.paths import typed_path

if TYPE_CHECKING:
    from tablekit.display.drawing.svg import Finish
    from tablekit.paper.card_set import CardSet
    from tablekit.paper.sheets import Paper

_MOST_NAMED = 20
_INKJET_MARGIN = 14.5
"""What some printers need at the foot of a sheet, in millimetres."""


def _flag(name: str, help: str) -> object:
    return typer.Option(name, help=help)


def _millimetres(help: str) -> object:
    return typer.Option(metavar="MM", help=help)


def print_cards(
    setup: flags.GameFlags,
    design: CardFlags,
    games: Annotated[
        list[str], typer.Argument(metavar="GAME", help="A game, its .py file, or files of cards.")
    ],
    out: Annotated[
        Path | None, typer.Option(metavar="FILE.pdf", help="The PDF; else GAME.pdf, here.")
    ] = None,
    paper: Annotated[
        Literal["a4", "letter", "a3"], typer.Option(case_sensitive=False, help="The paper's size.")
    ] = "a4",
    bleed: Annotated[float, _millimetres("Run each card on past its edge; 3 is usual.")] = 0,
    margin: Annotated[float, _millimetres("Keep the cards this far from the paper's edges.")] = 6,
    bottom_margin: Annotated[float, _millimetres("Keep them this far from its foot.")] = 0,
    backs: Annotated[bool, _flag("--backs", "Add backs, for printing on both sides.")] = False,
    offset: Annotated[
        str | None, typer.Option(metavar="X,Y", help="Move the backs right and down, in mm.")
    ] = None,
    fold: Annotated[bool, _flag("--fold", "Put backs beside fronts, to fold over.")] = False,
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
) -> None:
    """Make sheets of cards to cut out, from a game or a spreadsheet."""
    from tablekit.display.drawing.svg import Finish
    from tablekit.files.cards import study_cards
    from tablekit.files.roles import Roles
    from tablekit.loading.installing import needing

    with needing("print", "printing"):
        from tablekit.paper.card_set import CardSet, OwnLooks
        from tablekit.paper.pictures import card_pictures, deck_sheets, for_a_shop, pixels_of
        from tablekit.paper.sheets import Paper

    _check_lengths(bleed=(bleed, 10), margin=(margin, 50), bottom_margin=(bottom_margin, 50))
    if out and out.suffix.lower() != ".pdf":
        raise BadInput(f"--out names a PDF, such as cards.pdf, not {out}")
    if fold and (backs or offset):
        raise BadInput("--fold is for one side of the paper, and --backs and --offset for both")
    paths = list(map(typed_path, games))
    is_game = any(path.suffix.lower() in ("", ".py") for path in paths)
    beside = None if is_game else paths[0]
    own = OwnLooks(**design.own_files(beside))
    if is_game:
        if games[1:]:
            raise BadInput("print one game at a time; only files of cards make one deck")
        if design.reading or design.roles:
            raise BadInput("columns, a sheet and an encoding are chosen only for a file of cards")
        cards = CardSet.of_game(setup.load(games[0]), own)
    elif rules or setup != flags.GameFlags():
        raise BadInput(f"--rules, --seats, --set and --with need a game; {paths[0]} is only cards")
    else:
        cards = CardSet.of_files(
            paths, study_cards(paths, **design.reading), Roles(**design.roles), own
        )
    if not cards.copies:
        raise BadInput(f"{cards.name} has no cards to print")
    if unknown := cards.unknown_icons:
        advice = "give --icons a folder that has a picture of each name"
        warnings.warn(f"{first_few(unknown, 8)} will be printed as typed; {advice}", stacklevel=1)
    leaflet = cards.leaflet if rules else None
    cards = attrs.evolve(cards, shape=design.shape or cards.shape, leaflet=leaflet)
    finish = Finish(
        shape=cards.shape, four_colours=four_colours, low_ink=low_ink, bleed=bleed, on_paper=True
    )
    finish = attrs.evolve(finish, pixels=max(pixels_of(finish)))
    if out or changed or rules or fold or not (png or tabletop):
        sheets = Paper(
            name=paper,
            margin=margin,
            bottom=bottom_margin,
            backs=backs or bool(offset),
            offset=_offset(offset or "0,0"),
            fold=fold,
        )
        _write_pdf(out and typed_path(out), cards, finish, sheets, changed)
    if png:
        _write_files(typed_path(png), card_pictures(cards, for_a_shop(finish)))
        print("Each is {} by {} dots, at 300 to the inch.".format(*pixels_of(for_a_shop(finish))))
    if tabletop:
        _write_files(typed_path(tabletop), deck_sheets(cards, finish))
        print(
            "In Tabletop Simulator, make a custom deck of each sheet, with the numbers in its name."
        )


def _check_lengths(**lengths: tuple[float, int]) -> None:
    for flag, (length, most) in lengths.items():
        if not 0 <= length <= most:
            name = flag.replace("_", "-")
            raise BadInput(f"--{name} takes 0 to {most} millimetres, not {length:g}")


def _offset(typed: str) -> tuple[float, float]:
    number = r"\s*([-+]?(?:\d(?:\.\d*)?|\.\d+))\s*"
    if not (found := re.fullmatch(f"{number},{number}", typed)):
        wanted = "millimetres to the right and down, each under 10, such as 1.5,-0.5"
        raise BadInput(f"--offset takes {wanted}, not {quoted(typed)}")
    return float(found[1]), float(found[2])


def _write_pdf(
    out: Path | None, cards: "CardSet", finish: "Finish", paper: "Paper", changed: bool
) -> None:
    from tablekit.paper.history import Printing
    from tablekit.paper.outputs import write_into
    from tablekit.paper.sheets import PageGrid, pdf_of

    printing, grid = Printing.of(cards), PageGrid.fullest(paper, finish)
    copies = printing.new if changed else cards.copies
    if copies or (cards.leaflet and not changed):
        with working("Drawing the cards"):
            pdf = pdf_of(cards, copies, grid, finish)
        if out:
            out.parent.mkdir(parents=True, exist_ok=True)
            out.write_bytes(pdf)
        else:
            (out,) = write_into(Path(), [(f"{cards.name}.pdf", pdf)])
        sheets = counted(ceil(copies.total() / len(grid.corners)), "sheet")
        print(printable(f"Wrote {out}: {counted(copies.total(), 'card')} on {sheets}."))
        sides = ", on both sides, flipped on the long edge" * paper.backs
        then = " Fold along the dashes, glue, and then cut." * paper.fold
        print(f"Print it at actual size (100%){sides}.{then}")
        foot = grid.page[1] - grid.corners[: copies.total() or 1][-1][1] - grid.cell[1] + grid.bleed
        if foot < _INKJET_MARGIN and (paper.margin, paper.bottom) == (6, 0):
            advice = f"If your printer cannot reach that, add --bottom-margin {_INKJET_MARGIN}."
            print(f"The last cut is {foot:.1f} mm from the foot of the sheet. {advice}")
    else:
        print("No card is new since the last PDF, so none was written.")
    if changed and (stale := [f"{count} × {title}" for title, count in printing.stale.items()]):
        print(printable(f"Take out of the old deck: {first_few(stale, _MOST_NAMED)}."))
    printing.keep()


def _write_files(folder: Path, files: Iterable[tuple[str, bytes]]) -> None:
    from tablekit.paper.outputs import write_into

    with working("Drawing the cards"):
        written = write_into(folder, files)
    print(printable(f"Wrote {counted(len(written), 'picture')} into {folder}."))
