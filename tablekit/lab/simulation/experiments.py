"""Further matches that put each card to the test."""

from collections.abc import Iterator, Sequence

import attrs

from tablekit import BadInput
from tablekit.bots.estimates import Wins
from tablekit.core.internal import rulebook
from tablekit.lab.simulation.plan import Plan, Variant
from tablekit.lab.simulation.steering import Method, Steering, ways_to_take
from tablekit.lab.simulation.tally import Tally

MOST_STEERED = 200
FEWEST_IDLE = 10


@attrs.frozen
class CardTest:
    """The wins of a seat that goes without a card, and of one that has it whenever it can."""

    card: str
    method: Method
    avoided: Wins
    favoured: Wins
    takes: float = 0
    """How many times in a match the seats that play freely take it."""
    is_scoring: bool = False
    """Whether to take it is to score points."""
    is_idle: bool = False
    """Whether it was played many times, and never did anything."""


def steerings(tally: Tally) -> Iterator[Steering]:
    """How each card can be tested, in the order of the decks. Luck tests one with no actions."""
    taking, uses = ways_to_take(tally.game), tally.cards
    for card in dict.fromkeys(each.name for each in rulebook(tally.game).cards):
        actions = frozenset(action for action in tally.actions if (action, card) in uses)
        if any(action in actions or card in cards for action, cards in taking.items()):
            yield Steering(card, "taken", frozenset(taking))
        elif all(each.rate.count for each in tally.luck_of(card)):
            yield Steering(card, "dealt", frozenset())
        elif actions:
            yield Steering(card, "played", actions)


def steering_plan(tally: Tally, plan: Plan, ways: Sequence[Steering], games: int) -> Plan:
    """Two variants for each card that luck does not test: without it, and with it."""
    if len(steered := [way for way in ways if way.actions]) > MOST_STEERED:
        raise BadInput(
            f"--test-cards plays matches for at most {MOST_STEERED} cards, "
            f"and this game has {len(steered):,} to choose from"
        )
    both = (each for way in steered for each in (attrs.evolve(way, favours=False), way))
    return like(plan, tally, [attrs.evolve(tally.variant, steering=each) for each in both], games)


def card_tests(
    tally: Tally, ways: Sequence[Steering], steered: Sequence[Tally]
) -> Iterator[CardTest]:
    """The tests that have matches behind them."""
    pairs = zip(steered[::2], steered[1::2], strict=True)
    for way in ways:
        wins, is_idle = tally.luck_of(way.card), False
        if way.actions:
            without, keen = next(pairs)
            wins = without.players[0].wins, keen.players[0].wins
            is_idle = keen.effects[False] >= FEWEST_IDLE and not keen.effects[True]
        if any(each.rate.count for each in wins):
            own = [use for action in way.actions if (use := (action, way.card)) in tally.uses]
            takes = sum(tally.uses[use].plays for use in own) / tally.games
            scored = sum(tally.scoring[use] for use in own)
            is_scoring = 2 * scored > sum(tally.uses[use].wins.rate.count for use in own)
            yield CardTest(way.card, way.method, *wins, takes, is_scoring, is_idle)


def like(plan: Plan, tally: Tally, variants: Sequence[Variant], games: int) -> Plan:
    """A player that is random or steered may drag a match out, so it is cut short sooner."""
    longest = min(plan.max_moves, max(1_000, 10 * int(tally.length.highest)))
    plan = attrs.evolve(plan, saves_failures=False, notes_deals=False)
    return attrs.evolve(plan, variants=tuple(variants), games=games, max_moves=longest)
