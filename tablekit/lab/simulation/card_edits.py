"""`--sweep card.NAME.TRAIT=A,B`: a house rule, made on the spot, that changes cards' traits."""

from collections.abc import Generator, Mapping, Sequence
from math import isfinite

import attrs

from tablekit.core.declare.about import HouseRule
from tablekit.core.declare.cards import Card, Deck, Scalar
from tablekit.core.errors import BadInput
from tablekit.core.internal import rulebook
from tablekit.core.play.game import Game
from tablekit.core.text import folded, quoted, unknown
from tablekit.plugins.hooks import hookimpl

PREFIX, NAME = "card.", "swept-cards"
_TRUTHS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


@attrs.frozen(eq=False)
class CardEdits:
    """It can be pickled, so the changed game reaches workers as any other does."""

    game: str
    traits: Mapping[str, Mapping[str, Scalar]]
    """By the name of a card, its new traits."""

    @classmethod
    def of(cls, game: Game, swept: Mapping[str, str]) -> "CardEdits":
        """From keys and values as typed, checked against the game's cards."""
        traits: dict[str, dict[str, Scalar]] = {}
        for key, text in swept.items():
            typed, _, trait = key.removeprefix(PREFIX).rpartition(".")
            if not (typed and trait):
                raise BadInput(f"--sweep takes card.NAME.TRAIT=A,B, not {quoted(key)}")
            card = _meant("card", typed, list(rulebook(game).named))
            own = [each.traits for each in rulebook(game).copies if each.name == card]
            trait = _meant(f"trait of {card}", trait, list({t: 0 for each in own for t in each}))
            if trait in traits.setdefault(card, {}):
                raise BadInput(f"{quoted(key)} is given twice; put all its values in one --sweep")
            others = [each.traits.get(trait) for each in rulebook(game).copies]
            traits[card][trait] = _value(key, text, [each.get(trait) for each in own] + others)
        return cls(game.name, traits)

    @hookimpl
    def tablekit_house_rule(self) -> HouseRule:
        """Its name, which reports leave out."""
        return HouseRule(NAME, game=self.game)

    @hookimpl(wrapper=True, tryfirst=True)
    def tablekit_decks(self) -> Generator[None, list[Sequence[Deck]], list[Sequence[Deck]]]:
        """The others' decks, with the cards changed."""
        answers = yield
        return [
            [attrs.evolve(deck, cards=map(self._edited, deck.cards)) for deck in decks]
            for decks in answers
        ]

    def _edited(self, card: Card) -> Card:
        return card.with_traits(**self.traits[card.name]) if card.name in self.traits else card


def _meant(what: str, typed: str, names: list[str]) -> str:
    found = [typed] if typed in names else [n for n in names if folded(n) == folded(typed)]
    if len(found) != 1:
        raise BadInput(unknown(what, typed, names))
    return found[0]


def _value(key: str, text: str, held: Sequence[Scalar]) -> Scalar:
    """Text as a value of the kind that the trait holds."""
    like = next((each for each in held if each is not None), 0)
    if isinstance(like, str):
        return text
    if isinstance(like, bool):
        if text.lower() not in _TRUTHS:
            raise BadInput(f"{quoted(key)} takes true or false, not {quoted(text)}")
        return _TRUTHS[text.lower()]
    for kind in (int, float):
        try:
            if isfinite(number := kind(text)):
                return number
        except (ValueError, OverflowError):
            continue
    raise BadInput(f"{quoted(key)} takes numbers, not {quoted(text)}")
