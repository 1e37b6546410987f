"""Bots, and who sits in which seat."""
