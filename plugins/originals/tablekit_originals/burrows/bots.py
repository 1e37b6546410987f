"""Bots that take what points there are. Better ones mind what they leave for the next player."""

from functools import partial
from statistics import fmean

import tablekit as tk
from tablekit import Match, Turn, hookimpl


def after(match: Match, seat: int, move: str) -> Match:
    later = match.copy()
    later.play(seat, move)
    return later


def best_reply(match: Match) -> float:
    """The most that the seat which is to act could score."""
    if match.result:
        return 0
    (seat,) = match.to_act
    totals = (after(match, seat, move).scores[seat] for move in match.legal_moves(seat))
    return max(totals) - match.scores[seat]


def wary(turn: Turn, moves: int, deals: int) -> str:
    """Try the few moves that score most, each against the next player's tiles in a few deals."""
    seat, samples = turn.seat, [turn.sample() for _ in range(deals)]
    shuffled = turn.rng.sample(list(turn.moves), len(turn.moves))
    totals = {move: after(samples[0], seat, move).scores[seat] for move in shuffled}

    def worth(move: tk.Move) -> float:
        given = fmean(best_reply(after(sample, seat, move)) for sample in samples)
        return totals[move] - given / (turn.game.seats - 1)

    return max(sorted(totals, key=totals.__getitem__)[-moves:], key=worth)


@hookimpl
def tablekit_bots() -> tk.Bots:
    normal, hard = partial(wary, moves=5, deals=2), partial(wary, moves=12, deals=10)
    return tk.Bots(own={"normal": normal, "hard": hard})
