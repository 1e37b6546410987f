"""Compatibility, with its pictures, its topics and a bot that associates them."""
