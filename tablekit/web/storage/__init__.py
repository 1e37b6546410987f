"""The tables on the disk."""
