"""Further matches that put a run's figures to the test: of its bots' skill, and of each card."""

from collections.abc import Iterator, Sequence
from typing import Literal

import attrs

from tablekit.core.errors import BadInput
from tablekit.core.internal import rulebook
from tablekit.core.players import Player
from tablekit.lab.simulation.estimates import Wins
from tablekit.lab.simulation.plan import Plan, Variant
from tablekit.lab.simulation.steering import Steering, ways_to_take
from tablekit.lab.simulation.tally import Standing, Tally
from tablekit.saves.summary import Use

RANDOM = "random"
FEWEST_PROBES, MOST_PROBES, PROBED_SHARE = 30, 200, 0.1
MOST_STEERED = 200
FEWEST_IDLE = 10

Method = Literal["taken", "dealt", "played"]


@attrs.frozen
class Skill:
    """How a bot's side did among random players; with no sides, beside them on the same deals."""

    bot: str
    own: Standing
    random: Standing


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


def skill_plan(tally: Tally, plan: Plan) -> Plan | None:
    """A few matches of each of a variant's bots against random play, unless the run was that."""
    variant, seating = tally.variant, tally.game.seating
    bots = [bot for bot in dict.fromkeys(each.bot for each in variant.players) if bot != RANDOM]
    has_met_random = tally.is_contest and any(each.bot == RANDOM for each in variant.players)
    if has_met_random or not (bots and tally.games):
        return None
    probes = []
    for bot in bots if tally.is_contest else [*bots, RANDOM]:
        own = [bot if not (tally.is_contest and seating.team(s)) else RANDOM for s in seating.seats]
        players = tuple(Player(f"p{seat + 1}", each) for seat, each in enumerate(own))
        probes.append(attrs.evolve(variant, players=players, listed=tuple(seating.seats)))
    count = min(max(int(tally.games * PROBED_SHARE), FEWEST_PROBES), MOST_PROBES, tally.games)
    return _like(plan, tally, probes, count)


def skills(probes: Sequence[Tally]) -> Iterator[Skill]:
    """What the matches of `skill_plan` showed."""
    for probe in probes:
        bot = str(probe.variant.players[0].bot)
        other = probe.players[1] if probe.is_contest else probes[-1].players[0]
        if bot != RANDOM and probe.games:
            yield Skill(bot, probe.players[0], other)


def steering_plan(tally: Tally, plan: Plan, games: int) -> tuple[Plan, dict[str, Method]]:
    """How each card can be tested, and two variants for each of those that luck does not test."""
    taking, uses = ways_to_take(tally.game), tally.cards
    methods: dict[str, Method] = {}
    variants: list[Variant] = []
    for card in dict.fromkeys(each.name for each in rulebook(tally.game).cards):
        actions = {action for action in tally.actions if (action, card) in uses}
        if any(action in actions or card in cards for action, cards in taking.items()):
            methods[card], actions = "taken", set(taking)
        elif all(each.rate.count for each in tally.luck_of(card)):
            methods[card] = "dealt"
            continue
        elif actions:
            methods[card] = "played"
        else:
            continue
        for favours in (False, True):
            steering = Steering(card, frozenset(actions), favours)
            variants.append(attrs.evolve(tally.variant, steering=steering))
    if len(variants) > 2 * MOST_STEERED:
        raise BadInput(
            f"--test-cards plays matches for at most {MOST_STEERED} cards, "
            f"and this game has {len(variants) // 2:,} to choose from"
        )
    return _like(plan, tally, variants, games), methods


def card_tests(
    tally: Tally, methods: dict[str, Method], steered: Sequence[Tally]
) -> list[CardTest]:
    """The tests that have matches behind them, in the order of the decks."""
    wins: dict[tuple[str, bool], Wins] = {}
    uses: dict[str, list[Use]] = {}
    idle = set()
    for each in steered:
        if steering := each.variant.steering:
            wins[steering.card, steering.favours] = each.players[0].wins
            uses[steering.card] = [(action, steering.card) for action in steering.actions]
            if steering.favours and each.effects[False] >= FEWEST_IDLE and not each.effects[True]:
                idle.add(steering.card)
    tests = []
    for card, method in methods.items():
        pair = tally.luck_of(card) if method == "dealt" else (wins[card, False], wins[card, True])
        if any(each.rate.count for each in pair):
            own = [use for use in uses.get(card, ()) if use in tally.uses]
            takes = sum(tally.uses[use].plays for use in own) / tally.games
            scored = sum(tally.scoring[use] for use in own)
            is_scoring = 2 * scored > sum(tally.uses[use].wins.rate.count for use in own)
            tests.append(CardTest(card, method, *pair, takes, is_scoring, card in idle))
    return tests


def _like(plan: Plan, tally: Tally, variants: Sequence[Variant], games: int) -> Plan:
    """A player that is random or steered may drag a match out, so it is cut short sooner."""
    longest = min(plan.max_moves, max(1_000, 10 * int(tally.length.highest)))
    return Plan(
        variants=tuple(variants),
        games=games,
        seed=plan.seed,
        max_moves=longest,
        max_seconds=plan.max_seconds,
        saves_failures=False,
    )
