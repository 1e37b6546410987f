"""Who is seated, and what was probably meant where `--players` reads otherwise than it looks."""

from collections.abc import Iterator, Sequence

from tablekit import Game
from tablekit.bots.roster import bot_names
from tablekit.core.players import Player
from tablekit.core.text import listed, printable

_WORDS_FOR_A_BOT = frozenset({"ai", "bot", "bots", "computer", "cpu", "machine", "pc", "robot"})
_WORDS_FOR_A_LEVEL = {
    "beginner": "easy",
    "medium": "normal",
    "difficult": "hard",
    "expert": "hard",
}


def seated_text(players: Sequence[Player]) -> str:
    """Everyone in order of seat, each as a person or as the bot that it is."""

    def told(player: Player) -> str:
        if player.bot and player.name.startswith(player.bot):
            return f"{player.name} (bot)"
        return f"{player.name} ({f'{player.bot} bot' if player.bot else 'person'})"

    return printable(f"At the table: {listed(map(told, players))}.")


def doubts(game: Game, players: Sequence[Player], level: str | None) -> Iterator[str]:
    """A sentence for each sign that someone asked for another table than they have got."""
    people = [player.name for player in players if not player.bot]
    levels = {**_WORDS_FOR_A_LEVEL, **{name: name for name in bot_names(game)}}
    if not people:
        bot = level or players[0].bot
        yield f"Only bots are playing. To play them yourself, use --level {bot} and no --players."
    for name in people:
        word = name.casefold().rstrip("0123456789 ")
        if name.isdecimal():
            yield f"{name} is taken as a person's name. For that many players, use --seats {name}."
        elif word in levels:
            yield f"{name} is seated as a person. For a bot, use --level {levels[word]} instead."
        elif word in _WORDS_FOR_A_BOT:
            yield (
                f"{name} is seated as a person. Leave the name out, and a bot takes the seat: "
                "--level easy, normal or hard says which."
            )
    if level and all(player.bot != level for player in players):
        can_grow = len(players) < game.about.seats[-1]
        yield "No seat is left for --level to fill." + " --seats makes the table larger." * can_grow
