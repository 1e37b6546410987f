"""River Market, a deck-builder."""
