"""Paths, lists, spreadsheets and decks, read as people really type and save them."""
