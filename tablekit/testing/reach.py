"""Which parts of a game the checks came to, so that an author knows what they say nothing of."""

from collections.abc import Iterator
from itertools import chain
from random import Random

import attrs

from tablekit.core.internal import (
    Judge,
    Pieces,
    blaming,
    judges_of,
    offer_of,
    rulebook,
    stage_of,
    true_log,
)
from tablekit.core.internal import events as ev
from tablekit.core.play.game import Game
from tablekit.core.play.match import Match

_EARLY_LOOKS, _LATER_LOOKS = 300, 0.1


@attrs.define
class Reach:
    """The actions not yet played, the rules that have refused nothing, and the phases not begun."""

    actions: set[str] = attrs.field(factory=set)
    rules: set[str] = attrs.field(factory=set)
    phases: set[str] = attrs.field(factory=set)
    _known: set[tuple[str, str]] = attrs.field(factory=set)
    _looks: int = 0
    _rng: Random = attrs.field(factory=lambda: Random(0))

    def expect(self, game: Game) -> None:
        """Add the parts of a game that it did not have at another number of seats."""
        book = rulebook(game)
        offers = [offer for stage in book.stages.values() for offer in stage.askable.values()]
        rules = {rule.name for offer in offers for rule in chain(offer.gates, *offer.rules)}
        for kind, names in ("actions", book.offers), ("rules", rules), ("phases", book.stages):
            getattr(self, kind).update(name for name in names if (kind, name) not in self._known)
            self._known.update((kind, name) for name in names)

    def look(self, match: Match, seat: int) -> None:
        """Note what refuses a seat that is to act, along one way to choose each move."""
        self.phases.discard(stage_of(match).name)
        self._looks += 1
        if self.rules and (self._looks < _EARLY_LOOKS or self._rng.random() < _LATER_LOOKS):
            with blaming(match, f"listing the moves of seat {seat}"):
                for judge in judges_of(match.copy(), seat):
                    offer = judge.offer
                    if any(rule.name in self.rules for rule in chain(offer.gates, *offer.rules)):
                        self.rules.difference_update(self._refusing(judge))

    def follow(self, match: Match) -> None:
        """Note what was played in a match."""
        offers = rulebook(match.game).offers
        for event in true_log(match):
            if event[0] == ev.STEPPED:
                self.phases.discard(event[1])
            elif event[0] == ev.PLAYED and offer_of(event[2]) is offers.get(event[2].action):
                self.actions.discard(event[2].action)

    def unreached(self) -> Iterator[str]:
        """A sentence for each kind of part."""
        for names, what in (
            (self.actions, "Actions that were never played"),
            (self.rules, "Rules that never refused a move"),
            (self.phases, "Phases and steps that were never reached"),
        ):
            if names:
                yield f"{what}: {', '.join(sorted(names))}"

    def _refusing(self, judge: Judge) -> Iterator[str]:
        if gate := judge.shut():
            yield gate.name
        so_far = Pieces(judge)
        while so_far.choice and not gate:
            options = so_far.options()
            yield from (rule.name for rule in options.values() if rule)
            if not (allowed := [value for value, rule in options.items() if not rule]):
                return
            so_far = so_far.then(self._rng.choice(allowed))
