"""Picnic, a draft."""
