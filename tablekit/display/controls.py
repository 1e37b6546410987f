"""What a seat can do, as controls.

A front end keeps the attempts whose picks begin with those chosen so far, and offers their
next picks. A pick that leads to no legal attempt is dimmed, with the reason.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any

from msgspec import Struct

from tablekit.core.declare.arguments import CardIn, OtherSeat, PositionIn, SlotOf
from tablekit.core.declare.cards import Card
from tablekit.core.declare.standard import SUIT_NAMES
from tablekit.core.hidden.views import View
from tablekit.core.internal import blaming, offer_of, rulebook
from tablekit.core.play.match import Match
from tablekit.core.play.parsing import usage
from tablekit.core.rulebook.choices import Choice
from tablekit.core.rulebook.moves import Move, Offer
from tablekit.core.rulebook.places import key_of
from tablekit.core.text import printable
from tablekit.display.faces import Cast, value_text, words

_KINDS = {CardIn: "card", PositionIn: "position", SlotOf: "slot", OtherSeat: "seat"}


class Pick(Struct, frozen=True):
    """One argument of a move."""

    kind: str
    """`card`, `position`, `slot`, `seat`, or `value` for anything else."""
    value: str
    """As typed: a card's name, a position from 1, and so on."""
    label: str
    stack: str = ""
    """The key of the stack that holds the card or position, or that is the slot."""


class Attempt(Struct, frozen=True):
    """A move, legal or not."""

    move: str
    picks: tuple[Pick, ...]
    refusal: str = ""
    """Why it is not allowed; empty if it is."""


class Control(Struct, frozen=True):
    """An action and all its attempts."""

    name: str
    label: str
    help: str
    usage: str
    asks: tuple[str, ...]
    """The names of its arguments."""
    attempts: tuple[Attempt, ...]


class Controls(Struct, frozen=True):
    """All that a seat can do now."""

    prompt: str
    actions: tuple[Control, ...]
    """Empty for a seat that is not to act."""
    taken: tuple[Attempt, ...]
    """The run of its moves, oldest first, that it can still take back."""


def controls_of(match: Match, seat: int, cast: Cast) -> Controls:
    """The controls for a seat, from its view and its legal and refused moves alone."""
    view = match.view(seat, since=match.log_length)
    taken = tuple(_attempt(view, cast, move, "") for move in match.open_moves(seat))
    if seat not in view.to_act:
        return Controls("", (), taken)
    verdicts = dict.fromkeys(match.legal_moves(seat), "") | match.refused_moves(seat)
    stage = rulebook(view.game).stages[view.phase]
    actions = tuple(
        _control(
            offer,
            (_attempt(view, cast, m, why) for m, why in verdicts.items() if offer_of(m) is offer),
        )
        for offer in stage.offers
    )
    with blaming(match, "wording the prompt"):
        prompt = stage.prompt(view) if callable(stage.prompt) else stage.prompt
    return Controls(printable(prompt) or _prompt(actions, stage.offers), actions, taken)


def label_of(attempt: Attempt) -> str:
    """A move as people read it."""
    return " ".join([attempt.move.split()[0], *(pick.label for pick in attempt.picks)])


def _control(offer: Offer, attempts: Iterable[Attempt]) -> Control:
    action = offer.action
    asks = tuple(words(choice.name) for choice in offer.choices)
    label = words(action.name).capitalize()
    return Control(action.name, label, printable(action.help), usage(offer), asks, tuple(attempts))


def _prompt(actions: Sequence[Control], offers: Sequence[Offer]) -> str:
    possible = [each for each in actions if any(not a.refusal for a in each.attempts)]
    told = [(each.help or each.label).rstrip(".") for each in possible]
    told = [text[:1].lower() + text[1:] for text in told]
    closed = {gate.reason for offer in offers for gate in offer.gates}
    misfits = [a for each in actions if each not in possible for a in each.attempts]
    if len(possible) == 1 and any(attempt.refusal not in closed for attempt in misfits):
        return f"Nothing fits: {told[0]}."
    sentence = ", or ".join(told)
    return f"{sentence[:1].upper()}{sentence[1:]}."


def _attempt(view: View, cast: Cast, move: Move, refusal: str) -> Attempt:
    choices = offer_of(move).choices
    if len(choices) == 1 and isinstance(choices[0].argument, CardIn):
        places = choices[0].places(rulebook(view.game), view.seat or 0, ())
        for place in places:
            if move.args[0] in view.zones[place.key]:
                return _with_card(str(move), move.args[0], place.key, refusal)
    picks = tuple(
        _pick(view, cast, choice, move.args[: number + 1])
        for number, choice in enumerate(offer_of(move).choices)
    )
    return Attempt(str(move), picks, printable(refusal))


@lru_cache(maxsize=8_192)
def _with_card(move: str, card: Card, stack: str, refusal: str) -> Attempt:
    """The usual kind of attempt, of which a large hand has dozens at every move."""
    pick = Pick("card", printable(card.name), value_text(card.to_dict()), stack)
    return Attempt(move, (pick,), printable(refusal))


def _pick(view: View, cast: Cast, choice: Choice, args: Sequence[Any]) -> Pick:
    *earlier, value = args
    kind, typed = _KINDS.get(type(choice.argument), "value"), printable(choice.typed(value))
    if kind == "seat":
        return Pick(kind, typed, cast.names[value])
    if kind == "slot":
        return Pick(kind, typed, typed, key_of(choice.zones[0], value))
    if kind == "value":
        is_suit = set(choice.domain) <= set(SUIT_NAMES)
        return Pick(kind, typed, f"{value_text(value)} {SUIT_NAMES[value]}" if is_suit else typed)
    keys = [place.key for place in choice.places(rulebook(view.game), view.seat or 0, earlier)]
    if kind == "position":
        return Pick(kind, typed, typed, keys[0])
    holder = next((key for key in keys if value in view.zones[key]), "")
    return Pick(kind, typed, value_text(value.to_dict()), holder)
