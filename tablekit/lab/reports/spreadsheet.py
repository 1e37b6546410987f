"""`--csv`: a row a match, written as the run goes. Scripts rely on these columns."""

import csv
import re
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from pathlib import Path

from tablekit.core.text import printable
from tablekit.files.disk import trying_to
from tablekit.lab.reports.wording import seat_name
from tablekit.lab.simulation.plan import Plan
from tablekit.lab.simulation.playing import Failed, MatchRecord
from tablekit.saves.notes import MatchSummary

_FORMULA = re.compile(r"\s*(?![-+]?\d+(\.\d+)?$)[-+=@]")


@contextmanager
def spreadsheet(path: Path, plan: Plan) -> Iterator[Callable[[MatchRecord], None]]:
    """Gives a function that writes a match's row. A file that is there stays until the first."""
    swept = [f"set_{key}" for key in plan.variants[0].swept]
    seats = max(len(variant.players) for variant in plan.variants)
    columns = ["match", "seed", *swept, *result_columns(seats), "error"]

    @cache
    def writer() -> "csv.DictWriter[str]":
        file = stack.enter_context(path.open("w", encoding=_encoding(plan), newline=""))
        (rows := csv.DictWriter(file, columns)).writeheader()
        return rows

    def write(record: MatchRecord) -> None:
        with trying_to(f"write --csv {path}"):
            writer().writerow({name: inert(cell) for name, cell in _cells(plan, record).items()})

    with trying_to(f"write --csv {path}"), ExitStack() as stack:
        yield write


def result_columns(seats: int) -> list[str]:
    """The headings for who played a match, and how it ended."""
    kinds = ("player", "won", "score")
    by_seat = [f"{seat_name(seat)}_{kind}" for seat in range(seats) for kind in kinds]
    return ["outcome", "moves", "first", *by_seat]


def _cells(plan: Plan, record: MatchRecord) -> dict[str, object]:
    variant, match = plan.variants[record.variant], record.ending
    cells: dict[str, object] = {"match": record.number + 1, "seed": record.seed}
    cells |= {f"set_{key}": value for key, value in variant.swept.items()}
    for seat, player in enumerate(variant.seated(record.number)):
        cells[f"{seat_name(seat)}_player"] = player.name
    if isinstance(match, Failed):
        outcome = "endless" if match.endless else "error"
        return {**cells, "outcome": outcome, "moves": match.moves, "error": match.error}
    return cells | result_cells(match)


def result_cells(match: MatchSummary) -> dict[str, object]:
    """The columns that say how a match ended."""
    cells: dict[str, object] = {}
    for seat, score in enumerate(match.scores):
        cells[f"{seat_name(seat)}_won"] = int(seat in match.winners)
        cells[f"{seat_name(seat)}_score"] = score
    outcome = "win" if match.winners else "draw" if match.draw else "loss"
    first = None if match.first is None else seat_name(match.first)
    return {**cells, "outcome": outcome, "moves": match.moves, "first": first}


def inert(cell: object) -> object:
    """Text on one line, that a spreadsheet will not take for a formula."""
    if not isinstance(cell, str):
        return cell
    text = printable(cell)
    return f"'{text}" if _FORMULA.match(text) else text


def _encoding(plan: Plan) -> str:
    """Excel reads UTF-8 only after a byte-order mark, which scripts would sooner be without."""
    names = [name for v in plan.variants for name in (v.label, *(p.name for p in v.players))]
    return "utf-8" if "".join(names).isascii() else "utf-8-sig"
