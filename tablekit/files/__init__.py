"""Paths, lists, tables and decks, read as people really type and save them."""
