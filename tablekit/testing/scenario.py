"""Setting out a position in a few lines, so that a test reads like a rule."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from tablekit.core import flow
from tablekit.core.cards import Card
from tablekit.core.errors import BadInput, IllegalMove, listed, unknown
from tablekit.core.game import Game
from tablekit.core.match import Match
from tablekit.core.parsing import folded
from tablekit.core.result import Result
from tablekit.core.table import Table
from tablekit.core.zones import Pile


class Scenario:
    """A match that starts from a position of your choosing. Keys are a view's: `hand:0`.

    The game is set up as usual. Then each of `zones` is given exactly the cards named, bottom
    first, separated by spaces (or as a list, if names have spaces). `5/pink` is the 5 that has
    a trait of that value, and `5^` lies face up. Another zone that had been dealt one of them
    gets a card in its place. Cards left over go to the bottom of `rest`, or else back where they
    started. Last, `phase` begins, by default the one already reached.
    """

    def __init__(
        self,
        game: Game,
        zones: Mapping[str, str | Sequence[str]] | None = None,
        *,
        counters: Mapping[str, Any] | None = None,
        scores: Sequence[float] | None = None,
        out: Iterable[int] = (),
        turn: int | None = None,
        phase: str | None = None,
        rest: str | None = None,
        seed: int = 0,
    ) -> None:
        table = game.start(seed)._table
        _arrange(table, zones or {}, rest)
        addresses = {cell.key: address for address, cell in table._book.cells.items()}
        for key, value in (counters or {}).items():
            table.counters[_looked_up("counter", key, addresses)] = value
        for seat, points in enumerate(scores or ()):
            table.score(seat, points - table.scores[seat])
        for seat in out:
            table.eliminate(seat)
        table.turn = table.turn if turn is None else turn
        stage = _looked_up("phase or step", phase or table.phase, table._book.stages)

        def origin(watched: bool) -> Table:
            start = table._copy()
            start._watched = watched
            flow.enter(start, stage.name)
            return start

        self.match = Match(game, None, origin)

    def play(self, *moves: str, seat: int | None = None) -> "Scenario":
        """Make typed moves, each by `seat` or else by the first seat to act."""
        for move in moves:
            self.match.play(self._actor(seat), move)
        return self

    def legal(self, seat: int | None = None) -> list[str]:
        """The legal moves of `seat`, or else of the first seat to act."""
        return [str(move) for move in self.match.legal_moves(self._actor(seat))]

    def refusal(self, move: str, seat: int | None = None) -> str | None:
        """The name of the rule that refuses a move, or None if it is legal. Nothing changes.

        A move that never reaches the rules, such as a card that is not held, raises IllegalMove.
        """
        try:
            self.match.copy().play(self._actor(seat), move)
        except IllegalMove as refused:
            if refused.rule is None:
                raise
            return refused.rule
        return None

    def cards(self, zone: str) -> list[str]:
        """The names of the cards in a zone, bottom first, whoever can see them."""
        return [card.name for card in _looked_up("zone", zone, _piles(self.match._table))]

    def counter(self, key: str) -> Any:
        """A counter's value, whoever can see it."""
        table = self.match._table
        values = {cell.key: table.counters[address] for address, cell in table._book.cells.items()}
        return _looked_up("counter", key, values)

    @property
    def result(self) -> Result | None:
        """How the match ended, or None while it goes on."""
        return self.match.result

    def _actor(self, seat: int | None) -> int:
        return next(iter(self.match.to_act), 0) if seat is None else seat


def _arrange(table: Table, zones: Mapping[str, str | Sequence[str]], rest: str | None) -> None:
    piles, homes = _piles(table), table._book.start_where
    chosen: dict[Card, Pile] = {}
    face_up: dict[Card, bool] = {}
    for key, names in zones.items():
        pile = _looked_up("zone", key, piles)
        if isinstance(names, str):
            names = [names] if names in table._book.named else names.split()
        for name in names:
            chosen[card := _card(table, name.removesuffix("^"), pile, chosen)] = pile
            face_up[card] = name.endswith("^")
    named = [piles[key] for key in zones]
    spare = [card for pile in named for card in pile if card not in chosen]
    for card in chosen:
        source, home = table.pile_of(card), table._piles[homes[card]]
        if source is not home and not _among(source, named):
            stock = [] if _among(home, named) else [each for each in home if each not in chosen]
            fillers = [each for each in (*stock, *spare) if homes[each] == homes[card]]
            table.move(fillers[-1:], source, card in table._marks)
            spare = [each for each in spare if each not in fillers[-1:]]
    for card in spare:
        home = _looked_up("zone", rest, piles) if rest else table._piles[homes[card]]
        if not rest and _among(home, named):
            raise BadInput(f"card {card} has nowhere to go; name a zone for such cards with rest=")
        table.move([card, *(each for each in home if each is not card)], home)
    for card, pile in chosen.items():
        table.move(card, pile, face_up[card])


def _among(pile: Pile, piles: Iterable[Pile]) -> bool:
    return any(pile is each for each in piles)


def _card(table: Table, spelled: str, pile: Pile, taken: Iterable[Card]) -> Card:
    """A card not yet taken: if there is a choice, one that started with the pile's owner."""
    book = table._book
    name, *traits = [spelled] if spelled in book.named else spelled.split("/")
    found = [
        card
        for card in book.cards
        if (card.name == name if name in book.named else folded(card.name) == folded(name))
        and set(traits) <= {str(value) for value in card.traits.values()}
    ]
    if not found:
        spaced = any(" " in each for each in book.named)
        advice = " (names with spaces go in a list)" if spaced else ""
        raise BadInput(unknown("card", spelled, book.named) + advice)
    free = [card for card in found if card not in taken]
    if not free:
        raise BadInput(f"the position uses more than the {len(found)} of card {spelled} there are")
    owner = pile._place.owner if pile._place.zone.per else None
    free = [card for card in free if book.places[book.start_where[card]].owner == owner] or free
    if len(kinds := {book.faces[card] for card in free}) > 1:
        values = [set(map(str, card.traits.values())) for card in kinds]
        ways = sorted(
            f"{name}/{min(own - set.intersection(*values), default='')}" for own in values
        )
        raise BadInput(f"card {spelled} could be {listed(ways, 'or')}")
    # One that lies undealt, for choice, so that the zones not named stay as they were dealt.
    return min(
        free, key=lambda card: table._where[card] not in (pile._place.index, book.start_where[card])
    )


def _piles(table: Table) -> dict[str, Pile]:
    return {pile._place.key: pile for pile in table._piles}


def _looked_up(what: str, key: str, known: Mapping[str, Any]) -> Any:
    if key not in known:
        raise BadInput(unknown(what, key, known))
    return known[key]
