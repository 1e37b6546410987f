"""The full-screen table.

`host` decides whose side is shown and when, and `choosing` turns clicks into moves. `layout` and
`bars` draw that as `blocks` of text. None of those needs a terminal; the screens put them on one.
"""
