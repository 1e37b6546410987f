"""A game's declarations, and the look-up tables that the engine makes of them once."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from hashlib import sha256
from typing import TYPE_CHECKING, Any

import attrs

from tablekit.core.declare.about import About, Bots, HouseRule
from tablekit.core.declare.actions import Action, Rule
from tablekit.core.declare.cards import Card, Deck, Scalar
from tablekit.core.declare.phases import Phase, Step
from tablekit.core.declare.triggers import Trigger
from tablekit.core.declare.zones import Counter, Zone
from tablekit.core.result import Result
from tablekit.core.rulebook.choices import Choice
from tablekit.core.rulebook.compiling import Lister
from tablekit.core.rulebook.moves import Offer
from tablekit.core.rulebook.places import Address, Cell, Place
from tablekit.core.seating import Seating

if TYPE_CHECKING:
    from tablekit.core.hidden.views import View
    from tablekit.core.rulebook.menus import Menu
    from tablekit.core.state.table import Table

CardState = tuple[Scalar, ...]
"""The values of a card's counters, in the order in which they were declared."""


@attrs.frozen(kw_only=True)
class Declaration:
    """What the hooks gave: the game's first, then its house rules'."""

    about: About
    options: Any
    seats: int
    decks: Sequence[Deck]
    zones: Sequence[Zone | Counter]
    phases: Sequence[Phase | Step]
    rules: Sequence[Rule]
    questions: Sequence[Action]
    triggers: Sequence[Trigger]
    win_condition: Callable[[Table], Result | None]
    bots: Bots
    house_rules: Sequence[HouseRule]


@attrs.frozen(eq=False, kw_only=True)
class Stage:
    """A step or a phase in a loaded game. It holds all that a move needs, one look-up away."""

    name: str
    then: Callable[[Table], str]
    next: str | None
    """What `then` gives, if that is always the same."""
    outcome: Callable[[Table], Result | None]
    """The win condition."""
    run: Callable[[Table], object] | None
    """What happens as it begins: a step's function, after any house rule's."""
    may_ask: bool
    """Whether `run` is async."""
    needs_flow: bool
    """Whether the game has questions or triggers."""
    askable: dict[str, Offer]
    """Every action of the game, under the rules that hold here."""
    offers: tuple[Offer, ...] = ()
    legal: Lister = lambda table, seat: ()
    who: Callable[[Table], Iterable[int]] | None = None
    is_for_all: bool = False
    """Whether every seat that is still in acts."""
    until: Callable[[Table, int], object] | None = None
    prompt: str | Callable[[View], str] = ""
    is_one_turn: bool = False
    """Whether it is simply the move of the seat whose turn it is."""
    is_small: bool = True
    unjudged: frozenset[Choice] = frozenset()
    """The arguments for which neither a rule nor a number can tell equal cards apart."""
    menus: dict[object, Menu] = attrs.field(factory=dict, init=False)
    """What has been asked here."""


@attrs.frozen(eq=False, kw_only=True, repr=False)
class Rulebook:
    """Everything about a loaded game that never changes. It holds no secret."""

    about: About
    options: Any
    seating: Seating
    everyone: tuple[int, ...]
    bots: Bots

    zones: dict[str, Zone]
    places: tuple[Place, ...]
    index: dict[Address, int]
    """Where each place is in `places`, and so in a table's piles."""
    spans: dict[str, slice]
    """The same for all the places of a zone."""
    own_spans: dict[tuple[str, int], slice]
    """The same for those of one owner."""
    cells: dict[Address, Cell]
    owned: dict[str, list[Address]]
    """Each counter's cells, in order of owner."""
    group_counters: dict[int, list[Address]]
    """The cells of each group, by the index of its place."""
    resets: dict[tuple[Any, ...], tuple[tuple[Any, ...], ...]] = attrs.field(
        factory=dict, init=False
    )
    """What each call of `Counters.reset` does, worked out when it is first made."""

    cards: tuple[Card, ...]
    numbers: dict[Card, int]
    """Where each card is in `cards`."""
    faces: dict[Card, Card]
    """The first of each card's copies, which stands for them all outside the engine."""
    copies: dict[Card, frozenset[int]]
    """The numbers of each face's copies."""
    order: Callable[[Card], int]
    """A sort key that puts cards as the game declared them, copies together."""
    named: dict[str, Card]
    having: dict[tuple[str, Scalar], frozenset[Card]]
    """The cards that have each name, or each value of a trait."""
    card_counters: tuple[Counter, ...]
    state_index: dict[str, int]
    """Where each of those is in a card's state."""
    holders: frozenset[str]
    """The names of the counters that hold cards."""
    keeps_state: bool
    """Whether any of them is lasting."""
    blank: CardState
    """The state of a card whose counters are all at their starts."""

    start: tuple[tuple[Card, ...], ...]
    start_where: dict[Card, int]
    start_counters: dict[Address, Any]

    rules: tuple[Rule, ...]
    """All that the hooks gave, those that a house rule drops too."""
    offers: dict[str, Offer]
    """Every action, with no rules."""
    may_ask: bool
    """Whether any effect, step or trigger is async."""
    has_pieces: bool
    """Whether any action is chosen a piece at a time."""
    stages: dict[str, Stage]
    opening: Stage

    def rested(self, state: CardState) -> CardState:
        """A card's state once it has left its zone."""
        if not self.keeps_state:
            return self.blank
        pairs = zip(self.card_counters, state, strict=True)
        return tuple([value if counter.lasting else counter.start for counter, value in pairs])

    def fingerprint(self) -> str:
        """Changes with any card or its place at the start, but not with how a card looks.

        Saves of format 1 hold it, so what it covers is frozen.
        """
        import json

        looks = ("text", "emoji", "label")
        piles = {
            place.key: [
                {k: v for k, v in card.to_dict().items() if k not in looks} for card in pile
            ]
            for place, pile in zip(self.places, self.start, strict=True)
            if pile
        }
        return sha256(json.dumps(piles, sort_keys=True).encode()).hexdigest()[:16]
