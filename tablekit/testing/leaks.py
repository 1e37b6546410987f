"""Finding an announcement or a public counter that gives a hidden card away.

Words may be a card's name by chance, or be a guess. So it takes a place that holds a card's name
every time, and that has named several cards which nobody had shown or spoken of.
"""

import re
from collections.abc import Iterator
from typing import Any

import attrs

from tablekit.core.hidden.views import LogEntry, View
from tablekit.core.internal import knowledge, rulebook
from tablekit.core.play.game import Game
from tablekit.core.play.match import Match
from tablekit.testing.promises import Broken, Position

_SEVERAL = 2


@attrs.define
class LeakFinder:
    """A spectator who follows many matches of one game."""

    game: Game
    _named: dict[str, dict[str, Position]] = attrs.field(factory=dict)
    """For each place, the hidden cards that it has named, and when."""
    _innocent: set[str] = attrs.field(factory=set)
    """The places that have held other words than a card's name."""
    _names: re.Pattern[str] = attrs.field(init=False)

    @_names.default
    def _any_name(self) -> re.Pattern[str]:
        # Numbers are too common in sentences to be taken for cards.
        names = sorted(
            (n for n in rulebook(self.game).named if not n.isdigit()), key=len, reverse=True
        )
        return re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, names)) or '(?!)'})(?!\w)")

    def follow(self, finished: Match) -> None:
        """Go through a match again, move by move."""
        match = self.game.start(finished.seed)
        heard = self._hear(match, None)
        for seat, move in finished.history:
            match.play(seat, str(move))
            heard = self._hear(match, heard)

    def _hear(self, match: Match, before: View | None) -> View:
        """Take in what has happened since the spectator's view `before`, and give the next."""
        now = match.view(None, since=before.log_length if before else 0)
        words = [pair for entry in now.log for pair in _words(entry)]
        public: set[str] | None = None
        for place, text in words:
            names = [text] if text in rulebook(self.game).named else self._names.findall(text)
            if not names:
                self._innocent.add(place)
                continue
            public = public or self._public(match, before, now)
            place = place or f'the announcement "{self._names.sub("...", text)}"'
            for name in set(names) - public - set(self._named.setdefault(place, {})):
                self._named[place][name] = Position.of(match)
        return now

    def verdict(self) -> None:
        """Raise for the first place that gives cards away."""
        for place, named in self._named.items():
            if place not in self._innocent and len(named) >= _SEVERAL:
                name, when = next(iter(named.items()))
                how = f"{place} names {name}, which not everyone has seen; if they should, "
                raise Broken("secrets", f"{how}call table.reveal on it first", when)

    def _public(self, match: Match, before: View | None, now: View) -> set[str]:
        """The names of the cards that everyone has seen, can place, or has heard a player say."""
        book, views = rulebook(self.game), [now, before or now]
        cards = [card for view in views for pile in view.zones.values() for card in pile]
        cards += [book.cards[n] for pile in knowledge(match, None).piles for n in pile if n >= 0]
        names = {card.name for card in cards if card}
        names.update(str(value) for value in (before.counters.values() if before else ()))
        for entry in now.log:
            names.update(card["name"] for card in entry.get("cards", ()) if card)
            names.update(_texts(list(entry.get("args", {}).values())))
        return names


def _words(entry: LogEntry) -> Iterator[tuple[str, str]]:
    """What an entry says in the game's own words, and in which place; none for its sentence."""
    if entry["kind"] == "count":
        counter = entry["counter"].partition(":")[0]
        yield from ((f"the counter {counter!r}", text) for text in _texts(entry["value"]))
    elif entry["kind"] in ("announce", "compare"):
        yield "", entry["text"]
        for key, value in entry["values"].items():
            place = f'{{{key}}} in the announcement "{entry["text"]}"'
            yield from ((place, text) for text in _texts(value))


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, list):
        for each in value:
            yield from _texts(each)
    elif isinstance(value, dict) and "name" in value:
        yield value["name"]
    elif isinstance(value, str) and value:
        yield value
