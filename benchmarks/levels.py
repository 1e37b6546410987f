"""Whether each level beats the one before, in every bundled game. It is the slowest benchmark."""

import tablekit
from benchmarks.strength import contest


def run() -> None:
    for game in tablekit.games():
        contest(game.name, "easy", "random", 400)
        contest(game.name, "normal", "easy", 400)
        contest(game.name, "hard", "normal", 120)
        contest(game.name, "search", "random", 2)
