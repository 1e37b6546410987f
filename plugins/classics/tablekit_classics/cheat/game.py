"""Cheat: lay cards face down, say what they are, and hope to be believed."""

from collections.abc import Sequence

import tablekit as tk
from tablekit import OWNER, SEAT, Card, CardsIn, Table, action, hookimpl, rule
from tablekit_classics.cheat.about import ABOUT, RANKS, Options

COUNTS = ("one", "two", "three", "four")


@hookimpl
def tablekit_game() -> tk.About:
    return ABOUT


@hookimpl
def tablekit_decks() -> list[tk.Deck]:
    return [tk.Deck(tk.low_ace_deck(), "pile")]


@hookimpl
def tablekit_zones() -> list[tk.Zone | tk.Counter]:
    return [
        tk.Zone("pile"),
        tk.Zone("hand", per=SEAT, seen_by=OWNER, sort="rank"),
        tk.Counter("claim", None, label="last claim"),
        tk.Counter("rank", shown=False),
        tk.Counter("laid", shown=False),
        tk.Counter("turns", shown=False),
    ]


def deal(table: Table) -> None:
    table.shuffle(table["pile"])
    table.deal(table["pile"], table.every("hand"))
    count_hands(table)


def count_hands(table: Table) -> None:
    table.scores = tuple(map(len, table.every("hand")))


def rank_after(rank: int) -> int:
    return rank % len(RANKS) + 1


@action(cards=CardsIn("hand", count=(1, 4)), public=True)
async def lay(table: Table, seat: int, cards: Sequence[Card]) -> None:
    """Lay cards face down, as the rank that is due."""
    await lay_as(table, seat, cards, rank_after(table.counters["rank"]))


@action(rank=tk.OneOf(RANKS), cards=CardsIn("hand", count=(1, 4)), public=True)
async def claim(table: Table, seat: int, rank: str, cards: Sequence[Card]) -> None:
    """Name a rank, and lay cards face down."""
    await lay_as(table, seat, cards, RANKS.index(rank) + 1)


@action(says="{seat} called cheat!")
def call(table: Table, seat: int) -> None:
    """Call cheat, and have the cards turned up."""


async def lay_as(table: Table[Options], seat: int, cards: Sequence[Card], rank: int) -> None:
    said = f"{COUNTS[len(cards) - 1]} {tk.rank_name(rank, plural=len(cards) > 1)}"
    table.move(cards, table["pile"])
    table.counters["rank"], table.counters["laid"] = rank, len(cards)
    table.counters["claim"] = said
    table.announce("{seat} claimed {said}", seat=seat, said=said)
    count_hands(table)
    prompt = f"{said.capitalize()}? Call cheat, or pass."
    if caller := await table.ask(table.seating.opponents(seat), call, optional=True, prompt=prompt):
        turn_up(table, seat, caller.seat, cards)
    table.counters["turns"] += 1
    table.pass_turn()


def turn_up(table: Table, seat: int, caller: int, cards: Sequence[Card]) -> None:
    lies = [card for card in cards if card.rank != table.counters["rank"]]
    loser, pile = seat if lies else caller, table["pile"]
    table.reveal(cards)
    claim = tk.Row(cards, f"“{table.counters['claim']}”", marked=lies, large=True)
    text = "{seat} had cheated" if lies else "{seat} had told the truth"
    calling = tk.Row(words="called cheat!", seat=caller, won=bool(lies))
    table.show(text, [claim, calling, tk.Row(words="picks up the pile", seat=loser)], seat=seat)
    text = "{seat} picked up " + ("the pile of {count}" if pile[1:] else "the card")
    table.announce(text, seat=loser, count=len(pile))
    table.move(pile, table["hand", loser])
    count_hands(table)


def ask_to_lay(view: tk.View) -> str:
    due = tk.rank_name(rank_after(view.counters["rank"]), plural=True)
    return f"Lay one to four {due}, or pretend to."


@hookimpl
def tablekit_phases(options: Options) -> list[tk.Phase | tk.Step]:
    if options.claims == "near":
        return [tk.Step(deal), tk.Phase("lay", [claim])]
    return [tk.Step(deal), tk.Phase("lay", [lay], prompt=ask_to_lay)]


@rule(claim, "claim the last rank, or the one above or below it")
def near(table: Table, seat: int, rank: str) -> bool:
    last, named = table.counters["rank"], RANKS.index(rank) + 1
    return not last or named in (last, rank_after(last)) or rank_after(named) == last


@hookimpl
def tablekit_rules(options: Options) -> list[tk.Rule]:
    return [near] if options.claims == "near" else []


def outcome(table: Table[Options]) -> tk.Result | None:
    if not all(hands := table.every("hand")):
        return table.best().because("{seat} had no cards left", seat=min(hands, key=len).owner)
    if table.counters["turns"] == table.options.turns:
        return table.best().because("That was the last turn, so the fewest cards won")
    return None


@hookimpl
def tablekit_win_condition() -> tk.WinCondition:
    return outcome
