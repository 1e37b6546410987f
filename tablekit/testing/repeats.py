"""A match must go the same way again: replayed, copied, beside another, or in another process."""

import json
import os
import subprocess
import sys
from collections.abc import Callable, Iterable, Sequence
from hashlib import sha256
from io import StringIO
from random import Random

from tablekit.core.errors import TablekitError
from tablekit.core.match import Line, Match
from tablekit.saves.reading import resume
from tablekit.saves.writing import text_of
from tablekit.testing.play import random_moves
from tablekit.testing.promises import broken

ON_THE_TABLE = "keep it in a Counter or a Zone, not in a variable of your own"


def same_again(match: Match) -> None:
    """Play a finished match again in several ways, each of which must end as it did."""
    game, seed, moves, ending = match.game, match.seed or 0, match.history, _digest(match)
    if _ending(game.start(seed), moves) != ending:
        how = "the same seed and moves went another way; does it read a clock, other randomness, "
        raise broken("replay", f"{how}or a variable that outlives a match?", match)

    this, other_moves = game.start(seed), random_moves(game.start(seed + 1), Random(seed))
    if _ending(this, moves, lambda *_: next(other_moves, None)) != ending:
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
    """Open saves of finished matches in another process, where sets have another order."""
    game = matches[0].game
    sent = {"files": game._files, "game": game.name, "saves": [text_of(each) for each in matches]}
    done = subprocess.run(
        [sys.executable, "-c", f"import {__name__} as it; it.print_digests()"],
        input=json.dumps(sent),
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        env={**os.environ, "PYTHONHASHSEED": "random", "PYTHONPATH": os.pathsep.join(sys.path)},
        check=False,
    )
    for match in matches:
        if _digest(match) not in done.stdout:
            how = "its save goes another way in another process; does it loop over a set? Sort it"
            said = done.stderr.strip().rpartition("\n")[2] if done.returncode else ""
            raise broken("replay", f"{how}\n{said}".strip(), match)


def print_digests() -> None:
    """The other process's half of `same_elsewhere`."""
    sent = json.load(sys.stdin)
    file = sent["files"].pop(sent["game"], None)
    for text in sent["saves"]:
        print(_digest(resume(StringIO(text), file, sent["files"].values())))


def _ask_again(match: Match, seat: int) -> None:
    match.legal_moves(seat)
    match._take_up(match._table)  # Forget the answer.


def _ending(
    match: Match, moves: Iterable[Line], meanwhile: Callable[[Match, int], object] | None = None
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
    table = match._table
    piles = [[card.name for card in pile] for pile in table._piles]
    whole = (piles, table.counters, table.scores, table._result, match.view(None).log)
    return sha256(ascii(whole).encode()).hexdigest()
