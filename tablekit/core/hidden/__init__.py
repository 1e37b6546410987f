"""Who has seen what, and samples of what they have not."""
