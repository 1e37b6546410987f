"""Two partners for Beacons. Neither has private conventions, so people can follow them.

Search does badly here, since a partner who moves at random soon loses the game.
"""

from collections.abc import Mapping, Sequence

import tablekit as tk
from tablekit import Move, Turn
from tablekit_originals.beacons.knowledge import (
    EVERY_CARD,
    HINTS,
    MISTAKES,
    Guess,
    Kind,
    Knowledge,
    chance,
    could_be,
    trait_of,
)

_WORTH_A_TRY = 0.6
_WORTH_A_HINT = 0.2
"""In cards that a partner is ready to light."""


def helpful(turn: Turn) -> str:
    """Lights what is likely to fit, and hints at what others could light."""
    known = Knowledge(turn)
    own = known.guesses(turn.seat)
    fits = [chance(guess, known.fitting) for guess in own]
    if max(fits) >= _sure_enough(known):
        return f"light {_place_of_most(fits)}"
    helps = {move: _help(known, *move.args) for move in turn.moves if move.action == "hint"}
    if helps and (max(helps.values()) >= 1 or known.hints == HINTS):
        return max(helps, key=helps.__getitem__)
    return f"discard {_place_of_most([chance(guess, known.lit) for guess in own])}"


def _help(known: Knowledge, other: int, clue: str | int) -> float:
    """How much a hint tells about cards that could be lit now. The rest counts for a little."""
    trait, worth = trait_of(clue), 0.0
    for kind, told in zip(known.hand(other), known.told(other), strict=True):
        if clue in kind and "is" not in told.get(trait, {}):
            is_sure = set(could_be({**told, trait: {"is": clue}}, EVERY_CARD)) <= known.fitting
            worth += 1 + is_sure if kind in known.fitting else 0.1
    return worth


def thoughtful(turn: Turn) -> str:
    """Also keeps last copies, and judges a hint by what its partners would then do."""
    known = Knowledge(turn)
    own = known.guesses(turn.seat)
    fits = [chance(guess, known.fitting) for guess in own]
    is_last_chance = known.is_last_round and known.mistakes < MISTAKES - 1
    if is_last_chance or max(fits) >= _sure_enough(known):
        return f"light {_place_of_most(fits)}"
    guesses = {seat: known.guesses(seat) for seat in turn.game.seating.seats if seat != turn.seat}
    outlooks: dict[Move, float] = {
        move: _outlook(known, guesses | {move.args[0]: known.guesses(*move.args)})
        for move in turn.moves
        if move.action == "hint"
    }
    enough = _outlook(known, guesses) + _WORTH_A_HINT
    if outlooks and (max(outlooks.values()) >= enough or known.hints == HINTS):
        return max(outlooks, key=outlooks.__getitem__)
    return f"discard {_spare_place(known, own)}"


def _outlook(known: Knowledge, guesses: Mapping[int, Sequence[Guess]]) -> float:
    """About how many cards the partners will soon light, less those they will waste."""
    ready: dict[Kind, float] = {}
    rest, dead = 0.0, EVERY_CARD.keys() - known.needed
    for seat, own in guesses.items():
        hand, fits = known.hand(seat), [chance(guess, known.fitting) for guess in own]
        for kind, guess, fit in zip(hand, own, fits, strict=True):
            if kind in known.fitting:
                ready[kind] = max(ready.get(kind, 0), _readiness(known, guess, fit))
            elif fit >= _sure_enough(known):
                rest -= 0.5
            rest += 0.05 * chance(guess, dead if kind in dead else [kind])
        if max(fits) < _sure_enough(known):
            rest -= hand[_spare_place(known, own) - 1] in known.last_copies
    return sum(ready.values()) + rest


def _readiness(known: Knowledge, guess: Guess, fit: float) -> float:
    """How near a partner is to lighting a card that fits."""
    if fit >= _sure_enough(known):
        return 1 if fit == 1 else 0.9
    is_half_known = any(len(set(traits)) == 1 for traits in zip(*guess, strict=True))
    return fit / 2 + is_half_known / 4


def _spare_place(known: Knowledge, own: Sequence[Guess]) -> int:
    """The card that would be missed the least."""
    weights = (known.needed, 1), (known.last_copies, 3), (known.fitting, 0.5)
    losses = [sum(chance(guess, kinds) * weight for kinds, weight in weights) for guess in own]
    return losses.index(min(losses)) + 1


def _sure_enough(known: Knowledge) -> float:
    return _WORTH_A_TRY if known.mistakes < MISTAKES - 1 else 1


def _place_of_most(values: Sequence[float]) -> int:
    return values.index(max(values)) + 1


@tk.hookimpl
def tablekit_bots() -> tk.Bots:
    own = {"helpful": helpful, "normal": helpful, "hard": thoughtful}
    return tk.Bots(own=own, default="helpful")
