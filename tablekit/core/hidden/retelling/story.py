"""An effect in progress: what really happened, and what one seat saw of it."""

from tablekit.core.declare.cards import Card
from tablekit.core.hidden.visibility import seen_by
from tablekit.core.rulebook.moves import Move
from tablekit.core.seating import eye
from tablekit.core.state import events as ev
from tablekit.core.state.effects import Reply, cards_in
from tablekit.core.state.table import Table


class Story:
    """It holds the truth, so no sample may keep it."""

    def __init__(self, real: Table, seat: int | None) -> None:
        assert real._pending and real._question, "an effect is waiting"
        self.real, self.seat = real._copy(), seat
        self.pending, self.question = real._pending, real._question
        self.replies = [each for each in self.pending.replies if isinstance(each, Reply)]
        self.start = (before := self.pending.before)._log_length()
        self.truth = ev.since(real._log(), self.start)
        self.seen = seen_by(real._book, self.truth, seat)
        in_sight = (card for pile in before._piles for card in before._seen_in(pile, seat))
        self.seen_from = dict.fromkeys(filter(None, in_sight), -1)
        """For each card that the seat has seen, the entry of the log at which it first did."""
        self.carriers: dict[int, tuple[Card, str]] = {}
        """By a reply's entry, the card and the counter that its text was written on."""
        self.stirred: set[str] = set()
        """The zones in which a secret move may have changed the cards about."""
        self._touched: dict[Card, int] = {}
        for at, entry in enumerate(self.truth, self.start):
            is_veiled = entry[0] == ev.VEILED and not entry[3] & eye(seat)
            if is_veiled:
                self.stirred.update(place.zone.name for place in ev.places_in(entry[2] or ()))
            for event in ev.with_riders(ev.unveiled([entry])):
                if event[0] in (ev.MOVED, ev.SHOWN):
                    self._follow_cards(at, event, is_veiled)
                elif event[0] == ev.NOTED and type(event[5]) is str:
                    self._follow_text(at, event)

    def told(self, reply: Reply) -> Move | None:
        """A move as the seat was told it."""
        told: Move | None = self.seen[reply.at - self.start][2]
        return told

    def has_moved_its_cards(self, reply: Reply) -> bool:
        """Whether all that a move named have since been moved or shown."""
        cards = cards_in(reply.values)
        return bool(cards) and all(self._touched.get(card, -1) > reply.at for card in cards)

    def words(self) -> list[str]:
        """The texts that the seat has seen since the effect began. Anyone may have typed one."""
        real, seat = self.real, self.seat
        seen = [card for pile in real._piles for card in real._seen_in(pile, seat) if card]
        values = [value for card in seen for value in real._states.get(card, ())]
        for event in self.seen:
            said = event[2].values() if event[0] in (ev.SAID, ev.COMPARED) else event[2:3]
            values += [one for each in said for one in (each if type(each) is tuple else (each,))]
        return list(dict.fromkeys(value for value in values if type(value) is str))

    def _follow_cards(self, at: int, event: ev.Event, is_veiled: bool) -> None:
        if event[0] == ev.MOVED:
            viewers = [was | now for was, now in zip(*ev.witnesses(event), strict=True)]
        else:
            viewers = [event[4] | event[2].seen] * len(event[1])
        for card, who in zip(event[1], viewers, strict=True):
            self._touched[card] = at
            if who & eye(self.seat) and not is_veiled:
                self.seen_from.setdefault(card, at)

    def _follow_text(self, at: int, event: ev.Event) -> None:
        _, card, _, _, counter, text, *_ = event
        for reply in self.replies:
            if reply.at < at and text in reply.values and reply.at not in self.carriers:
                self.carriers[reply.at] = (card, counter)
                if self.told(reply):  # It knows that card again by the words on it.
                    self.seen_from.setdefault(card, at)
                return
