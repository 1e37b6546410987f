"""What a seat can do, and how it chooses a move."""
