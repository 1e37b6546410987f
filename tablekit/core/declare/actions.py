"""Actions and rules, as a game declares them."""

from collections.abc import Callable, Sequence
from typing import Any

import attrs

from tablekit.core.declare.arguments import Argument


@attrs.frozen(eq=False)
class Action:
    """Something that a seat can do. Make one with `action`."""

    name: str
    effect: Callable[..., object]
    arguments: dict[str, Argument]
    again: bool
    final: bool
    secret: bool
    says: str
    public: bool = False

    def __eq__(self, other: object) -> bool:
        """Moves and answers give an action by name, and `answer.action == trash` should hold."""
        return other is self or (isinstance(other, str) and other == self.name)

    def __hash__(self) -> int:
        return hash(self.name)

    @property
    def help(self) -> str:
        """The first line of the effect's docstring."""
        return (self.effect.__doc__ or "").strip().partition("\n")[0]


def action(
    name: str = "",
    /,
    *,
    again: bool = False,
    final: bool = False,
    secret: bool = False,
    public: bool = False,
    says: str = "",
    **arguments: Argument,
) -> Callable[[Callable[..., object]], Action]:
    """Declare `effect(table, seat, *arguments)` as an action, named for it unless `name` is given.

    A move ends the seat's part in the phase, unless the action lets it go `again`. A `final`
    move cannot be taken back. The others are not told what a `secret` move was, and are
    always told a `public` one, less any cards that they have not seen. `says` is its line in
    the log, in the past tense, with `{seat}` and the arguments in braces.
    """
    if not isinstance(name, str):
        raise TypeError("write @action() with its brackets")
    if any(isinstance(flag, Argument) for flag in (again, final, secret, public, says)):
        raise TypeError("an argument cannot be called again, final, secret, public or says")
    for key, kind in arguments.items():
        if isinstance(kind, type):
            raise TypeError(f"write {key}={kind.__name__}(...) with its brackets")
    if public and secret:
        raise TypeError("an action cannot be both public and secret")

    def declare(effect: Callable[..., object]) -> Action:
        called = name or effect.__name__.strip("_").replace("_", "-")
        return Action(called, effect, arguments, again, final, secret, says, public)

    return declare


@attrs.frozen(eq=False)
class Rule:
    """A condition on actions, with the reason given when it refuses. Make one with `rule`."""

    name: str
    actions: tuple[str, ...]
    reason: str
    test: Callable[..., Any]
    narrows: bool
    deduce: bool
    during: tuple[str, ...]

    def __call__(self, *arguments: Any) -> bool:
        """Whether the rule allows these arguments, so that other rules can ask it too."""
        return bool(self.test(*arguments))


def rule(
    actions: Action | str | Sequence[Action | str],
    reason: str,
    *,
    name: str = "",
    during: str | Sequence[str] = (),
    narrows: bool = False,
    deduce: bool = False,
) -> Callable[[Callable[..., object]], Rule]:
    """Declare `test(table, seat, *arguments)` as a rule on one action or several.

    It is named for the test, unless `name` is given.

    The test takes as many of the action's leading arguments as it needs and says whether they
    are allowed. A rule that `narrows` is given all the candidates for the last of those, and
    returns the ones allowed, which is faster and suits "if you can". With `deduce`, samples ask
    it which cards another seat cannot hold, given what it played. It holds in every phase, or
    only `during` those named. For a set of cards, a rule that narrows is given the single cards.
    """
    several = [actions] if isinstance(actions, Action | str) else actions
    names = tuple(each if isinstance(each, str) else each.name for each in several)
    phases = (during,) if isinstance(during, str) else tuple(during)

    def declare(test: Callable[..., object]) -> Rule:
        return Rule(name or test.__name__, names, reason, test, narrows, deduce, phases)

    return declare
