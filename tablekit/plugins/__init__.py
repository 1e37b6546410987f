"""Finding plugins, and making a `Game` from their hooks."""
