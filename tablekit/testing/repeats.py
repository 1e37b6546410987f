"""A match must go the same way again: replayed, copied, beside another, or in another process."""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from hashlib import sha256
from random import Random

from tablekit import Match, TablekitError
from tablekit.core.internal import HistoryItem, forget_moves, true_counters, true_piles
from tablekit.testing.explorer import Explorer
from tablekit.testing.play import moves_of
from tablekit.testing.promises import broken

ON_THE_TABLE = "keep it in a Counter or a Zone, not in a variable of your own"


def same_again(match: Match) -> None:
    """Play a match again in several ways, each of which must end as it did."""
    game, seed, moves, ending = match.game, match.seed or 0, match.history, _digest(match)
    if _ending(game.start(seed), moves) != ending:
        how = "the same seed and moves went another way; does it read a clock, other randomness, "
        raise broken("replay", f"{how}or a variable that outlives a match?", match)

    this = game.start(seed)
    other_moves = moves_of(game.start(seed + 1), Explorer(game), Random(seed))

    def play_the_other(*_: object) -> None:
        with suppress(TablekitError):  # That is a fault of its own, which its own check finds.
            next(other_moves, None)

    if _ending(this, moves, play_the_other) != ending:
        how = f"playing another match at the same time changed this one; {ON_THE_TABLE}"
        raise broken("state", how, match)
    if _ending(game.start(seed), moves, _ask_again) != ending:
        raise broken("state", "asking a rule changed the match; a rule may only look", match)

    original, cut = game.start(seed), Random(seed).randint(0, len(moves))
    _ending(original, moves[:cut])
    twin = original.copy()
    if _ending(original, moves[cut:]) != ending or _ending(twin, moves[cut:]) != ending:
        how = f"a copy made after {cut} moves went another way; {ON_THE_TABLE}"
        raise broken("copy", how, match)


def same_elsewhere(matches: Sequence[Match]) -> None:
    """Replay matches in another process, where sets have another order."""
    done = subprocess.run(
        [sys.executable, "-P", "-c", f"import {__name__} as it; it.print_digests()"],
        input=pickle.dumps(matches),
        capture_output=True,
        env={**os.environ, "PYTHONHASHSEED": "random", "PYTHONPATH": os.pathsep.join(sys.path)},
        check=False,
    )
    for match in matches:
        if _digest(match).encode() not in done.stdout:
            how = "its save goes another way in another process; does it loop over a set? Sort it"
            said = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
            raise broken("replay", f"{how}\n{said}" if done.returncode else how, match)


def print_digests() -> None:
    """The other process's half of `same_elsewhere`."""
    print(*map(_digest, pickle.load(sys.stdin.buffer)))


def _ask_again(match: Match, seat: int) -> None:
    match.legal_moves(seat)
    forget_moves(match)


def _ending(
    match: Match,
    moves: Iterable[HistoryItem],
    meanwhile: Callable[[Match, int], object] | None = None,
) -> str | None:
    try:
        for seat, move in moves:
            if meanwhile:
                meanwhile(match, seat)
            match.play(seat, str(move))
    except TablekitError:
        return None
    return _digest(match)


def _digest(match: Match) -> str:
    """Stands for all of a match: the hidden cards, the secret counters and the public log."""
    piles = [[card.name for card in pile] for pile in true_piles(match).values()]
    whole = (piles, true_counters(match), match.scores, match.result, match.view(None).log)
    return sha256(ascii(whole).encode()).hexdigest()
