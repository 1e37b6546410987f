"""A deck on paper: sheets to cut out, a PNG for each card, and Tabletop Simulator's sheets."""
