"""The Textual screens: the menu, the form, the table, the replay and what opens over them."""
