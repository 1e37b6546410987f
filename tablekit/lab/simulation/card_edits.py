"""`--sweep card.NAME.TRAIT=A,B`: the changes to cards' traits that it asks for."""

from collections.abc import Mapping, Sequence

from tablekit import BadInput, Game
from tablekit.core.declare.cards import Scalar
from tablekit.core.declare.options import Option
from tablekit.core.internal import rulebook
from tablekit.core.text import folded, quoted, unknown
from tablekit.loading.card_edits import CardEdits

PREFIX = "card."


def edits_of(game: Game, swept: Mapping[str, str]) -> CardEdits:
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
    return CardEdits(game.name, traits)


def _meant(what: str, typed: str, names: list[str]) -> str:
    found = [typed] if typed in names else [n for n in names if folded(n) == folded(typed)]
    if len(found) != 1:
        raise BadInput(unknown(what, typed, names))
    return found[0]


def _value(key: str, text: str, held: Sequence[Scalar]) -> Scalar:
    """Text as a value of the kind that the trait holds, read as an option's would be."""
    like = next((each for each in held if each is not None), 0)
    kind = type(like) if isinstance(like, str | bool) else float
    value: Scalar = Option(key, None, kind, (), False, False).value_of(text, trusted=False)
    return int(value) if isinstance(value, float) and value.is_integer() else value
