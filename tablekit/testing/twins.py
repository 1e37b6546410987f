"""Two matches that differ only in a secret move must look the same to everyone else.

Cards that can be seen to move are no secret, and the last of several sealed moves may rightly set
off a reveal. So it takes a choice that shows every time, though the cards lie the same.
"""

from collections.abc import Iterator
from itertools import islice, takewhile
from operator import ne

import attrs

from tablekit.core.hidden.views import LogEntry, View
from tablekit.core.internal import offer_of
from tablekit.core.play.match import Match
from tablekit.core.rulebook.moves import Move
from tablekit.testing.promises import Broken, Position, blaming

_SEVERAL, _MOST_PAIRS, _MOST_LISTED = 3, 12, 200
_Choice = tuple[str, str]
"""An action, and one of its arguments or the name of another action."""


@attrs.define
class Twins:
    """A spectator who follows many matches of one game, and sees each secret move made two ways."""

    _shown: dict[_Choice, list[Broken]] = attrs.field(factory=dict)
    _innocent: set[_Choice] = attrs.field(factory=set)

    def follow(self, finished: Match) -> None:
        """Go through a match again, move by move."""
        match = finished.game.start(finished.seed)
        for seat, typed in finished.history:
            before = match.copy()
            match.play(seat, str(typed))
            if isinstance(typed, Move) and _is_secret(before, match, typed):
                with blaming("code", before):
                    self._compare(before, seat, typed, match.view(None, before.log_length))

    def verdict(self) -> None:
        """Raise for the first choice that always shows."""
        for choice, faults in self._shown.items():
            if choice not in self._innocent and len(faults) >= _SEVERAL:
                raise faults[0]

    def _compare(self, before: Match, seat: int, move: Move, seen: View) -> None:
        for choice, other in dict(_others(move, before, seat)).items():
            if choice in self._innocent or len(self._shown.get(choice, ())) == _MOST_PAIRS:
                continue
            twin = before.copy()
            twin.play(seat, other)
            view = twin.view(None, before.log_length)
            if view.zones != seen.zones or not _is_secret(before, twin, other):
                continue
            if _doings(view) == _doings(seen):
                self._innocent.add(choice)
                continue
            how = f"the others can see whether seat {seat} plays {str(move)!r} or {str(other)!r}, "
            how += f"from {_difference(seen, view)}; keep that secret too, or give the action "
            how += "public=True" if offer_of(move).action.secret else "secret=True or public=True"
            self._shown.setdefault(choice, []).append(Broken("secrets", how, Position.of(before)))


def _is_secret(before: Match, after: Match, move: Move) -> bool:
    """Whether a move that has just been made is meant to be a secret, and still is one."""
    was, now = (each.view(None, before.log_length) for each in (before, after))
    if now.log[0].get("move") or offer_of(move).action.public:
        return False
    if was.question and was.question.sealed:
        return len(was.question.seats) > 1 and now.question is not None
    is_sealed = not was.question and len(was.to_act) > 1
    return is_sealed or any(entry["kind"] == "secret" for entry in _doings(now))


def _others(move: Move, match: Match, seat: int) -> Iterator[tuple[_Choice, Move]]:
    """The legal moves that differ from one in just one way, each with that way."""
    names = [*offer_of(move).action.arguments]
    for other in islice(match.legal_moves(seat), _MOST_LISTED):
        if other.action != move.action:
            if not (move.args or other.args):
                yield (move.action, other.action), other
        elif sum(differs := [*map(ne, move.args, other.args)]) == 1:
            yield (move.action, names[differs.index(True)]), other


def _doings(view: View) -> list[LogEntry]:
    """What a move did, without the steps that followed it."""
    return [*takewhile(lambda entry: entry["kind"] != "step", view.log[1:])]


def _difference(one: View, other: View) -> str:
    logs = _doings(one), _doings(other)
    odd = [each for ours, theirs in (logs, logs[::-1]) for each in ours if each not in theirs]
    match odd:
        case [{"text": text}, *_]:
            return f'the announcement "{text}"'
        case [{"counter": counter}, *_]:
            return f"the counter {counter.partition(':')[0]!r}"
        case [{"kind": "score"}, *_]:
            return "the score"
    return "the log"
