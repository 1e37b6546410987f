"""The engine: plain data, and no input or output."""
