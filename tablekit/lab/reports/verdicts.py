"""What the experiments showed, in words: how good the bots are, and what each card is worth."""

from collections.abc import Iterator, Sequence
from itertools import chain
from math import isnan

from tablekit.bots.estimates import Mean, Wins, chance_apart
from tablekit.core.internal import rulebook
from tablekit.core.text import counted, listed
from tablekit.lab.reports.findings import FALSE_ALARM, Finding, likely, some
from tablekit.lab.reports.wording import number, percent
from tablekit.lab.simulation.experiments import CardTest
from tablekit.lab.simulation.rivals import FEWEST_MATCHES, RANDOM, Rival, favouring
from tablekit.lab.simulation.running import Run
from tablekit.lab.simulation.tally import Tally

FEWEST_TO_JUDGE = 20
DECIDING = 1 / 3
"""A card decides the game if a seat without it keeps less than this share of its wins."""
SELDOM = 0.1
"""Takes in a match, by all the seats together."""
SHORT_SIGHTED = ("easy", "greedy")


def skill_findings(run: Run) -> Iterator[Finding]:
    """How the bots do against random play and against rivals, and a warning if that is badly."""
    tally = run.tallies[0]
    for skill in run.skills:
        rate = skill.own.wins.rate
        how = f"{percent(rate.value)} of {counted(rate.count)} ({likely(rate)})"
        if tally.is_contest:
            fair = f"where {percent(skill.own.wins.par)} would be no skill"
            yield Finding(f"Against random play, {skill.name} wins {how}, {fair}.")
        else:
            scores = number(skill.own.score.value), number(skill.other.score.value)
            yield Finding(
                f"Here {skill.name} wins {how} and scores {scores[0]}; random play wins "
                f"{percent(skill.other.wins.rate.value)} and scores {scores[1]}."
            )
    yield from _rival_findings(run.rivals)
    if reason := weakness(run):
        whose = "This bot" if tally.is_mirror else "These bots"
        yield Finding(f"{whose} may be too weak to judge the game: {reason}.")


def _rival_findings(rivals: Sequence[Rival]) -> Iterator[Finding]:
    """Of the favoured cards, only the one that did best is named."""

    def record(rival: Rival) -> str:
        own, usual = rival.own, rival.other
        won = f"won {own.wins.rate.total:g} of {counted(rival.tally.games)}"
        scored = f", scoring {number(own.score.value)} to its {number(usual.score.value)}"
        return won + scored * (not rival.usual.is_contest)

    bots = [each for each in rivals if not each.tally.variant.steering]
    cards = [each for each in rivals if each.tally.variant.steering and each.tally.games]
    best = sorted(cards, key=lambda each: (each.is_better, each.tally.games, each.lead))[-1:]
    tried = [each for each in (*bots, *best) if each.tally.games]
    for rival in (better := [each for each in tried if each.is_better]):
        yield Finding(f"It is beaten by {rival.name}, which {record(rival)}.", "it is beaten")
    if tried and not better:
        records = "; ".join(f"{each.name} {record(each)}" for each in tried)
        yield Finding(f"No rival clearly beat it: {records}.")
    if untried := [each.name for each in bots if each.most < FEWEST_MATCHES]:
        yield Finding(f"Matches are too long for a fair trial against {listed(untried, 'or')}.")


def beater(run: Run) -> str:
    """Who is clearly better than a run's bot, if anyone is."""
    given = verdicts(run.tallies[0], run.card_tests or ())
    cards = (favouring(card) for card, verdict in given.items() if verdict == "overlooked")
    return next(chain((each.name for each in run.rivals if each.is_better), cards), "")


def weakness(run: Run) -> str:
    """Why the figures may say more about the bots than about the game, if they may."""
    tally, skills = run.tallies[0], run.skills
    bots, own = {player.bot for player in tally.variant.players}, rulebook(tally.game).bots
    if bots == {RANDOM}:
        return "it plays at random"
    if rival := beater(run):
        return f"it is beaten by {rival}"
    judged = [each for each in skills if each.tally.games >= FEWEST_TO_JUDGE]
    if judged and not any(each.has_an_edge for each in judged):
        return "no clear edge over random play, unless the game is all luck"
    if bots <= {RANDOM, *SHORT_SIGHTED} - set(own.own) and not own.score:
        return "looking one move ahead for points misses whatever pays off later"
    return ""


def card_findings(run: Run) -> Iterator[Finding]:
    """What `--test-cards` found: which cards decide the game or are never worth taking."""
    if (tests := run.card_tests) is None:
        return
    if rival := beater(run):
        doubt = "The card tests cannot be trusted"
        yield Finding(f"{doubt}: the bot that played them is beaten by {rival}.", doubt)
    tally = run.tallies[0]
    given = verdicts(tally, tests)
    named = {kind: [test for test in tests if given[test.card] == kind] for kind in given.values()}
    for kind, claim in _CLAIMS.items():
        if group := named.get(kind):
            names = some([test.card for test in group], "and", most=8)
            text = f"{names} {claim[len(group) > 1]}"
            first, is_keen = group[0], kind not in ("decides", "helps", "scores")
            who = _WHO[first.method][is_keen].format(first.card)
            wins = _beside_fair(tally, first.favoured if is_keen else first.avoided)
            said = f"{text}: a seat that {who} wins {wins}."
            if kind == "worthless" and first.is_idle:
                said += " It never did anything when it was played."
            yield Finding(said, text if kind in _NOTABLE else "")
    if not tests:
        yield Finding("No card could be tested: none is chosen, dealt by luck or played.")
    elif "decides" not in named:
        yield Finding("No card was shown to decide the game.")
    if rates := [each.rate for test in tests for each in (test.avoided, test.favoured)]:
        matches = sorted(rate.count for rate in rates)[len(rates) // 2]
        yield Finding(
            f"A card's test had about {counted(matches)}, which can miss a change of "
            f"{min(round(200 / max(matches, 1) ** 0.5), 100)} points in a win rate. "
            "Luck alone would name a card in one run of a hundred."
        )


def verdicts(tally: Tally, tests: Sequence[CardTest]) -> dict[str, str]:
    """For each card: a key of `_CLAIMS`, or nothing.

    Where many cards go untaken they may only be outshone, so then just the idle ones are blamed.
    """
    given = {test.card: _verdict(tally, test, len(tests)) for test in tests}
    shunned = [test for test in tests if given[test.card] == "unneeded" and test.takes < SELDOM]
    idle = [test for test in tests if test.is_idle and given[test.card] == "unneeded"]
    for test in idle or (shunned if len(shunned) <= max(len(tests) // 5, 2) else ()):
        given[test.card] = "worthless"
    return given


def _verdict(tally: Tally, test: CardTest, cards: int) -> str:
    allowance = FALSE_ALARM / (2 * cards)
    without, keen = (_way(tally, test, wins, allowance) for wins in (test.avoided, test.favoured))
    fair = _fair(tally, test.avoided)
    if test.method == "dealt":
        is_decisive = keen > 0 and test.avoided.rate.value < DECIDING * test.favoured.rate.value
        return "decides" if is_decisive else {1: "lucky", -1: "unlucky", 0: ""}[keen]
    if without < 0 and test.is_scoring and test.method == "taken":
        return "scores"
    if without < 0:
        return "decides" if test.avoided.rate.value < DECIDING * fair else "helps"
    if keen > 0:
        return "overlooked"
    if keen < 0 and test.method == "taken":
        return "unneeded"
    return ""


_CLAIMS = {
    "decides": ("decides the game", "each decide the game"),
    "worthless": ("is never worth taking", "are never worth taking"),
    "overlooked": ("is better than these bots think", "are better than these bots think"),
    "lucky": ("is good to be dealt", "are good to be dealt"),
    "unlucky": ("is bad to be dealt", "are bad to be dealt"),
    "scores": ("is needed, for its points", "are needed, for their points"),
    "helps": ("helps, and does not decide", "help, and do not decide"),
    "unneeded": (
        "can be done without, and hurts in excess",
        "can be done without, and hurt in excess",
    ),
}
_NOTABLE = ("decides", "worthless", "overlooked", "lucky", "unlucky")
_WHO = {
    "taken": ("never takes `{}`", "takes `{}` whenever it can"),
    "dealt": ("is not dealt `{}`", "is dealt `{}`"),
    "played": ("holds `{}` back", "plays `{}` whenever it can"),
}


def _way(tally: Tally, test: CardTest, wins: Wins, allowance: float) -> int:
    """1 if a rate is clearly above what is fair, -1 if clearly below, and else 0."""
    edge, chance = wins.edge, wins.chance
    if not tally.is_contest:
        other = test.avoided if wins is test.favoured else test.favoured
        usual: Mean = other.rate if test.method == "dealt" else tally.seats[0].wins.rate
        edge, chance = wins.rate.value - usual.value, chance_apart(wins.rate, usual)
    return 0 if isnan(edge) or chance >= allowance else 1 if edge > 0 else -1


def _fair(tally: Tally, wins: Wins) -> float:
    return wins.par if tally.is_contest else tally.seats[0].wins.rate.value


def _beside_fair(tally: Tally, wins: Wins) -> str:
    rate = wins.rate
    return f"{percent(rate.value)} ({likely(rate)}) where {percent(_fair(tally, wins))} is usual"
