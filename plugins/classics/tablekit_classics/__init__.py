"""Three games in the public domain."""
