"""From pointing to a move. Every move is a route of a few steps, each one a spot to choose."""

from collections.abc import Mapping, Sequence
from functools import cached_property

import attrs

from tablekit.terminal.screen.drawing.blocks import Spot

ON_THE_TABLE = ("card", "position", "slot")
CHANGES = ("laid", "taken")
"""The kinds of spot that stand for a choice which has been made, and can be changed."""
_MOST_VALUES = 15
"""Of more values than this the refused ones are left out, and numbers get a dial."""
_MOST_NAMED = 6
PASS = Spot("pass", "")
"""Leaves a question unanswered."""
CONFIRM = Spot("confirm", "")
"""Plays the cards that have been gathered."""


@attrs.frozen
class RouteStep:
    """One choice on the way to a move."""

    spot: Spot
    label: str
    ask: str = ""
    """What to tell someone who is about to make it."""
    index: int | None = None
    """Where its card is in the stack, if it matters which of equal cards is meant."""


@attrs.frozen
class Begun:
    """The values picked so far for an action that is chosen stepwise."""

    action: str
    label: str
    has_set: bool = False
    """Whether it takes a set of cards, and so waits to be confirmed."""
    values: tuple[str, ...] = ()

    def then(self, *values: str) -> "Begun":
        """The same with more values."""
        return attrs.evolve(self, values=(*self.values, *values))


@attrs.frozen
class Route:
    """Steps that end in taking back `undo` moves and then making `moves`, or in a move `begun`."""

    steps: tuple[RouteStep, ...]
    moves: tuple[str, ...]
    undo: int = 0
    refusal: str = ""
    label: str = ""
    begun: Begun | None = None

    @cached_property
    def spots(self) -> tuple[Spot, ...]:
        """The spot of each step."""
        return tuple(step.spot for step in self.steps)


@attrs.frozen
class Choosable:
    """A spot that can be chosen next, or why it cannot."""

    label: str
    refusal: str = ""


@attrs.frozen
class Draft:
    """A move in the making."""

    routes: Sequence[Route] = ()
    chosen: tuple[Spot, ...] = ()
    dial: int = 0
    """Which of many numbers is showing."""

    @cached_property
    def offers(self) -> Mapping[Spot, Choosable]:
        """The next steps. Of many numbers there is only one, between buttons that turn to more."""
        offers: dict[Spot, Choosable] = {}
        for route in self._ahead:
            step = route.steps[len(self.chosen)]
            if step.spot not in offers or (offers[step.spot].refusal and not route.refusal):
                offers[step.spot] = Choosable(step.label, route.refusal)
        values = {spot: offer for spot, offer in offers.items() if spot.kind == "value"}
        if len(values) <= _MOST_VALUES:
            return offers
        values = self._dialled(values) or {s: o for s, o in values.items() if not o.refusal}
        return values | {spot: offer for spot, offer in offers.items() if spot.kind != "value"}

    @cached_property
    def told_apart(self) -> Mapping[tuple[str, int], list[Spot]]:
        """By stack and index, what one of several equal cards stands for."""
        spots: dict[tuple[str, int], dict[Spot, None]] = {}
        for step in (step for route in self.routes for step in route.steps):
            if step.index is not None:
                spots.setdefault((step.spot.stack, step.index), {})[step.spot] = None
        return {where: [*each] for where, each in spots.items()}

    @property
    def has_dial(self) -> bool:
        """Whether the next step is one of more numbers than are showing."""
        return bool(self._numbers)

    @property
    def prompt(self) -> str:
        """Once something is chosen, what it was and what comes next."""
        depth = len(self.chosen)
        if not depth:
            return ""
        open_routes = [route for route in self._ahead if not route.refusal]
        asks = dict.fromkeys(
            r.steps[depth].ask for r in open_routes if r.spots[depth] not in self.chosen
        )
        labels = [step.label for step in self._ahead[0].steps[:depth] if step.spot.kind != "done"]
        so_far = ", ".join(labels) if len(labels) <= _MOST_NAMED else f"{len(labels)} cards"
        return f"You chose {so_far}. Now {', or '.join(filter(None, asks))}."

    @property
    def obstacle(self) -> str:
        """Why what has been chosen can go nowhere on the table, if that is so."""
        places = [offer for spot, offer in self.offers.items() if spot.kind in ON_THE_TABLE]
        is_stuck = self.chosen and places and all(offer.refusal for offer in places)
        return places[0].refusal if is_stuck else ""

    def choose(self, spot: Spot) -> "Draft | Route":
        """The draft with one more step, or the route that it completes, or one that refuses it.

        What is already chosen is put down again, and another first step starts afresh.
        """
        if spot.kind == "dial":
            dial = min(max(self.dial + int(spot.value), 0), len(self._numbers) - 1)
            return attrs.evolve(self, dial=dial)
        depth = len(self.chosen)
        routes = [route for route in self._ahead if route.spots[depth] == spot.step]
        open_routes = [route for route in routes if not route.refusal]
        if not open_routes and spot in self.chosen:
            return Draft(self.routes, self.chosen[: self.chosen.index(spot)])
        if not routes:
            return Draft(self.routes).choose(spot) if depth else self
        if not open_routes:
            return routes[0]
        done = next((route for route in open_routes if len(route.steps) == depth + 1), None)
        return done or Draft(self.routes, (*self.chosen, spot))

    def back(self) -> "Draft":
        """The draft without its last step."""
        return Draft(self.routes, self.chosen[:-1])

    def towards(self, route: Route) -> "tuple[Draft, Spot | None]":
        """The next step of a route, if the draft is on it, with any dial turned to show it."""
        if route not in self._ahead:
            return self, None
        spot = route.spots[len(self.chosen)]
        dial = self._numbers.index(spot) if spot in self._numbers else self.dial
        return attrs.evolve(self, dial=dial), spot

    @cached_property
    def _ahead(self) -> list[Route]:
        steps, depth = tuple(spot.step for spot in self.chosen), len(self.chosen)
        return [r for r in self.routes if r.spots[:depth] == steps and len(r.steps) > depth]

    @cached_property
    def _numbers(self) -> list[Spot]:
        """The numbers that can be chosen next, if they are too many for buttons."""
        spots = {route.spots[len(self.chosen)]: None for route in self._ahead if not route.refusal}
        values = [spot for spot in spots if spot.kind == "value"]
        is_dial = len(values) > _MOST_VALUES and all(number_in(v.value) is not None for v in values)
        return values if is_dial else []

    def _dialled(self, values: Mapping[Spot, Choosable]) -> dict[Spot, Choosable]:
        if not self._numbers:
            return {}
        shown = self._numbers[self.dial]
        label = values[shown].label
        turns = [10**power for power in range(len(str(len(self._numbers) - 2)))]
        return {
            **{Spot("dial", f"{-by}"): Choosable(f"−{by}") for by in reversed(turns)},
            shown: Choosable(f"Choose {label}" if label == shown.value else label),
            **{Spot("dial", f"{by}"): Choosable(f"+{by}") for by in turns},
        }


def number_in(typed: str) -> int | None:
    """The whole number that a value is, if it is one."""
    return int(typed) if typed.removeprefix("-").isdecimal() else None
