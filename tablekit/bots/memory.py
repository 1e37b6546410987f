"""What a seat can recall from its own log: where cards went, and what it has tried already."""

from collections.abc import Sequence
from threading import local
from typing import Any, Self

from tablekit import Card, Game, Match, Move
from tablekit.bots.trail import Trail
from tablekit.core.internal import events as ev
from tablekit.core.internal import log_of, own_stretch, rulebook, seen_since, stage_of

MOST_KEPT = 256


class Memory(Trail):
    """The first `read` entries of one seat's log, boiled down. Its trail takes time to keep."""

    def __init__(self, game: Game, seat: int, keeps_trail: bool = True) -> None:
        super().__init__(game, seat)
        self.read, self.moves_made, self.keeps_trail = 0, 0, keeps_trail
        self.cards: list[dict[Card, int]] = [{} for _ in rulebook(game).places]
        """For each place that it cannot see, the cards seen to go in and not gone since."""
        self.refills: dict[int, dict[Card, int]] = {}
        """What is left of the cards that it recalled in a pile, when that refilled its own deck."""
        self.last_moves: dict[int, Move | None] = {}
        """By seat. None is a move that this seat was not told."""
        self.hand = 0
        """It goes up when a shared pile is shuffled, if anyone has scored since the last time."""
        self._has_scored = False

    def catch_up(self, match: Match) -> Self:
        """Take in the entries that follow those read."""
        news, self.read = seen_since(match, self.seat, self.read), match.log_length
        if self.keeps_trail:
            self._news += news
            self._phase = stage_of(match).name
        recalled, viewer = self.cards, 1 << self.seat
        for event in news:
            kind = event[0]
            if kind == ev.MOVED:
                _, cards, origin, place = event
                source = recalled[origin.index]
                if origin.index in self.refills:
                    _carry(cards, self.refills[origin.index], {})
                if source and None in cards:
                    if place.zone.refill_from == origin.zone.name and place.owner == self.seat:
                        self.refills[place.index] = source.copy()
                    source.clear()  # Any of them might be the one that left unseen.
                if not place.seen & viewer:
                    if any(cards):
                        _carry(cards, source, recalled[place.index])
                elif source:
                    _carry(cards, source, {})
            elif kind == ev.PLAYED:
                self.last_moves[event[1]] = event[2]
                self.moves_made += event[1] == self.seat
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
        twin = super().copy()
        twin.cards = [held.copy() for held in self.cards]
        twin.refills = {at: held.copy() for at, held in self.refills.items()}
        return twin


def _carry(cards: Sequence[Card | None], source: dict[Card, int], target: dict[Card, int]) -> None:
    for card in cards:
        if card:
            if (count := source.pop(card, 0)) > 1:
                source[card] = count - 1
            target[card] = target.get(card, 0) + 1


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
