"""A match: a game, a seed and the moves made so far."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

from tablekit.core.blame import Blaming, game_error
from tablekit.core.errors import BadInput, GameError, IllegalMove
from tablekit.core.hidden.knowledge import Knowledge
from tablekit.core.hidden.recall import caught_up
from tablekit.core.hidden.retelling.search import Retelling
from tablekit.core.hidden.retelling.story import Story
from tablekit.core.hidden.sampling import Dealer
from tablekit.core.hidden.staging import with_rows
from tablekit.core.hidden.views import View, views_of, whole_view
from tablekit.core.hidden.visibility import seen_by
from tablekit.core.play import parsing, takeback
from tablekit.core.play.flow import Flow
from tablekit.core.play.pickling import packed, unpacked
from tablekit.core.randomness import checked_seed, derive
from tablekit.core.result import Result
from tablekit.core.rulebook.judging import Judge
from tablekit.core.rulebook.moves import RESIGN, Move
from tablekit.core.rulebook.pieces import Pieces, completed, following
from tablekit.core.state import events as ev
from tablekit.core.state.table import Table

if TYPE_CHECKING:
    from tablekit.core.play.game import Game

HistoryItem = tuple[int, str | None]
"""A seat and its move, or None for a take-back."""
Origin = Callable[[bool], Table]
"""Makes the table as it was before the first move; its argument is whether pauses are watched."""

_MOVES_A_BOOKMARK = 16
_MOST_DEALS = 200


class Bookmark(NamedTuple):
    """An earlier table, from which a take-back can replay without going back to the start."""

    table: Table
    before: Bookmark | None


class Match(Flow):
    """One playing of a game, from `Game.start`. Threads may share a game, but not a match."""

    # fmt: off
    __slots__ = (
        "_bookmark", "_completed", "_dealers", "_floor", "_known", "_origin", "_seen", "_started",
        "_undone", "game", "seed",
    )
    # fmt: on

    def __init__(self, game: Game, seed: int | None, origin: Origin, watched: bool = False) -> None:
        self.game = game
        self.seed = seed
        """None for a match that starts from a position, such as a sample."""
        self._origin = origin
        self._bookmark: Bookmark | None = None
        self._known: dict[int | None, Knowledge] = {}
        self._dealers: dict[int | None, tuple[int, Dealer | Retelling]] = {}
        self._seen: Mapping[int | None, tuple[ev.Event, ...]] = {}
        """Each viewer's own log, as of its latest whole view. Copies share it."""
        self._started: tuple[object, list[Pieces]] = (None, [])
        self._completed: tuple[object, Move | None] = (None, None)
        """The latest move that was put together from pieces, which need not be judged again."""
        try:
            self._take_up(origin(watched))
        except Exception as error:
            raise self._blame(error, "setting up") from error
        self._floor = 0
        """Nothing before this entry of the log can be taken back."""
        self._undone: tuple[ev.Past | None, int] = (None, self.log_length if seed is None else 0)
        """The history up to the latest take-back, and the entry of the log at which it goes on."""

    @property
    def result(self) -> Result | None:
        """How it ended, or None while it goes on."""
        return self._table._result

    @property
    def scores(self) -> tuple[float, ...]:
        """Each seat's points so far."""
        return tuple(self._table._scores)

    @property
    def log_length(self) -> int:
        """How many entries the log has, which is the same for every seat."""
        return self._table._log_length()

    @property
    def history(self) -> tuple[HistoryItem, ...]:
        """Every `(seat, move)` so far, with None as the move of a take-back. It holds secrets."""
        return (*ev.since(self._undone[0], 0), *self._latest())

    def refused_moves(self, seat: int) -> dict[Move, str]:
        """The moves that a seat to act could attempt but a rule refuses, with the reasons.

        Those with a set of cards or with text are too many, and are left out.
        """
        with self._blaming(f"listing the moves of seat {seat}"):
            judges = [judge for judge in self._judges(seat) if not judge.offer.has_pieces]
            return {move: rule.reason for judge in judges for move, rule in judge.refused()}

    def pieces(self, seat: int, begun: Sequence[str] = ()) -> tuple[Move, ...]:
        """The members of `game.all_moves()` that can follow those `begun`. None is a dead end.

        A move with no set of cards and no text is one piece.
        """
        if not (begun or (self._table._book.has_pieces and self._has_pieces(seat))):
            return tuple(self.legal_moves(seat))
        with self._blaming(f"listing the moves of seat {seat}"):
            return tuple(following(self._starts(seat), begun))

    def completed(self, seat: int, begun: Sequence[str]) -> Move | None:
        """The legal move that some pieces make, or None if it needs more."""
        if not begun:
            return None
        if len(begun) == 1 and not self._has_pieces(seat) and begun[0] in self.legal_moves(seat):
            return self._legal[self._legal.index(begun[0])]
        with self._blaming(f"judging a move of seat {seat}"):
            move = completed(self._starts(seat), begun)
        self._completed = self._started[0], move
        return move

    def parse(self, seat: int, text: str, names: Sequence[str] = ()) -> Move:
        """The legal move that a person means, in shorthand and with the players' names too."""
        return self._read(seat, str(text), names, is_shorthand=True)

    def open_moves(self, seat: int) -> tuple[Move, ...]:
        """The run of its own latest moves, oldest first, that a seat could take back."""
        self._check(seat)
        found, _ = takeback.open_moves(self._table, seat, self._floor)
        return tuple(move for _, move in reversed(found))

    def take_back(self, seat: int) -> int:
        """Undo a seat's own last move, or raise IllegalMove to say why that is not allowed.

        The move leaves the log. This gives the entry from which the log must be read again.
        """
        return self._take_back(seat, is_recorded=False)

    def _take_back(self, seat: int, is_recorded: bool) -> int:
        self._check(seat)
        found, reason = takeback.open_moves(
            self._table, seat, self._floor, explain=True, is_recorded=is_recorded
        )
        if not found:
            raise IllegalMove(reason)
        (undone, _), history = found[0], [*self._latest(), (seat, None)]
        was_sealed = takeback.was_sealed(self._table, undone)
        self._replay(without=undone)
        if not was_sealed and self.game.seats > 1:
            # The others have seen this move, so what they did before it stays answered.
            self._floor = takeback.after_the_others(self._table, seat, self._floor)
        self._undone = (ev.extended(self._undone[0], history), self.log_length)
        self._dealers = {}
        self._known = {
            viewer: known
            for viewer, known in self._known.items()
            if known.log and known.log.end <= undone
        }
        return undone

    def view(self, seat: int | None, since: int = 0) -> View:
        """All that a seat knows, or with None a spectator, with the log from entry `since` on."""
        self._check(seat)
        since = min(max(since or 0, 0), self.log_length)
        if since:
            return views_of(self.game, self._table, (seat,), since)[0][0]
        seen, table = self._seen.get(seat, ()), self._table
        seen += tuple(seen_by(table._book, ev.since(table._log(), len(seen)), seat))
        self._seen = {**self._seen, seat: seen}
        return whole_view(self.game, table, seat, seen)

    def pauses(self, seat: int | None, since: int = 0) -> list[View]:
        """The views at the moments, from entry `since` on, at which the game asked to pause.

        Each one's log runs on from the one before.
        """
        self._check(seat)
        if not self._table._watched:
            self._table._watched, self._bookmark = True, None
            self._replay()
        table = self._table
        paused = views_of(self.game, table, (seat,), max(since, 0), pauses=True, present=False)
        return [with_rows(view, table) for (view,) in paused]

    def evaluate(self, seat: int) -> float | None:
        """How well a seat stands by the game's own `score`, or None if the game gives none.

        It looks at every card, so a fair bot asks it of a sample.
        """
        self._check(seat)
        score = self.game._book.bots.score
        try:
            return score(self._table, seat) if score else None
        except Exception as error:
            raise self._blame(error, "scoring a position") from error

    def copy(self) -> Match:
        """An independent match with the same past and the same future."""
        twin = object.__new__(Match)
        twin.game, twin.seed, twin._origin = self.game, self.seed, self._origin
        twin._undone, twin._floor, twin._bookmark = self._undone, self._floor, self._bookmark
        twin._known, twin._dealers, twin._started = self._known.copy(), {}, (None, [])
        twin._completed = None, None
        twin._seen = self._seen
        twin._take_up(self._table._copy())
        twin._listed, twin._legal = self._listed, self._legal
        return twin

    def sample(self, seat: int | None, seed: int | None = None) -> Match:
        """A match that this seat cannot tell from the real one, made from its own log alone."""
        dealer, seed = self._dealer(seat), checked_seed(seed)
        if isinstance(dealer, Dealer):
            sample = self._dealt(dealer, seat, seed)
            sample._dealers[seat] = self._dealers[seat]
        else:
            with self._blaming(f"dealing a sample for seat {seat}"):
                table, _ = dealer.sample(seed)
            sample = Match(self.game, None, table._copy()._copy)
            sample._take_up(table)
        sample._known[seat], sample._floor = self._known[seat], sample.log_length
        return sample

    def __copy__(self) -> Match:
        return self.copy()

    def __deepcopy__(self, memo: object) -> Match:
        return self.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        position = packed(self._origin(False)._copy()) if self.seed is None else b""
        return _rebuilt, (self.game, self.seed, position, self.history, self._floor)

    def __repr__(self) -> str:
        return f"<Match of {self.game.name}: {self.result or self._table.phase}>"

    def _knowledge(self, seat: int | None) -> Knowledge:
        self._check(seat)
        with self._blaming(f"working out what seat {seat} knows"):
            known = self._known[seat] = caught_up(self._known.get(seat), self._table, seat)
        return known

    def _dealer(self, seat: int | None) -> Dealer | Retelling:
        length, dealer = self._dealers.get(seat, (None, None))
        if dealer is None or length != self.log_length:
            with self._blaming(f"working out what seat {seat} knows"):
                dealer = Dealer.of(self._knowledge(seat), self._table, seat)
            if self._table._question:
                legal = () if seat is None else self.legal_moves(seat)
                dealer = Retelling(Story(self._table, seat), dealer, legal)
            self._dealers[seat] = (self.log_length, dealer)
        return dealer

    def _dealt(self, dealer: Dealer, seat: int | None, seed: int) -> Match:
        """A deal in which the others who are to act have reason to, if one is soon found."""
        others = [each for each in self.to_act if each != seat]
        for _ in range(_MOST_DEALS):
            sample = Match(self.game, None, partial(dealer.deal, seed))
            if not others:
                break
            with self._blaming(f"dealing a sample for seat {seat}"):
                if all(map(sample._has_reason_to_act, others)):
                    break
            seed = derive(seed, "deal again")
        return sample

    def _has_reason_to_act(self, seat: int) -> bool:
        until, can_move = self._table._stage.until, any(map(Judge.has_move, self._judges(seat)))
        return can_move and not (until and until(self._table, seat))

    def _judges(self, seat: int) -> list[Judge]:
        offers = self._offers(seat) if seat in self.to_act else ()
        return [Judge(self._table, seat, offer) for offer in offers]

    def _starts(self, seat: int) -> list[Pieces]:
        """Each action with nothing chosen. They are kept, and so is all that follows from them."""
        if self._started[0] != (self._table, self.log_length, seat):
            starts = [*map(Pieces, self._judges(seat))]
            self._started = (self._table, self.log_length, seat), starts
        return self._started[1]

    def _has_pieces(self, seat: int) -> bool:
        with self._blaming(f"listing the moves of seat {seat}"):
            return seat in self.to_act and any(each.has_pieces for each in self._offers(seat))

    def _read(
        self, seat: int, text: str, names: Sequence[str] = (), is_shorthand: bool = False
    ) -> Move:
        if isinstance(text, str) and parsing.is_resignation(self._table, seat, text):
            return RESIGN
        when, move = self._completed
        if move and move is text and when == (self._table, self.log_length, seat):
            return move
        if seat not in self.to_act:
            raise IllegalMove("the match is over" if self.result else "it is not your turn")
        if not isinstance(text, str):
            raise IllegalMove(f"a move is text, not {type(text).__name__}")
        with self._blaming(f"judging a move of seat {seat}"):
            judges = self._judges(seat)
            text = parsing.spelled_out(judges, text) if is_shorthand else text
            return parsing.parse(judges, text, names)

    def _allows(self, seat: int, move: str) -> bool:
        """Whether a move is legal just as it is written."""
        if self._is_quick_to_list() and move in self.legal_moves(seat):
            return True
        try:
            return self._read(seat, move) == move
        except IllegalMove:
            return False

    def _moves(self, since: int) -> list[tuple[int, int, Move]]:
        """The moves from an entry of the log on: each one's entry, seat and move."""
        events = enumerate(ev.since(self._table._log(), since), since)
        return [(at, event[1], event[2]) for at, event in events if event[0] == ev.PLAYED]

    def _latest(self) -> list[HistoryItem]:
        """The history since the latest take-back."""
        return [(seat, move) for _, seat, move in self._moves(self._undone[1])]

    def _replay(self, without: int | None = None) -> None:
        """Make the moves again on a new table, less the one at an entry of the log."""
        mark = self._bookmark
        while mark and without is not None and mark.table._log_length() > without:
            mark = mark.before
        origin = mark.table._copy if mark else self._origin
        again = Match(self.game, self.seed, origin, self._table._watched)
        kept = (each for each in self._moves(again.log_length) if each[0] != without)
        for count, (_, seat, move) in enumerate(kept, 1):
            if not again._allows(seat, move):
                raise IllegalMove("another player's move depends on it")
            again.play(seat, move)
            if count % _MOVES_A_BOOKMARK == 0:
                mark = Bookmark(again._table._copy(), mark)
        self._bookmark, self._seen = mark, {}
        self._take_up(again._table)

    def _roll_back(self, since: int) -> None:
        made = self._moves(max(since, self._undone[1]))
        with suppress(IllegalMove):  # A game with state of its own may not replay at all.
            self._replay(without=made[-1][0] if made else None)

    def _check(self, seat: int | None) -> None:
        if seat is not None and seat not in self._table.seats:
            raise BadInput(f"there is no seat {seat!r}; they run from 0 to {self.game.seats - 1}")

    def _blame(self, error: Exception, doing: str) -> GameError:
        start = "from a position" if self.seed is None else f"seed {self.seed}"
        return game_error(error, f"{doing} ({self.game.name}, {start})")

    def _blaming(self, doing: str) -> Blaming:
        return Blaming(self._blame, doing)


def _rebuilt(
    game: Game, seed: int | None, position: bytes, history: Iterable[HistoryItem], floor: int
) -> Match:
    """A pickled match. One with no seed, such as a sample, starts from a packed position."""
    table = unpacked(game._book, position) if position else None
    match = Match(game, None, table._copy) if table else game.start(seed)
    for seat, move in history:
        if move is None:
            match._take_back(seat, is_recorded=True)
        else:
            match.play(seat, move)
    match._floor = floor
    return match
