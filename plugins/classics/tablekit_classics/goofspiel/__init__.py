"""Goofspiel."""

from tablekit_classics.former_modules import standing_for_game

__getattr__, __dir__ = standing_for_game(__name__)
