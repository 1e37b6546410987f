"""A house rule that is only data: new traits for some cards. Sweeps make it, and saves hold it."""

from collections.abc import Generator, Mapping, Sequence

import attrs

from tablekit import BadInput, DeclarationError, HouseRule
from tablekit.core.declare.cards import Card, Deck, Scalar
from tablekit.loading.hooks import hookimpl

NAME = "swept-cards"

NewTraits = Mapping[str, Mapping[str, Scalar]]
"""By the name of a card."""


@attrs.frozen
class Edited(HouseRule):
    """How a loaded game lists it."""

    traits: NewTraits = attrs.field(kw_only=True)


@attrs.frozen(eq=False)
class CardEdits:
    """It can be pickled, so the changed game reaches workers as any other does."""

    game: str
    traits: NewTraits

    @hookimpl
    def tablekit_house_rule(self) -> HouseRule:
        """Its name, which reports leave out."""
        return Edited(NAME, game=self.game, traits=self.traits)

    @hookimpl(wrapper=True, tryfirst=True)
    def tablekit_decks(self) -> Generator[None, list[Sequence[Deck]], list[Sequence[Deck]]]:
        """The others' decks, with the cards changed."""
        answers = yield
        return [
            [attrs.evolve(deck, cards=map(self._edited, deck.cards)) for deck in decks]
            for decks in answers
        ]

    def _edited(self, card: Card) -> Card:
        try:
            return card.with_traits(**self.traits[card.name]) if card.name in self.traits else card
        except (DeclarationError, TypeError):
            raise BadInput(f"{card} cannot have the traits that it was given") from None
