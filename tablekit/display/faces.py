"""How a card, a player or a value looks."""

from collections import Counter as Tally
from collections.abc import Mapping, Sequence
from typing import Any

import attrs

from tablekit import SEAT, SUITS, TEAM, Card, Counter, Game
from tablekit.core.declare.looks import shade
from tablekit.core.players import YOU
from tablekit.core.text import listed, printable
from tablekit.display.designs import Front, Stat, designs_of
from tablekit.display.values import value_text, words

__all__ = ["Cast", "Front", "Stat", "shade", "value_text", "words"]

_TEAM_COLOURS = ("blue", "orange", "green", "purple", "red", "teal", "pink", "yellow")


@attrs.frozen
class Cast:
    """The players' names and colours."""

    game: Game
    names: tuple[str, ...]

    @classmethod
    def of(cls, game: Game, names: Sequence[str] = ()) -> "Cast":
        """Seats with no name given are `Player 1` and so on."""
        stand_ins = [f"Player {seat + 1}" for seat in game.seating.seats]
        return cls(game, (*map(printable, names), *stand_ins[len(names) :])[: game.seats])

    @property
    def has_teams(self) -> bool:
        """Whether anyone has a partner."""
        return len(self.game.seating.teams) < self.game.seats

    def front(self, card: Card | Mapping[str, Any]) -> Front:
        """The front of a card, or of its form in a view's JSON, as the game declares it."""
        return designs_of(self.game).of(card).front

    def is_suit(self, value: Any) -> bool:
        """Whether a value names a suit. In a game without them, `D` is just a letter."""
        return isinstance(value, str) and value in SUITS and designs_of(self.game).has_suits

    def said(self, value: Any) -> str:
        """A counter's or an announcement's value. In a game with suits, the bid `1D` reads `1♦`."""
        return self.tokens(value) or self.trait("suit", value)

    def tokens(self, cards: object) -> str:
        """Such as `2 wood and 1 clay`, if it is a list of tokens in a view's JSON; else nothing."""
        kinds = designs_of(self.game).tokens
        if not (kinds and isinstance(cards, list)):
            return ""
        if not all(isinstance(card, dict) and card["name"] in kinds for card in cards):
            return ""
        heaps = Tally(self.front(card).label for card in cards)
        return listed(f"{count} {kind}" for kind, count in heaps.items())

    def trait(self, trait: str, value: Any) -> str:
        """The value of one of a card's traits."""
        return designs_of(self.game).said(trait, value)

    def team(self, team: int) -> str:
        """A team's name, which is its members'."""
        return " & ".join(self.names[seat] for seat in self.game.seating.members(team))

    def holder(self, counter: Counter, value: Any) -> str:
        """The name of the seat or team that a counter holds, if it holds one."""
        if counter.holds is SEAT and value in self.game.seating.seats:
            return self.names[int(value)]
        if counter.holds is TEAM and value in self.game.seating.teams:
            return self.team(int(value))
        return ""

    def colour_word(self, team: int) -> str:
        """A team's colour, if the game gives it one by name."""
        colours = self.game.about.colours
        word = printable(colours[team]) if team < len(colours) else ""
        return "" if word.startswith("#") else word

    def colour(self, team: int) -> str:
        """A team's colour as `#rrggbb`."""
        colours = self.game.about.colours
        own = shade(colours[team]) if team < len(colours) else ""
        return own or shade(_TEAM_COLOURS[team % len(_TEAM_COLOURS)])

    def whose(self, name: str) -> str:
        """`Bo's`, or `your`."""
        return "your" if name == YOU else f"{name}'s"
