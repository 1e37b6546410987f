"""Balance reports, which `tablekit simulate` makes, and the learning environment."""

from tablekit.lab.environment import encoder, pettingzoo_env

__all__ = ["encoder", "pettingzoo_env"]
