"""Couch Skeletons, and a house rule for it."""
