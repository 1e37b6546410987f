"""Choosing ahead, so that a shared keyboard goes round once where a game asks everyone twice.

When one round of secret choices leads straight to another, and nothing comes to light between
them, a person can answer the second before the others have answered the first.
"""

from contextlib import suppress
from random import Random

import attrs

from tablekit import IllegalMove, Match
from tablekit.core.internal import sealed_round
from tablekit.terminal.session.sitting import Sitting

_MOST_MOVES = 200


@attrs.frozen
class Rehearsal:
    """A match made from one seat's knowledge, in which the others have already chosen."""

    match: Match
    seat: int
    made_up: range
    """The entries of its log that never happened."""
    phase: str
    round: int

    @property
    def is_over(self) -> bool:
        """Whether the seat has answered."""
        return self.seat not in self.match.to_act or sealed_round(self.match) != self.round

    @property
    def moves(self) -> list[str]:
        """What the seat has chosen in it."""
        log = self.match.view(self.seat, self.made_up.stop).log
        return [entry["move"] for entry in log if entry["kind"] == "play"]


def rehearsal_for(match: Match, seat: int) -> Rehearsal | None:
    """For a seat that is waiting for the others, the next round if it can answer that now."""
    if sealed_round(match) is None or seat in match.to_act or not match.to_act:
        return None
    sample, rng = match.sample(seat, 0), Random(0)
    start, first = sample.log_length, sealed_round(sample)
    for _ in range(_MOST_MOVES):
        if sealed_round(sample) != first or not sample.to_act:
            break
        if not (moves := sample.legal_moves(sample.to_act[0])):
            return None
        sample.play(sample.to_act[0], rng.choice(moves))
    second = sealed_round(sample)
    if second is None or second == first or not _is_ready(sample, seat, start):
        return None
    return Rehearsal(sample, seat, range(start, sample.log_length), _phase(sample), second)


def play_due(sitting: Sitting, plans: dict[int, Rehearsal]) -> None:
    """Take and make the plans whose round has come, but for moves that a partner forestalled."""
    match = sitting.match
    due = [plans.pop(seat) for seat in match.to_act if seat in plans and not sitting.question]
    for plan in [each for each in due if _is_ready(match, each.seat, each.made_up.start)]:
        now = sealed_round(match)
        for typed in plan.moves if _phase(match) == plan.phase else ():
            if sealed_round(match) == now:
                with suppress(IllegalMove):
                    sitting.play(plan.seat, match.parse(plan.seat, typed))


def _phase(match: Match) -> str:
    return match.view(None, match.log_length).phase


def _is_ready(match: Match, seat: int, since: int) -> bool:
    """Whether a seat is to act, and has seen nothing since but that others have chosen."""
    return seat in match.to_act and all(
        not entry["move"] if entry["kind"] == "play" else not any(entry.get("cards", [True]))
        for entry in match.view(seat, since).log
    )
