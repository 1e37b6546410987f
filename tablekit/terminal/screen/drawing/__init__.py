"""A moment of play, drawn as blocks of styled text."""
