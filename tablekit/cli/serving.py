"""`serve`."""

from contextlib import closing, nullcontext
from functools import partial
from pathlib import Path
from typing import Annotated

from tablekit import BadInput
from tablekit.cli import flags
from tablekit.cli.asides import tell
from tablekit.cli.flags import option, path_option, switch
from tablekit.files.paths import data_directory

PORT = 7529  # PLAY, on a keypad.
_ONE_DAY = 24 * 3_600
_NEW_LINK = "Run the same command for a new link. Players' secret words bring their seats back."


def serve(
    setup: flags.GameFlags,
    game: flags.OptionalGameName = None,
    lan: Annotated[bool, switch("--lan", "Let phones on this network join.")] = False,
    share: Annotated[
        bool, switch("--share", "Let friends anywhere join, through cloudflared.")
    ] = False,
    host: Annotated[str | None, option("ADDRESS", "Listen on this one network address.")] = None,
    port: Annotated[int, option("N", "0 takes any free port.", min=0, max=65_535)] = PORT,
    url: Annotated[str | None, option("ADDRESS", "The public address, behind a proxy.")] = None,
    data: Annotated[Path | None, path_option("DIR", "Where tables are kept.")] = None,
    keep_days: Annotated[
        int | None, option("N", "Delete tables unused for so long.", min=1, max=36_500)
    ] = None,
    players: flags.Players = None,
    seed: flags.Seed = None,
    watch: Annotated[
        bool, switch("--watch", "Take up saved changes to the game for the next match.")
    ] = False,
) -> None:
    """Let people play on their phones. With no game, they choose."""
    import asyncio
    import logging

    from tablekit.cli.opening import all_games, invite, one_game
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
    load_game = partial(one_game, game or "", setup, players, seed)
    catalogue, table = load_game() if game else all_games(needs_table=share)
    kept = keep_days and keep_days * _ONE_DAY
    # A match on older cards could not be read back from the disk, so its table stays in memory.
    limits = Limits(idle=_ONE_DAY, kept=kept) if watch else Limits(kept=kept)
    prepare_process()
    logging.basicConfig(format="tablekit: %(message)s")
    with (
        addresses.listen("0.0.0.0" if lan else host or "127.0.0.1", port) as listener,
        closing(Store.open(data or data_directory() / "server")) as store,
        tunnel_to(listener.getsockname()[1]) if share else nullcontext() as tunnel,
    ):
        public = [tunnel.url] if tunnel else public
        urls = public or addresses.urls_of(*listener.getsockname()[:2])

        async def run() -> None:
            last_resort.stand_by()
            registry = Registry(Services(catalogue, store, urls[0], limits, is_shared=share))
            code = await registry.open_own(table) if table else ""
            watcher = Watcher(registry, load_game, tell)
            if watch:
                await watcher.start()
                print("Watching the game's files: save one, and the next match has the change.")
            tasks = [asyncio.create_task(watcher.watch())] if watch else []
            server = server_of(registry, host or "", bool(public))
            if tunnel:
                print("Anyone with this link can join. It may take a moment to begin working.")
                tunnel.ended.add_done_callback(lambda _: setattr(server, "should_exit", True))
            invite([each + code for each in urls], lan, registry.services.owners_word)
            await server.serve([listener])
            for task in tasks:
                task.cancel()

        try:
            run_loop(run())
        except KeyboardInterrupt:
            back = "Run the same command to bring everyone back to their seats."
            print("\nStopped.", _NEW_LINK if share else back)
        else:
            if tunnel and tunnel.ended.done():
                raise BadInput(f"the tunnel has stopped: {tunnel.ended.result()}\n{_NEW_LINK}")
