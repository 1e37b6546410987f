"""Wreckers, a game of hidden roles."""
