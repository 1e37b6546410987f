"""Balance reports, which `tablekit simulate` makes, and the learning environment."""

from tablekit.lab.learning import pettingzoo_env

__all__ = ["pettingzoo_env"]
