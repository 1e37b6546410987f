"""`publish`."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated

from tablekit.cli import flags
from tablekit.cli.asides import tell, working
from tablekit.cli.flags import argument, path_option
from tablekit.cli.game_names import meant
from tablekit.core.text import listed, printable


def publish(
    games: Annotated[
        list[str] | None, argument("GAME", "Names or .py files. By default, all installed games.")
    ] = None,
    out: Annotated[
        Path, path_option("FOLDER", "Where to write it: a folder, or a .zip file.")
    ] = Path("site"),
    house_rules: flags.HouseRules = None,
    runtime: Annotated[
        Path | None, path_option("FOLDER", "A copy of the npm package pyodide, not a download.")
    ] = None,
) -> None:
    """Make a web page of a game, which anyone can play from a link."""
    from tablekit.web.site.building import site_of
    from tablekit.web.site.contents import Contents
    from tablekit.web.site.needs import SiteGames
    from tablekit.web.site.output import check_output, write_site

    check_output(out)
    selection = SiteGames.of([*map(meant, games or ())], house_rules or (), tell)
    catalogue, contents = selection.catalogue, Contents.of(selection)
    with working("Making the site"):
        files = site_of(catalogue, contents, runtime, tell)
        write_site(files, out)

    print("Anyone who has the link can read these files, source code and all:")
    _list(contents.sources)
    titles = [about.title for about in catalogue.games.values()]
    what = listed(titles) if len(titles) < 5 else f"{len(titles)} games"
    print(printable(f"Published {what} to {out} ({sum(map(len, files.values())) / 1e6:.1f} MB)."))
    if out.is_dir():
        print(f"Put that folder on any web host. To try it first: python -m http.server -d {out}")
    else:
        print("Upload that to itch.io as an HTML project, or unpack it on any web host.")


def _list(sources: Mapping[Path, str]) -> None:
    folders: dict[Path, list[str]] = {}
    for path, remark in sorted(sources.items()):
        folders.setdefault(path.parent, []).append(path.name + (remark and f" ({remark})"))
    for folder, names in folders.items():
        shown = folder.relative_to(Path.cwd()) if folder.is_relative_to(Path.cwd()) else folder
        print(printable(f"  {shown}/  {', '.join(names)}"))
