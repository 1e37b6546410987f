"""What a question offers. It is worked out once for each way in which a game asks."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache
from itertools import chain
from types import FunctionType
from typing import TYPE_CHECKING, Any

import attrs

from tablekit.core.declare.actions import Action, Rule
from tablekit.core.declare.arguments import Count, as_bounds
from tablekit.core.rulebook.checking import required_by
from tablekit.core.rulebook.choices import CardChoice, SetChoice
from tablekit.core.rulebook.compiling import Condition, Lister, finder, lister
from tablekit.core.rulebook.moves import DECLINE, Offer

if TYPE_CHECKING:
    from tablekit.core.rulebook.book import Stage

Test = Callable[..., object] | None
"""A question's `only` or `each`."""
NOT_NOW = "that is not one of the choices now"


class Menu:
    """Some actions, with a `Condition` among their rules wherever `only` or `each` is asked."""

    def __init__(self, offers: Sequence[Offer]) -> None:
        self.offers, self.names = offers, tuple([offer.action.name for offer in offers])
        self.is_telling = any(offer.choices or offer.gates for offer in offers)
        """Whether a seat may be unable to answer."""
        self.has_move = finder(offers)
        self.worded = lru_cache(maxsize=32)(self._worded)

    @cached_property
    def legal(self) -> Lister:
        """It lists a seat's answers."""
        return lister(self.offers)

    @cached_property
    def legal_or_pass(self) -> Lister:
        """The same, for a seat that may pass."""
        return lister(with_a_pass(self.offers))

    def _worded(self, prompt: str) -> Sequence[Offer]:
        """The offers, with a question's prompt in the reasons that its conditions give."""

        def worded(rules: Sequence[Rule]) -> list[Rule]:
            reason = f"{NOT_NOW} ({prompt.rstrip('.')})"
            return [attrs.evolve(r, reason=reason) if r.reason is NOT_NOW else r for r in rules]

        rules = (rule for offer in self.offers for rule in chain(offer.gates, *offer.rules))
        if not (prompt and any(rule.reason is NOT_NOW for rule in rules)):
            return self.offers
        return [
            offer.with_rules(worded(offer.gates), [*map(worded, offer.rules)])
            for offer in self.offers
        ]


def with_a_pass(offers: Sequence[Offer]) -> list[Offer]:
    """The offers and the pass that declines, which takes the place of a game's own bare one."""
    kept = (each for each in offers if each.choices or each.action.name != DECLINE.action)
    return [*kept, DECLINE._offer]


def menu_of(
    stage: Stage, actions: Any, only: Test = None, each: Test = None, count: Count | None = None
) -> Menu:
    """The menu for the arguments of `Table.ask`."""
    if type(actions) is Action:
        names: object = actions.name
    else:
        is_several = isinstance(actions, (tuple, list, Sequence)) and type(actions) is not str
        actions = actions if is_several else [actions]
        names = tuple([action.name if type(action) is Action else None for action in actions])
    # A lambda is made anew at each asking, but its code says what it takes.
    is_plain = type(only) is FunctionType and not only.__dict__
    takes = only.__code__ if is_plain else only and tuple(required_by(only))  # type: ignore[union-attr]
    key = names, takes, each is None, count if count is None else as_bounds(count)
    if (menu := stage.menus.get(key)) is None:
        offers = [_askable(stage, one) for one in ([actions] if type(names) is str else actions)]
        menu = stage.menus[key] = Menu(_narrowed(offers, only, each, count))
    return menu


def _askable(stage: Stage, action: object) -> Offer:
    """An action, under the rules that hold in a phase or step."""
    if not isinstance(action, Action):
        raise TypeError(f"{action!r} is not an @action function")
    if action.name not in stage.askable:
        raise LookupError(f"to ask for {action.name!r}, list it in tablekit_questions")
    return stage.askable[action.name]


def _narrowed(offers: list[Offer], only: Test, each: Test, count: Count | None) -> list[Offer]:
    wanted = required_by(only) if only else []
    by_name = [offer for offer in offers if {"seat", *offer.action.arguments}.issuperset(wanted)]
    narrowed = []
    for offer in offers:
        choices, rules = list(offer.choices), [list(own) for own in (offer.gates, *offer.rules)]
        for at, choice in enumerate(choices):
            if count is not None and isinstance(choice, SetChoice):
                choices[at] = attrs.evolve(choice, count=as_bounds(count))
            if each and isinstance(choice, CardChoice):
                rules[at + 1].append(Rule("", (), NOT_NOW, Condition(None), True, False, ()))
        if only and (offer in by_name or not by_name):
            names = ["seat", *offer.action.arguments]
            leading = iter(range(1, len(wanted) + 1))
            order = [names.index(n) if by_name or n == "seat" else next(leading) for n in wanted]
            if (depth := max(order, default=0)) < len(names):
                test = Condition(tuple(order))
                rules[depth].append(Rule("", (), NOT_NOW, test, False, False, ()))
            elif len(offers) == 1:
                given = ", ".join(names[1:])
                raise TypeError(f"only= takes ({', '.join(wanted)}), but is given ({given})")
        narrowed.append(offer.with_rules(rules[0], rules[1:], tuple(choices)))
    return narrowed
