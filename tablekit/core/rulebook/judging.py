"""Putting one move, or one piece of a move, to the rules: the reason against it, if any."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any

from tablekit.core.declare.actions import Rule
from tablekit.core.declare.cards import Card
from tablekit.core.rulebook.choices import CardChoice, SetChoice, sifted, standing_for
from tablekit.core.rulebook.compiling import finder, lister
from tablekit.core.rulebook.move_lists import Values, joined
from tablekit.core.rulebook.moves import Move, Offer
from tablekit.core.rulebook.pools import MOST_SETS, Pool

if TYPE_CHECKING:
    from tablekit.core.state.table import Table

__all__ = ["Judge", "Values", "count_text", "judged", "refusing"]


def refusing(reason: str) -> Rule:
    """A refusal that comes from no rule of the game's."""
    return Rule("", (), reason, bool, False, False, ())


class Judge:
    """One seat's choices for one action, as the table now stands."""

    __slots__ = ("_listed", "_pools", "offer", "seat", "table")

    def __init__(self, table: Table, seat: int, offer: Offer) -> None:
        self.table, self.seat, self.offer = table, seat, offer
        self._pools: dict[Values, Pool] = {}
        self._listed: dict[Values, Iterable[tuple[Card, ...]]] = {}
        """By the earlier values, a set's cards and the game's own list of its sets."""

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
        choice = self.offer.choices[len(earlier)]
        if type(choice) is not CardChoice or not choice.merges:
            return self._sifted(earlier, self.candidates(earlier))
        # Equal cards are allowed if any of them is, and the first stands for them.
        cards = choice.untaken(choice.visible(self.table, self.seat, earlier), earlier)
        firsts = {card: group[0] for group in choice.grouped(self.table, cards) for card in group}
        verdicts: dict[Any, Rule | None] = {}
        for card, rule in self._sifted(earlier, cards).items():
            verdicts.setdefault(firsts[card], rule)
        return verdicts

    def refusal(self, earlier: Values, value: Any) -> Rule | None:
        """The first rule against one value of the next argument. No move is listed to find it."""
        choice, rules = self.offer.choices[len(earlier)], self.offer.rules[len(earlier)]
        if isinstance(choice, SetChoice):
            return self._misfit(choice, earlier, value) or self._against_whole(earlier, value)
        if not any(rule.narrows for rule in rules):
            rule = self._against_whole(earlier, value)
            if not (rule and isinstance(choice, CardChoice) and choice.merges):
                return rule
        return self.verdicts(earlier)[value]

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

    def beginnings(self, earlier: Values) -> list[Any]:
        """The next argument's values that leave a way to finish, in the candidates' order."""
        choice, values = self.offer.choices[len(earlier)], self.candidates(earlier)
        if not earlier and getattr(self.offer.choices[-1].argument, "among", None):
            keys = {move._keys[0] for move in self.legal()}  # The game lists them all anyway.
            return [each for each in values if choice.key(self.table, self.seat, (), each) in keys]
        allowed = {each for each in self.allowed(earlier) if self.can_finish((*earlier, each))}
        return [each for each in values if each in allowed]

    def has_move(self) -> bool:
        """Whether any move of the action is legal."""
        offer = self.offer
        offer.finding = offer.finding or finder([offer])
        return offer.finding(self.table, self.seat)

    def legal(self) -> Sequence[Move]:
        """The legal moves. Sets that no rule need see are counted, and not made."""
        offer = self.offer
        offer.listing = offer.listing or lister([offer])
        return offer.listing(self.table, self.seat)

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
        keys = values
        if isinstance(choice, CardChoice):
            keys = [*map(choice.keys(self.table, self.seat, earlier).__getitem__, values)]
        begun, pairs = self._keys(earlier), zip(keys, map(verdicts.get, values), strict=True)
        return [(self.offer.move((*begun, key)), rule) for key, rule in pairs if rule]

    def move(self, values: Values) -> Move:
        """The move with these values."""
        return self.offer.move(self._keys(values))

    def sets(self, earlier: Values, including: Sequence[Card] = ()) -> Iterator[tuple[Card, ...]]:
        """The sets that the next argument's own rules allow, and that hold some cards."""
        choice, pool = self.offer.choices[len(earlier)], self.pool(earlier)
        found: Iterable[tuple[Card, ...]]
        if isinstance(choice, SetChoice) and choice.argument.among:
            held = set(including and standing_for(pool.groups, including))
            found = filter(held.issubset, self._among(choice, earlier, pool))
        else:
            found = pool.subsets(including).spread(MOST_SETS)
            if including:
                found = (standing_for(pool.groups, (*including, *more)) for more in found)
        return (cards for cards in found if not self._against_whole(earlier, cards))

    def pool(self, earlier: Values) -> Pool:
        """The cards that the next argument's set may be made of, by the rules that narrow."""
        if earlier in self._pools:
            return self._pools[earlier]
        choice = self.offer.choices[len(earlier)]
        assert isinstance(choice, SetChoice), "only a set's argument has a pool"
        pool = choice.pool(self.table, self.seat, earlier)
        if rules := [rule for rule in self.offer.rules[len(earlier)] if rule.narrows]:
            pool = pool.narrowed(sifted(rules, self.table, self.seat, earlier, pool.cards))
        return self._pools.setdefault(earlier, pool)

    def is_free(self, at: int) -> bool:
        """Whether an argument is a set that neither a rule nor a later argument depends on."""
        return self.offer.has_free_set and isinstance(self.offer.choices[at], SetChoice)

    def is_cut_short(self, earlier: Values, including: Sequence[Card] = ()) -> bool:
        """Whether the next argument is a set with too many forms to put each to the rules."""
        choice = self.offer.choices[len(earlier)]
        if not isinstance(choice, SetChoice) or choice.argument.among or self.is_free(len(earlier)):
            return False
        return self.pool(earlier).subsets(including).total > MOST_SETS

    def _sifted(self, earlier: Values, values: Sequence[Any]) -> dict[Any, Rule | None]:
        """Those allowed, in the order that the rules left, and then those refused."""
        is_set = isinstance(self.offer.choices[len(earlier)], SetChoice)
        kept, refusals = values, dict[Any, Rule]()
        for rule in self.offer.rules[len(earlier)]:
            if rule.narrows or not is_set:
                before, kept = kept, sifted([rule], self.table, self.seat, earlier, kept)
                refusals |= dict.fromkeys(set(before).difference(kept), rule)
        return dict.fromkeys(kept) | {v: refusals[v] for v in values if v in refusals}

    def _keys(self, values: Values) -> Values:
        pairs = enumerate(zip(self.offer.choices, values, strict=False))
        return tuple([c.key(self.table, self.seat, values[:at], value) for at, (c, value) in pairs])

    def _against_whole(self, earlier: Values, value: Any) -> Rule | None:
        for rule in self.offer.rules[len(earlier)]:
            if not (rule.narrows or rule.test(self.table, self.seat, *earlier, value)):
                return rule
        return None

    def _among(self, choice: SetChoice, earlier: Values, pool: Pool) -> Iterable[tuple[Card, ...]]:
        assert choice.argument.among, "the game lists this argument's sets"
        if earlier not in self._listed:
            named = choice.argument.among(self.table, self.seat, *earlier)
            self._listed[earlier] = pool.among(named)
        return self._listed[earlier]

    def _misfit(self, choice: SetChoice, earlier: Values, cards: tuple[Card, ...]) -> Rule | None:
        """What is wrong with a set's size or its single cards, or that it is not listed."""
        fewest, most = choice.count
        if len(cards) < fewest or (most is not None and len(cards) > most):
            return refusing(f"choose {count_text(choice.count)}")
        pool = self.pool(earlier)
        if barred := [card for card in cards if card not in pool.cards]:
            verdicts = self.verdicts(earlier)
            return verdicts.get(barred[0]) or next(filter(None, verdicts.values()), None)
        if choice.argument.among and cards not in self._among(choice, earlier, pool):
            if choice.argument.otherwise:
                return refusing(choice.argument.otherwise)
            return self._against_whole(earlier, cards) or refusing("those cards do not go together")
        return None


def judged(table: Table, seat: int, offers: Sequence[Offer]) -> Sequence[Move]:
    """The legal moves of several actions."""
    return joined([Judge(table, seat, offer).legal() for offer in offers])


def count_text(count: tuple[int, int | None]) -> str:
    """How many cards a set has, in words."""
    fewest, most = count
    cards = "card" if (fewest if most is None else most) == 1 else "cards"
    if most is None:
        return f"at least {fewest} {cards}" if fewest else "any cards, or none"
    if fewest == most:
        return f"{most} {cards}"
    return f"{fewest} to {most} {cards}" if fewest else f"up to {most} {cards}"
