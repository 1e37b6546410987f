"""An effect's past, with a sample's cards in place of the real ones."""

from collections.abc import Container, Sequence
from itertools import chain
from random import Random
from typing import Any

from tablekit.core.declare.cards import Card
from tablekit.core.declare.zones import FAN
from tablekit.core.hidden.retelling.story import Story
from tablekit.core.hidden.sampling import guess_counter
from tablekit.core.seating import eye
from tablekit.core.state import events as ev
from tablekit.core.state.effects import Reply, Roll, Shuffle
from tablekit.core.state.table import Table


class Renaming:
    """Pairs the cards at the end, and works back to the effect's first table."""

    def __init__(self, story: Story, dealt: Table, rng: Random) -> None:
        self._story, self._dealt, self._rng, real = story, dealt, rng, story.real
        self._names: dict[Card, Card] = {}
        for pile, cards in zip(real._piles, dealt._piles, strict=True):
            self._names.update(zip(real._as_listed(pile, story.seat), cards, strict=True))
            self._mix_fan(pile._place.index, pile, real._log_length())
        if story.stirred:
            self._mix(_cards_in(story.stirred, story.pending.before, real), real._log_length())
        self.luck: list[Shuffle | Roll] = []
        self.values: dict[int, list[Any]] = {}
        """Each reply's, by its entry."""
        given: list[Reply | Shuffle | Roll] = [*story.replies, *story.pending.luck]
        for each in sorted(given, key=lambda each: each.at)[::-1]:
            self._step_back(each)
        self.luck.reverse()

    def first_table(self) -> Table:
        """The table at the effect's start, with nothing on it that the seat did not know."""
        story, dealt, names = self._story, self._dealt, self._names
        real, viewer = story.pending.before, eye(story.seat)
        table = Table(real._book, 0, [[names[card] for card in pile] for pile in real._piles])
        table._follow(real)
        table._past = ev.Past(None, [], story.start, story.start)
        table._marks = {names[card]: who for card, who in real._marks.items()}
        table._hints = {names[card]: hints for card, hints in real._hints.items()}
        for card, name in names.items() if real._states or dealt._states else ():
            is_seen = story.seen_from.get(card) == -1
            if state := real._states.get(card) if is_seen else dealt._states.get(name):
                table._states[name] = state
        for due in real._due:
            state = due.state if due.source.seen & viewer else None
            table._due += (due._replace(card=names[due.card], state=state),)
        changed = {event[1] for event in story.truth if event[0] == ev.COUNTED}
        for address, cell in real._book.cells.items():
            is_known = cell.known & viewer or real.counters[address] is None
            source = real if is_known else dealt
            table.counters._values[address] = source.counters._values[address]
            if not is_known and cell in changed:
                guess_counter(table, address, self._rng)
        return table

    def written(self, reply: Reply) -> str | None:
        """The words on the card that, in the sample, this reply's text will be written on."""
        if reply.at not in self._story.carriers:
            return None
        card, counter = self._story.carriers[reply.at]
        words = self._dealt.counters[counter, self._names[card]]
        return words if type(words) is str else None

    def _step_back(self, given: Reply | Shuffle | Roll) -> None:
        if isinstance(given, Shuffle):
            self.luck.append(Shuffle(given.at, self._under((*given.order,))))
            self._mix(given.order, given.at)
        elif isinstance(given, Roll):
            guess = given._replace(value=self._rng.randint(1, given.sides))
            self.luck.append(guess if given.is_secret else given)
        else:
            self.values[given.at] = [self._under(value) for value in given.values]
            for index, cards in given.piles.items():
                self._mix_fan(index, cards, given.at)

    def _mix_fan(self, index: int, cards: Sequence[Card], at: int) -> None:
        place = self._dealt._book.places[index]
        if place.zone.layout is FAN and not place.seen & eye(self._story.seat):
            self._mix(cards, at)

    def _mix(self, cards: Sequence[Card], at: int) -> None:
        """Pair cards afresh where the seat lost track of them. Those that it had seen stay so."""
        book, names, seen_from = self._dealt._book, self._names, self._story.seen_from
        free = sorted((names[card] for card in cards), key=book.numbers.__getitem__)
        self._rng.shuffle(free)
        unpaired = []
        for card in cards:
            face = book.faces[card] if seen_from.get(card, at) < at else None
            if same := [name for name in free if book.faces[name] is face] if face else []:
                names[card] = names[card] if names[card] in same else same[0]
                free.remove(names[card])
            else:
                unpaired.append(card)
        names.update(zip(unpaired, free, strict=True))

    def _under(self, value: Any) -> Any:
        if type(value) is tuple:
            return tuple([self._names[card] for card in value])
        return self._names[value] if isinstance(value, Card) else value


def _cards_in(zones: Container[str], *tables: Table) -> list[Card]:
    piles = (pile for table in tables for pile in table._piles if pile._place.zone.name in zones)
    return [*dict.fromkeys(chain(*piles))]
