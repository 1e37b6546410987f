"""Punchline, a party game."""
