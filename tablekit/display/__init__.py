"""What to draw and what to say, worked out once for every table.

Scenes and controls go to browsers as they are, so their fields are part of the protocol. They are
msgspec Structs, which a busy server makes and writes several times faster than attrs objects.
"""
