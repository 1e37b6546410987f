"""What training reaches with no rival: at Blackjack, Beacons and Klondike."""

from collections.abc import Iterator, Sequence

import tablekit
from benchmarks._contests import mean
from benchmarks._trained import trained
from tablekit.bots.network.trained import Trained


def decisions(game: tablekit.Game, bot: Trained, seed: int) -> Iterator[tuple[tablekit.Match, str]]:
    """The match before each of the bot's moves, with that move; and last, its end."""
    match = game.start(seed)
    while match.to_act:
        yield match, (move := tablekit.suggest(match, match.to_act[0], bot, seed))
        match.play(match.to_act[0], move)
    yield match, ""


def results(game: tablekit.Game, bot: Trained, matches: int) -> list[tablekit.Result]:
    ends = ([*decisions(game, bot, seed)][-1][0] for seed in range(matches))
    return [match.result for match in ends if match.result]


def basic_strategy(hand: Sequence[int], up: int, moves: Sequence[str]) -> str:
    """For several decks, a dealer who stands on soft 17, and doubling after a split."""
    splits = {2: range(2, 8), 3: range(2, 8), 4: range(5, 7), 6: range(2, 7), 7: range(2, 8)}
    pairs = {**splits, 8: range(2, 12), 9: (2, 3, 4, 5, 6, 8, 9), 11: range(2, 12)}
    if "split" in moves and up in pairs.get(hand[0], ()):
        return "split"
    low = sum(1 if points == 11 else points for points in hand)
    if 11 in hand and low <= 11:
        total = low + 10
        doubles = range({13: 5, 14: 5, 15: 4, 16: 4, 17: 3, 18: 3}.get(total, 7), 7)
        stands = total > 18 or (total == 18 and up <= 8)
    else:
        doubles = {9: range(3, 7), 10: range(2, 10), 11: range(2, 11)}.get(low, range(0))
        stands = low >= 17 or (low >= 13 and up <= 6) or (low == 12 and 4 <= up <= 6)
    return "double" if "double" in moves and up in doubles else "stand" if stands else "hit"


def blackjack(game: tablekit.Game, bot: Trained, matches: int = 1_000) -> str:
    agreed = []
    for match, move in (each for seed in range(matches) for each in decisions(game, bot, seed)):
        if move in ("hit", "stand", "double", "split"):
            view = match.view(0, match.log_length)
            done = view.counters["finished:0"]
            hand = [
                card.points for card in view.zones[f"split:0:{done}" if done else "hand:0"] if card
            ]
            up = next(filter(None, view.zones["dealer"])).points
            agreed.append(move == basic_strategy(hand, up, match.legal_moves(0)))
    return f"basic strategy in {mean(agreed, '.0%')} of {len(agreed):,} decisions"


def run() -> None:
    game = tablekit.load("blackjack", 1, {"hands": 1})
    print(blackjack(game, Trained(trained(game))), flush=True)
    game = tablekit.load("beacons", 2)
    scores = [result.scores[0] for result in results(game, Trained(trained(game)), 200)]
    print(f"{mean(scores, '.1f')} of 25", flush=True)
    game = tablekit.load("klondike")
    wins = [bool(result.winners) for result in results(game, Trained(trained(game)), 200)]
    print(f"wins {mean(wins, '.0%')} of {len(wins)} deals")
