"""Saved matches: JSON Lines, a header and then a line a move."""
