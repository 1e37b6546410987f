"""Games of our own, in a folder each, for designers to copy."""
