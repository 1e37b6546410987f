"""From what someone typed to a legal move, or to the reason why it is none."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

from tablekit.core.declare.arguments import Angle, OneOf
from tablekit.core.errors import IllegalMove
from tablekit.core.play.naming import is_filler, named, set_named
from tablekit.core.rulebook.choices import CardChoice, Choice, SetChoice
from tablekit.core.rulebook.judging import Judge, Values
from tablekit.core.rulebook.moves import RESIGN, Move, Offer
from tablekit.core.state.table import Table
from tablekit.core.text import folded, listed, nearest, tidied, unknown

LONGEST_MOVE = 500
LONGEST_IN_PIECES = 5_000
"""For a move with a set of cards or with text."""
_MOST_SPELLED = 6


def usage(offer: Offer) -> str:
    """How an action is typed, as in `place CARD SPOT` or `suit C|D|H|S`."""

    def blank(choice: Choice) -> str:
        if isinstance(choice.argument, OneOf) and len(choice.domain) <= _MOST_SPELLED:
            return "|".join(map(str, choice.domain))
        return choice.name.upper() + "..." * isinstance(choice, SetChoice)

    return " ".join([offer.action.name, *map(blank, offer.choices)])


def is_resignation(table: Table, seat: int, text: str) -> bool:
    """Whether a seat is giving up, as it may at any time. IllegalMove says why it cannot."""
    book = table._book
    if len(text) > LONGEST_MOVE or text.strip().lower() != RESIGN or RESIGN in book.offers:
        return False
    if table._result or seat not in table.playing:
        return False
    if book.about.resigning and table._question:
        raise IllegalMove("you can resign once the question has been answered")
    most_teams = 1 if book.about.against_house else 2
    if not book.about.resigning and len(book.seating.teams) > most_teams:
        raise IllegalMove("the others could not play on without you")
    return True


def spelled_out(judges: Sequence[Judge], text: str) -> str:
    """Complete a person's shorthand: the start of an action, or none where one is obvious."""
    offers = [judge.offer for judge in judges]
    word, *rest = text[: LONGEST_IN_PIECES + 1].split() or [""]
    asking = [offer for offer in offers if offer.choices]
    is_whole = any(offer.action.name == word.lower() for offer in offers)
    if is_whole or not word or len(text) > LONGEST_IN_PIECES:
        return text
    if len(asking) == 1 and asking[0].choices[0].longest_text:
        return f"{asking[0].action.name} {text}"
    started = [offer for offer in offers if offer.action.name.startswith(word.lower())]
    if len(started) == 1 and rest and started[0].choices:
        return " ".join([started[0].action.name, *rest])
    book = judges[0].table._book
    is_card = folded(text) in map(folded, book.named)
    is_for_later = rest and word.lower() in book.offers
    is_action = is_for_later or nearest(word, [o.action.name for o in offers], 0.8)
    if len(asking) == 1 and (is_card or not is_action):
        return f"{asking[0].action.name} {text}"
    return text


def parse(judges: Sequence[Judge], text: str, names: Sequence[str]) -> Move:
    """The legal move that `text` means, in any letter case and spacing. No other is listed."""
    offers = [judge.offer for judge in judges]
    longest = LONGEST_IN_PIECES if any(each.has_pieces for each in offers) else LONGEST_MOVE
    if len(text) > longest:
        raise IllegalMove(f"a move is at most {longest:,} characters long")
    word, *words = text.split() or [""]
    # A question can offer a game's own `pass CARD` beside the bare one that declines.
    fitting = [judge for judge in judges if judge.offer.action.name == word.lower()]
    if not fitting:
        if not word or word.lower() in judges[0].table._book.offers:
            raise IllegalMove(f"now you can type {listed(map(usage, offers), 'or')}")
        raise IllegalMove(unknown("move", word, [each.action.name for each in offers]))
    judge = fitting[0 if words else -1]
    if gate := judge.shut():
        raise IllegalMove(gate.reason, gate.name or None)
    try:
        values = _arguments(judge, words, names, ())
    except IllegalMove:
        if len(filled := list(islice(_filled_in(judge, words, names, ()), 2))) == 1:
            return judge.move(filled[0])
        if filled or not _lacks_its_angle(judge.offer, words):
            raise
        values = _arguments(judge, [*words, "0"], names, ())  # To find out why no angle will do.
    for at, value in enumerate(values):
        if rule := judge.refusal(values[:at], value):
            if not (others := [] if "#" in text else _with_namesakes(judge, values)):
                raise IllegalMove(rule.reason, rule.name or None)
            if others[1:]:
                raise IllegalMove(f"that could be {listed(others[:_MOST_SPELLED], 'or')}")
            return others[0]
    return judge.move(values)


def _lacks_its_angle(offer: Offer, words: Sequence[str]) -> bool:
    takes_one = any(isinstance(choice.argument, Angle) for choice in offer.choices[-1:])
    return takes_one and bool(words) and not words[-1].rstrip("°").isdecimal()


def _with_namesakes(judge: Judge, meant: Values, earlier: Values = ()) -> list[Move]:
    """The legal moves that differ from a refused one only in which cards of a name they take."""
    if len(earlier) == len(meant):
        return [judge.move(earlier)]
    choice, values = judge.offer.choices[len(earlier)], [value := meant[len(earlier)]]
    if type(choice) is CardChoice:
        values = [card for card in judge.candidates(earlier) if card.name == value.name]
    elif not (isinstance(choice, SetChoice) or choice.longest_text):
        values = values if value in judge.candidates(earlier) else []
    allowed = (each for each in values if not judge.refusal(earlier, each))
    return [move for each in allowed for move in _with_namesakes(judge, meant, (*earlier, each))]


def _arguments(judge: Judge, words: list[str], names: Sequence[str], earlier: Values) -> Values:
    """Share the words among the remaining arguments."""
    choices = judge.offer.choices[len(earlier) :]
    needed = sum(map(_least, choices))
    if len(words) < needed or (words and not choices):
        raise IllegalMove(f"type it as {usage(judge.offer)}")
    if not choices:
        return earlier
    refusal = None
    for reading in _readings(judge, words, names, earlier, needed - _least(choices[0])):
        try:
            if isinstance(reading, IllegalMove):
                raise reading
            return _arguments(judge, reading[1], names, (*earlier, reading[0]))
        except IllegalMove as later:
            # Once a value has been read, what is wrong lies further on.
            if not (refusal and refusal[0]):
                refusal = (later is not reading, later)
    raise refusal[1] if refusal else IllegalMove(f"type it as {usage(judge.offer)}")


def _filled_in(
    judge: Judge, words: list[str], names: Sequence[str], earlier: Values
) -> Iterator[Values]:
    """The legal moves, if arguments are left out: last ones, and any that only one value fits."""
    choices = judge.offer.choices[len(earlier) :]
    if not words:
        if not any(each.longest_text for each in choices):
            yield from judge.completions(earlier)
        return
    if not choices:
        return
    is_read = False
    for reading in _readings(judge, words, names, earlier, None):
        if not isinstance(reading, IllegalMove):
            is_read = True
            if not judge.refusal(earlier, reading[0]):
                yield from _filled_in(judge, reading[1], names, (*earlier, reading[0]))
    may_skip = not is_read and len(choices) > 1
    if may_skip and len(only := list(islice(judge.allowed(earlier), 2))) == 1:
        yield from _filled_in(judge, words, names, (*earlier, only[0]))


def _readings(
    judge: Judge, words: list[str], names: Sequence[str], earlier: Values, spare: int | None
) -> Iterator[tuple[Any, list[str]] | IllegalMove]:
    """Each value that the first words could name, with the words left over, or why they name none.

    A value may take several words, and the most are tried first. `spare` must be left over.
    """
    choice, *later = judge.offer.choices[len(earlier) :]
    if most := choice.longest_text:
        text = tidied(" ".join(words))
        yield (text, []) if len(text) <= most else IllegalMove(f"that is over {most:,} characters")
        return
    last = len(words) - (spare or 0)
    starts = [0]
    while starts[-1] < last - 1 and is_filler(choice, words[starts[-1]]):
        starts.append(starts[-1] + 1)
    for start in starts:
        first = start + _least(choice) if later else last
        if isinstance(choice, SetChoice) and later:
            last = min(last, start + _MOST_SPELLED * len(judge.candidates(earlier)))
        for end in range(last, first - 1, -1):
            try:
                read = set_named if isinstance(choice, SetChoice) else named
                yield read(judge, earlier, words[start:end], names), words[end:]
            except IllegalMove as refusal:
                yield refusal


def _least(choice: Choice) -> int:
    """The fewest words that an argument takes."""
    return min(choice.count[0], 1) if isinstance(choice, SetChoice) else 1
