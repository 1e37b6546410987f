"""The pieces of a move so far, and those that may follow. None that is offered is a dead end."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import chain, islice
from typing import Any

import attrs

from tablekit.core.declare.actions import Rule
from tablekit.core.declare.cards import Card
from tablekit.core.errors import IllegalMove
from tablekit.core.rulebook.choices import CardChoice, Choice, SetChoice, standing_for
from tablekit.core.rulebook.judging import Judge, Values, count_text, refusing
from tablekit.core.rulebook.moves import DONE, Move
from tablekit.core.rulebook.pools import Pool
from tablekit.core.text import quoted


@attrs.define(slots=False, eq=False)
class Pieces:
    """The arguments chosen so far, and the cards `gathered` for a set that is still open."""

    judge: Judge
    values: Values = ()
    gathered: tuple[Card, ...] = ()
    _ways: Sequence[tuple[Card, ...]] | None = None
    """Every way to close that set, once a dead end has made it try them all."""
    _after: dict[Move, Pieces] = attrs.field(factory=dict, init=False)

    @property
    def choice(self) -> Choice | None:
        """The argument that is being chosen; None once the move is whole."""
        choices = self.judge.offer.choices
        return choices[len(self.values)] if len(self.values) < len(choices) else None

    def options(self) -> dict[Any, Rule | None]:
        """What could come next, each with the reason against it. DONE closes a set."""
        judge, shut = self.judge, self.judge.shut()
        if shut:
            return dict.fromkeys(judge.candidates(self.values), shut)
        if isinstance(self.choice, SetChoice):
            return self._for_set()
        verdicts = judge.verdicts(self.values)
        return {
            value: verdicts[value] or self._obstacle((*self.values, value))
            for value in judge.candidates(self.values)
        }

    def refusal(self, value: Any) -> Rule | None:
        """The reason against one of those, which for most arguments needs no look at the rest."""
        if isinstance(self.choice, SetChoice):
            return self.options()[value]
        return self.judge.refusal(self.values, value) or self._obstacle((*self.values, value))

    def then(self, value: Any) -> Pieces:
        """This with one more option taken. A set that is full closes by itself."""
        if not isinstance(choice := self.choice, SetChoice):
            return Pieces(self.judge, (*self.values, value))
        gathered = self.gathered if value is DONE else (*self.gathered, value)
        if value is not DONE and len(gathered) != choice.count[1]:
            return Pieces(self.judge, self.values, gathered, self._ways)
        return Pieces(self.judge, (*self.values, self._closed(gathered)))

    def after(self, piece: Move) -> Pieces:
        """What one of the `following` pieces leads to."""
        if piece not in self._after:
            self._after[piece] = self.then(self.following[piece])
        return self._after[piece]

    @cached_property
    def following(self) -> dict[Move, Any]:
        """Each piece that is allowed next, with its value. Equal cards are one piece."""
        judge, choice, earlier = self.judge, self.choice, self.values
        if choice is None or judge.shut():
            return {}
        if isinstance(choice, SetChoice):
            groups = self._hopeful()
            left = [[card for card in group if card not in self.gathered] for group in groups]
            # Of cards that are alike, only the next is offered.
            most = 1 if choice.argument.alike else None
            values: list[Any] = [card for cards in left for card in cards[:most]]
            values += [DONE] * (not self._against(self.gathered))
        else:
            values = judge.beginnings(earlier)
        keys = None
        if values and isinstance(choice, CardChoice):
            keys = choice.keys(judge.table, judge.seat, earlier)
        pieces: dict[Move, Any] = {}
        for value in values:
            key = value if keys is None or value is DONE else keys[value]
            pieces.setdefault(judge.offer.piece(choice, key), value)
        return pieces

    @cached_property
    def firsts(self) -> Iterable[Move]:
        """The first pieces of an action's moves. Most moves are one piece."""
        return self.following if self.judge.offer.has_pieces else self.judge.legal()

    @cached_property
    def _pool(self) -> Pool:
        """The cards of the open set, before any rule is asked."""
        assert isinstance(self.choice, SetChoice), "a set is open"
        return self.choice.pool(self.judge.table, self.judge.seat, self.values)

    def _hopeful(self) -> list[list[Card]]:
        """The groups of equal cards of which one more would lead to no dead end."""
        judge, earlier, held = self.judge, self.values, set(self.gathered)
        pool = judge.pool(earlier)
        groups = [group for group in pool.groups if not held.issuperset(group)]
        if judge.is_free(len(earlier)):
            ways = pool.subsets(self.gathered)
            is_open = ways.total and ways.sizes[-1] and judge.can_finish((*earlier, ()))
            return groups if is_open else []
        if not groups or judge.is_cut_short(earlier, self.gathered):
            return groups
        # A set has the first cards of a group, so it adds to one if it has the first that is left.
        nexts = [group[len(held.intersection(group))] for group in groups]
        hopeless, found = set(nexts), []
        for cards in self._sets(pool):
            found.append(cards)
            hopeless.difference_update(cards)
            if not hopeless:
                return groups
        self._ways = found
        return [group for group, card in zip(groups, nexts, strict=True) if card not in hopeless]

    def _sets(self, pool: Pool) -> Iterable[tuple[Card, ...]]:
        """The ways to close the open set."""
        judge, earlier = self.judge, self.values
        if self._ways is not None:
            return filter(set(standing_for(pool.groups, self.gathered)).issubset, self._ways)
        sets = judge.sets(earlier, self.gathered)
        return (cards for cards in sets if judge.can_finish((*earlier, cards)))

    def _for_set(self) -> dict[Any, Rule | None]:
        held, verdicts = self.gathered, self.judge.verdicts(self.values)
        # The first of equal cards stand for those that the rules allow.
        barring = next(filter(None, verdicts.values()), None)
        allowed, hopeful = self.judge.pool(self.values).cards, {*chain(*self._hopeful())}

        def verdict(card: Card) -> Rule | None:
            if card not in allowed:
                return verdicts[card] or barring
            if card in hopeful:
                return None
            return self._against((*held, card)) or refusing("it does not fit")

        cards = (card for card in self._pool.cards if card not in held)
        return {card: verdict(card) for card in cards} | {DONE: self._against(held)}

    def _against(self, gathered: tuple[Card, ...]) -> Rule | None:
        """Why a set cannot be closed as it is."""
        cards = self._closed(gathered)
        return self.judge.refusal(self.values, cards) or self._obstacle((*self.values, cards))

    def _closed(self, gathered: tuple[Card, ...]) -> tuple[Card, ...]:
        return standing_for(self._pool.groups, gathered)

    def _obstacle(self, values: Values) -> Rule | None:
        """Why no move begins like this, if none does: the first refusal on the way."""
        judge = self.judge
        if judge.can_finish(values):
            return None
        choice = judge.offer.choices[len(values)]
        if isinstance(choice, SetChoice):
            return refusing(f"it needs {count_text(choice.count)} to go with it")
        for value, rule in islice(judge.verdicts(values).items(), 1):
            return rule or self._obstacle((*values, value))
        return refusing(f"there is no {choice.name} to go with it")


def following(starts: Sequence[Pieces], begun: Sequence[str]) -> list[Move]:
    """The pieces that can come next. `starts` has each action with nothing chosen."""
    if begun:
        so_far = _followed(starts, begun)
        return [] if isinstance(so_far, Move) else list(so_far.following)
    return [piece for start in starts for piece in start.firsts]


def completed(starts: Sequence[Pieces], begun: Sequence[str]) -> Move | None:
    """The move that some pieces make, if it is whole."""
    so_far = _followed(starts, begun)
    if isinstance(so_far, Pieces):
        return None if so_far.choice else so_far.judge.move(so_far.values)
    return so_far


def _followed(starts: Sequence[Pieces], begun: Sequence[str]) -> Pieces | Move:
    action = str(begun[0]).partition(" ")[0]
    for start in (each for each in starts if each.judge.offer.action.name == action):
        so_far = start
        if not so_far.judge.offer.has_pieces:
            if whole := [move for move in so_far.firsts if [move] == list(begun)]:
                return whole[0]
            continue
        for piece in begun:
            if piece not in so_far.following:
                raise IllegalMove(f"{quoted(piece)} cannot come next")
            so_far = so_far.after(piece)  # type: ignore[arg-type]
        return so_far
    raise IllegalMove(f"no legal move begins with {quoted(begun[0])}")
