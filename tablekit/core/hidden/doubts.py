"""Counters that were set on cards out of a seat's sight."""

from collections.abc import Callable, Iterable, Sequence
from random import Random

import attrs

from tablekit.core.declare.cards import Scalar
from tablekit.core.rulebook.places import Place
from tablekit.core.state.table import Table


@attrs.define
class Doubts:
    """Where they may be, and what they may say."""

    odds: dict[tuple[Place, str], tuple[float, ...]] = attrs.field(factory=dict)
    """For a place and a counter, the chance that it has been set on each card there."""
    values: dict[str, tuple[Scalar, ...]] = attrs.field(factory=dict)
    """What each counter is known to be set to in this game."""

    def copy(self) -> "Doubts":
        """An independent copy."""
        return Doubts(self.odds.copy(), self.values.copy())

    def learn(self, name: str, value: Scalar) -> None:
        """Note that a counter is sometimes set to this."""
        if value not in self.values.get(name, ()):
            self.values[name] = (*self.values.get(name, ()), value)

    def mark(self, place: Place, name: str, size: int, chance: float, index: int | None) -> None:
        """Give the odds of the card at an index or, with None, add to those of some card there."""
        odds = [*self.odds.get((place, name), [0.0] * size)]
        if index is None:
            odds = [min(each + chance / size, 1) for each in odds]
        else:
            odds[index] = chance
        self._set(place, name, odds)

    def clear(self, name: str) -> None:
        """A counter has been reset on every card."""
        self.odds = {key: odds for key, odds in self.odds.items() if key[1] != name}

    def rearrange(self, place: Place, change: Callable[[Sequence[float]], Sequence[float]]) -> None:
        """Follow a change within one pile."""
        for at, name in [*self.odds]:
            if at is place:
                self._set(place, name, change(self.odds[place, name]))

    def mix(self, place: Place, size: int) -> None:
        """Lose track of the order of a pile, which now has so many cards."""
        self.rearrange(place, lambda odds: [min(sum(odds) / size, 1) for _ in range(size)])

    def move(
        self, origin: Place, indexes: Sequence[int], to: Place, size: int, kept: Iterable[str]
    ) -> None:
        """Follow cards, and their counters that are `kept`, onto a pile that then has `size`."""
        carried = {
            name: [odds[index] for index in indexes]
            for name in kept
            if (odds := self.odds.get((origin, name)))
        }
        self.rearrange(origin, lambda odds: [p for at, p in enumerate(odds) if at not in indexes])
        self.rearrange(to, lambda odds: [*odds, *[0.0] * len(indexes)])
        for name, odds_carried in carried.items():
            below = self.odds.get((to, name), [0.0] * size)[: size - len(indexes)]
            self._set(to, name, [*below, *odds_carried])

    def guess(self, table: Table, seat: int | None, rng: Random) -> None:
        """Set counters on a sample's hidden cards: on as many of them as the odds add up to."""
        book, due = table._book, {name: rng.random() for _, name in self.odds}
        for (place, name), odds in self.odds.items():
            pile, at = table._piles[place.index], book.state_index[name]
            values = book.card_counters[at].values or self.values.get(name, ())
            values = values(table, place.owner) if callable(values) else values
            for card, chance in zip(pile, odds, strict=True):
                is_set, due[name] = divmod(due[name] + chance, 1)
                if is_set and values and not table.sees(seat, card):
                    state = table._states.get(card, book.blank)
                    table._restate(card, (*state[:at], rng.choice(values), *state[at + 1 :]))

    def _set(self, place: Place, name: str, odds: Sequence[float]) -> None:
        if any(odds):
            self.odds[place, name] = tuple(odds)
        else:
            self.odds.pop((place, name), None)
