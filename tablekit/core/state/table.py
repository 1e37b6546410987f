"""The verbs by which rules change a match. Each records an event."""

from collections.abc import Iterable, Sequence
from itertools import repeat
from typing import Any

from tablekit.core import randomness
from tablekit.core.declare.cards import Card, Scalar
from tablekit.core.seating import ALL, eye
from tablekit.core.state.events import (
    BOTTOM,
    COMPARED,
    DENIED,
    DRAWN,
    MOVED,
    PAUSED,
    ROLLED,
    SAID,
    SCORED,
    SHOWN,
    SHUFFLED,
)
from tablekit.core.state.piles import Pile
from tablekit.core.state.state import State

Spoken = Scalar | Card | Sequence[Scalar | Card]

_CHANGING = (list, range, tuple)

# A Pile refuses these, so that no game changes one behind the log's back.
_append, _extend, _pop, _delete = list.append, list.extend, list.pop, list.__delitem__


class Table(State):
    """What a game's functions are given: the whole truth, and the verbs to change it."""

    __slots__ = ()

    # Cards

    # Most moves of most games carry one card between zones that single none out. `move` and
    # `draw` do that themselves, and take `face_up` by position too, as Python then calls faster.

    def move(self, cards: Card | Iterable[Card], to: Pile, face_up: bool = False) -> None:
        """Put a card, or cards in their order, on top of a pile.

        A card is then seen by those who see its new zone or, if `face_up`, by everyone.
        """
        try:
            place = to._place
        except AttributeError:
            raise _not_a_pile(to) from None
        if isinstance(cards, Card):
            try:
                source = self._piles[self._where[cards]]
            except KeyError:
                raise LookupError(f"card {cards} is in no deck; cards are made at load") from None
            at = source.index(cards)
            if face_up or self._marks or self._book.has_tops:
                self._shift((cards,), source, to, at, face_up)
                return
            _append(to, _pop(source, at))
            self._where[cards] = place.index
            self._events.append((MOVED, (cards,), source._place, place, at, None))
        elif type(cards) is Pile:
            if cards:
                self._shift(tuple(cards), cards, to, 0, face_up)
        elif isinstance(cards, Iterable) and not isinstance(cards, str):
            for card in list(cards):
                self.move(card, to, face_up)
        else:
            raise TypeError(f"a card or several cards can move, but not {cards!r}")

    def draw(self, source: Pile, to: Pile, count: int = 1, face_up: bool = False) -> list[Card]:
        """Take `count` cards one by one from the top, or as many as there are, and list them."""
        try:
            origin, place = source._place, to._place
        except AttributeError:
            raise _not_a_pile(to if isinstance(source, Pile) else source) from None
        if count == 1 and source and not (face_up or self._marks or self._book.has_tops):
            _append(to, card := _pop(source))
            self._where[card] = place.index
            self._events.append((MOVED, (card,), origin, place, DRAWN, None))
            return [card]
        drawn = source[: -count - 1 : -1] if count > 0 else []
        if drawn:
            self._shift(tuple(drawn), source, to, DRAWN, face_up)
        if len(drawn) < count and self._refill(source):
            drawn += self.draw(source, to, min(count - len(drawn), len(source)), face_up)
        return drawn

    def deal(self, source: Pile, piles: Sequence[Pile], count: int | None = None) -> None:
        """Deal `count` cards to each pile, or the whole source as evenly as it goes round."""
        share, extra = divmod(len(source), len(piles)) if count is None else (count, 0)
        for number, pile in enumerate(piles):
            self.draw(source, pile, share + (number < extra))

    def gather(self, piles: Iterable[Pile], to: Pile) -> None:
        """Put all the cards of these piles on another."""
        for pile in list(filter(None, piles)):
            self.move(pile, to)

    def rotate(self, piles: Sequence[Pile]) -> None:
        """Pass each pile's cards to the next, and the last's to the first. Two piles swap."""
        runs = [tuple(pile) for pile in piles]
        for run, source, to in zip(runs, piles, [*piles[1:], *piles[:1]], strict=True):
            if run and source is not to:
                self._shift(run, source, to, BOTTOM, face_up=False)

    def shuffle(self, pile: Pile) -> None:
        """Shuffle a pile. Cards that were turned up or shown are hidden again."""
        list.__setitem__(pile, slice(None), randomness.shuffled(pile, self._seed, self._rolls))
        self._rolls += 1
        for card in pile if self._marks else ():
            self._marks.pop(card, None)
        self._events.append((SHUFFLED, pile._place))
        self._expose(pile)

    def reveal(self, cards: Card | Iterable[Card], to: int | None = None) -> None:
        """Turn cards up where they lie, or show them `to` one seat, until they next move."""
        self._mark(cards, ALL if to is None else eye(to))

    def hide(self, cards: Card | Iterable[Card]) -> None:
        """Turn cards down again, so that only their zone says who sees them."""
        self._mark(cards, 0)

    def deny(self, pile: Pile, **traits: Scalar) -> None:
        """Let everyone know that a pile has no card with these traits. Samples keep to it."""
        if any(card._has(traits) for card in pile):
            raise ValueError(f"{pile._place.key} does hold a card with {traits}")
        self._events.append((DENIED, pile._place, traits))

    # Dice and points

    def roll(self, sides: int = 6, *, secret: bool = False) -> int:
        """A random number from 1 to `sides`. It is in the log unless it is `secret`."""
        value = randomness.derive(self._seed, "roll", self._rolls) % sides + 1
        self._rolls += 1
        self._events.append((ROLLED, sides, None if secret else value))
        return value

    def score(self, seat: int, points: float) -> None:
        """Add to a seat's score, which is public."""
        scores = list(self.scores)
        scores[seat] += points
        self.scores = tuple(scores)
        self._events.append((SCORED, seat, points))

    # Turns

    def pass_turn(self) -> None:
        """Give the turn to the next seat that is neither out nor to be skipped."""
        if self.playing is self._book.everyone and not self._skips:
            self.turn = (self.turn + self.direction) % len(self.playing)
            return
        self.turn = self.after(self.turn)
        while self.turn in self._skips:
            at = self._skips.index(self.turn)
            self._skips = self._skips[:at] + self._skips[at + 1 :]
            self.announce("{seat} missed a turn", seat=self.turn)
            self.turn = self.after(self.turn)

    def skip(self, seat: int) -> None:
        """Make a seat miss its next turn."""
        self._skips += (seat,)

    def reverse(self) -> None:
        """Reverse the direction of play."""
        self.direction = -self.direction
        self.announce("Play changed direction")

    def eliminate(self, seat: int, *, says: str = "{seat} dropped out") -> None:
        """Put a seat out of the match. Its cards stay where they are."""
        self.playing = tuple(other for other in self.playing if other != seat)
        if says:
            self.announce(says, seat=seat)

    def restore(self, *seats: int, says: str = "{seat} came back in") -> None:
        """Bring these seats back in or, if none is named, all that are out."""
        back = [seat for seat in seats or self.seats if seat not in self.playing]
        playing = tuple(seat for seat in self.seats if seat in self.playing or seat in back)
        self.playing = self._book.everyone if playing == self._book.everyone else playing
        for seat in back if says else ():
            self.announce(says, seat=seat)

    # Telling the players

    def announce(self, text: str, /, **values: Spoken) -> None:
        """Tell everyone, in the past tense. `{name}` in the text stands for that value.

        The values `seat` and `other` are seats and `team` is a team: people read their names.
        """
        if "to" in values and "{to}" not in text:
            raise TypeError("everyone hears an announcement; tell one seat by reveal(card, to=)")
        self._events.append((SAID, text, _frozen(values)))

    def compare(
        self, piles: Sequence[Pile], text: str, /, notes: Sequence[str] = (), **values: Spoken
    ) -> None:
        """Reveal piles side by side under an announcement, with a note for each position."""
        for pile in piles:
            self.reveal(pile)
        columns = tuple((pile._place, tuple(pile)) for pile in piles)
        self._events.append((COMPARED, text, _frozen(values), columns, tuple(notes)))

    def pause(self) -> None:
        """Have tables show this moment before what follows sweeps it away."""
        self._events.append((PAUSED, self._copy() if self._watched else None))

    def _shift(
        self, cards: tuple[Card, ...], source: Pile, to: Pile, at: int, face_up: bool
    ) -> None:
        """Move a run of cards that starts at index `at` or at the BOTTOM, or was DRAWN."""
        origin, place, where = source._place, to._place, self._where
        singled_out = face_up or self._marks or origin.seen_on_top or place.seen_on_top
        before = [*map(self._viewers, cards, repeat(source))] if singled_out else None
        start = len(source) - len(cards) if at == DRAWN else 0 if at == BOTTOM else at
        _delete(source, slice(start, start + len(cards)))
        _extend(to, cards)
        index = place.index
        for card in cards:
            where[card] = index
        if before is None:
            self._events.append((MOVED, cards, origin, place, at, None))
            return
        for card in cards:
            self._marks.pop(card, None)
            if face_up:
                self._marks[card] = ALL
        after = [*map(self._viewers, cards, repeat(to))]
        self._events.append((MOVED, cards, origin, place, at, (before, after)))
        if start == len(source):
            self._expose(source)

    def _expose(self, pile: Pile) -> None:
        """Record that a new card has come to show on top."""
        if pile and (viewers := pile._place.seen_on_top):
            self._events.append((SHOWN, (pile[-1],), pile._place, (len(pile) - 1,), viewers))

    def _mark(self, cards: Card | Iterable[Card], viewers: int) -> None:
        by_pile: dict[int, list[Card]] = {}
        several: Iterable[Card] = [cards] if isinstance(cards, Card) else cards
        for card in several:
            by_pile.setdefault(self._where[card], []).append(card)
            if viewers:
                self._marks[card] = self._marks.get(card, 0) | viewers
            else:
                self._marks.pop(card, None)
        for index, marked in by_pile.items():
            pile = self._piles[index]
            indexes = tuple(map(pile.index, marked))
            self._events.append((SHOWN, tuple(marked), pile._place, indexes, viewers))

    def _refill(self, pile: Pile) -> bool:
        zone = pile._place.zone
        if zone.refill_from is None:
            return False
        piles = self.every(zone.refill_from)
        spare = piles[0] if len(piles) == 1 else self[zone.refill_from, pile.owner]
        if not spare:
            return False
        if zone.reshuffle:
            self.move(spare, pile)
            self.shuffle(pile)
        else:
            self._shift(tuple(reversed(spare)), spare, pile, DRAWN, face_up=False)
        return True


def _not_a_pile(given: object) -> TypeError:
    return TypeError(f'cards move between piles, such as table["hand", seat], not {given!r}')


def _as_tuple(values: Iterable[Any]) -> tuple[Any, ...]:
    return tuple(_as_tuple(each) if isinstance(each, _CHANGING) else each for each in values)


def _frozen(values: dict[str, Any]) -> dict[str, Any]:
    """The values as they are now: a pile that is announced will go on changing."""
    for name in values:
        if type(values[name]) is not int and isinstance(values[name], _CHANGING):
            values[name] = _as_tuple(values[name])
    return values
