"""Matches that raised or never ended: counted by cause, and saved."""

import re
from pathlib import Path

import attrs

from tablekit.lab.simulation.plan import Plan
from tablekit.lab.simulation.playing import Failed, MatchRecord
from tablekit.saves.shelf import set_aside

MOST_SAVES = 100
"""After these, only a match with a new cause is saved."""
MOST_CAUSES = 20


@attrs.define
class FailureKind:
    """The first match to fail in some way, and how many did."""

    error: str
    endless: bool
    variant: int
    seed: int
    save: Path | None
    """None if it could not be written."""
    count: int = 0


class Failures:
    """All the failures of a run. `causes` are in order of their first match."""

    def __init__(self, plan: Plan) -> None:
        self._plan, self.count = plan, 0
        self.causes: dict[str, FailureKind] = {}

    def add(self, record: MatchRecord, failed: Failed) -> None:
        """Count a failure, and save it."""
        self.count += 1
        # One line that raises one type of error is one cause, whatever each message says.
        key = re.sub(r"(?s)(: [A-Z]\w*)[:\n].*", r"\1", failed.error)
        if failed.endless:  # A loop is caught at any of its lines.
            key = key.partition(", line ")[0]
        is_new = key not in self.causes and len(self.causes) < MOST_CAUSES
        variant, save = self._plan.variants[record.variant], None
        if self._plan.saves_failures and (is_new or self.count <= MOST_SAVES):
            setting = f"-{record.variant + 1}" if variant.swept else ""
            name = f"{variant.game.name}-{record.seed}{setting}.jsonl"
            save = set_aside("failures", name, failed.save)
        if is_new:
            cause = FailureKind(failed.error, failed.endless, record.variant, record.seed, save)
            self.causes[key] = cause
        if key in self.causes:
            self.causes[key].count += 1
