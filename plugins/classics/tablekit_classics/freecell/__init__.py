"""FreeCell."""
