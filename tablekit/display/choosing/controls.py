"""What a seat can do: its actions, and the taps with which a move begins."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, groupby
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from tablekit import Match, Rule, View
from tablekit.core.internal import (
    DECLINE,
    CardChoice,
    GridChoice,
    Judge,
    Offer,
    Pieces,
    blaming,
    judges_of,
    may_resign,
    offer_of,
    refusing,
    stage_of,
    usage,
)
from tablekit.core.text import printable
from tablekit.display.choosing.batches import batch_of
from tablekit.display.choosing.chooser import Chooser
from tablekit.display.choosing.pieces import Attempt, Control, attempt_made, attempt_of, attempts_of
from tablekit.display.choosing.taps import Choices
from tablekit.display.faces import Cast, words
from tablekit.display.looks import layout_of

MOST_ATTEMPTS = 400
"""An action with more is stepwise."""
MOST_WHOLE_MOVES = 200
"""What a client that cannot choose stepwise is given, where sets or text are on offer."""
_MOST_PIECES = 300
"""In those of one action, so that large sets do not make a large frame."""


class Controls(Struct, frozen=True):
    """All that a seat can do now."""

    prompt: str
    actions: tuple[Control, ...]
    """Empty for a seat that is not to act."""
    taken: tuple[Attempt, ...]
    """The run of its moves, oldest first, that it can still take back."""
    can_resign: bool = False
    """Whether the move `resign` would be taken."""
    choices: Choices | None = None
    """What can be tapped first, if the seat is to act."""


def controls_of(
    match: Match,
    seat: int,
    cast: Cast,
    listed: bool = False,
    view: View | None = None,
    batch: int = 0,
) -> Controls:
    """The controls for a seat, from its view and what the rules say of its moves alone.

    With `listed`, there are no `choices` and nothing is stepwise: sets and text come as a few whole
    legal moves. Give the seat's present `view` if it is to hand, and its `batch` if that is known.
    """
    view = view or match.view(seat, since=match.log_length)
    taken = tuple([attempt_made(cast, seat, move) for move in match.open_moves(seat)])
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
    if labels := layout_of(match.game).buttons:
        actions = tuple(replace(each, label=labels.get(each.name, each.label)) for each in actions)
    with blaming(match, "wording the prompt"):
        prompt = view.question.prompt if view.question else stage_of(match).prompt
        prompt = prompt(view) if callable(prompt) else prompt
    prompt = printable(prompt) or _prompt(actions, [judge.offer for judge in judges])
    choices = None if listed else Chooser(match, view, cast, actions).after(())
    return Controls(prompt, actions, taken, may_resign(match, seat), choices)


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
        legal = [*judge.legal()]
    has_refusals = (any(offer.rules) or judge.shut()) and not _is_on_a_grid(offer)
    refused = judge.refused() if has_refusals else []
    moves = legal + [move for move, _ in refused]
    refusals = [""] * len(legal) + [rule.reason for _, rule in refused]
    return _named(offer, attempts_of(view, cast, offer, moves, refusals))


def _is_stepwise(judge: Judge) -> bool:
    """Whether an action has sets, text or a grid, or too many attempts by its first candidates."""
    offer = judge.offer
    if _is_on_a_grid(offer):
        return True
    if offer.has_pieces or [isinstance(each, CardChoice) for each in offer.choices] == [True]:
        return offer.has_pieces
    earlier: tuple[Any, ...] = ()
    attempts = 1
    while attempts and len(earlier) < len(offer.choices):
        values = judge.candidates(earlier)
        attempts, earlier = attempts * len(values), (*earlier, *values[:1])
    return attempts > MOST_ATTEMPTS


def _is_on_a_grid(offer: Offer) -> bool:
    return any(isinstance(choice, GridChoice) for choice in offer.choices)


def _why_not(judge: Judge) -> Rule:
    return next(filter(None, Pieces(judge).options().values()), refusing("there is no choice"))


def _some_whole_moves(view: View, cast: Cast, judges: Sequence[Judge]) -> Iterator[Control]:
    """Legal moves from all over each action's list, which share the allowance evenly."""
    lists, left, shares = [judge.legal() for judge in judges], MOST_WHOLE_MOVES, {}
    for done, at in enumerate(sorted(range(len(lists)), key=lambda at: len(lists[at]))):
        shares[at] = min(len(lists[at]), left // (len(lists) - done))
        left -= shares[at]
    for at, (judge, moves) in enumerate(zip(judges, lists, strict=True)):
        # The smallest sets come first and are the likeliest to be wanted, so half are those.
        first = (shares[at] + 1) // 2
        rest, more = len(moves) - first, shares[at] - first
        chosen = [*range(first), *(first + n * rest // more for n in range(more))]
        attempts = [attempt_of(view, cast, moves[n], "") for n in chosen]
        while judge.offer.has_pieces and sum(len(a.pieces) for a in attempts[1:]) > _MOST_PIECES:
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
