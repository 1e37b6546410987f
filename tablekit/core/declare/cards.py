"""Cards, and the decks in which a game declares them."""

from collections.abc import Iterable
from os import PathLike
from typing import TYPE_CHECKING, Any

import attrs

from tablekit.core.errors import DeclarationError

Scalar = str | int | float | bool | None


@attrs.frozen(eq=False, init=False, repr=False, slots=False)
class Card:
    """A name, which is what players type, and traits, which read as attributes.

    Every table draws the traits `text`, `emoji`, `colour` and `label` (shown for the name).
    `photo` is an image file for tables that can show one; it is no trait, and is in no view.
    Cards compare by identity: two copies of a card are two cards.
    """

    name: str
    photo: PathLike[str] | None

    def __init__(
        self, name: str, /, *, photo: PathLike[str] | None = None, **traits: Scalar
    ) -> None:
        if not isinstance(name, str) or not name.strip():
            raise DeclarationError(f"a card's name must be some text, not {name!r}")
        for trait, value in traits.items():
            if trait == "name" or hasattr(Card, trait):
                raise DeclarationError(f"card {name!r}: a trait cannot be called {trait!r}")
            if not isinstance(value, Scalar):
                raise DeclarationError(
                    f"card {name!r}: trait {trait!r} must be text, a number, a bool or None"
                )
        # Real attributes: rules read them several times faster than through __getattr__.
        for attribute, held in {"name": " ".join(name.split()), "photo": photo, **traits}.items():
            object.__setattr__(self, attribute, held)
        object.__setattr__(self, "_traits", traits)
        object.__setattr__(self, "_facts", frozenset(self.to_dict().items()))

    @property
    def traits(self) -> dict[str, Scalar]:
        """Everything about the card but its name."""
        traits: dict[str, Scalar] = self._traits
        return traits.copy()

    def with_traits(self, **traits: Scalar) -> "Card":
        """A new card like this one, with traits added or changed."""
        return Card(self.name, photo=self.photo, **{**self._traits, **traits})

    def to_dict(self) -> dict[str, Scalar]:
        """The card as a view's JSON shows it."""
        return {"name": self.name, **self._traits}

    def _has(self, traits: dict[str, Scalar]) -> bool:
        facts: frozenset[object] = self._facts
        return traits.items() <= facts

    def __str__(self) -> str:
        return self.name

    def __repr__(self) -> str:
        return f"<Card {self.name}>"

    if TYPE_CHECKING:
        # The usual traits have types, so that rules which compare them pass a strict mypy.
        @property
        def number(self) -> int: ...
        @property
        def rank(self) -> int: ...
        @property
        def points(self) -> int: ...
        @property
        def suit(self) -> str: ...
        @property
        def colour(self) -> str: ...
        @property
        def text(self) -> str: ...
        def __getattr__(self, trait: str) -> Any: ...


def _as_cards(cards: Iterable[Card]) -> tuple[Card, ...]:
    return tuple(cards)


@attrs.frozen
class Deck:
    """Cards, bottom first, and the zone in which they start, unshuffled.

    Where the zone is one a seat, team or slot, each gets a set of its own, unless `owner`
    names the one that gets this deck. Repeat a card for several copies of it.
    """

    cards: tuple[Card, ...] = attrs.field(converter=_as_cards)
    into: str
    owner: int | None = attrs.field(default=None, kw_only=True)
