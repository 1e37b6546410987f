"""Printing rows of styled text with rich, on whatever terminal or pipe there is."""

import sys
import unicodedata
from collections.abc import Iterable

from rich.console import Console
from rich.text import Text

from tablekit.core.declare.standard import SUIT_SYMBOLS
from tablekit.core.text import printable
from tablekit.display.scene.text import Span, TextRow, padded, width
from tablekit.display.words.rules import Leaflet

_SUIT_LETTERS = {symbol: suit for suit, symbol in SUIT_SYMBOLS.items()}


class _Console(Console):
    def on_broken_pipe(self) -> None:
        raise BrokenPipeError  # Rich would exit 1, and the reader leaving is no failure.


class Printer:
    """Standard output. Nothing printed here is ever read as markup or as an escape code."""

    def __init__(self) -> None:
        self._console = _Console(markup=False, emoji=False, highlight=False, soft_wrap=True)

    def say(self, text: str = "", style: str = "", indent: str = "") -> None:
        """Print a sentence, wrapped between words."""
        self.rows([[Span(word, style) for word in text.split(" ")]], indent)

    def verbatim(self, text: str, end: str = "\n") -> None:
        """Print text that must not be wrapped, such as a command to copy."""
        self._console.print("\n".join(map(self._encodable, text.split("\n"))), end=end)

    def rows(self, rows: Iterable[TextRow], indent: str = "    ") -> None:
        """Print rows, wrapped between spans. Runs of blank rows become one."""
        page, was_blank = Text(), False
        for row in rows:
            if row or not was_blank:
                page.append(self._wrapped(row, indent))
            was_blank = not row
        self._console.print(page, end="")

    def pairs(self, title: str, pairs: Iterable[tuple[str, str]]) -> None:
        """Print terms and their meanings under a title, if there are any."""
        if pairs := list(pairs):
            wide = min(max(width(term) for term, _ in pairs), 24)
            terms = [
                [Span(f"  {padded(t, wide)} ", "bold"), *map(Span, m.split())] for t, m in pairs
            ]
            self.rows([[], [Span(title, "bold")], *terms], indent=" " * (wide + 4))

    def leaflet(self, leaflet: Leaflet) -> None:
        """Print a game's rules and how to type its moves."""
        self.say(f"{leaflet.title}, for {leaflet.players}", "bold")
        for paragraph in leaflet.paragraphs:
            if not (is_item := paragraph.startswith("- ")):
                self.say()
            self.say(paragraph, indent="  " if is_item else "")
        self.pairs("House rules in force", leaflet.house_rules)
        self.pairs("Moves", leaflet.moves)

    def wipe(self) -> None:
        """Clear the screen and the scrollback, if this is a terminal."""
        if self._console.legacy_windows:
            self._console.clear()
        elif sys.stdout.isatty():
            sys.stdout.write("\x1b[H\x1b[2J\x1b[3J")
            sys.stdout.flush()

    def _wrapped(self, row: TextRow, indent: str) -> Text:
        line, used = Text(), 0
        for number, span in enumerate(row):
            text = self._encodable(span.text)
            if number:
                fits = used + width(text) < self._console.width or not text.strip()
                line.append(" " if fits else "\n" + indent)
                used = used + 1 if fits else len(indent)
            line.append(text, span.style.strip())
            used += width(text)
        line.rstrip()
        return line.append("\n")

    def _encodable(self, text: str) -> str:
        """The text in the characters that this terminal has, and with none that it would obey."""
        text = printable(text)
        if text.isascii():
            return text
        encoding = self._console.encoding
        kept = (c if c.encode(encoding, "ignore") else _stand_in(c) for c in text)
        return "".join(kept).replace("\0 ", "").replace("\0", "")


def _stand_in(character: str) -> str:
    """ASCII for a character. A picture, whose name is beside it, goes with its space."""
    if character in _SUIT_LETTERS:
        return _SUIT_LETTERS[character]
    if unicodedata.name(character, "").startswith("BOX"):
        return {"━": "-", "┃": "|"}.get(character, "+")
    plain = unicodedata.normalize("NFKD", character).encode("ascii", "ignore").decode()
    return plain or ("\0" if unicodedata.category(character) == "So" else "?")
