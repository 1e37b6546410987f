"""What breaks no promise, but is more often a slip than not."""

from collections.abc import Iterator, Sequence

from tablekit.core.blame import where
from tablekit.core.internal import events as ev
from tablekit.core.internal import rulebook, true_log, unlisted_of
from tablekit.core.play.match import Match


def remarks(matches: Sequence[Match]) -> Iterator[str]:
    """Sentences about some finished matches of one game."""
    book = rulebook(matches[0].game)
    yield from unlisted_of(matches[0].game).warnings

    log = true_log(matches[0])
    drawn_from = (event[2] for event in log if event[0] == ev.MOVED and event[4] == ev.DRAWN)
    hidden = next((place for place in drawn_from if not place.seen), None)
    if hidden and not any(event[0] in (ev.SHUFFLED, ev.ROLLED) for event in log):
        yield f"Cards are drawn from {hidden.zone.name}, but nothing is ever shuffled."

    outcome, results = where(book.opening.outcome), [match.result for match in matches]
    if all(match.result and len(match.history) < 2 for match in matches):
        yield f"{outcome}: every match ends at once. Is there a deal, and a `return None`?"
        return
    is_contest = len(book.seating.teams) > 1 and not book.about.against_house
    if is_contest and results[2:] and all(r and r.winners == book.everyone for r in results):
        yield f"{outcome}: everyone wins every match. Is table.best given the scores?"

    movers = {seat for match in matches for seat, _ in match.history}
    if len(movers) == 1 < len(book.everyone):
        yield f"Only seat {movers.pop()} ever moves; a turn passes by table.pass_turn()."
    elif _turn_stands_still(matches):
        yield "It is always the same seat's turn; a turn passes by table.pass_turn()."


def _turn_stands_still(matches: Sequence[Match]) -> bool:
    """Whether one seat makes all of the many moves in the phases that go by the turn."""
    book = rulebook(matches[0].game)
    by_turn = {name for name, stage in book.stages.items() if stage.is_one_turn}
    plays = (event for match in matches for event in true_log(match) if event[0] == ev.PLAYED)
    seats = [event[1] for event in plays if event[3] in by_turn]
    return len(set(seats)) == 1 < len(book.everyone) and len(seats) > 2 * len(matches)
