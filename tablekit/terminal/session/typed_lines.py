"""What a typed line asks for, at either table: a command, a move, or a list of moves."""

import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import groupby, islice
from typing import NamedTuple

from tablekit import IllegalMove, Match, Move
from tablekit.core.internal import LONGEST_MOVE, as_spoken, blaming, judges_of, offer_of
from tablekit.core.text import folded, quoted

COMMANDS = {
    "help": "Show how to play, and this list.",
    "rules": "Show the game's rules.",
    "hint": "See what a bot would do in your place.",
    "moves": "List the moves that you can make.",
    "look": "Show all that is on a card. Put its name after the word.",
    "table": "Show the table again.",
    "log": "Show all that has happened.",
    "undo": "Take back your last move.",
    "quit": "Save and stop.",
}
WORDS = {**COMMANDS, "resign": "Give up the match."}
"""All that can be typed at any time. Resigning is a move, and no command."""
_OTHER_WORDS = {"?": "help", "exit": "quit", "take back": "undo", "colors": "colours"}
_BEFORE_CARDS = ("help", "moves", "table", "undo", "quit", "exit")
"""These mean the command even to someone who holds a card of that name, or is asked for words."""
_LONGEST_RUN = 15
_LIST_JOINT = re.compile(r"\s*[,;]\s*(?:(?:and|then)\s+)?|\s+(?:and|then)\s+", re.IGNORECASE)


class Command(NamedTuple):
    """Something asked of the table. Only `look` takes more words."""

    name: str
    words: str = ""


def command_in(
    line: str, match: Match, seat: int | None, more: Sequence[str] = ()
) -> Command | None:
    """The command that a line is, among ours and a table's own `more`.

    A game's action or card of the same name wins, unless the line starts with a slash.
    """
    is_forced, said = line.startswith("/"), " ".join(line.removeprefix("/").lower().split())
    word, _, rest = _OTHER_WORDS.get(said, said).partition(" ")
    if word not in (*COMMANDS, *more) or (rest and word != "look"):
        return None
    if not is_forced and seat is not None and seat in match.to_act:
        if said.split()[0] in action_names(match, seat):
            return None
        if takes_text(match, seat) and said not in _BEFORE_CARDS:
            return None
        if said not in _BEFORE_CARDS and _names_a_card(said, match, seat):
            return None
    return Command(word, rest.removeprefix("at "))


def action_names(match: Match, seat: int | None) -> list[str]:
    """The actions that a seat may try now."""
    return [] if seat is None else [judge.offer.action.name for judge in judges_of(match, seat)]


def takes_text(match: Match, seat: int) -> bool:
    """Whether a seat may now say something in its own words."""
    return any(c.longest_text for judge in judges_of(match, seat) for c in judge.offer.choices)


def as_typed_by_people(match: Match, seat: int, move: Move, names: Sequence[str]) -> str:
    """A legal move with the players' names in place of `p2`. It means the same when it is typed."""
    judges = (each for each in judges_of(match, seat) if each.offer.choices)
    judge = next((each for each in judges if each.offer.action is offer_of(move).action), None)
    return as_spoken(judge, move, names) if judge else move


def listed_moves(match: Match, seat: int, names: Sequence[str], most: int = 1_000) -> list[str]:
    """A seat's moves, with a long run of numbers as `raise 4 to 100`, and no more than `most`."""

    def run_of(numbered: tuple[int, Move]) -> object:
        at, move = numbered
        is_number = move.args and type(move.args[-1]) is int
        return (move.action, move.args[:-1], move.args[-1] - at) if is_number else at

    legal, listing = match.legal_moves(seat), list[str]()
    for _, numbered in groupby(enumerate(islice(legal, most)), run_of):
        run = [as_typed_by_people(match, seat, move, names) for _, move in numbered]
        listing += [f"{run[0]} to {run[-1].split()[-1]}"] if len(run) > _LONGEST_RUN else run
    return listing + ["and more"] * (len(legal) > most)


def moves_in(match: Match, seat: int, line: str, names: Sequence[str]) -> list[Move]:
    """The move that a line means, or all the moves of a list such as `banana, teddy, cake`.

    The match is not changed. IllegalMove says why none of them can be made.
    """
    line = line.removeprefix("/")
    try:
        return [match.parse(seat, line, names)]
    except IllegalMove:
        if len(line) > LONGEST_MOVE or seat not in match.to_act or takes_text(match, seat):
            raise
        items = [item for item in _LIST_JOINT.split(line) if item]
        if items not in ([], [line]):
            with suppress(IllegalMove):
                return [match.parse(seat, " ".join(items), names)]
            return _one_by_one(match, seat, items, names)
        if move := _only_meaning(match, seat, line, names):
            return [move]
        with suppress(IllegalMove):
            words = line.split()
            lead = 2 if words and words[0].lower() in action_names(match, seat) else 1
            moves = _one_by_one(match, seat, [" ".join(words[:lead]), *words[lead:]], names)
            # With two arguments, `place 5 3` was surely meant as one move.
            offers = map(offer_of, moves)
            if all(len(each.choices) == 1 and not each.has_pieces for each in offers):
                return moves
        raise


def _only_meaning(match: Match, seat: int, line: str, names: Sequence[str]) -> Move | None:
    """A line with no action, where of the actions that take anything just one is open."""
    with blaming(match, f"listing the moves of seat {seat}"):
        judges = [j for j in judges_of(match, seat) if j.offer.choices and not j.shut()]
        open_ones = [judge.offer.action.name for judge in judges if judge.can_finish()]
    with suppress(IllegalMove):
        return match.parse(seat, f"{open_ones[0]} {line}", names) if len(open_ones) == 1 else None
    return None


def _one_by_one(match: Match, seat: int, items: Sequence[str], names: Sequence[str]) -> list[Move]:
    trial, moves = match.copy(), list[Move]()
    for item in items:
        # Past a move that cannot be taken back, even a refusal could tell of a hidden card.
        if moves and not (seat in trial.to_act and trial.open_moves(seat)):
            raise IllegalMove(f"make {quoted(moves[-1])} by itself, before {quoted(item)}")
        has_action = not moves or item.lower().partition(" ")[0] in action_names(trial, seat)
        try:
            move = trial.parse(seat, item if has_action else f"{moves[-1].action} {item}", names)
        except IllegalMove as refusal:
            raise IllegalMove(f"{quoted(item)}: {refusal}") from None
        trial.play(seat, move)
        moves.append(move)
    return moves


def _names_a_card(said: str, match: Match, seat: int) -> bool:
    try:
        move = match.parse(seat, said)
    except IllegalMove:
        return False
    return any(folded(getattr(each, "name", "")) == folded(said) for each in move.args)
