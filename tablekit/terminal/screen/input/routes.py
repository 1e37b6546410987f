"""From a seat's controls to the routes by which each move is chosen."""

from collections.abc import Iterator, Sequence

import attrs
from msgspec.structs import replace

from tablekit.core.internal import DECLINE
from tablekit.display.choosing.controls import Control, Controls, Pick
from tablekit.terminal.screen.drawing.blocks import Spot
from tablekit.terminal.screen.drawing.choosing import (
    ON_THE_TABLE,
    PASS,
    Begun,
    Route,
    RouteStep,
    number_in,
)

_PREPOSITIONS = ("to", "onto", "on", "into", "from", "at")


def routes_of(controls: Controls) -> list[Route]:
    """A route for each attempt. No legal route is the start of another."""
    answers = [_without_lone_player(each) for each in controls.actions if not each.declines]
    live = [each for each in answers if each.is_possible]
    routes = {each.name: list(_routes(each, live)) for each in answers}
    # Refused routes count too: a card that fits nowhere must not be discarded by the same click
    # that would pick up one that fits.
    begun = {
        each.name: {r.spots[:n] for r in routes[each.name] for n in range(1, len(r.spots) + 1)}
        for each in live
    }
    passing = Route((RouteStep(PASS, "Pass"),), (DECLINE,), label="Pass")
    return [
        attrs.evolve(route, steps=(*route.steps, _button(control)))
        if any(route.spots in starts for name, starts in begun.items() if name != control.name)
        else route
        for control in answers
        for route in routes[control.name]
    ] + [passing] * (len(answers) < len(controls.actions))


def step_of(pick: Pick, ask: str) -> RouteStep:
    """The step that chooses one argument."""
    noun = {"position": "card", "seat": "player"}.get(pick.kind, ask)
    label = f"{noun} {pick.label}" if pick.kind in ("position", "slot") else pick.label
    told = "press Done" if pick.kind == "done" else f"choose the {noun}"
    if noun in _PREPOSITIONS:
        label, told = f"{noun} {pick.label}", "choose where"
    return RouteStep(Spot(pick.kind, pick.value, pick.stack), label, told, pick.index)


def _without_lone_player(control: Control) -> Control:
    """Where an action takes a player and more, and only one player will do, nobody is asked."""
    legal = [attempt.picks for attempt in control.attempts if not attempt.refusal]
    players = {(at, p) for picks in legal for at, p in enumerate(picks) if p.kind == "seat"}
    if control.stepwise or len(players) != 1 or len(control.asks) < 2:
        return control
    ((at, player),) = players
    attempts = [
        replace(each, picks=each.picks[:at] + each.picks[at + 1 :])
        for each in control.attempts
        if player in each.picks
    ]
    return replace(control, attempts=(*attempts,), asks=control.asks[:at] + control.asks[at + 1 :])


def _button(control: Control) -> RouteStep:
    return RouteStep(Spot("action", control.name), control.label, control.label.lower())


def _first_kind(control: Control) -> str:
    return next((attempt.picks[0].kind for attempt in control.attempts if attempt.picks), "")


def _routes(control: Control, live: Sequence[Control]) -> Iterator[Route]:
    """An action starts with its button, unless its first choice leaves no doubt what is meant."""
    kind = _first_kind(control)
    rivals = {_first_kind(each) for each in live if each is not control} - {""}
    is_direct = kind == "card" or (kind in ON_THE_TABLE and rivals & {*ON_THE_TABLE} <= {kind})
    is_direct = is_direct or (bool(kind) and control in live and not rivals)
    for attempt in sorted(
        control.attempts, key=lambda a: [number_in(p.value) or 0 for p in a.picks]
    ):
        steps = tuple(map(step_of, attempt.picks, control.asks))
        label = f"{control.label} {', '.join(step.label for step in steps)}".strip()
        if control.stepwise and attempt.move:  # The set of no cards.
            steps = (attrs.evolve(_button(control), label=f"{control.label} nothing"),)
        elif not (is_direct and steps):
            steps = (_button(control), *steps)
        elif kind == "value" and len(live) > 1:
            steps = (attrs.evolve(steps[0], label=f"{control.label} {steps[0].label}"), *steps[1:])
        if attempt.move:
            yield Route(steps, (attempt.move,), refusal=attempt.refusal, label=label)
        else:
            begun = Begun(control.name, control.label, "..." in control.usage)
            begun = begun.then(*(pick.value for pick in attempt.picks))
            yield Route(steps, (), refusal=attempt.refusal, begun=begun)
