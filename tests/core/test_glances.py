"""The quick ways to see a match tell just what its views do."""

from itertools import islice

import pytest

import tablekit
from tablekit.core.hidden.visibility import gist, seen_by
from tablekit.core.internal import glance, rulebook, true_log
from tablekit.core.state import events as ev
from tests.driving import BUNDLED, played, random_play
from tests.toys import EXAMPLES, TOYS

GAMES = {**{name: name for name in BUNDLED}, **TOYS, **EXAMPLES}
KEPT = {ev.MOVED: 4, ev.NOTED: 1, ev.HINTED: 1, ev.PLAYED: 3}
KEPT |= dict.fromkeys([ev.COUNTED, ev.SHOWN, ev.SCORED, ev.SHUFFLED, ev.ROLLED])
"""How much of each kind of event is in the gist."""


@pytest.mark.parametrize("name", GAMES)
def test_the_gist_of_a_log_is_part_of_what_the_seat_saw(name):
    match = played(tablekit.load(GAMES[name]).start(1), 40)
    book, log = rulebook(match.game), true_log(match)
    for seat in match.game.seating.seats:
        noticed = ((e, *(rider for _, rider in ev.riders_on(e))) for e in seen_by(book, log, seat))
        seen = [each for events in noticed for each in events if each[0] in KEPT]
        others = {each[1]: each for each in seen if each[0] == ev.PLAYED and each[1] != seat}
        rest = [each for each in seen if each[0] != ev.PLAYED or each[1] == seat]
        assert [each[: KEPT[each[0]]] for each in gist(book, log, seat)] == [
            each[: KEPT[each[0]]] for each in (*rest, *others.values())
        ]


@pytest.mark.parametrize("name", GAMES)
def test_a_glance_shows_what_a_view_does(name):
    match = tablekit.load(GAMES[name]).start(1)
    book = rulebook(match.game)
    for seat, _ in islice(random_play(match), 30):
        seen, view = glance(match, seat), match.view(seat, match.log_length)
        whole = (pile or [None] * size for pile, size in zip(seen.piles, seen.sizes, strict=True))
        piles = [tuple(map(book.faces.get, pile)) for pile in whole]
        assert piles == [view.zones[place.key] for place in book.places]
        assert seen.counters == [view.counters[cell.key] for cell in book.cells.values()]
        assert [(book.places[place].key, at) for place, at, _ in seen.hints] == [
            (key, at) for key, hints in view.hints.items() for at, told in enumerate(hints) if told
        ]
