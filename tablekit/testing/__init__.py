"""What a game's own tests need."""

from tablekit.testing.conformance import check
from tablekit.testing.promises import CheckFailed
from tablekit.testing.scenario import Scenario

__all__ = ["CheckFailed", "Scenario", "check"]
