"""Balance reports and the learning environment."""
