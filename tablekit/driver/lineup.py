"""From `--players` to who sits in each seat."""

from collections.abc import Sequence
from itertools import cycle

from tablekit import About, BadInput, Game
from tablekit.bots.roster import TRAINED, bot_named, bot_names, default_bot
from tablekit.core.players import YOU, Player, clean_name
from tablekit.core.text import listed, nearest, quoted

_BOTS_NAMES = ("Bolt", "Gizmo", "Pixel", "Sprocket", "Widget", "Rusty", "Tinker", "Dynamo", "Cog")


def seats_for(about: About, players: str | None, seats: int | None) -> int:
    """The size of table: as asked, else the smallest that holds those named, else the default."""
    if not players:
        return about.default_seats if seats is None else seats
    groups = _groups(about, players)
    largest, are_teams = max(map(len, groups)), "+" in players and not about.cooperative
    needed = len(groups) * max(about.team_size, largest) if are_teams else sum(map(len, groups))

    def holds(count: int) -> bool:
        size = about.team_size_for(count)  # It can depend on the size of the table.
        return largest <= size <= count // len(groups) if are_teams else count >= needed

    fewest = next(filter(holds, about.seats), None)
    if fewest is None:
        raise BadInput(f"{about.title} is for {listed(about.seats, 'or')} players, not {needed}")
    if seats is not None and not holds(seats):
        raise BadInput(f"those players need {fewest} seats, and --seats is {seats}")
    return seats or fewest


def lineup(
    game: Game, players: str | None, *, person: bool = True, filler: str | None = None
) -> tuple[Player, ...]:
    """A player for each seat. If nobody is named, a `person` sits.

    The seats left over go to the bot `filler`, or else to the game's usual one.
    """
    spare = Player(filler or "Bot", filler or default_bot(game))
    named: dict[int, str] = {0: YOU} if person and not players else {}
    for number, group in enumerate(_groups(game.about, players) if players else []):
        seats = game.seating.members(number) if "+" in (players or "") else [number]
        named |= zip(seats, group, strict=False)
    seated = [_player(game, named[seat]) if seat in named else spare for seat in game.seating.seats]
    return numbered(seated)


def with_bot_names(players: Sequence[Player]) -> tuple[Player, ...]:
    """The same players, with a name for each bot that nobody else at the table has."""
    taken = {player.name.casefold() for player in players if not player.bot}
    names = cycle([name for name in _BOTS_NAMES if name.casefold() not in taken] or ["Bot"])
    return numbered([Player(next(names), each.bot) if each.bot else each for each in players])


def numbered(players: Sequence[Player]) -> tuple[Player, ...]:
    """The same players, with bots that share a name told apart. People may not share one."""
    names = [player.name.casefold() for player in players]
    people = [player.name.casefold() for player in players if not player.bot]
    told_apart = []
    for seat, (player, name) in enumerate(zip(players, names, strict=True)):
        if not player.bot and people.count(name) > 1:
            raise BadInput(f"two people are called {quoted(player.name)}; tell them apart")
        if player.bot and names.count(name) > 1:
            player = Player(f"{player.name} {names[: seat + 1].count(name)}", player.bot)
        told_apart.append(player)
    return tuple(told_apart)


def _groups(about: About, players: str) -> list[list[str]]:
    groups = [[_cleaned(name) for name in group.split("+")] for group in players.split(",")]
    if "+" not in players:
        return groups
    if about.cooperative and len(groups) > 1:
        raise BadInput(f"in {about.title} everyone is on one team")
    largest = max(map(about.team_size_for, about.seats))
    if max(map(len, groups)) > largest and not about.cooperative:
        teams = f"teams of {largest}" if largest > 1 else "no teams"
        raise BadInput(f"{about.title} has {teams}; separate the players with commas")
    return groups


def _cleaned(name: str) -> str:
    """A path is no name, and may be long."""
    return name.strip() if name.lstrip().startswith(f"{TRAINED}:") else clean_name(name)


def _player(game: Game, name: str) -> Player:
    word, bots = name.partition(":")[0], bot_names(game)
    if word in (*bots, TRAINED):
        bot_named(game, name)
        return Player(word if word == TRAINED else name, name)
    if word.islower() and (close := nearest(word, bots, 0.75)):
        raise BadInput(
            f"there is no bot {quoted(name)}; did you mean {close!r}? "
            "A person's name can start with a capital."
        )
    return Player(name)
