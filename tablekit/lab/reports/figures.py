"""A run as `--json` gives it. Scripts rely on these keys: docs/balance.md lists them."""

from math import isfinite, nan
from typing import Any

from tablekit.core.declare.options import as_json
from tablekit.lab.reports.comparisons import sweep_findings
from tablekit.lab.reports.findings import findings
from tablekit.lab.simulation.estimates import Mean
from tablekit.lab.simulation.running import Run
from tablekit.lab.simulation.tally import Standing, Tally, Usage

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
        for cause in run.failures.causes
    ]
    common = {
        "game": game.name,
        "house_rules": [each.name for each in game.house_rules],
        "seed": run.plan.seed,
        "interrupted": run.is_interrupted,
        "failures": failures,
    }
    variants = [_variant(tally, len(run.tallies)) for tally in run.tallies]
    if not run.plan.variants[0].swept:
        return {**common, **variants[0]}
    sweep = [
        {"swept": dict(tally.variant.swept), **variant}
        for tally, variant in zip(run.tallies, variants, strict=True)
    ]
    compared = [each.text for each in sweep_findings(run.tallies) if each.claim]
    return {**common, "sweep": sweep, "findings": compared}


def _variant(tally: Tally, variants: int) -> Json:
    players, decisions = tally.variant.players, tally.decisions or nan
    first = tally.first.rate
    return {
        "options": as_json(tally.game.options),
        "games": tally.games,
        "failed": tally.failed,
        "draws": int(tally.draws.total),
        "decisions": tally.decisions,
        "players": [
            {"name": players[at].bot, **_standing(tally.players[at])} for at in tally.variant.listed
        ],
        "seats": [_standing(seat) for seat in tally.seats],
        "first": {"games": first.count, **_wins(first)} if first.count else None,
        "length": {
            "mean": _figure(tally.length.value),
            "shortest": _figure(tally.length.lowest),
            "median": tally.length_at(0.5) if tally.games else None,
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
        "findings": [each.text for each in findings(tally, variants) if each.claim],
    }


def _standing(standing: Standing) -> Json:
    return {**_wins(standing.wins.rate), "mean_score": _figure(standing.score.value)}


def _usage(usage: Usage) -> Json:
    return {"plays": usage.plays, "games": usage.wins.rate.count, **_wins(usage.wins.rate)}


def _wins(rate: Mean) -> Json:
    return {"win_rate": _figure(rate.value), "interval": list(map(_figure, rate.interval))}


def _figure(value: float) -> float | None:
    return value if isfinite(value) else None
