"""The report of matches that people played."""
