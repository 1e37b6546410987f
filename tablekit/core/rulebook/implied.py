"""The zones and counters that a game has without declaring them."""

from collections.abc import Iterator

from tablekit.core.declare.zones import CARD, EVERYONE, FAN, HELD_AS, RESERVE, Counter, Zone
from tablekit.core.rulebook.book import Declaration


def implied(declared: Declaration) -> Iterator[Zone | Counter]:
    """The reserve, if a deck starts there, and the letters of any cards that counters hold."""
    zones = {each.name for each in declared.zones if isinstance(each, Zone)}
    if RESERVE not in zones and any(deck.into == RESERVE for deck in declared.decks):
        yield Zone(RESERVE, seen_by=EVERYONE, layout=FAN, shown=False)
    if any(isinstance(each, Counter) and each.holds is CARD for each in declared.zones):
        yield Counter(HELD_AS, None, per=CARD, shown=False)
