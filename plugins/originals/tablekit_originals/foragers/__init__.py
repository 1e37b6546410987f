"""Foragers, a game of tokens and discounts."""
