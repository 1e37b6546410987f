"""`play`, `resume` and `replay`."""

import codecs
import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from tablekit import BadInput
from tablekit.cli import flags
from tablekit.cli.flags import argument, option, path_option, switch
from tablekit.core.players import Player
from tablekit.core.text import listed, printable, quoted, unknown
from tablekit.driver.lineup import lineup, with_bot_names
from tablekit.files.paths import typed_path
from tablekit.loading.discovery import find, installed

if TYPE_CHECKING:
    from tablekit import Game
    from tablekit.terminal.screen.pages.setup import NewGame
    from tablekit.terminal.session.sitting import Sitting

Plain = Annotated[bool, switch("--plain", "Use the line-by-line table.")]
GameFile = Annotated[
    str | None, option("FILE.py", "The game's file, if it is not installed.", "--game")
]
OpenHands = Annotated[
    bool, switch("--open-hands", "Play with every hand face up, as to teach a child.")
]


def play(
    setup: flags.GameFlags,
    game: flags.OptionalGameName = None,
    players: flags.Players = None,
    level: Annotated[
        str | None, option("LEVEL", "The bot for the empty seats: easy, normal or hard.", "--level")
    ] = None,
    seed: flags.Seed = None,
    best_of: Annotated[int | None, option("N", "Play a series.", min=1, max=999)] = None,
    save: Annotated[Path | None, path_option("FILE", "Where to save it.")] = None,
    open_hands: OpenHands = False,
    plain: Plain = False,
) -> None:
    """Play against bots, or with whoever --players names. With no game, choose from a menu."""
    from tablekit.loading.slips import warnings_for
    from tablekit.terminal.session.seating_notes import doubts
    from tablekit.terminal.session.sitting import Sitting

    is_described = (players, level, setup) != (None, None, flags.GameFlags())
    choice = _from_menu(plain, best_of, is_described) if game is None else game
    if choice is None:
        return
    if isinstance(choice, Path):
        _sit(Sitting.resume(choice), plain, open_hands)
        return
    if isinstance(choice, str):
        loaded = setup.load(choice, players)
        level = level and _bot_meant(loaded, level)
        seated = lineup(loaded, players, filler=level)
        notes = tuple(doubts(loaded, seated, level))
        if _is_full_screen(plain):  # It covers what was printed as the game was loaded.
            notes += warnings_for(loaded)
    else:
        loaded, seated, best_of, notes = choice.game, choice.players, choice.best_of, ()
        open_hands |= choice.open_hands
    # A script that reads a pipe knows each bot by what --players called it.
    if sys.stdout.isatty() and not all(player.bot for player in seated):
        seated = with_bot_names(seated)
    sitting = Sitting.begin(loaded, seated, seed, best_of, save)
    sitting.notes = notes
    _sit(sitting, plain, open_hands)


def resume(
    file: Annotated[Path | None, argument("FILE", "By default, the latest unfinished.")] = None,
    game: GameFile = None,
    house_rules: flags.HouseRules = None,
    open_hands: OpenHands = False,
    plain: Plain = False,
) -> None:
    """Go on with a saved match."""
    from tablekit.saves.reading import read
    from tablekit.saves.shelf import latest
    from tablekit.terminal.session.sitting import Sitting

    file = file or next((path for path in latest() if not read(path).over), None)
    if file is None:
        raise BadInput("there is no unfinished match to resume; start one with `tablekit play`")
    _sit(Sitting.resume(typed_path(file), game, house_rules or ()), plain, open_hands)


def replay(
    file: Annotated[Path | None, argument("FILE", "By default, the latest save.")] = None,
    side: Annotated[
        str | None, option("PLAYER", "See it as this player (a name, or p1) did.", "--as")
    ] = None,
    game: GameFile = None,
    house_rules: flags.HouseRules = None,
    plain: Plain = False,
) -> None:
    """Show a saved match move by move."""
    from tablekit.driver.replay import replayed
    from tablekit.saves.reading import read
    from tablekit.saves.shelf import latest
    from tablekit.terminal.plain.replay import recite

    played = (each for each in map(read, latest()) if len(each.text.splitlines()) > 1)
    saved = read(file) if file else next(played, None)
    if saved is None:
        raise BadInput("there is no match to replay; start one with `tablekit play`")
    loaded = saved.load_game(game, house_rules or ())
    replayed(saved, loaded)  # So that a damaged save is refused before anything is shown.
    seat = None if side is None else _seat_of(side, saved.header.players, loaded.seats)
    if _is_full_screen(plain):
        from tablekit.terminal.screen.app import show
        from tablekit.terminal.screen.pages.replay import ReplayScreen

        show(ReplayScreen(saved, loaded, seat))
    else:
        recite(saved, loaded, seat)


def record(game: flags.OptionalGameName = None) -> None:
    """Show who has won how often, and the best scores to beat."""
    from tablekit.terminal.plain.printer import Printer
    from tablekit.terminal.session.record import best_text, finished, standings

    entries, out = finished(), Printer()
    if game is not None:
        name = game if any(each.game == game for each in entries) else find(game).about.name
        entries = [each for each in entries if each.game == name]
    titles = {each.game: each.title for each in entries}
    out.say("Matches won at this computer." if titles else "No match has been finished yet.")
    for name, title in sorted(titles.items()):
        own = [each for each in entries if each.game == name]
        out.pairs(title, ((who, f"won {won} of {of}") for who, won, of in standings(own)))
        for text in best_text(own):
            out.say(f"  {text}", indent="    ")


def _bot_meant(game: "Game", level: str) -> str:
    from tablekit.bots.roster import bot_named, bot_names

    word, colon, rest = level.strip().partition(":")
    names = bot_names(game)
    if word not in names and (word := word.lower()) not in names:
        raise BadInput(f"--level takes {listed(names, 'or')}, not {quoted(level)}")
    bot_named(game, word + colon + rest)
    return word + colon + rest


def _seat_of(side: str, players: Sequence[Player], seats: int) -> int:
    """A bot is also known as it was asked for, by its level."""
    sides = {each.bot.casefold(): seat for seat, each in enumerate(players) if each.bot}
    sides |= {each.name.casefold(): seat for seat, each in enumerate(players)}
    sides |= {f"p{seat + 1}": seat for seat in range(seats)}
    if side.casefold() not in sides:
        raise BadInput(unknown("player", side, sides))
    return sides[side.casefold()]


def _is_full_screen(plain: bool) -> bool:
    """Whether we are on a terminal that can move its cursor and draw cards."""
    # Textual draws on standard error, except on Windows.
    if plain or not all(stream.isatty() for stream in (sys.stdin, sys.stdout, sys.stderr)):
        return False
    is_dumb = os.environ.get("TERM", "").lower() in ("dumb", "unknown")
    return not is_dumb and codecs.lookup(sys.stdout.encoding).name == "utf-8"


def _from_menu(plain: bool, best_of: int | None, name_only: bool) -> "NewGame | Path | str | None":
    found = installed()
    if not _is_full_screen(plain):
        names = listed((about.name for about in found.games), "or") or "the path of a .py file"
        raise BadInput(f"name a game to play: {names}")
    from tablekit.terminal.screen.app import show
    from tablekit.terminal.screen.pages.menu import MainMenu

    return show(MainMenu(found, best_of, name_only=name_only))


def _sit(sitting: "Sitting", plain: bool, open_hands: bool) -> None:
    sitting.open_hands = open_hands
    if _is_full_screen(plain):
        from tablekit.terminal.screen.app import show
        from tablekit.terminal.screen.pages.table import TableScreen

        table = TableScreen(sitting)
        show(table)
        print(*map(printable, (*sitting.notes, table.sitting.farewell())), sep="\n")
    else:
        from tablekit.terminal.plain.table import PlainTable

        PlainTable(sitting).run()
