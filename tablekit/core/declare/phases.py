"""The order of play, as a game declares it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING

import attrs

from tablekit.core.declare.actions import Action
from tablekit.core.declare.zones import Who

if TYPE_CHECKING:
    from tablekit.core.hidden.views import View
    from tablekit.core.state.table import Table


@attrs.frozen
class Step:
    """Something that happens by itself, such as the deal. It is named for its function.

    `then` is the name of what follows, or a function of the table that gives it. By default
    that is the next in the list, and the last in the list repeats.
    """

    run: Callable[[Table], object] = attrs.field(validator=attrs.validators.is_callable())
    then: str | Callable[[Table], str] | None = attrs.field(default=None, kw_only=True)

    @property
    def name(self) -> str:
        """The name by which `then` and house rules refer to it."""
        return self.run.__name__


@attrs.frozen
class Phase:
    """A time when seats choose among `actions`. When all have done so, `then` follows.

    The seat whose turn it is acts, unless `who` is EVERYONE or a function of the table that
    gives seats; several seats act at once and in secret. A seat for which `until(table, seat)`
    holds is done, even before it has moved. `prompt` tells people what to do, and may be a
    function of their view.
    """

    name: str
    actions: Sequence[Action]
    who: Who | Callable[[Table], Iterable[int]] | None = attrs.field(default=None, kw_only=True)
    until: Callable[[Table, int], object] | None = attrs.field(default=None, kw_only=True)
    then: str | Callable[[Table], str] | None = attrs.field(default=None, kw_only=True)
    prompt: str | Callable[[View], str] = attrs.field(default="", kw_only=True)
