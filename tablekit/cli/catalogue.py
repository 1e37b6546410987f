"""`list` and `rules`: what is installed."""

import json
import sys
from collections.abc import Iterator
from typing import Annotated

import typer

from tablekit.cli import flags
from tablekit.core.declare.about import About
from tablekit.core.text import printable
from tablekit.loading.kinds import by_kind, facts_of
from tablekit.loading.listing import Listing, listing


def list_games(
    as_json: flags.AsJson = False,
    seats: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Only the games that N people can play.")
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
        print(f"tablekit: {printable(problem)}", file=sys.stderr)


def _as_data(game: About, found: Listing) -> dict[str, object]:
    return {
        "name": game.name,
        "title": game.title,
        "seats": list(game.seats),
        "summary": game.summary,
        "house_rules": [each.name for each in found.house_rules_of(game.name)],
        "kind": game.kind,
        "minutes": game.minutes,
        "age": game.age,
    }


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
    others = [each for each in listing().house_rules_of(loaded.name) if each.name not in in_use]
    out.leaflet(leaflet)
    out.pairs("Options (--set KEY=VALUE)", leaflet.options)
    out.pairs(
        "House rules (--with NAME)", ((each.name, printable(each.summary)) for each in others)
    )
    out.say()
    out.say(
        f"Bots (--level): {', '.join(bot_names(loaded))}. The usual one is {default_bot(loaded)}."
    )
