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

    def action(self, action: Action, has_triggers: bool) -> Action:
        """An action as the engine runs it."""
        discloses = bool(self.withheld(action))
        if action.secret or discloses or (self.has_secret_counters and not action.public):
            effect = _veiled(action, self.has_secret_counters, discloses, has_triggers)
        else:
            effect = self.run(action.effect)
        return attrs.evolve(action, effect=effect)

    def run(self, run: Procedure) -> Procedure:
        """A step, a trigger or an effect that is made in the open."""
        run = _hushed(run) if self.has_secret_counters else run
        return _showing_ends(run) if self.shows_ends else run


def _showing_ends(run: Procedure) -> Procedure:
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


def _hushed(run: Procedure) -> Procedure:
    def hushed(table: Table, *given: object) -> object:
        with table._hush():
            return run(table, *given)

    async def asking(table: Table, *given: object) -> object:
        with table._hush():
            return await run(table, *given)

    return wraps(run)(asking if iscoroutinefunction(run) else hushed)


def _veiled(action: Action, has_secrets: bool, discloses: bool, has_triggers: bool) -> Procedure:
    effect: Procedure = action.effect

    def veiled(table: Table, seat: int, *values: object) -> object:
        veil = table._veil(seat, action.secret, has_secrets, values)
        value = effect(table, seat, *values)
        veil.lift(table)
        return value

    async def asking(table: Table, seat: int, *values: object) -> object:
        veil = table._veil(seat, action.secret, has_secrets, values)
        value = effect(table, seat, *values)
        value = await value if asks else value
        await veil.settle(table)
        if discloses:
            veil.disclose(table)
        return value

    asks = iscoroutinefunction(effect)
    return wraps(effect)(asking if asks or has_triggers else veiled)
