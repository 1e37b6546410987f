"""Rummy: lay down sets and runs, add to anyone's, and go out."""

from collections.abc import Iterator, Sequence

import tablekit as tk
from tablekit import EVERYONE, OWNER, SEAT, Card, CardIn, Table, action, hookimpl, rule
from tablekit_classics.rummy.about import ABOUT, Options

DEALT = {2: 10, 3: 7, 4: 7, 5: 6, 6: 6}
MOST_TAKES = 100


@hookimpl
def tablekit_game() -> tk.About:
    return ABOUT


@hookimpl
def tablekit_decks(options: Options) -> list[tk.Deck]:
    return [tk.Deck(tk.low_ace_deck(options.jokers), "stock")]


@hookimpl
def tablekit_zones() -> list[tk.Zone | tk.Counter]:
    return [
        tk.Zone("stock", refill_from="discard", refill_leaves=1),
        tk.Zone("discard", seen_by=EVERYONE),
        tk.Zone("meld", groups=18, seen_by=EVERYONE, sort="rank", label="melds"),
        tk.Zone("hand", per=SEAT, seen_by=OWNER, sort=("rank", "suit")),
        tk.Counter("taken", None, shown=False),
        tk.Counter("takes", shown=False),
        tk.Counter("refilled", False, label="last time through"),
        tk.Counter("melded", False, shown=False),
        tk.Counter("laying", False, shown=False),
        tk.Counter("laid", False, per=SEAT, shown=False),
        *tk.dealer_counters(),
    ]


def deal(table: Table) -> None:
    tk.next_dealer(table)
    table.counters.reset("taken", "takes", "refilled", "melded", "laying", "laid")
    table.gather([table["discard"], *table.every("hand"), *table.every("meld")], table["stock"])
    table.shuffle(table["stock"])
    table.deal(table["stock"], table.every("hand"), DEALT[len(table.seats)])
    table.draw(table["stock"], table["discard"])


@action(says="{seat} drew a card")
def draw(table: Table, seat: int) -> None:
    """Draw from the stock."""
    if not table["stock"]:
        table.counters["refilled"] = True
    table.draw(table["stock"], table["hand", seat])


@action()
def take(table: Table, seat: int) -> None:
    """Take the top discard."""
    (card,) = table.draw(table["discard"], table["hand", seat])
    table.announce("{seat} took {card}", seat=seat, card=card)
    table.counters["taken"] = card.name
    table.counters["takes"] += 1


def melds_held(table: Table, seat: int) -> Sequence[Sequence[Card]]:
    return tk.melds_in(table["hand", seat])


NO_MELD = "a meld is three or more of a rank, or a run of three or more in a suit"
A_MELD = tk.CardsIn("hand", count=(3, None), among=melds_held, otherwise=NO_MELD)


@action(cards=A_MELD, again=True, says="{seat} melded {cards}")
def meld(table: Table, seat: int, cards: Sequence[Card]) -> None:
    """Lay down a set or a run."""
    table.new_group(cards, "meld")
    table.counters["melded"] = table.counters["laying"] = True


@action(card=CardIn("hand"), onto=tk.SlotOf("meld"), again=True, says="{seat} laid off {card}")
def add(table: Table, seat: int, card: Card, onto: int) -> None:
    """Add a card to anyone's meld."""
    table.move(card, table["meld", onto])
    table.counters["laying"] = True


@action(card=CardIn("hand"), says="{seat} discarded {card}")
def discard(table: Table, seat: int, card: Card) -> None:
    """Discard a card, to end your turn."""
    table.move(card, table["discard"])


def has_gone_out(table: Table, seat: int) -> bool:
    return not table["hand", seat]


def after_turn(table: Table) -> str:
    is_spent = not table["stock"] and (table.counters["refilled"] or len(table["discard"]) < 2)
    is_blocked = is_spent or table.counters["takes"] >= MOST_TAKES
    return "score" if is_blocked or has_gone_out(table, table.turn) else "next_turn"


def next_turn(table: Table) -> None:
    if table.counters["laying"]:
        table.counters["laid", table.turn] = True
    table.counters.reset("taken", "melded", "laying")
    table.pass_turn()


def count_of(cards: Sequence[Card]) -> int:
    return sum(tk.pip_value(card) if card.suit else 15 for card in cards)


def score(table: Table[Options]) -> None:
    counts = [count_of(hand) for hand in table.every("hand")]
    winner, *equals = (seat for seat in table.seats if counts[seat] == min(counts))
    if counts[winner]:
        text, times = "The hand was blocked, and {seat} held the least", 1
    elif table.options.doubling and not table.counters["laid", winner]:
        text, times = "{seat} went rummy, which scores double", 2
    else:
        text, times = "{seat} went out", 1
    if equals:
        text, times = "The hand was blocked, and nobody scored", 0
    points = [times * (count - counts[winner]) for count in counts]
    table.reveal([card for hand in table.every("hand") for card in hand])
    table.show(text, hands_left(table, winner, points), seat=winner)
    table.score(winner, sum(points))
    table.end_hand()


def hands_left(table: Table, winner: int, points: Sequence[int]) -> Iterator[tk.Row]:
    for hand in table.groups("hand"):
        cards = sorted(hand, key=lambda card: card.rank)
        if hand.owner != winner or not any(points):
            yield tk.Row(cards, f"gave {points[hand.owner]}", seat=hand.owner)
    if any(points):
        yield tk.Row(table["hand", winner], seat=winner, points=sum(points), won=True)


@hookimpl
def tablekit_phases() -> list[tk.Phase | tk.Step]:
    prompt = "Lay down any melds, add to others, and then discard."
    return [
        tk.Step(deal),
        tk.Phase("draw", [draw, take], prompt="Draw a card, or take the discard."),
        tk.Phase("play", [meld, add, discard], until=has_gone_out, then=after_turn, prompt=prompt),
        tk.Step(next_turn, then="draw"),
        tk.Step(score, then="deal"),
    ]


@rule(meld, "you have laid down a meld this turn already")
def one_meld(table: Table[Options], seat: int) -> bool:
    return not (table.options.one_meld and table.counters["melded"])


@rule(add, "it does not fit that meld")
def fits(table: Table, seat: int, card: Card, onto: int) -> bool:
    return tk.is_meld([*table["meld", onto], card])


@rule(discard, "you have just taken that card", narrows=True)
def not_just_taken(table: Table, seat: int, cards: Sequence[Card]) -> Sequence[Card]:
    return [card for card in cards if card.name != table.counters["taken"]] or cards


def outcome(table: Table[Options]) -> tk.Result | None:
    if table.phase != "score":
        return None
    hands, target = table.options.hands, table.options.target
    if hands:
        return table.best() if table.counters["hand"] == hands else None
    if max(table.scores) < target:
        return None
    result = table.best()
    return result.because("{seat} was the first to {target}", seat=result.winners[0], target=target)


@hookimpl
def tablekit_win_condition() -> tk.WinCondition:
    return outcome
