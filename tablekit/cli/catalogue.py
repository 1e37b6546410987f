"""`list` and `rules`: what is installed."""

import json
import sys

from tablekit.cli import flags
from tablekit.core.text import printable
from tablekit.plugins.discovery import installed


def list_games(as_json: flags.AsJson = False) -> None:
    """List the installed games and their house rules."""
    found = installed()
    if as_json:
        listing = [
            {
                "name": game.name,
                "title": game.title,
                "seats": list(game.seats),
                "summary": game.summary,
                "house_rules": [each.name for each in found.house_rules(game.name)],
            }
            for game in found.games
        ]
        print(json.dumps(listing, indent=2))
    else:
        wide = max((len(game.name) for game in found.games), default=0)
        for game in found.games:
            print(printable(f"{game.name:{wide}}  {game.title}, {game.players}"))
            extras = [f"House rule: --with {each.name}" for each in found.house_rules(game.name)]
            for line in filter(None, (game.summary, *extras)):
                print(printable(f"{'':{wide}}  {line}"))
    for problem in found.broken.values():
        print(f"tablekit: {printable(problem)}", file=sys.stderr)


def rules(
    game: flags.GameName,
    seats: flags.Seats = None,
    settings: flags.Settings = None,
    house_rules: flags.HouseRules = None,
) -> None:
    """Show how to play a game, how to type its moves, and its options."""
    from tablekit.bots.roster import bot_names, default_bot
    from tablekit.display.rules import leaflet_of
    from tablekit.terminal.printer import Printer

    loaded = flags.load_game(game, seats=seats, settings=settings, house_rules=house_rules)
    leaflet, out = leaflet_of(loaded), Printer()
    others = [
        each for each in installed().house_rules(loaded.name) if each not in loaded.house_rules
    ]
    out.leaflet(leaflet)
    out.pairs("Options (--set KEY=VALUE)", leaflet.options)
    out.pairs(
        "House rules (--with NAME)", ((each.name, printable(each.summary)) for each in others)
    )
    out.say()
    out.say(
        f"Bots (--players): {', '.join(bot_names(loaded))}. The usual one is {default_bot(loaded)}."
    )
