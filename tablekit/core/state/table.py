"""The table: the verbs by which rules change a match. Those for cards are in `card_verbs`."""

from collections.abc import Awaitable, Callable, Coroutine, Iterable, Sequence
from contextlib import AbstractContextManager, nullcontext
from typing import TYPE_CHECKING, Any, Generic

from tablekit.core import randomness
from tablekit.core.declare.actions import Action
from tablekit.core.declare.arguments import Count
from tablekit.core.declare.cards import Card, Scalar
from tablekit.core.rulebook.menus import menu_of
from tablekit.core.seating import ALL
from tablekit.core.state import questions
from tablekit.core.state.card_verbs import CardVerbs
from tablekit.core.state.events import AFFIRMED, COMPARED, PAUSED, ROLLED, SAID, SCORED, SHOWN, ride
from tablekit.core.state.hush import Hush
from tablekit.core.state.moments import HandEnd, Row, laid
from tablekit.core.state.piles import Pile
from tablekit.core.state.questions import Answer
from tablekit.core.state.veils import Veil

if TYPE_CHECKING:
    from typing_extensions import TypeVar  # Type checkers have it built in.

    Options = TypeVar("Options", default=Any, covariant=True)
else:
    from typing import TypeVar

    Options = TypeVar("Options", covariant=True)

_Given = TypeVar("_Given")
Spoken = Scalar | Card | Sequence[Scalar | Card]

_CHANGING, _FIXED = (list, range, tuple), frozenset({int, str, Card})


class Table(CardVerbs, Generic[Options]):
    """What a game's functions are given: the whole truth, and the verbs to change it.

    Write `Table[Options]` to let an editor and a type checker know `table.options`.
    """

    __slots__ = ()

    options: Options

    # Questions

    def ask(
        self,
        seats: int | Iterable[int],
        actions: Action | Sequence[Action],
        *,
        only: Callable[..., object] | None = None,
        each: Callable[..., object] | None = None,
        count: Count | None = None,
        optional: bool = False,
        always: bool = False,
        prompt: str = "",
    ) -> Awaitable[Answer | None]:
        """Wait for a move, and for its effect. Of several seats, the first to answer wins.

        It gives None if all pass, or nobody can answer. `only` judges the move's arguments. For a
        set, `each` judges single cards and `count` replaces the declared one. If it is `optional`
        a seat may pass. With `always`, one that cannot answer is asked too, and must pass.
        """
        terms = menu_of(self._stage, actions, only, each, count), only, each, prompt
        question = questions.posed(self, seats, terms, optional, always)
        return self._in_the_open(questions.ask(self, question, terms))

    def ask_each(
        self,
        seats: int | Iterable[int],
        actions: Action | Sequence[Action],
        *,
        only: Callable[..., object] | None = None,
        each: Callable[..., object] | None = None,
        count: Count | None = None,
        optional: bool = False,
        always: bool = False,
        prompt: str = "",
    ) -> Awaitable[dict[int, Answer]]:
        """As `ask`, but all answer at once and in secret, and then the effects run in order.

        It gives the answers by seat, less those who passed or could not answer.
        """
        terms = menu_of(self._stage, actions, only, each, count), only, each, prompt
        question = questions.posed(self, seats, terms, optional, always)
        return self._in_the_open(questions.ask_each(self, question, terms))

    def can_play(self, seat: int, *actions: Action) -> bool:
        """Whether the rules now allow a seat any move of these actions, whoever's turn it is."""
        return menu_of(self._stage, actions).has_move(self, seat)

    # Dice and points

    def roll(self, sides: int = 6, *, secret: bool = False) -> int:
        """A random number from 1 to `sides`. It is in the log unless it is `secret`."""
        value = randomness.derive(self._seed, "roll", self._rolls) % sides + 1
        if self._effect:
            value = self._effect.rolled(self, sides, value, secret)
        self._rolls += 1
        self._events.append((ROLLED, sides, None if secret else value))
        return value

    def score(self, seat: int, points: float) -> None:
        """Add to a seat's score, which is public."""
        scores = list(self._scores)
        scores[seat] += points
        self._scores = tuple(scores)
        self._events.append((SCORED, seat, points))

    # Turns

    def side(self, name: str) -> list[int]:
        """The seats that are now on a side, by the `sides` of the game's `About`."""
        if not self._book.about.sides:
            raise LookupError("this game has no sides; give its About sides=")
        return [seat for seat, side in enumerate(self._sides()) if side == name]

    def pass_turn(self) -> None:
        """Give the turn to the next seat that is neither out nor to be skipped."""
        if self.playing is self._book.everyone and not self._skips:
            self.turn = (self.turn + self.direction) % len(self.playing)
            return
        self.turn = self.after(self.turn)
        while self.turn in self._skips:
            at = self._skips.index(self.turn)
            self._skips = self._skips[:at] + self._skips[at + 1 :]
            self.announce("{seat} missed a turn", seat=self.turn)
            self.turn = self.after(self.turn)

    def skip(self, seat: int) -> None:
        """Make a seat miss its next turn."""
        self._skips += (seat,)

    def reverse(self) -> None:
        """Reverse the direction of play."""
        self.direction = -self.direction
        self.announce("Play changed direction")

    def eliminate(self, seat: int, *, says: str = "{seat} dropped out") -> None:
        """Put a seat out of the match. Its cards stay where they are."""
        self.playing = tuple(other for other in self.playing if other != seat)
        if says:
            self.announce(says, seat=seat)

    def restore(self, *seats: int, says: str = "{seat} came back in") -> None:
        """Bring these seats back in or, if none is named, all that are out."""
        back = [seat for seat in seats or self.seats if seat not in self.playing]
        playing = tuple(seat for seat in self.seats if seat in self.playing or seat in back)
        self.playing = self._book.everyone if playing == self._book.everyone else playing
        for seat in back if says else ():
            self.announce(says, seat=seat)

    # Telling the players

    def announce(self, text: str, /, **values: Spoken) -> None:
        """Tell everyone, in the past tense. `{name}` in the text stands for that value.

        The values `seat` and `other` are seats and `team` is a team: people read their names.
        """
        if "to" in values and "{to}" not in text:
            raise TypeError("everyone hears an announcement; to tell some seats, use whisper")
        for value in values.values():
            if type(value) not in _FIXED:
                _freeze(values)
                break
        self._events.append((SAID, text, values))

    def whisper(self, seats: int | Iterable[int], text: str, /, **values: Spoken) -> None:
        """As `announce`, for some seats only. Nobody else can tell that anything was said."""
        _freeze(values)
        ride(self._events, self._eyes(seats), (SAID, text, values))

    def show(
        self,
        text: str,
        rows: Iterable[Row] = (),
        /,
        to: int | Iterable[int] | None = None,
        **values: Spoken,
    ) -> None:
        """Announce something, and have tables stop to show these rows under it, one by one.

        It turns no card up, so a hidden one shows its back. But if it is only `to` some seats,
        they see every card, and nobody else can tell that it happened. The rows are read only if
        someone is watching, so a generator costs the bots nothing. It must change nothing.
        """
        _freeze(values)
        viewers = 0 if to is None else self._eyes(to)
        said = SAID, text, values, tuple(laid(self, rows, viewers)) if self._watched else ()
        if to is not None:
            ride(self._events, viewers, said)
            return
        if self._disturbed:
            self._show_ends()
        self._events.append(said)
        self.pause()

    def end_hand(self, *, sheet: bool = True) -> None:
        """Close a hand's column of the score sheet, and have tables stop to show the `sheet`."""
        self.pause()
        self._events[-1] += (HandEnd(tuple(self._scores), sheet),)

    def affirm(
        self,
        piles: Pile | Iterable[Pile],
        /,
        at_least: int = 1,
        at_most: int | None = None,
        **traits: Scalar | Sequence[Scalar],
    ) -> None:
        """Let bots know how many cards with these traits some piles hold between them.

        Everyone's samples keep to it. A trait may be given a list of values, of which any will do.
        """
        several = [piles] if isinstance(piles, Pile) else list(piles)
        having, cards = self._book.having, frozenset(self._book.cards)
        _freeze(traits)
        for trait, given in traits.items():
            values = [given] if isinstance(given, Scalar) else given
            cards &= {card for value in values for card in having.get((trait, value), ())}
        count = sum(card in cards for pile in several for card in pile)
        most = len(cards) if at_most is None else at_most
        if not at_least <= count <= most:
            raise ValueError(f"those piles hold {count} with {traits}, so this is not true")
        places = tuple([pile._place for pile in several])
        self._events.append((AFFIRMED, places, traits, cards, at_least, most))

    def compare(
        self, piles: Sequence[Pile], text: str, /, notes: Sequence[str] = (), **values: Spoken
    ) -> None:
        """Reveal piles side by side under an announcement, with a note for each position."""
        columns, marks = [], self._marks
        for pile in piles:
            columns.append((pile._place, cards := tuple(pile)))
            if cards:
                for card in cards:
                    marks[card] = ALL
                self._events.append((SHOWN, cards, pile._place, tuple(range(len(cards))), ALL))
        _freeze(values)
        self._events.append((COMPARED, text, values, tuple(columns), tuple(notes)))

    def pause(self) -> None:
        """Have tables show this moment before what follows sweeps it away."""
        if self._disturbed:
            self._show_ends()
        self._events.append((PAUSED, self._copy() if self._watched else None))

    def _sides(self) -> tuple[str | None, ...]:
        """Each seat's side, or nothing at all in a game that has none."""
        side_of = self._book.about.sides
        return tuple([side_of(self, seat) for seat in self.seats]) if side_of else ()

    def _veil(self, seat: int, is_secret: bool, has_secrets: bool, values: Sequence[Any]) -> Veil:
        return Veil(self, seat, is_secret, has_secrets, values)

    def _hush(self) -> AbstractContextManager[None]:
        return nullcontext() if self._effect and self._effect.veil else Hush(self)

    def _in_the_open(self, question: Coroutine[Any, Any, _Given]) -> Awaitable[_Given]:
        """Bring what everyone sees up to date, before a question is put."""
        if self._disturbed:
            self._show_ends()
        veil = self._effect and self._effect.veil
        return veil.aside(self, question) if veil else question


def _as_tuple(values: Sequence[Any]) -> tuple[Any, ...]:
    for value in values:
        if type(value) not in _FIXED:
            return tuple([_as_tuple(v) if isinstance(v, _CHANGING) else v for v in values])
    return tuple(values)


def _freeze(values: dict[str, Any]) -> None:
    """Keep the values as they are now: a pile that is announced will go on changing."""
    for name, value in values.items():
        if type(value) not in _FIXED and isinstance(value, _CHANGING):
            values[name] = _as_tuple(value)
