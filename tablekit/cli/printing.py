"""`print`: a deck on paper."""

import re
import warnings
from math import ceil
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import attrs
import typer

from tablekit import BadInput
from tablekit.cli import flags
from tablekit.cli.asides import working
from tablekit.cli.card_flags import CardFlags
from tablekit.cli.flags import argument, option, path_option, switch
from tablekit.core.text import counted, first_few, printable, quoted
from tablekit.files.paths import typed_path

if TYPE_CHECKING:
    from tablekit.display.drawing.svg import Finish
    from tablekit.paper.card_set import CardSet
    from tablekit.paper.sheets import PageGrid, Paper

_MOST_NAMED = 20
_TOKEN = "round-25"
_INKJET_MARGIN = 14.5
"""What some printers need at the foot of a sheet, in millimetres."""
_FOR_TABLETOP = (
    "In Tabletop Simulator, make a custom deck of each sheet, with the numbers in its name."
)


def print_cards(
    setup: flags.GameFlags,
    design: CardFlags,
    games: Annotated[list[str], argument("GAME", "A game, its .py file, or files of cards.")],
    out: Annotated[Path | None, path_option("FILE.pdf", "The PDF; else GAME.pdf, here.")] = None,
    paper: Annotated[
        Literal["a4", "letter", "a3"], typer.Option(case_sensitive=False, help="The paper's size.")
    ] = "a4",
    bleed: Annotated[float, option("MM", "Run each card on past its edge; 3 is usual.")] = 0,
    margin: Annotated[float, option("MM", "Keep the cards this far from the paper's edges.")] = 6,
    bottom_margin: Annotated[float, option("MM", "Keep them this far from its foot.")] = 0,
    backs: Annotated[bool, switch("--backs", "Add backs, for printing on both sides.")] = False,
    offset: Annotated[str | None, option("X,Y", "Move the backs right and down, in mm.")] = None,
    fold: Annotated[bool, switch("--fold", "Put backs beside fronts, to fold over.")] = False,
    rules: Annotated[bool, switch("--rules", "Add the rules as a leaflet.")] = False,
    low_ink: Annotated[bool, switch("--low-ink", "Outlines, in place of colour and art.")] = False,
    four_colours: Annotated[bool, switch("--four-colours", "Give each suit a colour.")] = False,
    changed: Annotated[bool, switch("--changed", "Only what is new since the last PDF.")] = False,
    png: Annotated[Path | None, path_option("FOLDER", "Write a PNG of each card.")] = None,
    tabletop: Annotated[
        Path | None, path_option("FOLDER", "Write sheets for Tabletop Simulator.")
    ] = None,
) -> None:
    """Make sheets of cards to cut out, from a game or a spreadsheet."""
    from tablekit.display.drawing.svg import Finish
    from tablekit.files.cards import study_cards
    from tablekit.loading.installing import needing

    with needing("print", "printing"):
        from tablekit.paper.card_set import CardSet
        from tablekit.paper.history import write_into
        from tablekit.paper.pictures import card_pictures, deck_sheets, for_a_shop, pixels_of
        from tablekit.paper.sheets import Paper

    _check_lengths(bleed=(bleed, 10), margin=(margin, 50), bottom_margin=(bottom_margin, 50))
    if out and out.suffix.lower() != ".pdf":
        raise BadInput(f"--out names a PDF, such as cards.pdf, not {out}")
    if fold and (backs or offset):
        raise BadInput("--fold is for one side of the paper, and --backs and --offset for both")
    paths = list(map(typed_path, games))
    is_game = any(path.suffix.lower() in ("", ".py") for path in paths)
    own = design.own_files(beside=None if is_game else paths[0])
    if is_game:
        if games[1:]:
            raise BadInput("print one game at a time; only files of cards make one deck")
        if design.reading or design.roles:
            raise BadInput("columns, a sheet and an encoding are chosen only for a file of cards")
        cards = CardSet.of_game(setup.load(games[0]), own)
    elif rules or setup != flags.GameFlags():
        raise BadInput(f"--rules, --seats, --set and --with need a game; {paths[0]} is only cards")
    else:
        cards = CardSet.of_files(paths, study_cards(paths, **design.reading), design.roles, own)
    if not cards.copies:
        raise BadInput(f"{cards.name} has no cards to print")
    if unknown := cards.unknown_icons:
        advice = "give --icons a folder that has a picture of each name"
        warnings.warn(f"{first_few(unknown, 8)} will be printed as typed; {advice}", stacklevel=1)
    cards = cards if rules else attrs.evolve(cards, leaflet=None)
    shape = design.shape or cards.designs.shape
    finish = Finish(shape, four_colours=four_colours, low_ink=low_ink, bleed=bleed, on_paper=True)
    finish = attrs.evolve(finish, pixels=max(pixels_of(finish)))
    if out or changed or rules or fold or not (png or tabletop):
        backs, shift = backs or bool(offset), _offset(offset or "0,0")
        sheets = Paper(paper, margin, bottom_margin, backs, shift, fold)
        deck, tokens = cards.apart()
        if deck.cards:
            _write_pdf(deck, out, sheets, finish, changed)
        if tokens.cards:
            beside = out and out.with_stem(f"{out.stem}-tokens")
            _write_pdf(tokens, beside, sheets, attrs.evolve(finish, shape=_TOKEN), changed)
    shop = for_a_shop(finish)
    sized = "Each is {} by {} dots, at 300 to the inch.".format(*pixels_of(shop))
    for folder, files, advice in (
        (png, card_pictures(cards, shop), sized),
        (tabletop, deck_sheets(cards, finish), _FOR_TABLETOP),
    ):
        if folder:
            with working("Drawing the cards"):
                written = counted(len([*write_into(folder, files)]), "picture")
            print(printable(f"Wrote {written} into {folder}."), advice, sep="\n")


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
    cards: "CardSet", out: Path | None, paper: "Paper", finish: "Finish", changed: bool
) -> None:
    from tablekit.paper.history import changes, write_into
    from tablekit.paper.sheets import PageGrid, pdf_of

    grid = PageGrid.fullest(paper, finish)
    with changes(cards, finish.shape) as (new, stale):
        if copies := new if changed else cards.copies:
            with working("Drawing the cards"):
                pdf = pdf_of(cards, copies, grid, finish)
            if out:
                out.parent.mkdir(parents=True, exist_ok=True)
                out.write_bytes(pdf)
            else:
                (out,) = write_into(Path(), [(f"{cards.name}.pdf", pdf)])
            _tell_of_pdf(
                out, copies.total(), "token" if next(iter(copies)).is_token else "card", grid
            )
        else:
            print("No card is new since the last PDF, so none was written.")
    if changed and (old := [f"{count} × {title}" for title, count in stale.items()]):
        print(printable(f"Take out of the old deck: {first_few(old, _MOST_NAMED)}."))


def _tell_of_pdf(out: Path, cards: int, noun: str, grid: "PageGrid") -> None:
    paper, sheets = grid.paper, counted(ceil(cards / len(grid.corners)), "sheet")
    print(printable(f"Wrote {out}: {counted(cards, noun)} on {sheets}."))
    sides = ", on both sides, flipped on the long edge" * paper.backs
    then = " Fold along the dashes, glue, and then cut." * paper.fold
    print(f"Print it at actual size (100%){sides}.{then}")
    foot = grid.page[1] - grid.corners[:cards][-1][1] - grid.cell[1] + grid.bleed
    if foot < _INKJET_MARGIN and (paper.margin, paper.bottom) == (6, 0):
        advice = f"If your printer cannot reach that, add --bottom-margin {_INKJET_MARGIN}."
        print(f"The last cut is {foot:.1f} mm from the foot of the sheet. {advice}")
