"""The line-by-line table, for pipes, screen readers and simple terminals."""
