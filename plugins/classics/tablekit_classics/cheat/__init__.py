"""Cheat."""
