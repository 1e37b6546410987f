"""Bots that play what `tablekit train` has learnt. All but `file` and `shelf` import NumPy."""
