"""`tablekit train`: learning any game by playing it against oneself."""
