"""What the engine does around a game's own functions. One that needs none of it is left bare."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import wraps
from inspect import iscoroutinefunction
from typing import TYPE_CHECKING, Any

import attrs

from tablekit.core.declare.actions import Action
from tablekit.core.declare.arguments import CardIn, CardsIn, Number, OneOf, Text
from tablekit.core.declare.zones import CARD, EVERYONE, Counter, Zone

if TYPE_CHECKING:
    from tablekit.core.state.table import Table

Procedure = Callable[..., Any]


@attrs.frozen
class Framing:
    """What a game's zones and counters call for."""

    shows_ends: bool
    has_secret_counters: bool
    has_card_counters: bool

    @classmethod
    def of(cls, declared: Sequence[Zone | Counter]) -> Framing:
        """Read it from their declarations."""
        zones = [each for each in declared if isinstance(each, Zone)]
        counters = [each for each in declared if isinstance(each, Counter)]
        return cls(
            any(each.top_only or each.bottom_shows for each in zones),
            any(each.seen_by is not EVERYONE and not each.deducible for each in counters),
            any(each.per is CARD for each in counters),
        )

    def withheld(self, action: Action) -> tuple[int, ...]:
        """The arguments that are not told while an action asks, as it may yet keep them secret."""
        if action.public or action.secret or not iscoroutinefunction(action.effect):
            return ()
        return tuple(
            at
            for at, argument in enumerate(action.arguments.values())
            if (self.has_secret_counters and not isinstance(argument, CardIn | CardsIn))
            or (self.has_card_counters and isinstance(argument, Number | OneOf | Text))
        )

    def action(self, action: Action) -> Action:
        """An action as the engine runs it."""
        discloses = bool(self.withheld(action))
        if action.secret or discloses or (self.has_secret_counters and not action.public):
            return attrs.evolve(action, effect=_veiled(action.effect, action.secret, discloses))
        return attrs.evolve(action, effect=self.run(action.effect)) if self.shows_ends else action

    def run(self, run: Procedure) -> Procedure:
        """An effect, a step or a trigger, after which the ends of piles are shown."""
        if not self.shows_ends:
            return run

        def showing(table: Table, *given: object) -> object:
            value = run(table, *given)
            if table._disturbed:
                table._show_ends()
            return value

        async def asking(table: Table, *given: object) -> object:
            value = await run(table, *given)
            table._show_ends()
            return value

        return wraps(run)(asking if iscoroutinefunction(run) else showing)


def _veiled(effect: Procedure, is_secret: bool, discloses: bool) -> Procedure:
    def veiled(table: Table, seat: int, *values: object) -> object:
        veil = table._veil(seat, is_secret)
        value = effect(table, seat, *values)
        veil.lift(table)
        return value

    async def asking(table: Table, seat: int, *values: object) -> object:
        veil = table._veil(seat, is_secret)
        value = await effect(table, seat, *values)
        veil.lift(table)
        if discloses:
            veil.disclose(table)
        return value

    return wraps(effect)(asking if iscoroutinefunction(effect) else veiled)
