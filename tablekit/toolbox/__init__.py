"""What several games share. It is built on the same verbs that a game has."""
