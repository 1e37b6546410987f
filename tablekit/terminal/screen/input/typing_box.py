"""The line on which a move or a command is typed. Any letter opens it, so none is a hotkey."""

from itertools import islice

from textual.suggester import SuggestFromList
from textual.widgets import Input

from tablekit import Match
from tablekit.core.internal import LONGEST_IN_PIECES
from tablekit.core.text import printable
from tablekit.terminal.session.typed_lines import (
    COMMANDS,
    Command,
    action_names,
    command_in,
    takes_text,
)

OWN_COMMANDS = {
    "speed": "Change how fast the bots move.",
    "colours": "Change between dark and light.",
}
_BY_LETTER = {
    word[0]: word for word in ("undo", "hint", "log", "rules", "speed", "colours", "quit")
}
_MOST_SUGGESTED = 200


class TypingBox(Input):
    """Hidden until somebody types."""

    def __init__(self) -> None:
        super().__init__(id="typing", compact=True, select_on_focus=False)
        self._moves: list[str] = []
        self._wants_text = False

    def open(self, start: str, match: Match, seat: int | None, longest_text: int = 0) -> None:
        """Take the keys. `seat` is the one that may move now, and it may be asked for words."""
        self._wants_text = bool(longest_text)
        is_free = longest_text or (seat is not None and takes_text(match, seat))
        legal = () if seat is None or is_free else match.legal_moves(seat)
        self._moves = [printable(move) for move in islice(legal, _MOST_SUGGESTED)]
        words = [] if is_free else [*self._moves, *COMMANDS, *OWN_COMMANDS]
        self.suggester = SuggestFromList(words, case_sensitive=False)
        example = (self._moves or ["help"])[0]
        wanted = f"up to {longest_text} characters" if longest_text else example
        self.placeholder = f"Type {wanted}, or press Esc"
        self.max_length = longest_text or LONGEST_IN_PIECES
        self.display, self.value, self.cursor_position = True, start, len(start)
        self.screen.set_focus(self)

    def close(self) -> None:
        """What was typed may name a card in hand, so it does not stay for the next person."""
        self.display, self.value, self._moves = False, "", []
        self.screen.set_focus(None)

    def command(self, match: Match, seat: int | None) -> Command | None:
        """The command that has been typed, in full or as its first letter."""
        line = self.value.strip()
        if self._wants_text and not line.startswith("/"):
            return None
        is_a_value = any(line.lower() in move.lower().split() for move in self._moves)
        if line.lower() in _BY_LETTER and not is_a_value:
            return Command(_BY_LETTER[line.lower()])
        return command_in(line, match, seat, [*OWN_COMMANDS])

    def can_only_be_quit(self, match: Match, seat: int | None) -> bool:
        """Whether it holds a lone Q, with which no action and no card in sight begins."""
        is_free = self._wants_text or (seat is not None and takes_text(match, seat))
        if self.value.lower() != "q" or is_free:
            return False
        zones = match.view(seat, match.log_length).zones.values()
        names = action_names(match, seat) + [card.name for each in zones for card in each if card]
        return not any(name.lower().startswith("q") for name in names)
