"""Go Fish: ask for the animals that you hold, and collect all four of each."""

from collections.abc import Sequence

import tablekit as tk
from tablekit import EVERYONE, OWNER, SEAT, Card, CardIn, Table, action, hookimpl, rule
from tablekit_classics.go_fish.about import ABOUT, Options

ANIMALS = {
    "crab": "🦀", "dolphin": "🐬", "duck": "🦆", "frog": "🐸", "lobster": "🦞", "otter": "🦦",
    "penguin": "🐧", "shark": "🦈", "snail": "🐌", "squid": "🦑", "swan": "🦢", "turtle": "🐢",
    "whale": "🐳",
}  # fmt: skip
BOOK = 4


@hookimpl
def tablekit_game() -> tk.About:
    return ABOUT


@hookimpl
def tablekit_decks(options: Options) -> list[tk.Deck]:
    kinds = [Card(name, emoji=emoji) for name, emoji in ANIMALS.items()]
    return [tk.Deck(kinds[: options.animals] * BOOK, "pond")]


@hookimpl
def tablekit_zones() -> list[tk.Zone]:
    return [
        tk.Zone("pond"),
        tk.Zone("hand", per=SEAT, seen_by=OWNER),
        tk.Zone("books", per=SEAT, seen_by=EVERYONE),
    ]


def deal(table: Table) -> None:
    table.shuffle(table["pond"])
    table.deal(table["pond"], table.every("hand"), 7 if len(table.seats) == 2 else 5)
    for seat in table.seats:
        lay_books(table, seat)


def lay_books(table: Table, seat: int) -> None:
    for name in sorted({card.name for card in table["hand", seat]}):
        lay_book(table, seat, name)


def lay_book(table: Table, seat: int, name: str) -> None:
    if len(book := named(name, table["hand", seat])) == BOOK:
        table.move(book, table["books", seat])
        table.score(seat, 1)
        rows = [tk.Row(book, large=True), tk.Row(words="⭐", seat=seat, won=True)]
        table.show("{seat} made a book of {card}s", rows, seat=seat, card=book[0])


def named(name: str, hand: Sequence[Card]) -> list[Card]:
    return [card for card in hand if card.name == name]


def start_turn(table: Table) -> None:
    seat = table.turn
    if not table["hand", seat] and table["pond"]:
        table.announce("{seat} had no cards, and took one from the pond", seat=seat)
        table.draw(table["pond"], table["hand", seat])


def ask_or_pass(table: Table) -> str:
    hands = table.every("hand")
    return "ask" if hands.pop(table.turn) and any(hands) else "pass_turn"


def pass_turn(table: Table) -> None:
    lay_books(table, table.turn)  # A bot's guess at the hidden cards may leave one in a hand.
    table.pass_turn()


@action(player=tk.OtherSeat(), animal=CardIn("hand"))
def ask(table: Table, seat: int, player: int, animal: Card) -> None:
    """Ask a player for an animal that you hold."""
    table.reveal(animal)  # Asking tells everyone that you hold one.
    table.show("{seat} asked {other} for {card}s", seat=seat, other=player, card=animal)
    table.hide(animal)
    if catch := named(animal.name, table["hand", player]):
        text = "{seat} handed over {count} {card}" + ("s" if catch[1:] else "")
        table.move(catch, table["hand", seat], face_up=True)
        table.show(text, seat=player, count=len(catch), card=animal)
        table.hide(catch)
    else:
        table.show("{seat}: 🎣 Go fish!", seat=player)
        catch = fish(table, seat, animal)
    table.deny(table["hand", player], name=animal.name)
    lay_book(table, seat, (catch[0] if catch else animal).name)


def fish(table: Table, seat: int, wanted: Card) -> list[Card]:
    drawn = table.draw(table["pond"], table["hand", seat])
    if drawn and drawn[0].name == wanted.name:
        table.reveal(drawn)
        table.show("{seat} caught the {card}, and went again", seat=seat, card=drawn[0])
        table.hide(drawn)
    else:
        table.pass_turn()
    return drawn


@hookimpl
def tablekit_phases() -> list[tk.Phase | tk.Step]:
    return [
        tk.Step(deal),
        tk.Step(start_turn, then=ask_or_pass),
        tk.Phase("ask", [ask], then="start_turn", prompt="Ask someone for one of your animals."),
        tk.Step(pass_turn, then="start_turn"),
    ]


@rule(ask, "they have no cards", narrows=True)
def has_cards(table: Table, seat: int, players: Sequence[int]) -> list[int]:
    return [player for player in players if table["hand", player]]


def outcome(table: Table) -> tk.Result | None:
    if table["pond"] or any(table.every("hand")):
        return None
    return table.best().because("The most books win: {most}", most=max(table.scores))


@hookimpl
def tablekit_win_condition() -> tk.WinCondition:
    return outcome
