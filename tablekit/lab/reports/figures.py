"""A run as `--json` gives it. Scripts rely on these keys: docs/balance.md lists them."""

from math import isfinite, nan
from typing import Any

from tablekit.bots.estimates import Mean
from tablekit.core.declare.options import as_json
from tablekit.lab.reports.comparisons import sweep_findings
from tablekit.lab.reports.findings import findings
from tablekit.lab.reports.outline import house_rules
from tablekit.lab.reports.verdicts import card_findings, verdicts, weakness
from tablekit.lab.simulation.experiments import CardTest
from tablekit.lab.simulation.rivals import Rival
from tablekit.lab.simulation.running import Run
from tablekit.lab.simulation.tally import Standing, Tally, Totals, Usage

Json = dict[str, Any]


def figures(run: Run) -> Json:
    """Plain JSON data. A figure with no matches behind it is null."""
    game = run.tallies[0].game
    failures = [
        {
            "error": cause.error,
            "endless": cause.endless,
            "matches": cause.count,
            "seed": cause.seed,
            "save": cause.save and str(cause.save),
        }
        for cause in run.failures.causes.values()
    ]
    common = {
        "game": game.name,
        "house_rules": house_rules(run),
        "seed": run.plan.seed,
        "interrupted": run.is_interrupted,
        "failures": failures,
    }
    variants = [_variant(tally, len(run.tallies)) for tally in run.tallies]
    if run.card_tests is not None:
        variants[0]["skill"] = [_skill(each) for each in run.skills]
        variants[0]["weakness"] = weakness(run) or None
        given = verdicts(run.tallies[0], run.card_tests)
        variants[0]["card_tests"] = [_card_test(each, given[each.card]) for each in run.card_tests]
        variants[0]["findings"] += [each.text for each in card_findings(run) if each.claim]
    if not run.plan.variants[0].swept:
        return {**common, **variants[0]}
    sweep = [
        {"swept": dict(tally.variant.swept), **variant}
        for tally, variant in zip(run.tallies, variants, strict=True)
    ]
    compared = [each.text for each in sweep_findings(run.tallies) if each.claim]
    return {**common, "sweep": sweep, "findings": compared}


def _variant(tally: Tally, variants: int) -> Json:
    players = tally.variant.players
    return {
        "options": as_json(tally.game.options),
        "failed": tally.failed,
        "players": [
            {"name": players[at].bot, **standing_figures(tally.players[at])}
            for at in tally.variant.listed
        ],
        **totals_figures(tally),
        "findings": [each.text for each in findings(tally, variants) if each.claim],
    }


def totals_figures(tally: Totals) -> Json:
    """The figures that do not depend on who played."""
    first, decisions = tally.first.rate, tally.decisions or nan
    sides = {side: _figure(won.value) for side, won in tally.sides.items()}
    return {
        "games": tally.games,
        "draws": int(tally.draws.total),
        "decisions": tally.decisions,
        "seats": [standing_figures(seat) for seat in tally.seats],
        "first": {"games": first.count, **_wins(first)} if first.count else None,
        **({"sides": sides} if sides else {}),
        "length": {
            "mean": _figure(tally.length.value),
            "shortest": _figure(tally.length.lowest),
            "median": tally.median_length if tally.games else None,
            "longest": _figure(tally.length.highest),
        },
        "choices": {
            "mean": _figure(tally.choices / decisions),
            "forced": _figure(tally.forced / decisions),
        },
        "actions": [{"action": name, **_usage(usage)} for name, usage in tally.actions.items()],
        "cards": [
            {"action": action, "card": card, **_usage(usage)}
            for (action, card), usage in tally.cards.items()
        ],
    }


def _skill(skill: Rival) -> Json:
    own = {"games": skill.own.wins.rate.count, **standing_figures(skill.own)}
    return {"bot": skill.name, **own, "random": standing_figures(skill.other)}


def _card_test(test: CardTest, verdict: str) -> Json:
    avoided, favoured = test.avoided.rate, test.favoured.rate
    return {
        "card": test.card,
        "method": test.method,
        "avoided": {**_wins(avoided), "games": avoided.count},
        "favoured": {**_wins(favoured), "games": favoured.count},
        "verdict": verdict or None,
    }


def standing_figures(standing: Standing) -> Json:
    """How a player or a seat has done."""
    return {**_wins(standing.wins.rate), "mean_score": _figure(standing.score.value)}


def _usage(usage: Usage) -> Json:
    return {"plays": usage.plays, "games": usage.wins.rate.count, **_wins(usage.wins.rate)}


def _wins(rate: Mean) -> Json:
    return {"win_rate": _figure(rate.value), "interval": list(map(_figure, rate.interval))}


def _figure(value: float) -> float | None:
    return value if isfinite(value) else None
