"""How a bot does against random play, the plain search, the game's own bots and itself with a card.

Rivals play a few matches each. Those that keep up play as many again, until one is clearly better.
"""

from collections.abc import Callable, Iterator
from time import monotonic

import attrs

from tablekit.bots.estimates import chance_apart
from tablekit.bots.network.shelf import shipped
from tablekit.bots.roster import NORMAL
from tablekit.bots.search.planner import Planner
from tablekit.core.internal import rulebook
from tablekit.core.players import Player
from tablekit.lab.simulation.experiments import like, steerings
from tablekit.lab.simulation.plan import Plan, Variant
from tablekit.lab.simulation.tally import Standing, Tally

RANDOM, PLAIN = "random", "the plain search"
FEWEST_PROBES, MOST_PROBES, PROBED_SHARE = 30, 200, 0.1
FIRST_MATCHES, FEWEST_MATCHES, MOST_MATCHES = 4, 8, 128
"""For each rival. No fewer could show that it is better."""
CARD_MATCHES = 64
"""For all the favoured cards together, in each round."""
SEARCH_WORK, LEAST_WORK = 1_500_000, 1_000
"""For all of the search's matches, which is about ten seconds; and the least for one choice."""
WORK_A_MATCH = 40
"""Each match of the run earns the search so much for a choice, so that a short run stays short."""
LUCK, SKILL = 0.01, 0.05
"""How seldom luck must do as well, for a rival to be better, and for a bot to beat random play."""


@attrs.frozen
class Rival:
    """It is the first player of `tally`, and plays at `most` so many matches."""

    name: str
    tally: Tally
    usual: Tally
    """Where the bot that it is compared with had every seat, if the game has no sides."""
    most: float = 0
    allowance: float = LUCK

    @property
    def own(self) -> Standing:
        """How it has done."""
        return self.tally.players[0]

    @property
    def other(self) -> Standing:
        """How the bot that it is compared with has done."""
        return self.tally.players[1] if self.tally.is_contest else self.usual.players[0]

    @property
    def lead(self) -> tuple[float, float]:
        """How far it is ahead, in wins and in points."""
        own, other, gain = self.own, self.other, -1 if self.usual.low_wins else 1
        par = own.wins.par if self.tally.is_contest else other.wins.rate.value
        return own.wins.rate.value - par, gain * (own.score.value - other.score.value)

    @property
    def is_better(self) -> bool:
        """Whether it is behind in neither, and further ahead than luck would explain."""
        chance = 2 * min(self._chances()[: 1 if self.tally.is_contest else 2])
        is_ahead = self.tally.games >= FEWEST_MATCHES and min(self.lead) >= 0
        return is_ahead and chance < self.allowance

    @property
    def has_an_edge(self) -> bool:
        """Whether it is clearly ahead, in wins or else in points."""
        return any(a > 0 and c < SKILL for a, c in zip(self.lead, self._chances(), strict=True))

    def _chances(self) -> tuple[float, float]:
        own, other = self.own, self.other
        wins = chance_apart(own.wins.rate, other.wins.rate)
        points = chance_apart(own.score, other.score)
        return own.wins.chance / 2 if self.tally.is_contest else wins, points


def skills(tally: Tally, plan: Plan, play: Callable[..., object]) -> list[Rival]:
    """A few matches of each of a run's bots against random play, unless the run was that."""
    bots = dict.fromkeys(str(each.bot) for each in tally.variant.players)
    if not tally.games or (RANDOM in bots and (tally.is_contest or len(bots) == 1)):
        return []
    probes = {bot: Tally(_against(tally, bot, RANDOM)) for bot in (*bots, RANDOM)}
    played = [probe for bot, probe in probes.items() if bot != RANDOM or not tally.is_contest]
    count = min(max(int(tally.games * PROBED_SHARE), FEWEST_PROBES), MOST_PROBES, tally.games)
    play(like(plan, tally, [probe.variant for probe in played], count), tallies=played)
    random = probes.pop(RANDOM)
    return [Rival(bot, probe, random) for bot, probe in probes.items() if probe.games]


def race(tally: Tally, plan: Plan, play: Callable[..., object], seconds: float) -> list[Rival]:
    """Try a run's bot, for about so long. `play` adds a plan's matches to some `tallies`."""
    bot, deadline = str(tally.variant.players[0].bot), monotonic() + seconds
    if not tally.is_mirror or bot == RANDOM or tally.games < FEWEST_MATCHES:
        return []
    room = min(tally.games // 4, CARD_MATCHES)
    first = FIRST_MATCHES + -FIRST_MATCHES % tally.game.seats  # So that each has every seat.
    rivals: list[Rival] = []
    # The search is slow, so it plays only if none of the others wins.
    for going in ([*_own_bots(tally, bot), *_cards(tally, room // first)], [*_search(tally, bot)]):
        rivals += going
        played, games, going = 0, first, [each for each in going if each.most >= FEWEST_MATCHES]
        while going := [e for e in going if played < FEWEST_MATCHES or played + games <= e.most]:
            trial = like(plan, tally, [each.tally.variant for each in going], games)
            played = games = played + games
            play(attrs.evolve(trial, seed=plan.seed + played), tallies=[e.tally for e in going])
            if any(each.is_better for each in going):
                return rivals
            is_late = played >= FEWEST_MATCHES and monotonic() > deadline
            going = [] if is_late else _keeping_up(going, room // games or 1)
    return rivals


def _against(tally: Tally, bot: str, others: str) -> Variant:
    """The same game with one bot on the first side, or in every seat if there are no sides."""
    seating = tally.game.seating
    bots = [others if tally.is_contest and seating.team(seat) else bot for seat in seating.seats]
    players = tuple(Player(f"p{seat + 1}", each) for seat, each in enumerate(bots))
    return attrs.evolve(tally.variant, players=players, listed=tuple(seating.seats))


def _keeping_up(rivals: list[Rival], most_cards: int) -> list[Rival]:
    ahead = [each for each in rivals if each.tally.games and each.lead >= (0, 0)]
    cards = sorted((e for e in ahead if e.tally.variant.steering), key=lambda e: e.lead)
    return [each for each in ahead if not each.tally.variant.steering] + cards[-most_cards:]


def _own_bots(tally: Tally, bot: str) -> Iterator[Rival]:
    for name in rulebook(tally.game).bots.own:
        if name != bot:
            most = min(tally.games, MOST_MATCHES)
            yield Rival(f"the bot {name}", Tally(_against(tally, name, bot)), tally, most)


def _search(tally: Tally, bot: str) -> Iterator[Rival]:
    """It thinks as long as `normal` does, or less if matches are long or the run was short."""
    if bot.partition(":")[0] in ("normal", "hard", "search") and not shipped(tally.game):
        return
    sides = len(tally.seating.teams) if tally.is_contest else 1
    a_match = SEARCH_WORK / max((tally.decisions - tally.forced) / tally.games / sides, 1)
    usual = NORMAL.work if rulebook(tally.game).bots.score else NORMAL.long_work
    work = max(min(a_match / FEWEST_MATCHES, usual, WORK_A_MATCH * tally.games), LEAST_WORK)
    search = Planner(NORMAL.work, attrs.evolve(NORMAL, work=work, long_work=work, slip=0))
    variant = _against(tally, PLAIN, bot)
    variant = attrs.evolve(variant, carried={**variant.carried, PLAIN: search})
    most = min(round(a_match / work), max(tally.games / 8, FEWEST_MATCHES))
    yield Rival(PLAIN, Tally(variant), tally, most)


def _cards(tally: Tally, count: int) -> Iterator[Rival]:
    """Cards that are taken come first, and of those the ones that went most with winning."""
    edges = {card: use.wins.edge for (_, card), use in tally.cards.items() if use.plays}
    ways = [each for each in steerings(tally) if each.actions] if count else []
    ways.sort(key=lambda way: (way.method != "taken", -edges.get(way.card, 0)))
    for steering in (tried := ways[:count]):
        steered = Tally(attrs.evolve(tally.variant, steering=steering))
        most = min(tally.games, MOST_MATCHES)
        yield Rival(favouring(steering.card), steered, tally, most, LUCK / len(tried))


def favouring(card: str) -> str:
    """What the bot is called when it has a card whenever it can."""
    return f"itself with `{card}` favoured"
