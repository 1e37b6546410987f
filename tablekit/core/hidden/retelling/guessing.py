"""A move in a retelling: as the seat was told it, with a guess at whatever it was not."""

from collections.abc import Sequence
from random import Random
from typing import Any

from tablekit.core.declare.cards import Card
from tablekit.core.hidden.retelling.renaming import Renaming
from tablekit.core.hidden.retelling.story import Story
from tablekit.core.rulebook.choices import CardChoice, SetChoice, standing_for
from tablekit.core.rulebook.judging import Judge, Values
from tablekit.core.rulebook.moves import Move
from tablekit.core.state.effects import Reply, cards_in
from tablekit.core.state.table import Table

_UNHEARD_WORDS = 0.3
"""How often a secret text is taken to be one of the game's examples, and none that was seen."""


class Guess:
    """One try at one move."""

    def __init__(self, story: Story, renaming: Renaming, reply: Reply, rng: Random) -> None:
        self._story, self._renaming, self._reply, self._rng = story, renaming, reply, rng
        self._told = story.told(reply)

    def move(self, table: Table) -> Move | None:
        """A move that is legal on the retelling's table, if one fits."""
        question, reply, told = table._question, self._reply, self._told
        if not table._effect or reply.seat not in (question.to_act if question else table._to_act):
            return None
        offers = table._effect.offers
        offers = question.open_to(reply.seat, offers) if question else offers
        # Where its cards have gone is all that ties a secret move to the sample's deal.
        is_tied = (told and told.args == reply.move.args) or self._story.has_moved_its_cards(reply)
        cards = cards_in(self._renaming.values[reply.at]) if is_tied else None
        for offer in self._rng.sample(offers, len(offers)):
            judge = Judge(table, reply.seat, offer)
            is_open = (not told or offer.bare is told._offer) and not judge.shut()
            if is_open and (values := self._values(judge, (), cards)) is not None:
                return judge.move(values)
        return None

    def _values(self, judge: Judge, earlier: Values, cards: Sequence[Card] | None) -> Values | None:
        """Legal values that use just these cards or, with None, any."""
        choice, *later = judge.offer.choices[len(earlier) :] or [None]
        if choice is None:
            return None if cards else earlier
        options: list[Any]
        if isinstance(choice, CardChoice) and cards is not None:
            is_set = isinstance(choice, SetChoice)
            size = len(cards) - sum(isinstance(each, CardChoice) for each in later) if is_set else 1
            held = standing_for(choice.groups(judge.table, judge.seat, earlier), cards[:size])
            options = [] if len(held) != size else [held if is_set else held[0]]
            cards = cards[size:]
        else:
            options = self._options(judge, earlier)
        for value in self._rng.sample(options, len(options)):
            if judge.refusal(earlier, value):
                continue
            if (found := self._values(judge, (*earlier, value), cards)) is not None:
                return found
        return None

    def _options(self, judge: Judge, earlier: Values) -> list[Any]:
        choice = judge.offer.choices[len(earlier)]
        if judge.is_free(len(earlier)):
            sets = judge.pool(earlier).subsets()
            return [sets.at(self._rng.randrange(sets.total))] if sets.total else []
        is_told = self._told and self._told.args[len(earlier)] is not None
        if is_told and not isinstance(choice, CardChoice):
            return [self._reply.values[len(earlier)]]
        if not choice.longest_text:
            return list(judge.allowed(earlier))
        if words := self._renaming.written(self._reply):
            return [words]
        return (self._rng.random() > _UNHEARD_WORDS and self._story.words()) or [*choice.domain]
