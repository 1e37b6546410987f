"""A match being played: its players, its series and its bots' moves, with no input or output."""
