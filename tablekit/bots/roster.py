"""Bots by name, and asking one for a move."""

from collections.abc import Collection

from tablekit.bots import simple
from tablekit.bots.turn import Bot, turn_of
from tablekit.core.errors import BadInput, GameError, IllegalMove, TablekitError, quoted, unknown
from tablekit.core.game import Game, checked_seed
from tablekit.core.match import Match
from tablekit.core.moves import Move
from tablekit.core.randomness import fresh_seed

GENERIC: dict[str, Bot] = {"random": simple.random, "greedy": simple.greedy}


def bot_names(game: Game) -> list[str]:
    """The bots that can play a game, its own first."""
    return list({**game._book.bots.own, **GENERIC})


def default_bot(game: Game) -> str:
    """The bot that fills empty seats."""
    return game._book.bots.default or "greedy"


def bot_named(game: Game, name: str) -> Bot:
    """The bot of a name, ready to play: a game's own may first download something."""
    bots = game._book.bots
    if name in bots.own:
        if bots.prepare:
            bots.prepare()
        return bots.own[name]
    if name not in GENERIC:
        raise BadInput(unknown("bot", name, bot_names(game)))
    return GENERIC[name]


def suggest(
    match: Match,
    seat: int,
    bot: str | Bot | None = None,
    seed: int | None = None,
    *,
    people: Collection[int] = (),
) -> Move:
    """The move that a bot would make from this seat's view. The match is not changed.

    `bot` is a name or a function of a `Turn`, by default the game's usual opponent. `people`
    are the seats that people hold, since a bot may leave a choice to such a partner.
    """
    if not callable(bot):
        bot = bot_named(match.game, default_bot(match.game) if bot is None else bot)
    if seat not in match.to_act:
        raise IllegalMove("the match is over" if match.result else f"seat {seat} is not to act")
    turn = turn_of(match, seat, fresh_seed() if seed is None else checked_seed(seed), people)
    if not turn.moves:
        raise GameError(f"{match.game.name}: seat {seat} is to act, but has no legal move")
    try:
        move = bot(turn)
    except TablekitError:
        raise
    except Exception as error:
        raise match._blame(error, f"a bot chose for seat {seat}") from error
    if move not in turn.moves:
        raise GameError(f"a bot chose {quoted(move)}, which is not one of its legal moves")
    return turn.moves[turn.moves.index(move)]
