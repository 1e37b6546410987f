"""What a seat can recall from its own log: where cards went, and what it has tried already."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from random import Random
from threading import local
from typing import Any, Self

from tablekit.core.declare.cards import Card
from tablekit.core.internal import log_of, own_stretch, rulebook, seen_since, stage_of
from tablekit.core.play.game import Game
from tablekit.core.play.match import Match
from tablekit.core.rulebook.moves import Move
from tablekit.core.seating import eye
from tablekit.core.state import events as ev

MOST_KEPT = 256
MOST_RETURNS = 40


class Memory:
    """The first `read` entries of one seat's log, boiled down."""

    def __init__(self, game: Game, seat: int) -> None:
        self.seat, self.read = seat, 0
        self.cards: list[dict[Card, int]] = [{} for _ in rulebook(game).places]
        """For each place that it cannot see, the cards seen to go in and not gone since."""
        self.last_moves: dict[int, Move | None] = {}
        """By seat. None is a move that this seat was not told."""
        self.hand = 0
        """It goes up when a shared pile is shuffled, if anyone has scored since the last time."""
        self._has_scored = False
        self._trail = _Trail(game, seat)
        self._patience = 1 if game.seats == 1 else 2

    @property
    def position(self) -> tuple[Any, ...]:
        """It is the same whenever the table looks the same to this seat."""
        return self._trail.followed().here()

    @property
    def has_been_here(self) -> bool:
        """Whether play has gone round in a circle, as far as this seat can see."""
        return bool(self._trail.tried_here())

    @property
    def is_lost(self) -> bool:
        """Whether it has gone round in circles for so long that it has no other way to find."""
        return self._trail.followed().returns > MOST_RETURNS

    def untried(self, moves: Sequence[Move]) -> Sequence[Move]:
        """The moves less those that have only led back here, or else the least tried.

        Others may answer differently a second time, so in company a move gets two tries.
        """
        tried = self._trail.tried_here()
        if len(tried) < self._patience:
            return moves
        times = Counter(tried)
        fewest = max(min(times[move] for move in moves), self._patience - 1)
        return [move for move in moves if times[move] <= fewest]

    def catch_up(self, match: Match) -> Self:
        """Take in the entries that follow those read."""
        news, self.read = seen_since(match, self.seat, self.read), match.log_length
        self._trail.news += news
        self._trail.phase = stage_of(match).name
        recalled, viewer = self.cards, 1 << self.seat
        for event in news:
            kind = event[0]
            if kind == ev.MOVED:
                _, cards, origin, place = event
                source = recalled[origin.index]
                if source and None in cards:
                    source.clear()  # Any of them might be the one that left unseen.
                if not place.seen & viewer:
                    if any(cards):
                        _carry(cards, source, recalled[place.index])
                elif source:
                    _carry(cards, source, {})
            elif kind == ev.PLAYED:
                self.last_moves[event[1]] = event[2]
            elif kind == ev.SHOWN and not event[2].seen & viewer:
                held = recalled[event[2].index]
                for card in filter(None, event[1]):
                    held[card] = max(held.get(card, 0), event[1].count(card))
            elif kind == ev.SCORED:
                self._has_scored = True
            elif kind == ev.SHUFFLED and self._has_scored and not event[1].zone.per:
                self.hand, self._has_scored = self.hand + 1, False
        return self

    def copy(self) -> Self:
        """An independent copy."""
        twin = object.__new__(type(self))
        vars(twin).update(vars(self))
        twin.cards, twin.last_moves = [held.copy() for held in self.cards], self.last_moves.copy()
        twin._trail = self._trail.copy()
        return twin


def _carry(cards: Sequence[Card | None], source: dict[Card, int], target: dict[Card, int]) -> None:
    for card in cards:
        if card:
            if (count := source.pop(card, 0)) > 1:
                source[card] = count - 1
            target[card] = target.get(card, 0) + 1


class _Trail:
    """The positions that a seat has been in. They are worked out only when they are asked for."""

    def __init__(self, game: Game, seat: int) -> None:
        self._seat, self.returns, self.phase = seat, 0, ""
        self._is_alone, self._cards_moved = game.seats == 1, False
        self.news: list[ev.Event] = []
        self._weights = _weights(game, seat)
        self._counters = {cell.key: cell.counter.start for cell in rulebook(game).cells.values()}
        self._position = 0
        """A hash of the piles' sizes, the open piles' cards and the scores."""
        self._tried: dict[tuple[Any, ...], tuple[Move, ...]] = {}
        """The seat's moves from each position and counters, since chance last took a hand."""

    def tried_here(self) -> tuple[Move, ...]:
        self.followed()
        return self._tried.get(self.here(), ())

    def here(self) -> tuple[Any, ...]:
        return self._position, self.phase, *self._counters.values()

    def followed(self) -> Self:
        position, weights = self._position, self._weights
        for event in self.news:
            kind = event[0]
            if kind == ev.MOVED:
                before, after = weights[event[2].index], weights[event[3].index]
                for card in event[1]:
                    position += after[card] - before[card]
                self._cards_moved = True
            elif kind == ev.PLAYED and event[1] == self._seat:
                tried = self._tried.get(here := (position, event[3], *self._counters.values()), ())
                self._tried[here] = (*tried, event[2])
                self.returns, self._cards_moved = self.returns + bool(tried), False
            elif kind == ev.COUNTED:
                # A hidden tally, such as a count of idle moves, would make every position new.
                counter = event[1].counter
                is_tally = self._is_alone and self._cards_moved and not counter.shown
                self._counters[event[1].key] = counter.start if is_tally else event[2]
            elif kind == ev.SCORED:
                position += round(event[2] * 1_000) << 20 + event[1]
            elif kind in (ev.NOTED, ev.HINTED):
                position += 1
            elif kind in (ev.SHUFFLED, ev.ROLLED):
                self._tried, self.returns = {}, 0
        self._position, self.news = position, []
        return self

    def copy(self) -> "_Trail":
        twin = object.__new__(_Trail)
        vars(twin).update(vars(self.followed()))
        twin._counters, twin._tried, twin.news = self._counters.copy(), self._tried.copy(), []
        return twin


@lru_cache(maxsize=256)
def _weights(game: Game, seat: int) -> list[dict[Card | None, int]]:
    """What each card adds to the hash of a position, in each place. Hidden ones add the same."""
    book, bits = rulebook(game), Random(0).getrandbits
    faces: list[Card | None] = [None, *book.copies]
    return [
        {face: bits(60) for face in faces}
        if place.seen & eye(seat)
        else dict.fromkeys(faces, bits(60))
        for place in book.places
    ]


class _Kept(local):
    """By seat and stretch of log, the latest memory. It holds the stretch, so no id is reused."""

    def __init__(self) -> None:
        self.memories: dict[tuple[int, int], tuple[Any, Memory]] = {}


_kept = _Kept()


def memory_of(match: Match, seat: int) -> Memory:
    """A seat's memory, good until the match moves on. Only what is new in the log is read."""
    kept, memory = _kept.memories, None
    if own := kept.get((seat, id(own_stretch(match)))):
        return own[1].catch_up(match)
    latest = past = log_of(match)
    while past and not memory:
        _, found = kept.pop(key := (seat, id(past.events)), (None, None))
        if found:
            kept[key] = past.events, found
            if found.read <= past.end:
                memory = found if past is latest else found.copy()
        past = past.before
    memory = memory or Memory(match.game, seat)
    if latest:
        kept[seat, id(latest.events)] = latest.events, memory
        if len(kept) > MOST_KEPT:
            del kept[next(iter(kept))]
    return memory.catch_up(match)
