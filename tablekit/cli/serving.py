"""`serve`."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tablekit.cli import flags
from tablekit.core.errors import BadInput
from tablekit.core.text import printable

if TYPE_CHECKING:
    from tablekit.loading.spec import GameSpec
    from tablekit.web.rooms.catalogue import Catalogue
    from tablekit.web.storage.record import TableRecord

PORT = 7529  # PLAY, on a keypad.
_ONE_DAY = 24 * 3_600
_NEW_LINK = "Run the same command for a new link. Players' secret words bring their seats back."


def serve(
    setup: flags.GameFlags,
    game: flags.OptionalGameName = None,
    lan: Annotated[bool, typer.Option("--lan", help="Let phones on this network join.")] = False,
    share: Annotated[
        bool, typer.Option("--share", help="Let friends anywhere join, through cloudflared.")
    ] = False,
    host: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Listen on this one network address.")
    ] = None,
    port: Annotated[
        int, typer.Option(metavar="N", min=0, max=65_535, help="0 takes any free port.")
    ] = PORT,
    url: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="The public address, behind a proxy.")
    ] = None,
    data: Annotated[Path | None, typer.Option(metavar="DIR", help="Where tables are kept.")] = None,
    keep_days: Annotated[
        int | None,
        typer.Option(metavar="N", min=1, max=36_500, help="Delete tables unused for so long."),
    ] = None,
    players: flags.Players = None,
    seed: flags.Seed = None,
    watch: Annotated[
        bool, typer.Option("--watch", help="Take up saved changes to the game for the next match.")
    ] = False,
) -> None:
    """Let people play on their phones. With no game, they choose."""
    import asyncio
    import logging
    from contextlib import closing, nullcontext

    from tablekit.files.paths import data_directory, typed_path
    from tablekit.loading.discovery import is_path
    from tablekit.web import addresses
    from tablekit.web.http import last_resort
    from tablekit.web.http.server import prepare_process, run_loop, server_of
    from tablekit.web.http.tunnel import tunnel_to
    from tablekit.web.limits import Limits
    from tablekit.web.rooms.registry import Registry
    from tablekit.web.rooms.services import Services
    from tablekit.web.rooms.watching import Watcher
    from tablekit.web.storage.store import Store

    if lan and host is not None:
        raise BadInput("give --lan or --host, not both")
    if share and (lan or host is not None or url is not None):
        raise BadInput("--share makes an address of its own, so leave out --lan, --host and --url")
    if game is None and (players or seed is not None or setup != flags.GameFlags()):
        raise BadInput("--players, --seats, --seed, --set and --with need a GAME")
    if watch and not any(map(is_path, (game or "", *(setup.house_rules or ())))):
        raise BadInput("--watch needs a game's file, as in: tablekit serve game.py --watch")
    public = [] if url is None else [addresses.public_url(url)]
    catalogue, table = _one_game(game, setup, players, seed) if game else _all_games()

    if share and not table:  # Nobody will be able to open one.
        table = _first_table(catalogue)

    def load_again() -> "tuple[Catalogue, GameSpec]":
        fresh, record = _one_game(game or "", setup, players, seed)
        return fresh, record.setup

    kept = keep_days and keep_days * _ONE_DAY
    # A match on older cards could not be read back from the disk, so its table stays in memory.
    limits = Limits(idle=_ONE_DAY, kept=kept) if watch else Limits(kept=kept)
    prepare_process()
    logging.basicConfig(format="tablekit: %(message)s")
    with (
        addresses.listen("0.0.0.0" if lan else host or "127.0.0.1", port) as listener,
        closing(Store.open(typed_path(data) if data else data_directory() / "server")) as store,
        tunnel_to(listener.getsockname()[1]) if share else nullcontext() as tunnel,
    ):
        public = [tunnel.url] if tunnel else public
        urls = public or addresses.urls_of(*listener.getsockname()[:2])

        async def run() -> None:
            last_resort.stand_by()
            registry = Registry(Services(catalogue, store, urls[0], limits, is_shared=share))
            code = await registry.open_own(table) if table else ""
            watcher = Watcher(registry, load_again, _tell)
            if watch:
                await watcher.start()
                print("Watching the game's files: save one, and the next match has the change.")
            tasks = [asyncio.create_task(watcher.watch())] if watch else []
            server = server_of(registry, host or "", bool(public))
            if tunnel:
                print("Anyone with this link can join. It may take a moment to begin working.")
                tunnel.when_ended = lambda: setattr(server, "should_exit", True)
                server.should_exit = bool(tunnel.failure)
            _invite([each + code for each in urls], lan, registry.services.owners_word)
            await server.serve([listener])
            for task in tasks:
                task.cancel()

        try:
            run_loop(run())
        except KeyboardInterrupt:
            back = "Run the same command to bring everyone back to their seats."
            print("\nStopped.", _NEW_LINK if share else back)
        else:
            if tunnel and tunnel.failure:
                raise BadInput(f"the tunnel has stopped: {tunnel.failure}\n{_NEW_LINK}")


def _tell(news: str) -> None:
    print("tablekit:", "\n".join(map(printable, news.split("\n"))), file=sys.stderr, flush=True)


def _all_games() -> "tuple[Catalogue, None]":
    from tablekit.loading.discovery import installed
    from tablekit.web.rooms.catalogue import Catalogue

    found = installed()
    for problem in found.broken.values():
        _tell(problem)
    return Catalogue(found.plugins), None


def _first_table(catalogue: "Catalogue") -> "TableRecord":
    """A table for the first game on the front page. Its host can choose another."""
    from tablekit.loading.kinds import by_kind
    from tablekit.loading.spec import GameSpec
    from tablekit.web.storage.record import Seat, TableRecord

    for game, *_ in by_kind(catalogue.games.values()).values():
        seats = game.default_seats
        return TableRecord("", GameSpec(game.name, seats), (Seat(),) * seats)
    raise BadInput("no game is installed; name a game's file")


def _one_game(
    name: str, setup: flags.GameFlags, players: str | None, seed: int | None
) -> "tuple[Catalogue, TableRecord]":
    """A catalogue of just that game, and the table that the server opens for it."""
    from tablekit.core.declare.options import options_of
    from tablekit.core.randomness import checked_seed
    from tablekit.driver.lineup import lineup
    from tablekit.loading.discovery import find
    from tablekit.loading.spec import GameSpec
    from tablekit.web.rooms.catalogue import Catalogue
    from tablekit.web.storage.record import Seat, TableRecord

    game = setup.load(name, players)
    changes = [find(each, house_rule_for=game.name) for each in setup.house_rules or ()]
    values = {
        key: value
        for key, option in options_of(game.about.options).items()
        if (value := getattr(game.options, key)) != option.default
    }
    seated = tuple(
        Seat() if not players else Seat(bot=each.bot) if each.bot else Seat(each.name)
        for each in lineup(game, players, person=False)
    )
    spec = GameSpec(game.name, game.seats, {}, tuple(each.name for each in game.house_rules))
    table = TableRecord("", spec, seated, seed=None if seed is None else checked_seed(seed))
    return Catalogue.of_one(find(name), changes, values), table


def _invite(links: Sequence[str], lan: bool, owners_word: str) -> None:
    import segno
    from rich.console import Console

    from tablekit.web.addresses import is_local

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
