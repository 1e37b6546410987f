"""What tables stop to show: the moments that a game declares, and the score sheet."""
