"""What `serve` opens with: the games on offer, any first table, and the invitation to it."""

from collections.abc import Sequence

import segno
from rich.console import Console

from tablekit import BadInput
from tablekit.cli.asides import tell
from tablekit.cli.flags import GameFlags
from tablekit.core.declare.options import changed_in
from tablekit.core.randomness import checked_seed
from tablekit.driver.lineup import lineup
from tablekit.loading.discovery import find, installed
from tablekit.loading.kinds import by_kind
from tablekit.loading.spec import GameSpec
from tablekit.web.addresses import is_local
from tablekit.web.rooms.catalogue import Catalogue
from tablekit.web.storage.record import Seat, TableRecord


def all_games(needs_table: bool) -> tuple[Catalogue, TableRecord | None]:
    """All that are installed. A table is for the first on the front page, and can be changed."""
    found = installed()
    for problem in found.broken.values():
        tell(problem)
    if not needs_table:
        return Catalogue(found.plugins), None
    for game, *_ in by_kind(found.games).values():
        spec = GameSpec(game.name, game.default_seats)
        return Catalogue(found.plugins), TableRecord("", spec, (Seat(),) * spec.seats)
    raise BadInput("no game is installed; name a game's file")


def one_game(
    name: str, setup: GameFlags, players: str | None, seed: int | None
) -> tuple[Catalogue, TableRecord]:
    """A catalogue of just that game, and the table that the server opens for it."""
    game = setup.load(name, players)
    changes = [find(each, house_rule_for=game.name) for each in setup.house_rules or ()]
    seated = tuple(
        Seat() if not players else Seat(bot=each.bot) if each.bot else Seat(each.name)
        for each in lineup(game, players, person=False)
    )
    spec = GameSpec(game.name, game.seats, {}, tuple(each.name for each in game.house_rules))
    table = TableRecord("", spec, seated, seed=None if seed is None else checked_seed(seed))
    return Catalogue.of_one(find(name), changes, changed_in(game.options)), table


def invite(links: Sequence[str], lan: bool, owners_word: str) -> None:
    """Print the links, and a QR code of the first."""
    console = Console(highlight=False, markup=False, soft_wrap=True)
    console.print(f"Play at {links[0]}", style="bold")
    # Two modules a character. The colours are fixed, since scanners want dark on light.
    rows = [list(row) for row in segno.make_qr(links[0]).matrix_iter(border=2)]
    for upper, lower in zip(rows[::2], [*rows[1::2], rows[0]], strict=False):
        blocks = "".join("█▀▄ "[2 * top + bottom] for top, bottom in zip(upper, lower, strict=True))
        console.print(blocks, style="bright_white on black")
    if links[1:]:
        console.print("If phones cannot reach that, try", *links[1:])
    if is_local(links[0]):
        advice = "it is on no network" if lan else "add --lan to let phones join"
        console.print(f"Only this computer can open that address: {advice}.")
    console.print(f"Keep this to yourself; it makes you the host: {links[0]}#{owners_word}")
    console.print("Ctrl+C stops the server. Every move is saved.")
