"""What is built from a game's declarations, once, when it is loaded."""
