"""Random play, with the checks that are cheap enough for every move."""

import random
from collections import Counter
from collections.abc import Iterator
from itertools import chain

from tablekit.core.errors import GameError
from tablekit.core.internal import rulebook, stage_of, true_piles
from tablekit.core.play.game import Game
from tablekit.core.play.match import Match
from tablekit.core.rulebook.moves import Move
from tablekit.core.text import listed
from tablekit.testing.promises import Broken, Position, blaming, broken

MOST_MOVES = 20_000


def random_match(game: Game, seed: int) -> Match:
    """A whole match of random moves."""
    outside = random.getstate()
    try:
        match = game.start(seed)
    except GameError as error:
        raise Broken("code", str(error), Position(game, seed)) from None
    with blaming("code", match):
        _count_cards(match)
        for _ in random_moves(match, random.Random(seed)):
            _count_cards(match)
    if match.to_act:
        promise, how = why_unfinished(match)
        raise broken(promise, how, match)
    if random.getstate() != outside:
        how = "it used Python's `random`, which no save repeats; use table.shuffle or table.roll"
        raise broken("randomness", how, match)
    return match


def random_moves(match: Match, rng: random.Random) -> Iterator[Move]:
    """Play on, giving each move once it is made, until it is over, stuck or endless."""
    for _ in range(MOST_MOVES):
        if not match.to_act or not match.legal_moves(seat := rng.choice(match.to_act)):
            return
        match.play(seat, move := rng.choice(match.legal_moves(seat)))
        yield move


def why_unfinished(match: Match) -> tuple[str, str]:
    """The promise that is broken by a match which `random_moves` gave up on, and how."""
    phase = stage_of(match).name
    for seat in match.to_act:
        if not match.legal_moves(seat):
            reasons = dict.fromkeys(f'"{each}"' for each in match.refused_moves(seat).values())
            why = f"the rules say {listed(reasons)}" if reasons else "it has nothing to choose from"
            return "moves", (
                f"seat {seat} is to act in phase {phase!r}, but {why}; "
                "give it an action such as a pass, or let it off with the phase's until="
            )
    return "ending", f"after {MOST_MOVES:,} random moves it is still going, in phase {phase!r}"


def _count_cards(match: Match) -> None:
    cards, piles = rulebook(match.game).cards, true_piles(match).values()
    if sum(map(len, piles)) == len(cards) == len(set(cards).intersection(chain(*piles))):
        return
    there, declared = Counter(chain(*piles)), Counter(cards)
    faults = [f"{card} has gone" for card in declared - there]
    faults += [f"there is an extra {card}" for card in there - declared]
    how = f"{listed(faults[:3])}; change piles only by the table's verbs, such as table.move"
    raise broken("cards", how, match)
