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


@attrs.define
class Failures:
    """All the failures of a run."""

    _plan: Plan
    count: int = attrs.field(default=0, init=False)
    _causes: dict[str, FailureKind] = attrs.field(factory=dict, init=False)

    @property
    def causes(self) -> list[FailureKind]:
        """In order of their first match."""
        return list(self._causes.values())

    def add(self, record: MatchRecord, failed: Failed) -> None:
        """Count a failure, and save it."""
        self.count += 1
        # One line that raises one type of error is one cause, whatever each message says.
        key = re.sub(r"(?s)(: [A-Z]\w*)[:\n].*", r"\1", failed.error)
        if failed.endless:  # A loop is caught at any of its lines.
            key = key.partition(", line ")[0]
        is_new = key not in self._causes and len(self._causes) < MOST_CAUSES
        save = self._save(record, failed) if is_new or self.count <= MOST_SAVES else None
        if is_new:
            cause = FailureKind(failed.error, failed.endless, record.variant, record.seed, save)
            self._causes[key] = cause
        if key in self._causes:
            self._causes[key].count += 1

    def _save(self, record: MatchRecord, failed: Failed) -> Path | None:
        if not self._plan.saves_failures:
            return None
        variant = self._plan.variants[record.variant]
        suffix = f"-{record.variant + 1}" if variant.swept else ""
        name = f"{variant.game.name}-{record.seed}{suffix}.jsonl"
        return set_aside("failures", name, failed.save)
