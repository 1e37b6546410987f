"""The errors that users are meant to read."""

from collections.abc import Iterable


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


def quoted(text: object) -> str:
    """Someone's text, made short and safe enough to stand in a message."""
    text = str(text)
    return repr(text if len(text) <= 60 else text[:57] + "...")


def nearest(word: str, choices: Iterable[str], cutoff: float = 0.6) -> str | None:
    """The choice that `word` is most likely a slip for."""
    from difflib import get_close_matches

    by_folded = {choice.casefold(): choice for choice in choices}
    close = get_close_matches(word[:100].casefold(), by_folded, n=1, cutoff=cutoff)
    return by_folded[close[0]] if close else None


def unknown(what: str, word: object, choices: Iterable[str]) -> str:
    """The message for a wrong name: the nearest right one, else all of them."""
    names = list(dict.fromkeys(choices))
    problem = f"there is no {what} {quoted(word)}"
    if close := nearest(str(word), names):
        return f"{problem}; did you mean {close!r}?"
    if not names:
        return problem
    return f"{problem}; choose from {', '.join(names[:12])}{', ...' if names[12:] else ''}"


def listed(words: Iterable[object], joint: str = "and") -> str:
    """Words as a sentence lists them: "a, b and c"."""
    *rest, last = [str(word) for word in words] or [""]
    return f"{', '.join(rest)} {joint} {last}" if rest else last
