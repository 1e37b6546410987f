"""Routes for an action that has too many moves to list, which are found one step at a time."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

import attrs
from msgspec.structs import replace

from tablekit.core.errors import IllegalMove
from tablekit.core.play.match import Match
from tablekit.core.rulebook.moves import Move
from tablekit.core.text import listed
from tablekit.display.choosing.controls import Attempt, Control, Controls, Pick, attempt_of
from tablekit.display.choosing.drafts import MoveDraft, NextPick, draft_of
from tablekit.display.faces import Cast
from tablekit.terminal.screen.drawing.blocks import Spot
from tablekit.terminal.screen.drawing.choosing import CONFIRM, Begun, Draft, Route, RouteStep
from tablekit.terminal.screen.input.routes import step_of

_MOST_NAMED = 5


@attrs.frozen
class Stepper:
    """One seat's stepwise actions, as the match stands."""

    match: Match
    seat: int
    cast: Cast

    def with_first_steps(self, controls: Controls) -> Controls:
        """The controls, in which each first pick of a stepwise action is an attempt."""
        actions = [
            replace(each, attempts=tuple(self._first_steps(each))) if each.stepwise else each
            for each in controls.actions
        ]
        return replace(controls, actions=tuple(actions))

    def drafted(self, begun: Begun) -> MoveDraft:
        """What may follow. IllegalMove says why what has been chosen cannot stand."""
        return draft_of(self.match, self.seat, self.cast, begun.action, begun.values)

    def onward(self, begun: Begun, drafted: MoveDraft) -> Draft:
        """A route for each next pick, for putting down each card of a set, and for confirming."""
        steps = tuple(step_of(pick, "") for pick in drafted.picks) or (_button(begun.label),)
        routes = [
            Route(
                (*steps, step_of(each.pick, _asked(drafted))),
                (),
                refusal=each.refusal,
                begun=begun.then(each.pick.value),
            )
            for each in _options(drafted)
        ]
        if begun.has_set:
            routes += self._put_downs(begun, drafted, steps)
        if drafted.move or (
            drafted.count and not any(p.pick.kind == "done" for p in drafted.options)
        ):
            confirm = _confirming(begun.label, drafted.picks)
            routes.append(Route((*steps, confirm), (drafted.move,), refusal=drafted.refusal))
        return Draft(routes, tuple(step.spot for step in steps))

    def showing(self, move: Move) -> tuple[Draft, Route]:
        """A whole move, chosen but for its confirmation."""
        view = self.match.view(self.seat, self.match.log_length)
        picks = attempt_of(view, self.cast, move, "").picks
        label = move.action.capitalize()
        steps = tuple(step_of(pick, "") for pick in picks) or (_button(label),)
        confirm = _confirming(label, picks)
        route = Route((*steps, confirm), (move,), label=confirm.label)
        return Draft([route], route.spots[:-1]), route

    def _first_steps(self, control: Control) -> Iterator[Attempt]:
        if control.refusal:
            yield Attempt("", (), control.refusal)
            return
        first = self.drafted(Begun(control.name, control.label))
        is_pointed_at = [each.pick.stack or each.pick.kind == "seat" for each in first.options]
        if first.text or first.span or not any(is_pointed_at):
            yield Attempt("", ())
            return
        yield from (Attempt("", (each.pick,), each.refusal) for each in first.options)
        if first.move:
            yield Attempt(first.move, ())

    def _put_downs(
        self, begun: Begun, drafted: MoveDraft, steps: Sequence[RouteStep]
    ) -> Iterator[Route]:
        for at, pick in enumerate(drafted.picks):
            if pick.kind == "card":
                # Any card of a set can go back alone. What other picks rest on takes them with it.
                rest = attrs.evolve(begun, values=(*begun.values[:at], *begun.values[at + 1 :]))
                after = attrs.evolve(begun, values=begun.values[:at])
                if all(each.kind == "card" for each in drafted.picks[at:]):
                    with suppress(IllegalMove):
                        self.drafted(rest)
                        after = rest
                yield Route((*steps, steps[at]), (), begun=after)


def _asked(drafted: MoveDraft) -> str:
    return "next card" if drafted.count else drafted.asks


def _options(drafted: MoveDraft) -> Sequence[NextPick]:
    if not drafted.span:
        return () if drafted.text else drafted.options
    numbers = map(str, range(drafted.span[0], drafted.span[1] + 1))
    return [NextPick(Pick("value", each, each)) for each in numbers]


def _button(label: str) -> RouteStep:
    return RouteStep(Spot("begun", label), label)


def _confirming(label: str, picks: Sequence[Pick]) -> RouteStep:
    named = [pick.label for pick in picks if pick.kind != "done"]
    what = listed(named) if len(named) <= _MOST_NAMED else f"these {len(named)}"
    return RouteStep(CONFIRM, f"{label} {what or 'nothing'}", "confirm")
