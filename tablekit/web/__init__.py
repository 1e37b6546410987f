"""The server behind `tablekit serve`, and in `client` the page that it serves."""
