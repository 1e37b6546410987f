"""Lists, tables and decks, read from files as people really save them."""

from tablekit.files.cards import read_cards
from tablekit.files.text import read_lines, read_rows

__all__ = ["read_cards", "read_lines", "read_rows"]
