"""Wildwood, a duel."""
