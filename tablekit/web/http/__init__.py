"""The site: its routes, and the guard in front of them."""
