"""What breaks no promise, but is more often a slip than not."""

from collections.abc import Iterator, Sequence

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

    movers = {seat for match in matches for seat, _ in match.history}
    if len(movers) == 1 < len(book.everyone):
        yield f"Only seat {movers.pop()} ever moves; a turn passes by table.pass_turn()."
