"""`report`."""

import json
import sys
from collections.abc import Sequence
from contextlib import redirect_stdout
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tablekit.cli import flags
from tablekit.cli.simulating import Csv, Report
from tablekit.core.errors import BadInput
from tablekit.files.paths import typed_path

if TYPE_CHECKING:
    from tablekit.lab.playtests.matches import Playtests


def report(
    folders: Annotated[
        list[Path] | None,
        typer.Argument(
            metavar="FOLDER",
            help="Saves, or a server's --data. By default, all that was played on this computer.",
        ),
    ] = None,
    game: Annotated[
        str | None,
        typer.Option("--game", metavar="GAME", help="Only this game: its name, or its .py file."),
    ] = None,
    house_rules: flags.HouseRules = None,
    report: Report = None,
    csv: Csv = None,
    as_json: flags.AsJson = False,
) -> None:
    """Report on people's matches: who won, and what gave trouble."""
    from tablekit.lab.playtests import outline, outputs
    from tablekit.lab.playtests.versions import versions_of
    from tablekit.lab.reports.files import check_outputs, writing

    with redirect_stdout(sys.stderr):  # What a game prints as it loads must not spoil --json.
        found = _playtests([typed_path(each) for each in folders or ()], game, house_rules or ())
    if not found.matches:
        where = ", ".join(map(str, folders or ())) or "this computer's saves"
        problem = f"there is no finished match{f' of {game}' if game else ''} in {where}"
        raise BadInput("\n".join([problem, *outline.left_out(found)]))
    report, csv = report and typed_path(report), csv and typed_path(csv)
    inputs = [game or "", *(house_rules or ()), *(match.source for match in found.matches)]
    check_outputs({f: path for f, path in (("--report", report), ("--csv", csv)) if path}, inputs)
    versions = versions_of(found.matches)
    if csv:
        with writing("--csv", csv):
            csv.write_bytes(outputs.report_rows(versions))
    if report:
        with writing("--report", report):
            report.write_text(outputs.report_page(found, versions), encoding="utf-8")
    if as_json:
        print(json.dumps(outputs.report_figures(found, versions), indent=2))
    else:
        print(outputs.report_text(found, versions, [f"The charts are in {report}"] * bool(report)))


def _playtests(
    folders: Sequence[Path], game: str | None, house_rules: Sequence[str]
) -> "Playtests":
    from tablekit.files.paths import data_directory
    from tablekit.lab.playtests.matches import Playtests, saves_in
    from tablekit.loading.discovery import find, is_path
    from tablekit.web.storage.export import stored_saves

    plugin = find(game) if game and is_path(game) else None
    name = plugin.about.name if plugin else game and game.strip().lower()
    found = Playtests()
    usual = (data_directory() / each for each in ("saves", "server"))
    for folder in folders or [each for each in usual if each.exists()]:
        for save in (*saves_in(folder, found.unreadable), *stored_saves(folder)):
            if name in (None, save.header.game):
                saved = {each.name for each in save.header.house_rules}
                own = [
                    h for h in house_rules if find(h, True, save.header.game).about.name in saved
                ]
                found.add(save, partial(save.load_game, plugin, own))
    found.settle()
    return found
