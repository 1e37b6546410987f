"""Whether each level beats the one before, in ten bundled games. It is the slowest benchmark."""

from time import process_time

import tablekit
from benchmarks.strength import contest

GAMES = (
    *("compatibility", "couch-skeletons", "crazy-eights", "goofspiel", "hearts"),
    *("spades", "gin-rummy", "cheat", "leduc", "river-market"),
)


def slowest_search(name: str) -> float:
    match = tablekit.load(name).start(seed=1)
    times: list[float] = []
    while match.to_act and len(times) < 12:
        began = process_time()
        match.play(match.to_act[0], tablekit.suggest(match, match.to_act[0], "search", seed=1))
        times.append(process_time() - began)
    return max(times)


def run() -> None:
    for game in GAMES:
        contest(game, "easy", "random", 400)
        contest(game, "normal", "easy", 400)
        # One hand of Hearts is short, and mostly luck.
        contest(game, "hard", "normal", 400 if game == "hearts" else 120)
        print(f"{game}, search: slowest of 12 moves {slowest_search(game):.2f} s")
