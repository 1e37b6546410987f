"""Leduc Poker."""
