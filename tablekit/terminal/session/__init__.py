"""Play at one keyboard, whichever table shows it: the save, whose turn, and what was typed."""
