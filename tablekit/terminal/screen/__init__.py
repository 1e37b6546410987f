"""The full-screen table. Only `pages` and the widgets of `input` need a terminal."""
