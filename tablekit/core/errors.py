"""The errors that users are meant to read."""


class TablekitError(Exception):
    """The base of every error meant for users. Its text is the whole message."""


class BadInput(TablekitError):
    """A name, option or file that cannot be used."""


class IllegalMove(TablekitError):
    """A refused move or take-back. Nothing has changed. `rule` names the rule, if one refused."""

    def __init__(self, reason: str, rule: str | None = None) -> None:
        super().__init__(reason)
        self.rule = rule


class DeclarationError(TablekitError):
    """A plugin cannot be imported, or declares its game wrongly."""


class GameError(TablekitError):
    """A game's own code raised. The match is as it was before the move.

    The message holds the seed, so it is for the author and not for the other players.
    """


class EngineError(GameError):
    """tablekit's own code raised while it ran a game. The message has the traceback."""


class Interruption(Exception):
    """Raised into a game's code from outside, to stop it. Whatever ran that code stops too."""
