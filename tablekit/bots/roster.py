"""Bots by name, and asking one for a move."""

from collections.abc import Collection
from functools import lru_cache, partial

from tablekit import BadInput, Game, GameError, IllegalMove, Match, Move
from tablekit.bots import simple
from tablekit.bots.network.shelf import latest, shipped, train_command
from tablekit.bots.search.ismcts import Search
from tablekit.bots.search.planner import Planner
from tablekit.bots.turn import Bot, Turn, match_of, stuck, turn_of
from tablekit.core.internal import RESIGN, blaming, may_resign, rulebook, stage_of
from tablekit.core.randomness import checked_seed
from tablekit.core.text import quoted, unknown
from tablekit.files.paths import typed_path

TRAINED = "trained"
MOST_ITERATIONS = 100_000
NORMAL = Search(samples=160, work=2_000, long_work=22_000, slip=0.8)
GENERIC: dict[str, Bot] = {
    "easy": simple.easy,
    "normal": Planner(2_000, otherwise=NORMAL),
    "hard": Planner(38_000, otherwise=Search(samples=800, work=26_000, long_work=110_000)),
    "random": simple.random,
    "greedy": simple.greedy,
    "search": Search(work=48_000, long_work=110_000),
}


def bot_names(game: Game) -> list[str]:
    """The bots that can play a game, its own first."""
    names = [*rulebook(game).bots.own, *GENERIC]
    return list(dict.fromkeys([*names, TRAINED] if latest(game) or shipped(game) else names))


def default_bot(game: Game) -> str:
    """The bot that fills empty seats."""
    return rulebook(game).bots.default or "normal"


def best_bot(game: Game) -> str:
    """The bot that gives hints."""
    own, default = rulebook(game).bots.own, default_bot(game)
    is_special = default in own and default not in GENERIC
    return default if is_special and "hard" not in own and not _trained_levels(game) else "hard"


def bot_named(game: Game, name: str) -> Bot:
    """The bot of a name, ready to play: a game's own may first download something."""
    bots = rulebook(game).bots
    if name in bots.own:
        if bots.prepare:
            bots.prepare()
        return bots.own[name]
    if name in ("easy", "normal", "hard"):
        level = GENERIC[name] if name == "easy" else _trained_levels(game).get(name, GENERIC[name])
        return partial(_by_phase, level) if bots.phases else level
    if name in GENERIC:
        return GENERIC[name]
    word, colon, count = name.partition(":")
    if word == TRAINED:
        return _trained(game, count if colon else None)
    if word not in bot_names(game):
        raise BadInput(unknown("bot", word, bot_names(game)))
    if word != "search":
        raise BadInput(f"{word!r} takes no number; only search does, as in search:200")
    return Search(iterations=_iterations(count))


def _by_phase(level: Bot, turn: Turn) -> str:
    own = rulebook(turn.game).bots.phases.get(stage_of(match_of(turn)).name)
    return (own and own(turn)) or level(turn)


@lru_cache(maxsize=64)
def _trained_levels(game: Game) -> dict[str, Bot]:
    """`normal` and `hard`, if a game comes with a trained bot that has met all its actions."""
    if game.house_rules or not (path := shipped(game)):
        return {}
    from tablekit.bots.network.guided import Guided
    from tablekit.bots.network.trained import trained_in

    if not (bot := trained_in(path, game)).knows_the_actions_of(game):
        return {}
    return {"normal": Guided(bot, 1, breadth=3, depth=1, slip=0.04), "hard": Guided(bot, 3_000)}


def _trained(game: Game, file: str | None) -> Bot:
    from tablekit.bots.network.trained import trained_in

    if file == "":
        raise BadInput("trained: takes a file, as in trained:mine.bot")
    if not (path := typed_path(file) if file else latest(game) or shipped(game)):
        command = train_command(game, [each.name for each in game.house_rules])
        raise BadInput(
            f"no bot has been trained for {game.title} with {game.seats} "
            f"seat{'s' * (game.seats > 1)}; run: {command}"
        )
    return trained_in(path, game)


def _iterations(text: str) -> int:
    if not (text.isdecimal() and len(text) < 10 and 1 <= int(text) <= MOST_ITERATIONS):
        raise BadInput(
            f"search takes from 1 to {MOST_ITERATIONS:,} iterations, as in search:200, "
            f"not {quoted(text)}"
        )
    return int(text)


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
    turn = turn_of(match, seat, checked_seed(seed), people)
    if not turn.moves:
        raise stuck(match, seat)
    try:
        move = bot(turn)
    except Exception:
        with blaming(match, f"a bot chose for seat {seat}"):
            raise
    if move == RESIGN and match.game.seats == 1 and may_resign(match, seat):
        return RESIGN
    if move not in turn.moves:
        raise GameError(f"a bot chose {quoted(move)}, which is not one of its legal moves")
    return turn.moves[turn.moves.index(move)]
