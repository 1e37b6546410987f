"""What a game's own tests need."""

from tablekit.testing.scenario import Scenario

__all__ = ["Scenario"]
