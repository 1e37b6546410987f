"""Where a slow game's time goes, and what its author can do about it."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from cProfile import Profile
from inspect import unwrap
from itertools import islice
from time import process_time
from typing import Any, NamedTuple

from tablekit import Match, TablekitError
from tablekit.core.blame import where
from tablekit.core.internal import Offer, Rulebook, SetChoice, rulebook

SLOW = 60e-6
"""The seconds for a move above which bots have too few playouts. Hearts takes a fifteenth."""
_MOST_MOVES, _MOST_SECONDS = 400, 0.15
_LEAST_SHARE = 0.1

_FOR_SETS = "It is asked of every set of cards: list the few good sets with CardsIn(among=)."
_FOR_EACH = (
    "It is asked of every candidate: with narrows=True it gets them all at once, and can work "
    "out only once what they share."
)
_FOR_ENDING = "It is asked after every move and step: test first what is cheap and seldom true."
_FOR_ANY = (
    "Return early where you can, keep running totals in counters, and put functools.cache on "
    "helpers that take only cards or numbers."
)


class _Part(NamedTuple):
    """One of a game's functions that the engine calls."""

    function: Any
    name: str
    advice: str


def dearest_part(matches: Sequence[Match]) -> str:
    """Which function takes most of the time of some matches, if they are slow; else nothing."""
    with suppress(TablekitError):  # The checks have said why it cannot be played again.
        moves, seconds = _replayed(matches, _MOST_MOVES, _MOST_SECONDS)
        if moves and seconds / moves > SLOW:
            with Profile(process_time) as profile:
                _replayed(matches, moves, float("inf"))
            return _verdict(rulebook(matches[0].game), profile.getstats(), moves, seconds)
    return ""


def _replayed(matches: Sequence[Match], most: int, longest: float) -> tuple[int, float]:
    """List the moves and make them, as a playout would. Say how many, and how long that took."""
    made, seconds = 0, 0.0
    for played in matches:
        match, history = played.game.start(played.seed), played.history
        for seat, move in islice(history, most - made):
            began = process_time()
            match.legal_moves(seat)
            match.play(seat, str(move))
            made, seconds = made + 1, seconds + process_time() - began
            if seconds > longest:
                return made, seconds
    return made, seconds


def _verdict(book: Rulebook, entries: Sequence[Any], moves: int, seconds: float) -> str:
    parts = {getattr(unwrap(part.function), "__code__", None): part for part in _parts(book)}
    playing = (Match.play.__code__, Match.legal_moves.__code__)
    total = sum(entry.totaltime for entry in entries if entry.code in playing)
    own = (entry for entry in entries if entry.code in parts)
    worst = max(own, key=lambda entry: entry.totaltime, default=None)
    if not worst or worst.totaltime < _LEAST_SHARE * total:
        return ""
    part, share = parts[worst.code], min(worst.totaltime / total, 1)
    often = f", in {worst.callcount / moves:,.0f} calls a move" * (worst.callcount >= 2 * moves)
    return (
        f"A move takes {1_000 * seconds / moves:.2f} ms, which makes bots and reports slow. "
        f"About {share:.0%} of that goes to {part.name}{often}.\n"
        f"  {where(worst.code)}\n  {part.advice}"
    )


def _parts(book: Rulebook) -> Iterator[_Part]:
    yield _Part(book.opening.outcome, "the win condition", _FOR_ENDING)
    for name, stage in book.stages.items():
        yield _Part(stage.run, f"the step {name!r}", _FOR_ANY)
        for keyword, function in ("then", stage.then), ("who", stage.who), ("until", stage.until):
            yield _Part(function, f"the {keyword}= of {name!r}", _FOR_ANY)
        for offer in stage.askable.values():
            yield from _parts_of(offer)


def _parts_of(offer: Offer) -> Iterator[_Part]:
    action = offer.action
    yield _Part(action.effect, f"the effect of {action.name!r}", _FOR_ANY)
    yield from (_Part(gate.test, f"the rule {gate.name!r}", _FOR_ANY) for gate in offer.gates)
    are_many = False
    for choice, rules in zip(offer.choices, offer.rules, strict=True):
        if isinstance(choice, SetChoice):
            are_many = not choice.argument.among
            yield _Part(choice.argument.among, f"the among= of {action.name!r}", _FOR_ANY)
        for rule in rules:
            advice = _FOR_ANY if rule.narrows else _FOR_SETS if are_many else _FOR_EACH
            yield _Part(rule.test, f"the rule {rule.name!r}", advice)
