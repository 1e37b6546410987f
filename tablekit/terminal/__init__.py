"""The tables in a terminal: line by line, and full screen."""
