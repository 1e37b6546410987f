"""Bots, which choose a move from one seat's view."""
