"""Beacons, a co-operative game of hints."""
