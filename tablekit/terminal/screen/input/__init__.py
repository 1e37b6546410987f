"""Keys, clicks and typing, and what they point at."""
