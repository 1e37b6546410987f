"""President: beat the last play, and be the first with no cards."""

from collections.abc import Sequence

import tablekit as tk
from tablekit import EVERYONE, OWNER, SEAT, Card, CardsIn, Table, action, hookimpl, rule
from tablekit_classics.president.about import ABOUT, Options

ACE, HIGH_TWO = 14, 15
SIZES = ("a card", "a pair", "three of a kind", "four of a kind")
EXCHANGES = (("President", "Scum", 2), ("Vice-President", "Vice-Scum", 1))


@hookimpl
def tablekit_game() -> tk.About:
    return ABOUT


@hookimpl
def tablekit_decks(options: Options) -> list[tk.Deck]:
    cards = tk.standard_deck()
    if options.twos_high:
        cards = [card.with_traits(rank=HIGH_TWO) if card.rank == 2 else card for card in cards]
    return [tk.Deck(cards, "deck")]


@hookimpl
def tablekit_zones() -> list[tk.Zone | tk.Counter]:
    return [
        tk.Zone("deck", shown=False),
        tk.Zone("pile", seen_by=EVERYONE, layout=tk.FAN, label="to beat"),
        tk.Zone("hand", per=SEAT, seen_by=OWNER, sort="rank"),
        tk.Counter("last", None, holds=SEAT, label="played by"),
        tk.Counter("title", None, per=SEAT),
        tk.Counter("passed", False, per=SEAT),
        tk.Counter("hand", label="hand number"),
    ]


def deal(table: Table) -> None:
    table.restore(says="")
    table.counters["hand"] += 1
    table.counters.reset("last", "passed")
    table.gather([table["pile"], *table.every("hand")], table["deck"])
    table.shuffle(table["deck"])
    hands, first = table.every("hand"), (table.counters["hand"] - 1) % len(table.seats)
    table.deal(table["deck"], [*hands[first:], *hands[:first]])
    for high, low, count in exchanges(table):
        best = sorted(hands[low], key=lambda card: (card.rank, card.suit))[-count:]
        table.move(best, hands[high])
        paid = "two best cards" if count == 2 else "best card"
        table.announce("{other} took {seat}'s {paid}", seat=low, other=high, paid=paid)
        rows = [tk.Row(best, large=True)]
        table.show("{seat} paid {other}", rows, to=[low, high], seat=low, other=high)


def exchanges(table: Table) -> list[tuple[int, int, int]]:
    seats = {table.counters["title", seat]: seat for seat in table.seats}
    return [(seats[high], seats[low], count) for high, low, count in EXCHANGES if high in seats]


@action(cards=CardsIn("hand", count=(1, 2)), public=True, says="{seat} gave back {cards}")
def give(table: Table, seat: int, cards: Sequence[Card]) -> None:
    """Give back any cards."""
    low = next(low for high, low, _ in exchanges(table) if high == seat)
    table.move(cards, table["hand", low])
    table.show("{seat} gave these back", [tk.Row(cards, large=True)], to=low, seat=seat)


async def exchange(table: Table) -> None:
    for high, _, count in exchanges(table):
        prompt = "Give back any two cards." if count == 2 else "Give back any one card."
        await table.ask(high, give, count=count, prompt=prompt)


def choose_leader(table: Table) -> None:
    if exchanges(table):
        table.turn = exchanges(table)[0][0]
    else:
        table.turn = table.pile_of(table.card("3C")).owner
        table.announce("{seat} had the three of clubs, and so the lead", seat=table.turn)


def sets_held(table: Table, seat: int) -> list[tuple[Card, ...]]:
    return tk.sets_in(table["hand", seat], len(table["pile"]) or 1, len(table["pile"]) or None)


@action(cards=CardsIn("hand", count=(1, 4), among=sets_held), says="{seat} played {cards}")
def play(table: Table[Options], seat: int, cards: Sequence[Card]) -> None:
    """Play cards of one rank."""
    table.move(table["pile"], table["deck"])
    table.move(cards, table["pile"])
    table.counters["last"] = seat
    if not table.options.one_chance:
        table.counters.reset("passed")
    if not table["hand", seat]:
        go_out(table, seat, "{seat} went out, as {title}")
    if len(table.playing) == 1:
        go_out(table, table.playing[0], "{seat} finished last, as {title}")
        table.pause()
        table.end_hand()


def go_out(table: Table, seat: int, text: str) -> None:
    ahead, behind = len(table.seats) - len(table.playing), len(table.playing) - 1
    if not ahead:
        table.counters.reset("title")
    title, steps = "Citizen", min(ahead, behind)
    if steps < len(EXCHANGES) and ahead != behind:
        high, low, _ = EXCHANGES[steps]
        title = high if ahead < behind else low
    table.counters["title", seat] = title
    table.eliminate(seat, says="")
    table.announce(text, seat=seat, title=title)
    table.score(seat, behind)


@action("pass", says="{seat} passed")
def pass_(table: Table, seat: int) -> None:
    """Pass."""
    table.counters["passed", seat] = True


def lowest_allowed(table: Table[Options]) -> int:
    return table["pile"][0].rank + (not table.options.equal) if table["pile"] else 0


def might_play(table: Table[Options], seat: int) -> bool:
    """Going by what everyone can see."""
    if seat == table.counters["last"] or table.counters["passed", seat]:
        return False
    highest = HIGH_TWO if table.options.twos_high else ACE
    return len(table["hand", seat]) >= len(table["pile"]) and lowest_allowed(table) <= highest


def next_player(table: Table) -> None:
    for _ in table.playing:
        table.pass_turn()
        if might_play(table, table.turn):
            return
    last = table.counters["last"]
    table.turn = last if last in table.playing else table.after(last)
    table.announce("Nobody beat that, so {seat} had the lead", seat=table.turn)
    table.pause()
    table.move(table["pile"], table["deck"])
    table.counters.reset("last", "passed")


def ask_to_play(view: tk.View) -> str:
    size = len(view["pile"])
    return f"Play {SIZES[size - 1]} to beat that, or pass." if size else "Lead cards of one rank."


def after_play(table: Table) -> str:
    return "next_player" if table.playing else "deal"


@hookimpl
def tablekit_phases() -> list[tk.Phase | tk.Step]:
    return [
        tk.Step(deal),
        tk.Step(exchange),
        tk.Step(choose_leader),
        tk.Phase("play", [play, pass_], then=after_play, prompt=ask_to_play),
        tk.Step(next_player, then="play"),
    ]


@rule(play, "that rank is too low", narrows=True)
def higher(table: Table, seat: int, cards: Sequence[Card]) -> list[Card]:
    lowest = lowest_allowed(table)
    return [card for card in cards if card.rank >= lowest]


@rule(play, "the cards must be of one rank, and as many as were led")
def same_size(table: Table, seat: int, cards: Sequence[Card]) -> bool:
    return len({card.rank for card in cards}) == 1 and len(table["pile"]) in (0, len(cards))


@rule(pass_, "you have the lead, so you must play")
def not_leading(table: Table, seat: int) -> bool:
    return bool(table["pile"])


def outcome(table: Table[Options]) -> tk.Result | None:
    is_over = not table.playing and table.counters["hand"] == table.options.hands
    return table.best() if is_over else None


@hookimpl
def tablekit_win_condition() -> tk.WinCondition:
    return outcome
