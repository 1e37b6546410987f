"""Choices beside the game's own: a hint, resigning, and changing a move that is still open."""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from msgspec.structs import replace

from tablekit import Move, View
from tablekit.core.internal import RESIGN, sealed_round
from tablekit.display.choosing.chooser import Chooser
from tablekit.display.choosing.controls import controls_of
from tablekit.display.choosing.pieces import Attempt, Piece, attempt_of, worded
from tablekit.display.choosing.taps import Choices, Spot, Tap

HINT = Spot("hint", "")
_LONGEST_RUN = 12


class Aside(NamedTuple):
    """The tap that opens it, and its choices, each of which first takes back `undo` moves."""

    tap: Tap
    choices: Choices
    undo: int = 0


RESIGNING = Aside(
    Tap(Spot("aside", RESIGN), "Resign"),
    Choices(taps=(Tap(Spot("aside", "yes"), "Give up", moves=(RESIGN,)),), asks="give up"),
)


def hint(chooser: Chooser, moves: Sequence[Move]) -> Aside:
    """Some moves with their pieces lit up, and a button that makes them."""
    action = next(each for each in chooser.actions if each.name == moves[0].action)
    pieces = [p for move in moves for p in attempt_of(chooser.view, chooser.cast, move, "").pieces]
    button = Tap(HINT, worded(action.label, pieces), moves=tuple(moves))
    taps = {HINT: button}
    for piece in pieces:
        spots = chooser.spots.of(piece, action.name)
        for spot in [each for each in spots if each.is_on_table and each not in taps][:1]:
            taps[spot] = Tap(spot, piece.label, moves=button.moves, look="chosen")
    return Aside(button, Choices(taps=(*taps.values(),)))


def changes(chooser: Chooser, taken: Sequence[Attempt]) -> Iterator[Aside]:
    """For each of a run of secret choices of one thing, the ways to drop, move or replace it."""
    if not (taken and len(taken[-1].pieces) == 1 and sealed_round(chooser.match) is not None):
        return
    action, seat = taken[-1].move.split()[0], chooser.view.seat or 0
    latest = reversed(taken[-_LONGEST_RUN:])
    run = [*takewhile(lambda each: each.move.split()[0] == action, latest)][::-1]
    moves, firsts, earlier = [each.move for each in run], [], chooser.match.copy()
    landed = _landings(chooser.view)
    for at, move in enumerate(moves):
        (piece,) = run[at].pieces
        laid = Piece("card", piece.value, piece.label, landed.get(move, ""))
        spot, *_ = chooser.spots.of(laid, action)
        is_laid = spot.is_on_table and move not in moves[:at]
        button = Tap(Spot("aside", str(at)), f"✓ {action} {piece.label}")
        firsts.append(Tap(spot, piece.label) if is_laid else button)
    for at in reversed(range(len(run))):
        before, after = moves[:at], moves[at + 1 :]
        taps = [Tap(Spot("edit", "drop"), "Take it back", moves=(*before, *after))]
        for other in (each for each in range(len(run)) if each != at):
            swapped = moves.copy()
            swapped[at], swapped[other] = moves[other], moves[at]
            taps.append(Tap(firsts[other].spot, firsts[other].label, moves=(*swapped,)))
            if abs(other - at) == 1:
                label = "Move earlier" if other < at else "Move later"
                taps.append(Tap(Spot("edit", label), label, moves=(*swapped,)))
        earlier.take_back(seat)
        actions = controls_of(earlier, seat, chooser.cast, listed=True).actions
        then = next(each for each in actions if each.name == action)
        for each in then.attempts:
            if each.move not in moves[at:] and len(each.pieces) == 1:
                # Its index is in the hand as it was then.
                piece, replaced = replace(each.pieces[0], index=None), (*before, each.move, *after)
                spots = chooser.spots.of(piece, action)
                taps += [Tap(spot, piece.label, each.refusal, replaced) for spot in spots]
        asks = "take it back, or choose one to swap it for"
        yield Aside(firsts[at], Choices(taps=(*taps,), asks=asks), len(run))


def _landings(view: View) -> dict[str, str]:
    """Where the card of each of a seat's moves now lies."""
    landed: dict[str, str] = {}
    move = None
    for entry in view.log:
        if entry["kind"] == "play":
            move = entry["move"] if entry["seat"] == view.seat else None
        elif entry["kind"] == "move" and move:
            landed[move], move = entry["to"], None
    return landed
