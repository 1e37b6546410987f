"""`list` and `rules`: what is installed."""

import json
from collections.abc import Iterator
from typing import Annotated

from tablekit import About
from tablekit.cli import flags
from tablekit.cli.asides import tell
from tablekit.cli.flags import option
from tablekit.core.text import printable
from tablekit.loading.kinds import by_kind, facts_of
from tablekit.loading.listing import FACTS, Listing, listing


def list_games(
    as_json: flags.AsJson = False,
    seats: Annotated[
        int | None, option("N", "Only the games that N people can play.", min=1)
    ] = None,
) -> None:
    """List the installed games by kind, with their house rules."""
    found = listing()
    games = [game for game in found.games if seats is None or seats in game.seats]
    if as_json:
        print(json.dumps([_as_data(game, found) for game in games], indent=2))
    elif games:
        print("\n\n".join("\n".join(map(printable, lines)) for lines in _groups(games, found)))
    elif seats:
        print(f"No installed game is for {seats}.")
    for problem in found.broken.values():
        tell(problem)


def _as_data(game: About, found: Listing) -> dict[str, object]:
    house_rules = [each.name for each in found.house_rules_of(game.name)]
    return {fact: getattr(game, fact) for fact in FACTS} | {"house_rules": house_rules}


def _groups(games: list[About], found: Listing) -> Iterator[list[str]]:
    wide = max(len(game.name) for game in games)
    for heading, group in by_kind(games).items():
        lines = [heading]
        for game in group:
            lines.append(f"  {game.name:{wide}}  {game.title}, {facts_of(game)}")
            extras = [f"House rule: --with {each.name}" for each in found.house_rules_of(game.name)]
            lines += [f"  {'':{wide}}  {line}" for line in (game.summary, *extras) if line]
        yield lines


def rules(setup: flags.GameFlags, game: flags.GameName) -> None:
    """Show how to play a game, how to type its moves, and its options."""
    from tablekit.bots.roster import bot_names, default_bot
    from tablekit.display.words.rules import leaflet_of
    from tablekit.terminal.plain.printer import Printer

    loaded = setup.load(game)
    leaflet, out = leaflet_of(loaded), Printer()
    in_use = [each.name for each in loaded.house_rules]
    offered, bots = listing().house_rules_of(loaded.name), ", ".join(bot_names(loaded))
    others = [(each.name, printable(each.summary)) for each in offered if each.name not in in_use]
    out.leaflet(leaflet)
    out.pairs("Options (--set KEY=VALUE)", leaflet.options)
    out.pairs("House rules (--with NAME)", others)
    out.say()
    out.say(f"Bots (--level): {bots}. The usual one is {default_bot(loaded)}.")
