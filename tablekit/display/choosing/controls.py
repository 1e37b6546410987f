"""What a seat can do, as controls.

A front end keeps the attempts whose picks begin with those chosen so far, and offers their
next picks. A pick that leads to no legal attempt is dimmed, with the reason. An action with too
many attempts is `stepwise`, and is chosen with `display.drafts` instead.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, groupby, repeat
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from tablekit.core.declare.actions import Rule
from tablekit.core.declare.arguments import CardIn, CardsIn, OtherSeat, PositionIn, SlotOf, Text
from tablekit.core.declare.cards import Card
from tablekit.core.declare.standard import SUIT_NAMES
from tablekit.core.hidden.views import View
from tablekit.core.internal import (
    DECLINE,
    CardChoice,
    Choice,
    Judge,
    Nth,
    Offer,
    Pieces,
    Place,
    SetChoice,
    blaming,
    drawn_order,
    joined,
    judges_of,
    keys_of,
    may_resign,
    offer_of,
    refusing,
    rulebook,
    stage_of,
    usage,
)
from tablekit.core.play.match import Match
from tablekit.core.rulebook.moves import Move
from tablekit.core.text import printable
from tablekit.display.choosing.batches import batch_of
from tablekit.display.faces import Cast, value_text, words

MOST_ATTEMPTS = 400
"""An action with more is stepwise."""
MOST_WHOLE_MOVES = 200
"""What a client that cannot choose stepwise is given, where sets or text are on offer."""
_MOST_PICKS = 300
"""In those of one action, so that large sets do not make a large frame."""
_KINDS = {
    CardIn: "card",
    CardsIn: "card",
    Text: "text",
    PositionIn: "position",
    SlotOf: "slot",
    OtherSeat: "seat",
}


class Pick(Struct, frozen=True):
    """One argument of a move."""

    kind: str
    """`card`, `position`, `slot`, `seat`, `text`, `done` (which closes a set), or else `value`."""
    value: str
    """As typed: a card's name, a position from 1, and so on."""
    label: str
    stack: str = ""
    """The key of the stack that holds the card or position, or that is the slot."""
    index: int | None = None
    """Where a card is in that stack as it is drawn, if it matters which of equal cards is meant."""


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
    stepwise: bool = False
    """Whether its attempts are left out, and it is chosen a pick at a time."""
    refusal: str = ""
    """Why a stepwise action cannot be used at all now; empty if it can."""
    declines: bool = False
    """Whether it is the `pass` that leaves a question unanswered."""
    batch: int = 0
    """How many more times it must be made, if a table may gather those and confirm them at once."""

    @property
    def is_possible(self) -> bool:
        """Whether it has a legal move."""
        return not self.refusal if self.stepwise else any(not a.refusal for a in self.attempts)


class Controls(Struct, frozen=True):
    """All that a seat can do now."""

    prompt: str
    actions: tuple[Control, ...]
    """Empty for a seat that is not to act."""
    taken: tuple[Attempt, ...]
    """The run of its moves, oldest first, that it can still take back."""
    can_resign: bool = False
    """Whether the move `resign` would be taken."""


def controls_of(
    match: Match,
    seat: int,
    cast: Cast,
    listed: bool = False,
    view: View | None = None,
    batch: int = 0,
) -> Controls:
    """The controls for a seat, from its view and what the rules say of its moves alone.

    With `listed`, nothing is stepwise: sets and text come as a few whole legal moves. Give the
    seat's present `view` if it is to hand, and its `batch` if that is known.
    """
    view = view or match.view(seat, since=match.log_length)
    taken = tuple([attempt_of(view, cast, move, "") for move in match.open_moves(seat)])
    if seat not in view.to_act:
        return Controls("", (), taken, may_resign(match, seat))
    with blaming(match, f"listing the moves of seat {seat}"):
        judges = judges_of(match, seat)
        if listed and any(judge.offer.has_pieces for judge in judges):
            actions = tuple(_some_whole_moves(view, cast, judges))
        else:
            actions = tuple(_control(match, view, cast, judge, judges, listed) for judge in judges)
    if batch := batch_of(match, seat, judges, batch):
        actions = (replace(actions[0], batch=batch),)
    with blaming(match, "wording the prompt"):
        prompt = view.question.prompt if view.question else stage_of(match).prompt
        prompt = prompt(view) if callable(prompt) else prompt
    prompt = printable(prompt) or _prompt(actions, [judge.offer for judge in judges])
    return Controls(prompt, actions, taken, may_resign(match, seat))


def label_of(attempt: Attempt) -> str:
    """A move as people read it."""
    return " ".join([attempt.move.split()[0], *(pick.label for pick in attempt.picks)])


def pick_of(view: View, cast: Cast, choice: Choice, earlier: Sequence[Any], key: Any) -> Pick:
    """The pick for one argument of a move or, of a set, for one card."""
    kind, typed = _KINDS.get(type(choice.argument), "value"), printable(choice.typed(key))
    if kind == "seat":
        return Pick(kind, typed, cast.names[key])
    if kind == "value" and all(each in SUIT_NAMES for each in choice.domain):
        return Pick(kind, typed, f"{value_text(key)} {SUIT_NAMES[key]}")
    if kind in ("value", "text"):
        return Pick(kind, typed, typed)
    places = choice.places(rulebook(view.game), view.seat or 0, earlier)
    if kind != "card":
        return Pick(kind, typed, typed, places[key - 1 if kind == "slot" else 0].key)
    assert isinstance(choice, CardChoice), "it is of the kind"
    face, number = key if isinstance(key, Nth) else (key, 1)
    label, is_told_apart = value_text(face.to_dict()), choice.is_numbered or isinstance(key, Nth)
    is_top = isinstance(choice.argument, CardIn) and choice.argument.top
    for place in places:
        cards = view.zones[place.key]
        for at in range(len(cards))[-1 if is_top else 0 :]:
            if cards[at] is face or (is_told_apart and str(cards[at]) == face.name):
                if (number := number - 1) > 0:
                    continue
                is_needed = is_told_apart or isinstance(choice, SetChoice)
                index = list(drawn_order(view, place)).index(at) if is_needed else None
                return Pick(kind, typed, label, place.key, index)
    return Pick(kind, typed, label)


def _control(
    match: Match, view: View, cast: Cast, judge: Judge, judges: Sequence[Judge], listed: bool
) -> Control:
    offer = judge.offer
    if not listed and _is_stepwise(judge):
        rule = judge.shut() or (None if judge.can_finish() else _why_not(judge))
        return _named(offer, (), stepwise=True, refusal=printable(rule.reason) if rule else "")
    if listed or all(each.offer.is_small for each in judges):
        runs = groupby(match.legal_moves(judge.seat), offer_of)
        legal = [*chain.from_iterable(moves for whose, moves in runs if whose is offer.bare)]
    else:
        legal = [move for part in judge.legal() for move in part]
    refused = judge.refused() if any(offer.rules) or judge.shut() else []
    moves = legal + [move for move, _ in refused]
    refusals = [""] * len(legal) + [rule.reason for _, rule in refused]
    return _named(offer, _attempts(view, cast, offer, moves, refusals))


def _attempts(
    view: View, cast: Cast, offer: Offer, moves: Sequence[Move], refusals: Sequence[str]
) -> Iterator[Attempt]:
    if places := _places_of_one_card(view, offer):
        cards, stack = [move.args[0] for move in moves], places[0].key
        if set(cards).issubset(view.zones[stack]):
            return map(_with_card, moves, cards, repeat(stack), refusals)
    return map(attempt_of, repeat(view), repeat(cast), moves, refusals)


def _is_stepwise(judge: Judge) -> bool:
    """Whether an action has sets or text, or too many attempts, going by each first candidate."""
    offer = judge.offer
    if offer.has_pieces or [isinstance(each, CardChoice) for each in offer.choices] == [True]:
        return offer.has_pieces
    earlier: tuple[Any, ...] = ()
    attempts = 1
    while attempts and len(earlier) < len(offer.choices):
        values = judge.candidates(earlier)
        attempts, earlier = attempts * len(values), (*earlier, *values[:1])
    return attempts > MOST_ATTEMPTS


def _why_not(judge: Judge) -> Rule:
    return next(filter(None, Pieces(judge).options().values()), refusing("there is no choice"))


def _some_whole_moves(view: View, cast: Cast, judges: Sequence[Judge]) -> Iterator[Control]:
    """Legal moves from all over each action's list, which share the allowance evenly."""
    lists, left, shares = [joined(judge.legal()) for judge in judges], MOST_WHOLE_MOVES, {}
    for done, at in enumerate(sorted(range(len(lists)), key=lambda at: len(lists[at]))):
        shares[at] = min(len(lists[at]), left // (len(lists) - done))
        left -= shares[at]
    for at, (judge, moves) in enumerate(zip(judges, lists, strict=True)):
        # The smallest sets come first and are the likeliest to be wanted, so half are those.
        first = (shares[at] + 1) // 2
        rest, more = len(moves) - first, shares[at] - first
        chosen = [*range(first), *(first + n * rest // more for n in range(more))]
        attempts = [attempt_of(view, cast, moves[n], "") for n in chosen]
        while judge.offer.has_pieces and sum(len(a.picks) for a in attempts[1:]) > _MOST_PICKS:
            attempts.pop()
        yield _named(judge.offer, attempts)


def _named(
    offer: Offer, attempts: Iterable[Attempt], stepwise: bool = False, refusal: str = ""
) -> Control:
    return replace(_blank(offer), attempts=tuple(attempts), stepwise=stepwise, refusal=refusal)


@lru_cache(maxsize=1_024)
def _blank(offer: Offer) -> Control:
    action = offer.action
    return Control(
        name=action.name,
        label=words(action.name).capitalize(),
        help=printable(action.help),
        usage=usage(offer),
        asks=tuple(words(choice.name) for choice in offer.choices),
        attempts=(),
        declines=offer is offer_of(DECLINE),
    )


def _prompt(actions: Sequence[Control], offers: Sequence[Offer]) -> str:
    possible = [each for each in actions if each.is_possible]
    told = [(each.help or each.label).rstrip(".") for each in possible]
    told = [text[:1].lower() + text[1:] for text in told]
    closed = {gate.reason for offer in offers for gate in offer.gates}
    misfits = [a for each in actions if each not in possible for a in each.attempts]
    if len(possible) == 1 and any(attempt.refusal not in closed for attempt in misfits):
        return f"Nothing fits: {told[0]}."
    sentence = ", or ".join(told)
    return f"{sentence[:1].upper()}{sentence[1:]}."


def attempt_of(view: View, cast: Cast, move: Move, refusal: str) -> Attempt:
    """A move with its picks."""
    offer = offer_of(move)
    if places := _places_of_one_card(view, offer):
        holding = [place for place in places if move.args[0] in view.zones[place.key]]
        return _with_card(move, move.args[0], holding[0].key if holding else "", refusal)
    picks = tuple(
        pick_of(view, cast, choice, move.args[:at], one)
        for at, (choice, key) in enumerate(zip(offer.choices, keys_of(move), strict=True))
        for one in (key if isinstance(choice, SetChoice) else [key])
    )
    return Attempt(str(move), picks, printable(refusal))


def _places_of_one_card(view: View, offer: Offer) -> Sequence[Place]:
    """Where the card is chosen, if an action takes just one and any copy of it will do."""
    choices = offer.choices
    if len(choices) != 1 or type(choices[0]) is not CardChoice or choices[0].is_numbered:
        return ()
    return choices[0].places(rulebook(view.game), view.seat or 0, ())


@lru_cache(maxsize=8_192)
def _with_card(move: str, card: Card, stack: str, refusal: str) -> Attempt:
    """The usual kind of attempt, of which a large hand has dozens at every move."""
    pick = Pick("card", printable(card.name), value_text(card.to_dict()), stack)
    return Attempt(str(move), (pick,), printable(refusal))
