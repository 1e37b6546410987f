"""Changing, in place, a run of secret choices that can still be taken back."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from tablekit.core.hidden.views import View
from tablekit.core.internal import sealed_round
from tablekit.core.play.match import Match
from tablekit.display.choosing.controls import Attempt, Controls, controls_of, label_of
from tablekit.display.faces import Cast
from tablekit.terminal.screen.drawing.blocks import Spot
from tablekit.terminal.screen.drawing.choosing import Route, RouteStep
from tablekit.terminal.screen.input.routes import step_of

_LONGEST = 12
_SWAP = "choose one to swap it for"


def run_routes(match: Match, view: View, controls: Controls, cast: Cast) -> list[Route]:
    """Routes that start at one of a seat's latest choices, and drop, move or replace it."""
    run = _run(controls.taken) if sealed_round(match) is not None else []
    steps, moves = _steps(run, view), [attempt.move for attempt in run]
    routes: list[Route] = []
    earlier = match.copy()
    for at in reversed(range(len(run))):
        assert view.seat is not None, "a spectator has taken no move"
        changes = [*_reorderings(steps, moves, at)]
        earlier.take_back(view.seat)
        changes += _replacements(controls_of(earlier, view.seat, cast), moves, at)
        routes[:0] = [_route(steps[at], step, moves, new, why) for step, new, why in changes]
    return routes


Change = tuple[RouteStep, list[str], str]
"""The step that asks for it, the run as it would then be, and why it is refused."""


def _run(taken: Sequence[Attempt]) -> list[Attempt]:
    """The latest moves that are all of one action, if that action chooses one thing."""
    if not (taken and len(taken[-1].picks) == 1):
        return []
    action = taken[-1].move.split()[0]
    alike = takewhile(lambda each: each.move.split()[0] == action, reversed(taken[-_LONGEST:]))
    return list(alike)[::-1]


def _steps(run: Sequence[Attempt], view: View) -> list[RouteStep]:
    """Each choice is pointed at where its card now lies, which the log tells."""
    landed: dict[str, str] = {}
    move = None
    for entry in view.log:
        if entry["kind"] == "play":
            move = entry["move"] if entry["seat"] == view.seat else None
        elif entry["kind"] == "move" and move:
            landed[move], move = entry["to"], None
    steps: list[RouteStep] = []
    for at, attempt in enumerate(run):
        card = next((pick for pick in attempt.picks if pick.kind == "card"), None)
        copies = [each.move for each in run[:at]].count(attempt.move)
        if card and attempt.move in landed and not copies:
            steps.append(RouteStep(Spot("laid", card.value, landed[attempt.move]), card.label))
        else:
            steps.append(RouteStep(Spot("taken", str(at)), f"✓ {label_of(attempt)}"))
    return steps


def _reorderings(steps: Sequence[RouteStep], moves: list[str], at: int) -> Iterator[Change]:
    yield (
        RouteStep(Spot("edit", "drop"), "Take it back", "take it back"),
        moves[:at] + moves[at + 1 :],
        "",
    )
    for other in (each for each in range(len(moves)) if each != at):
        swapped = moves.copy()
        swapped[at], swapped[other] = moves[other], moves[at]
        yield RouteStep(steps[other].spot, steps[other].label, _SWAP), swapped, ""
        if abs(other - at) == 1:
            label = "Move earlier" if other < at else "Move later"
            yield RouteStep(Spot("edit", label), label), swapped, ""


def _replacements(then: Controls, moves: list[str], at: int) -> Iterator[Change]:
    control = next(each for each in then.actions if each.name == moves[at].split()[0])
    for attempt in control.attempts:
        if attempt.move not in moves[at:]:
            step = step_of(attempt.picks[0], control.asks[0])
            changed = [*moves[:at], attempt.move, *moves[at + 1 :]]
            yield RouteStep(step.spot, step.label, _SWAP), changed, attempt.refusal


def _route(
    first: RouteStep, second: RouteStep, old: list[str], new: list[str], refusal: str
) -> Route:
    kept = len(list(takewhile(lambda pair: pair[0] == pair[1], zip(old, new, strict=False))))
    return Route((first, second), tuple(new[kept:]), len(old) - kept, refusal)
