"""Finding plugins, and making a `Game` from their hooks."""

PROJECT = "tablekit"
"""The group of entry points, and the start of every hook's name."""
