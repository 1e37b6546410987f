"""The one path through the rules: it gives the legal moves, and the reason against any other."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import combinations
from math import comb
from typing import TYPE_CHECKING, Any

from tablekit.core.declare.actions import Rule
from tablekit.core.declare.cards import Card
from tablekit.core.rulebook.choices import CardChoice, SetChoice, standing_for
from tablekit.core.rulebook.move_lists import FEW_SETS, SetMoves, SomeMoves
from tablekit.core.rulebook.moves import Move, Offer
from tablekit.core.rulebook.subsets import Subsets

if TYPE_CHECKING:
    from tablekit.core.state.table import Table

Values = tuple[Any, ...]
MOST_SETS = 50_000
"""No more sets than this are put to the rules for one list. Any one can still be played."""


def refusing(reason: str) -> Rule:
    """A refusal that comes from no rule of the game's."""
    return Rule("", (), reason, bool, False, False, ())


class Judge:
    """One seat's choices for one action, as the table now stands."""

    __slots__ = ("offer", "seat", "table")

    def __init__(self, table: Table, seat: int, offer: Offer) -> None:
        self.table, self.seat, self.offer = table, seat, offer

    def shut(self) -> Rule | None:
        """The first rule that refuses the action, whatever its arguments."""
        for gate in self.offer.gates:
            if not gate.test(self.table, self.seat):
                return gate
        return None

    def candidates(self, earlier: Values) -> Sequence[Any]:
        """The next argument's values before any rule is asked; for a set, single cards."""
        return self.offer.choices[len(earlier)].candidates(self.table, self.seat, earlier)

    def verdicts(self, earlier: Values) -> dict[Any, Rule | None]:
        """Each of those with the first rule that refuses it."""
        values = self.candidates(earlier)
        verdicts: dict[Any, Rule | None] = dict.fromkeys(values)
        is_set = isinstance(self.offer.choices[len(earlier)], SetChoice)
        for rule in self.offer.rules[len(earlier)]:
            if rule.narrows or not is_set:
                test = partial(rule.test, self.table, self.seat, *earlier)
                kept = list(test(values) if rule.narrows else filter(test, values))
                verdicts |= dict.fromkeys(set(values).difference(kept), rule)
                values = kept
        # In the order that the rules left, and then those refused.
        return dict.fromkeys(values) | {value: rule for value, rule in verdicts.items() if rule}

    def refusal(self, earlier: Values, value: Any) -> Rule | None:
        """The first rule against one value of the next argument. No move is listed to find it."""
        choice, rules = self.offer.choices[len(earlier)], self.offer.rules[len(earlier)]
        if isinstance(choice, SetChoice):
            if shortfall := self._misfit(choice, earlier, value):
                return shortfall
        elif any(rule.narrows for rule in rules):
            return self.verdicts(earlier)[value]
        return self._against_whole(earlier, value)

    def allowed(self, earlier: Values) -> Iterable[Any]:
        """The next argument's values that its own rules allow; for a set, whole sets."""
        if isinstance(self.offer.choices[len(earlier)], SetChoice):
            return self.sets(earlier)
        return [value for value, rule in self.verdicts(earlier).items() if not rule]

    def completions(self, earlier: Values = ()) -> Iterator[Values]:
        """Every legal way to finish a move that has been begun legally."""
        if len(earlier) == len(self.offer.choices):
            yield earlier
            return
        for value in self.allowed(earlier):
            yield from self.completions((*earlier, value))

    def can_finish(self, earlier: Values = ()) -> bool:
        """Whether there is any such way. Words can always be found."""
        choices = self.offer.choices
        if len(earlier) == len(choices) or choices[len(earlier)].longest_text:
            return True
        return any(self.can_finish((*earlier, value)) for value in self.allowed(earlier))

    def has_move(self) -> bool:
        """Whether any move of the action is legal."""
        return not self.shut() and self.can_finish()

    def legal(self) -> list[SomeMoves]:
        """The legal moves. Sets that no rule need see are counted, and not made."""
        if self.shut():
            return []
        few = self._few_sets()
        return [few] if few else list(self._parts(()))

    def refused(self, earlier: Values = (), by: Rule | None = None) -> list[tuple[Move, Rule]]:
        """Every other candidate with its rule, for an action that has no pieces."""
        by = by if earlier else self.shut()
        if not self.offer.choices:
            return [(self.move(()), by)] if by else []
        values = self.candidates(earlier)
        verdicts = dict.fromkeys(values, by) if by else self.verdicts(earlier)
        choice, *later = self.offer.choices[len(earlier) :]
        if later:
            return [each for v in values for each in self.refused((*earlier, v), verdicts[v])]
        begun, key = self._keys(earlier), partial(choice.key, self.table, self.seat, earlier)
        return [(self.offer.move((*begun, key(v))), rule) for v in values if (rule := verdicts[v])]

    def move(self, values: Values) -> Move:
        """The move with these values."""
        return self.offer.move(self._keys(values))

    def sets(self, earlier: Values, including: Sequence[Card] = ()) -> Iterator[tuple[Card, ...]]:
        """The sets that the next argument's own rules allow, and that hold some cards."""
        choice = self.offer.choices[len(earlier)]
        assert isinstance(choice, SetChoice), "only a set's argument has sets"
        groups = self.open_groups(earlier)
        found: Iterable[tuple[Card, ...]]
        if choice.argument.among:
            held, fits = set(standing_for(groups, including)), self.sizes(earlier, groups).sizes
            offered = {card for group in groups for card in group}.issuperset
            listed = self._among(choice, earlier)
            found = (s for s in listed if len(s) in fits and offered(s) and held.issubset(s))
        else:
            found = self.sizes(earlier, groups, including).spread(MOST_SETS)
            if including:
                found = (standing_for(groups, (*including, *more)) for more in found)
        return (cards for cards in found if not self._against_whole(earlier, cards))

    def open_groups(self, earlier: Values) -> list[list[Card]]:
        """The cards that a set may be made of, with equal ones together."""
        choice = self.offer.choices[len(earlier)]
        assert isinstance(choice, SetChoice), "only a set's argument has groups"
        groups = choice.groups(self.table, self.seat, earlier)
        if not any(rule.narrows for rule in self.offer.rules[len(earlier)]):
            return groups
        verdicts = self.verdicts(earlier)
        counted = (group[: sum(not verdicts[card] for card in group)] for group in groups)
        return list(filter(None, counted))

    def sizes(
        self, earlier: Values, groups: Sequence[Sequence[Any]], including: Sequence[Card] = ()
    ) -> Subsets[Any]:
        """The ways to add to some cards so as to make a set of the right size."""
        choice = self.offer.choices[len(earlier)]
        assert isinstance(choice, SetChoice), "only a set's argument has sizes"
        (fewest, most), held = choice.count, len(including)
        rest = [[card for card in group if card not in including] for group in groups]
        return Subsets(list(filter(None, rest)), fewest - held, most and most - held)

    def is_free(self, at: int) -> bool:
        """Whether an argument is a set that neither a rule nor a later argument depends on."""
        choice, *later = self.offer.choices[at:]
        own, *others = self.offer.rules[at:]
        return (
            isinstance(choice, SetChoice)
            and not choice.argument.among
            and all(rule.narrows for rule in own)
            and not any(others)
            and not any(isinstance(each, CardChoice) for each in later)
        )

    def is_cut_short(self, earlier: Values, including: Sequence[Card] = ()) -> bool:
        """Whether the next argument is a set with too many forms to put each to the rules."""
        choice = self.offer.choices[len(earlier)]
        if not isinstance(choice, SetChoice) or choice.argument.among or self.is_free(len(earlier)):
            return False
        return self.sizes(earlier, self.open_groups(earlier), including).total > MOST_SETS

    def _few_sets(self) -> list[Move]:
        """The moves of an action that takes any set from a hand, unless they are many."""
        choice, *others = self.offer.choices or (None,)
        if type(choice) is not SetChoice or not choice.hands or choice.argument.among:
            return []
        if others or self.offer.rules[0]:
            return []
        cards, (fewest, most) = choice.in_hand(self.table, self.seat), choice.count
        moves: list[Move] = []
        for size in range(fewest, 1 + (len(cards) if most is None else most)):
            if len(moves) + comb(len(cards), size) > FEW_SETS:
                return []
            moves += self.offer.moves(zip(combinations(cards, size)))
        return moves

    def _parts(self, earlier: Values) -> Iterator[SomeMoves]:
        choices, at = self.offer.choices, len(earlier)
        if not any(map(self.is_free, range(at, len(choices)))):
            yield tuple(map(self.move, self.completions(earlier)))
        elif isinstance(choice := choices[at], SetChoice):
            keys = choice.keys(self.table, self.seat, earlier)
            groups = [[keys[card] for card in group] for group in self.open_groups(earlier)]
            endings = [values[at + 1 :] for values in self.completions((*earlier, ()))]
            yield SetMoves(self.offer, self._keys(earlier), self.sizes(earlier, groups), endings)
        else:
            for value in self.allowed(earlier):
                yield from self._parts((*earlier, value))

    def _keys(self, values: Values) -> Values:
        pairs = enumerate(zip(self.offer.choices, values, strict=False))
        return tuple([c.key(self.table, self.seat, values[:at], value) for at, (c, value) in pairs])

    def _against_whole(self, earlier: Values, value: Any) -> Rule | None:
        for rule in self.offer.rules[len(earlier)]:
            if not (rule.narrows or rule.test(self.table, self.seat, *earlier, value)):
                return rule
        return None

    def _among(self, choice: SetChoice, earlier: Values) -> dict[tuple[Card, ...], None]:
        assert choice.argument.among, "the game lists this argument's sets"
        groups = choice.groups(self.table, self.seat, earlier)
        listed = map(tuple, choice.argument.among(self.table, self.seat, *earlier))
        pairs = ((standing_for(groups, cards), len(cards)) for cards in listed)
        return dict.fromkeys(cards for cards, size in pairs if len(cards) == size)

    def _misfit(self, choice: SetChoice, earlier: Values, cards: tuple[Card, ...]) -> Rule | None:
        """What is wrong with a set's size or its single cards, or that it is not listed."""
        fewest, most = choice.count
        if len(cards) < fewest or (most is not None and len(cards) > most):
            return refusing(f"choose {count_text(choice.count)}")
        verdicts = self.verdicts(earlier)
        if rule := next(filter(None, map(verdicts.get, cards)), None):
            return rule
        if choice.argument.among and cards not in self._among(choice, earlier):
            return self._against_whole(earlier, cards) or refusing("those cards do not go together")
        return None


def count_text(count: tuple[int, int | None]) -> str:
    """How many cards a set has, in words."""
    fewest, most = count
    cards = "card" if (fewest if most is None else most) == 1 else "cards"
    if most is None:
        return f"at least {fewest} {cards}" if fewest else "any cards, or none"
    if fewest == most:
        return f"{most} {cards}"
    return f"{fewest} to {most} {cards}" if fewest else f"up to {most} {cards}"
