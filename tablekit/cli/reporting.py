"""`report`."""

import json
import sys
from collections.abc import Sequence
from contextlib import redirect_stdout
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from tablekit import BadInput
from tablekit.cli import flags
from tablekit.cli.asides import working
from tablekit.cli.flags import argument, option
from tablekit.files.disk import check_outputs, trying_to
from tablekit.files.paths import data_directory, typed_path

if TYPE_CHECKING:
    from tablekit.lab.playtests.matches import Playtests


def report(
    folders: Annotated[
        list[Path] | None,
        argument(
            "FOLDER", "Saves, playtesters' zips or a server's --data. By default, this computer's."
        ),
    ] = None,
    game: Annotated[
        str | None, option("GAME", "Only this game: its name, or its .py file.", "--game")
    ] = None,
    house_rules: flags.HouseRules = None,
    report: flags.Report = None,
    csv: flags.Csv = None,
    as_json: flags.AsJson = False,
) -> None:
    """Report on people's matches: who won, and what gave trouble."""
    from tablekit.lab.playtests import outline, outputs
    from tablekit.lab.playtests.versions import versions_of
    from tablekit.loading.source_files import files_read

    inputs: set[Path] = set()
    # What a game prints as it loads must not spoil --json.
    with redirect_stdout(sys.stderr), files_read(inputs), working("Reading the matches"):
        found = _playtests([typed_path(each) for each in folders or ()], game, house_rules or ())
    if not found.matches:
        where = ", ".join(map(str, folders or ())) or "this computer's saves"
        problem = f"there is no finished match{f' of {game}' if game else ''} in {where}"
        raise BadInput("\n".join([problem, *outline.left_out(found), *outline.notes(found)]))
    check_outputs({"--report": report, "--csv": csv}, inputs)
    versions = versions_of(found.matches)
    if csv:
        with trying_to(f"write --csv {csv}"):
            csv.write_bytes(outputs.report_rows(versions))
    if report:
        with trying_to(f"write --report {report}"):
            report.write_text(outputs.report_page(found, versions), encoding="utf-8")
    if as_json:
        print(json.dumps(outputs.report_figures(found, versions), indent=2))
    else:
        print(outputs.report_text(found, versions, [f"The charts are in {report}"] * bool(report)))


def _playtests(
    folders: Sequence[Path], game: str | None, house_rules: Sequence[str]
) -> "Playtests":
    from tablekit.lab.playtests.matches import Playtests, read_all, saves_in
    from tablekit.loading.discovery import find, is_path
    from tablekit.saves.bundles import notes_in
    from tablekit.saves.shelf import latest
    from tablekit.web.storage.export import stored_saves

    plugin = find(game) if game and is_path(game) else None
    name = plugin.about.name if plugin else game and game.strip().lower()
    found = Playtests()
    saves = [s for f in folders for s in (*saves_in(f, found.unreadable), *stored_saves(f))]
    if not folders:
        saves += read_all(reversed(latest()), found.unreadable)
        saves += stored_saves(data_directory() / "server")
    for save in saves:
        if name in (None, save.header.game):
            saved = {each.name for each in save.header.house_rules}
            own = [h for h in house_rules if find(h, True, save.header.game).about.name in saved]
            found.add(save, partial(save.load_game, plugin, own))
    found.notes = [note for folder in folders for note in notes_in(folder)]
    found.settle()
    return found
