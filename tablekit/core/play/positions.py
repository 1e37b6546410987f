"""Matches that start from cards laid out by name. `Scenario` describes the arguments."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from tablekit.core.declare.cards import Card
from tablekit.core.errors import BadInput
from tablekit.core.play import flow
from tablekit.core.play.game import Game
from tablekit.core.play.match import Match
from tablekit.core.state.piles import Pile
from tablekit.core.state.table import Table
from tablekit.core.text import folded, listed, unknown


def set_out(
    game: Game,
    zones: Mapping[str, str | Sequence[str]],
    counters: Mapping[str, Any],
    scores: Sequence[float],
    out: Iterable[int],
    turn: int | None,
    phase: str | None,
    rest: str | None,
    seed: int,
) -> Match:
    """Set a game up as usual, rearrange it, and begin a phase."""
    table = game.start(seed)._table
    table._question = table._waiting = table._effect = None
    _arrange(table, zones, rest)
    table._show_ends()
    table._due = ()  # Setting out a position sets off no trigger.
    addresses = {cell.key: address for address, cell in table._book.cells.items()}
    for key, value in counters.items():
        if key.partition(":")[0] in table._book.holders:
            value = _held(table, value)
        table.counters[addresses.get(key) or _on_a_card(table, key)] = value
    for seat, points in enumerate(scores):
        table.score(seat, points - table.scores[seat])
    for seat in out:
        table.eliminate(seat)
    table.turn = table.turn if turn is None else turn
    stage = looked_up("phase or step", phase or table.phase, table._book.stages)

    def origin(watched: bool) -> Table:
        start = table._copy(watched)
        flow.enter(start, stage.name)
        return start

    return Match(game, None, origin)


def _on_a_card(table: Table, key: str) -> tuple[str, Card]:
    """The address in a key like `damage:field:0:2`: a counter, a zone, and a position from 1."""
    name, _, where = key.partition(":")
    if name not in [each.name for each in table._book.card_counters]:
        raise BadInput(unknown("counter", key, [cell.key for cell in table._book.cells.values()]))
    return name, _card_at(table, where, f"{name}:")


def _card_at(table: Table, where: str, before: str = "") -> Card:
    zone, _, position = where.rpartition(":")
    pile = _piles(table).get(zone, ())
    if not (position.isdecimal() and 1 <= int(position) <= len(pile)):
        advice = f"write {before}ZONE:POSITION, counting from 1"
        raise BadInput(f"{before + where!r} names no card; {advice}")
    return pile[int(position) - 1]


def _held(table: Table, value: Any) -> Any:
    """For a counter that holds cards, those that places like `field:0:2` name."""
    if isinstance(value, list | tuple):
        return [_held(table, each) for each in value]
    return _card_at(table, value) if isinstance(value, str) else value


def _arrange(table: Table, zones: Mapping[str, str | Sequence[str]], rest: str | None) -> None:
    piles, homes = _piles(table), table._book.start_where
    chosen: dict[Card, Pile] = {}
    face_up: dict[Card, bool] = {}
    for key, names in zones.items():
        pile = looked_up("zone", key, piles)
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
    returning: dict[str, list[Card]] = {}
    for card in spare:
        home = looked_up("zone", rest, piles) if rest else table._piles[homes[card]]
        if not rest and _among(home, named):
            raise BadInput(f"card {card} has nowhere to go; name a zone for such cards with rest=")
        returning.setdefault(home._place.key, []).insert(0, card)
    for key, cards in returning.items():
        table.move(list(dict.fromkeys([*cards, *piles[key]])), piles[key])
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
        shared = set.intersection(*values)
        ways = sorted(f"{name}/{min(own - shared, default='')}" for own in values)
        raise BadInput(f"card {spelled} could be {listed(ways, 'or')}")
    # One that lies undealt, for choice, so that the zones not named stay as they were dealt.
    here = pile._place.index
    return min(free, key=lambda card: table._where[card] not in (here, book.start_where[card]))


def _piles(table: Table) -> dict[str, Pile]:
    return {pile._place.key: pile for pile in table._piles}


def looked_up(what: str, key: str, known: Mapping[str, Any]) -> Any:
    if key not in known:
        raise BadInput(unknown(what, key, known))
    return known[key]
