"""From what someone typed to a legal move, or to the reason why it is none."""

from collections.abc import Sequence
from typing import Any

from tablekit.core.declare.arguments import CardIn, OneOf, OtherSeat
from tablekit.core.declare.standard import SUIT_NAMES
from tablekit.core.errors import IllegalMove
from tablekit.core.rulebook.choices import Choice
from tablekit.core.rulebook.moves import Move, Offer
from tablekit.core.state.table import Table
from tablekit.core.text import folded, listed, nearest, quoted, unknown

LONGEST_MOVE = 500
_MOST_SPELLED = 6
_FILLERS = frozenset({"on", "to", "at", "for", "from"})


def usage(offer: Offer) -> str:
    """How an action is typed, as in `place CARD SPOT` or `suit C|D|H|S`."""

    def blank(choice: Choice) -> str:
        is_short_list = isinstance(choice.argument, OneOf) and len(choice.domain) <= _MOST_SPELLED
        return "|".join(map(str, choice.domain)) if is_short_list else choice.name.upper()

    return " ".join([offer.action.name, *map(blank, offer.choices)])


def spelled_out(table: Table, text: str) -> str:
    """Complete a person's shorthand: the start of an action, or none where one is obvious."""
    offers = table._stage.offers
    word, *rest = text.split() or [""]
    asking = [offer for offer in offers if offer.choices]
    if not word or any(offer.action.name == word.lower() for offer in offers):
        return text
    started = [offer for offer in offers if offer.action.name.startswith(word.lower())]
    if len(started) == 1 and rest and started[0].choices:
        return " ".join([started[0].action.name, *rest])
    is_card = folded(text) in map(folded, table._book.named)
    if len(asking) == 1 and (is_card or not nearest(word, [o.action.name for o in offers], 0.8)):
        return f"{asking[0].action.name} {text}"
    return text


def parse(table: Table, seat: int, text: str, legal: Sequence[Move], names: Sequence[str]) -> Move:
    """The legal move that `text` means. It is read in any letter case and spacing."""
    if len(text) > LONGEST_MOVE:
        raise IllegalMove(f"a move is at most {LONGEST_MOVE} characters long")
    offers = {offer.action.name: offer for offer in table._stage.offers}
    word, *words = text.split() or [""]
    offer = offers.get(word.lower())
    if offer is None:
        if not word or word.lower() in table._book.offers:
            raise IllegalMove(f"now you can type {listed(map(usage, offers.values()), 'or')}")
        raise IllegalMove(unknown("move", word, offers))
    for gate in offer.gates:
        if not gate.test(table, seat):
            raise IllegalMove(gate.reason, gate.name)
    move = offer.move(_arguments(table, seat, offer, words, names, ()))
    if move not in legal:
        rule = dict(offer.refused(table, seat))[move]
        raise IllegalMove(rule.reason, rule.name)
    return move


def _arguments(
    table: Table,
    seat: int,
    offer: Offer,
    words: list[str],
    names: Sequence[str],
    earlier: tuple[Any, ...],
) -> tuple[Any, ...]:
    """Share the words among the remaining arguments. A value may take several."""
    choices = offer.choices[len(earlier) :]
    if len(words) < len(choices) or (words and not choices):
        raise IllegalMove(f"type it as {usage(offer)}")
    if not choices:
        return earlier
    candidates = choices[0].candidates(table, seat, earlier)
    most = len(words) - len(choices) + 1
    starts = [0, 1] if most > 1 and words[0].lower() in _FILLERS else [0]
    refusals = []
    for start in starts:
        for end in range(most, start if len(choices) > 1 else most - 1, -1):
            try:
                value = _value(table, choices[0], " ".join(words[start:end]), candidates, names)
            except IllegalMove as refusal:
                refusals.append(refusal)
            else:
                return _arguments(table, seat, offer, words[end:], names, (*earlier, value))
    raise refusals[-1]


def _value(
    table: Table, choice: Choice, text: str, candidates: Sequence[Any], names: Sequence[str]
) -> Any:
    """The candidate that `text` names, in full or, for a word, by an unambiguous start."""
    for value in candidates:  # Two names may differ by an accent alone.
        if choice.typed(value).casefold() == text.casefold():
            return value
    spellings = {folded(choice.typed(value)): value for value in candidates}
    if isinstance(choice.argument, OtherSeat) and names:
        spellings = {folded(names[seat]): seat for seat in candidates} | spellings
    if set(choice.domain) <= set(SUIT_NAMES):
        spellings |= {SUIT_NAMES[suit]: suit for suit in candidates}
    wanted = text if " " in text and folded(text).isdigit() else folded(text)
    if wanted in spellings:
        return spellings[wanted]
    is_card = isinstance(choice.argument, CardIn)
    exists = is_card and any(folded(name) == wanted for name in table._book.named)
    if not exists and wanted[:1].isalpha():
        started = [word for word in spellings if len(word) > 2 and word.startswith(wanted)]
        if len(started) == 1:
            return spellings[started[0]]
        if started:
            shown = [choice.typed(spellings[word]) for word in started[:6]]
            raise IllegalMove(f"{quoted(text)} could be {listed(shown, 'or')}")
    if is_card:
        close = None if exists else nearest(text, map(str, candidates), 0.7)
        hint = f"; did you mean {close!r}?" if close else ""
        where = listed(choice.zones, "or")
        raise IllegalMove(f"there is no {quoted(text)} to choose in the {where}{hint}")
    if isinstance(candidates, range) and candidates:
        raise IllegalMove(f"the {choice.name} must be from {candidates[0]} to {candidates[-1]}")
    if isinstance(choice.argument, OtherSeat) and names:
        raise IllegalMove(unknown("player to choose called", text, [names[s] for s in candidates]))
    raise IllegalMove(unknown(choice.name, text, map(choice.typed, candidates)))
