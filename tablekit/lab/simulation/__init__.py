"""Bots play many matches, here or on a cluster, and the results are added up."""
