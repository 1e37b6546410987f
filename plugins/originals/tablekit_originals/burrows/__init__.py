"""Burrows, a game of paths on a grid."""
