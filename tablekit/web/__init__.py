"""The server behind `tablekit serve`, and in `client` the page that it serves.

From the outside in: `server` runs `app`, whose sockets are each a `visit` to a `room` of the
`house`. A visit turns `messages` into changes of the room's `record` or its `play`, which go to
the `store` first, and then out to every visitor as `frames`.
"""
