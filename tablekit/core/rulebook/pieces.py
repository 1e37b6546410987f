"""The pieces of a move so far, and those that may follow. None that is offered is a dead end."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from itertools import islice
from typing import Any

import attrs

from tablekit.core.declare.actions import Rule
from tablekit.core.declare.cards import Card
from tablekit.core.errors import IllegalMove
from tablekit.core.rulebook.choices import CardChoice, Choice, SetChoice, standing_for
from tablekit.core.rulebook.judging import Judge, Values, count_text, refusing
from tablekit.core.rulebook.moves import DONE, Move
from tablekit.core.text import quoted


@attrs.frozen(slots=False)
class Pieces:
    """The arguments chosen so far, and the cards `gathered` for a set that is still open."""

    judge: Judge
    values: Values = ()
    gathered: tuple[Card, ...] = ()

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
        if isinstance(choice := self.choice, SetChoice):
            return self._for_set(choice)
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
            return Pieces(self.judge, self.values, gathered)
        return Pieces(self.judge, (*self.values, self._closed(choice, gathered)))

    @cached_property
    def following(self) -> dict[Move, Pieces]:
        """Each piece that is allowed next, and what it leads to. Equal cards are one piece."""
        judge, choice = self.judge, self.choice
        if choice is None:
            return {}
        keys = None
        if isinstance(choice, CardChoice):
            keys = choice.keys(judge.table, judge.seat, self.values)
        pieces: dict[Move, Any] = {}
        spare = self._spare(choice) if isinstance(choice, SetChoice) else ()
        for value, rule in self.options().items():
            if not (rule or value in spare):
                key = value if keys is None or value is DONE else keys[value]
                pieces.setdefault(judge.offer.piece(choice, key), value)
        return {piece: self.then(value) for piece, value in pieces.items()}

    def _spare(self, choice: SetChoice) -> list[Card]:
        """Of cards that are alike, all but the next to be gathered."""
        table, seat = self.judge.table, self.judge.seat
        groups = choice.groups(table, seat, self.values) if choice.argument.alike else ()
        left = ([card for card in group if card not in self.gathered] for group in groups)
        return [card for cards in left for card in cards[1:]]

    def _for_set(self, choice: SetChoice) -> dict[Any, Rule | None]:
        judge, earlier, held = self.judge, self.values, self.gathered
        verdicts, pool = judge.verdicts(earlier), judge.pool(earlier)
        # The first of equal cards stand for those that the rules allow.
        barring = next(filter(None, verdicts.values()), None)
        verdicts = {c: None if c in pool.cards else rule or barring for c, rule in verdicts.items()}
        hopeless = [group for group in pool.groups if not set(group).issubset(held)]
        if judge.is_free(len(earlier)):
            ways = pool.subsets(held)
            is_open = ways.total and ways.sizes[-1] and judge.can_finish((*earlier, ()))
            hopeless = [] if is_open else hopeless
        elif judge.is_cut_short(earlier, held):
            hopeless = []
        for cards in judge.sets(earlier, held) if hopeless else ():
            adds = [
                g for g in hopeless if len(set(g).intersection(cards)) > len(set(g) & set(held))
            ]
            if adds and judge.can_finish((*earlier, cards)):
                hopeless = [group for group in hopeless if group not in adds]
            if not hopeless:
                break
        for card in (card for group in hopeless for card in group):
            verdicts[card] = self._against(choice, (*held, card)) or refusing("it does not fit")
        cards = tuple(card for card in judge.candidates(earlier) if card not in held)
        return {card: verdicts[card] for card in cards} | {DONE: self._against(choice, held)}

    def _against(self, choice: SetChoice, gathered: tuple[Card, ...]) -> Rule | None:
        """Why a set cannot be closed as it is."""
        cards = self._closed(choice, gathered)
        return self.judge.refusal(self.values, cards) or self._obstacle((*self.values, cards))

    def _closed(self, choice: SetChoice, gathered: tuple[Card, ...]) -> tuple[Card, ...]:
        return standing_for(choice.groups(self.judge.table, self.judge.seat, self.values), gathered)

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
    return [
        piece
        for start in starts
        for piece in (start.following if start.judge.offer.has_pieces else start.judge.legal())
    ]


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
            if whole := [move for move in so_far.judge.legal() if [move] == list(begun)]:
                return whole[0]
            continue
        for piece in begun:
            if piece not in so_far.following:
                raise IllegalMove(f"{quoted(piece)} cannot come next")
            so_far = so_far.following[piece]  # type: ignore[index]
        return so_far
    raise IllegalMove(f"no legal move begins with {quoted(begun[0])}")
