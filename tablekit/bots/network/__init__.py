"""Bots that play what `tablekit train` has learnt. Most of these modules import NumPy."""
