"""How seats choose in a playout. Play at random would bid the ceiling, and never build anything."""

from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache
from math import sqrt
from typing import Self, TypeVar

import attrs

from tablekit import Card, Move
from tablekit.bots.pieces import by_action
from tablekit.core.internal import Offer, offer_of

Pick = tuple[Hashable, str]
"""The actions on offer and one of them, for any seat; or a seat with an action, and a move."""
_Name = TypeVar("_Name", bound=str)
_WHIM, _HABIT, _WEAR = 2, 2.5, 0.1
"""The weights of luck and of what has been learnt, and what an option loses with each use."""
_STEP, _MOST_STEPS = 1 / 12, 21


@attrs.define
class Arm:
    """How one option has done for whoever chose it."""

    total: float = 0.0
    tried: int = 0
    offered: int = 0


@lru_cache(maxsize=1_024)
def rungs(offer: Offer) -> int:
    """Among how many amounts or words an action names one, as a bid does; or else 0."""
    (choice, *others) = offer.choices or [None]
    return len(choice.domain) if choice and not (others or offer.takes_cards or choice.zones) else 0


def leanings(moves: Sequence[Move]) -> list[float]:
    """What to favour among one action's moves, with no evidence: more cards, and lower rungs."""
    if (offer := offer_of(moves[0])).has_pieces:
        return [sqrt(sum(map(_cards_in, move.args))) for move in moves]
    step = _STEP if rungs(offer) else 0
    return [offer.takes_cards - at * step for at in range(len(moves))]


def _cards_in(argument: object) -> int:
    return len(argument) if isinstance(argument, tuple) else isinstance(argument, Card)


def liking(habits: dict[Pick, Arm], option: Pick) -> float:
    """What has been learnt of an option, on the scale of a leaning."""
    return _HABIT * arm.total / (arm.tried + 3) if (arm := habits.get(option)) else 0


@attrs.define(eq=False)
class Actor(dict[Pick, float]):
    """One seat in one playout, with how keen it is on each option.

    Its whims last. So it follows a policy for long enough to show its worth, and playouts with the
    same whims differ in little but their first move.
    """

    _seat: int
    _habits: dict[Pick, Arm]
    _whim: Callable[[Hashable], float]
    _chosen: set[Pick] = attrs.field(factory=set, init=False)

    def __missing__(self, option: Pick) -> float:
        whim = _WHIM * self._whim((self._seat, option))
        return self.setdefault(option, whim + liking(self._habits, option))

    def choose(self, moves: Sequence[Move]) -> Move:
        """An action, and then one of its moves."""
        if len(moves) == 1:
            return moves[0]
        groups = by_action(moves)
        # To use a card beats doing nothing, which beats a blind pick among many rungs.
        offers = [offer_of(group[0]) for group in groups.values()]
        leans = [offer.takes_cards - min(rungs(offer), _MOST_STEPS) * _STEP for offer in offers]
        action = self._pick(tuple(groups), [*groups], leans)
        return self._pick((self._seat, action), groups[action], leanings(groups[action]))

    def learn(self, other: Self, verdict: int) -> None:
        """Credit or blame what it did otherwise than its twin, where both faced the same choice."""
        faced = {among for among, _ in other._chosen}
        for option in self._chosen - other._chosen:
            if option[0] in faced:
                arm = self._habits.setdefault(option, Arm())
                arm.total, arm.tried = arm.total + verdict, arm.tried + 1

    def _pick(self, among: Hashable, names: Sequence[_Name], leans: Sequence[float]) -> _Name:
        if len(names) == 1:
            return names[0]
        keenness = [self[among, name] + lean for name, lean in zip(names, leans, strict=True)]
        name = names[keenness.index(max(keenness))]
        self[among, name] -= _WEAR
        self._chosen.add((among, name))
        return name
