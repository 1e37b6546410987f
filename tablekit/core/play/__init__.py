"""Games, matches and the flow of play."""
