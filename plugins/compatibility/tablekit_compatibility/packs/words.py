"""What topics and picture names have in common."""

import re
import unicodedata
import warnings
from collections.abc import Iterable

from tablekit import BadInput

# Controls, marks that turn text round, and the stand-ins for a file name's undecodable bytes.
_UNPRINTABLE = "[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]"


def tidy(text: str) -> str:
    """Text with single spaces, and with each accent joined to its letter as keyboards type it."""
    return unicodedata.normalize("NFC", " ".join(text.split()))


def folded(text: str) -> str:
    """Text without its case and accents."""
    letters = unicodedata.normalize("NFKD", text).casefold()
    return "".join(letter for letter in letters if unicodedata.category(letter) != "Mn")


def quoted(text: str) -> str:
    """Someone's text, short and safe enough to stand in a message."""
    return repr(text if len(text) <= 40 else text[:37] + "...")


def refusal(source: str, cause: str) -> BadInput:
    """The error for a file, a folder or an option that cannot be used."""
    return BadInput(f"{re.sub(_UNPRINTABLE, '?', source)}: {cause}")


def warn(source: str, doubt: str) -> None:
    """Say what had to be guessed about a file."""
    warnings.warn(str(refusal(source, doubt)), stacklevel=2)


def check_words(words: Iterable[str], source: str, what: str, longest: int) -> None:
    """Refuse a word that a table could not show."""
    unprintable = re.compile(_UNPRINTABLE)
    for word in words:
        if len(word) > longest:
            cause = f"is longer than {longest} characters; shorten it"
            raise refusal(source, f"the {what} {quoted(word)} {cause}")
        if unprintable.search(word):
            cause = "has a character that cannot be shown; remove it"
            raise refusal(source, f"the {what} {quoted(word)} {cause}")
