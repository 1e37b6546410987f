"""Old Maid: take a card unseen, put away pairs, and do not be left with the odd one."""

from collections.abc import Sequence

import tablekit as tk
from tablekit import EVERYONE, OWNER, SEAT, Card, Table, action, hookimpl, rule
from tablekit_classics.old_maid.about import ABOUT, Options

ANIMALS = {
    "bear": "🐻", "bee": "🐝", "cat": "🐱", "cow": "🐮", "dog": "🐶", "duck": "🦆",
    "elephant": "🐘", "frog": "🐸", "giraffe": "🦒", "horse": "🐴", "lion": "🦁", "monkey": "🐵",
    "owl": "🦉", "panda": "🐼", "pig": "🐷", "rabbit": "🐰", "camel": "🐫", "chicken": "🐔",
    "hedgehog": "🦔", "koala": "🐨", "penguin": "🐧", "snail": "🐌", "tiger": "🐯", "zebra": "🦓",
}  # fmt: skip


@hookimpl
def tablekit_game() -> tk.About:
    return ABOUT


@hookimpl
def tablekit_decks(options: Options) -> list[tk.Deck]:
    kinds = [Card(name, emoji=emoji) for name, emoji in ANIMALS.items()]
    return [tk.Deck([*kinds[: options.pairs] * 2, Card("Old Maid", emoji="👵")], "deck")]


@hookimpl
def tablekit_zones() -> list[tk.Zone]:
    return [
        tk.Zone("deck", shown=False),
        tk.Zone("hand", per=SEAT, seen_by=OWNER, layout=tk.ROW),
        tk.Zone("pairs", seen_by=EVERYONE),
    ]


def deal(table: Table) -> None:
    table.shuffle(table["deck"])
    table.deal(table["deck"], table.every("hand"))
    for seat in table.seats:
        put_pairs_away(table, seat)
    see_who_is_safe(table)
    table.turn = table.playing[0]


def put_pairs_away(table: Table, seat: int) -> None:
    hand = table["hand", seat]
    names = [card.name for card in hand]
    for name in sorted({name for name in names if names.count(name) == 2}):
        pair = [card for card in hand if card.name == name]
        table.move(pair, table["pairs"])
        table.announce("{seat} put away a pair of {card}s", seat=seat, card=pair[0])
    table.shuffle(hand)


def see_who_is_safe(table: Table) -> None:
    for seat in table.playing:
        if not table["hand", seat]:
            table.eliminate(seat, says="{seat} had no cards left: safe!")


@action(player=tk.OtherSeat(), card=tk.PositionIn("hand", of="player"))
def take(table: Table, seat: int, player: int, card: int) -> None:
    """Take a card without looking."""
    table.move(table["hand", player][card - 1], table["hand", seat])
    table.show("{seat} took a card from {other}", seat=seat, other=player)
    put_pairs_away(table, seat)
    see_who_is_safe(table)
    table.pass_turn()


def end(table: Table) -> None:
    (loser,) = table.playing
    table.reveal(table["hand", loser])
    rows = [tk.Row(table["hand", loser], large=True), tk.Row(words="🙈", seat=loser)]
    table.show("{seat} ended up with the {card}", rows, seat=loser, card=table.card("Old Maid"))


@hookimpl
def tablekit_phases() -> list[tk.Phase | tk.Step]:
    def take_or_end(table: Table) -> str:
        return "take" if len(table.playing) > 1 else "end"

    return [
        tk.Step(deal, then=take_or_end),
        tk.Phase(
            "take", [take], then=take_or_end, prompt="Take a card from the player before you."
        ),
        tk.Step(end),
    ]


@rule(take, "you take from the player before you", narrows=True)
def from_the_one_before(table: Table, seat: int, players: Sequence[int]) -> list[int]:
    return [table.after(seat, -1)]


def outcome(table: Table) -> tk.Result | None:
    if table.phase != "end":
        return None
    result = table.best([int(seat not in table.playing) for seat in table.seats])
    return result.because("{seat} ended up with the Old Maid", seat=table.playing[0])


@hookimpl
def tablekit_win_condition() -> tk.WinCondition:
    return outcome


@hookimpl
def tablekit_bots() -> tk.Bots:
    return tk.Bots(default="random")  # There is nothing to think about.
