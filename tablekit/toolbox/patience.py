"""Building in games of patience: down in alternate colours, and up by suit from the ace."""

from tablekit import SUITS, Card, Pile, Table

_RED = ("D", "H")


def builds_on(card: Card, under: Card) -> bool:
    """Whether a card is one rank below another, and of the other colour."""
    return card.rank == under.rank - 1 and (card.suit in _RED) != (under.suit in _RED)


def run_from(table: Table, card: Card) -> list[Card]:
    """A card and all that lie on it."""
    pile = table.pile_of(card)
    return pile[pile.index(card) :]


def move_run(table: Table, card: Card, column: Pile) -> None:
    """Move a card and all that lie on it to a column, face up, and say so."""
    run, under = run_from(table, card), column.top
    text = "{seat} moved {cards} onto {under}" if under else "{seat} moved {cards} to a space"
    table.announce(text, seat=table.turn, cards=run, under=under)
    table.move(run, column, face_up=True)


def foundation_of(table: Table, card: Card) -> Pile:
    """The pile for a card's suit, in a zone `foundation` that has four slots."""
    return table["foundation", SUITS.index(card.suit) + 1]


def can_go_home(table: Table, card: Card) -> bool:
    """Whether a card is uncovered, and is the next that its foundation needs. Aces are low."""
    return len(foundation_of(table, card)) == card.rank - 1 and table.pile_of(card).top is card
