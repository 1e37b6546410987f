"""Canasta: meld with a partner, take the discard pile, and make canastas of seven."""

from collections.abc import Iterator, Sequence
from itertools import product

import tablekit as tk
from tablekit import EVERYONE, OWNER, SEAT, TEAM, Card, CardIn, Table, action, hookimpl, rule
from tablekit_classics.canasta.about import ABOUT, Options
from tablekit_classics.canasta.looks import to_meld

Cards = Sequence[Card]
VALUES = {0: 50, 2: 20, 14: 20} | dict.fromkeys(range(8, 14), 10) | dict.fromkeys(range(3, 8), 5)
RED_THREES = ("3D", "3H")
NO_MELD = "a meld is three or more of a rank, with two natural cards and at most three wild ones"


@hookimpl
def tablekit_game() -> tk.About:
    return ABOUT


@hookimpl
def tablekit_decks() -> list[tk.Deck]:
    return [tk.Deck(tk.standard_deck(jokers=2) * 2, "stock")]


@hookimpl
def tablekit_zones() -> list[tk.Zone | tk.Counter]:
    return [
        tk.Zone("stock"),
        tk.Zone("discard", seen_by=EVERYONE),
        tk.Zone("hand", per=SEAT, seen_by=OWNER, sort="rank"),
        tk.Zone("meld", per=TEAM, groups=12, seen_by=EVERYONE, sort="rank", label="melds"),
        tk.Zone("threes", per=TEAM, seen_by=EVERYONE, label="red threes"),
        tk.Counter("needs", None, per=TEAM, label="first melds need"),
        tk.Counter("frozen", False, label="pile frozen"),
        tk.Counter("answer", None, label="may go out"),
        *(tk.Counter(name, False, shown=False) for name in ("taking", "over")),
        tk.Counter("old", shown=False),  # How many melds the side had before this turn.
        tk.Counter("concealed", True, per=SEAT, shown=False),
        *tk.dealer_counters(),
    ]


def is_wild(card: Card) -> bool:
    return card.rank <= 2


def count_of(*piles: Cards) -> int:
    return sum(VALUES[card.rank] for pile in piles for card in pile)


def is_meld(cards: Cards) -> bool:
    ranks = [card.rank for card in cards if not is_wild(card)]
    most_wild = 0 if 3 in ranks else 3
    return len(set(ranks)) == 1 and len(ranks) >= 2 and 3 <= len(cards) <= len(ranks) + most_wild


def melds(table: Table, seat: int) -> dict[int, tk.Pile]:
    """A side's melds, by rank."""
    return {max(c.rank for c in m): m for m in table.groups("meld", table.seating.team(seat))}


def has_opened(table: Table, seat: int) -> bool:
    return not table.counters["needs", table.seating.team(seat)]


def may_go_out(table: Table[Options], seat: int) -> bool:
    has_enough = sum(len(m) >= 7 for m in melds(table, seat).values()) >= table.options.canastas
    return has_enough and has_opened(table, seat) and table.counters["answer"] != "no"


def lay_threes(table: Table, seat: int, replace: bool = True) -> None:
    while threes := [card for card in table["hand", seat] if card.name in RED_THREES]:
        table.move(threes, table["threes", table.seating.team(seat)])
        table.announce("{seat} laid out {cards}", seat=seat, cards=threes)
        table.draw(table["stock"], table["hand", seat], len(threes) * replace)


def deal(table: Table) -> None:
    tk.next_dealer(table)
    table.counters.reset("frozen", "answer", "over", "old", "concealed")
    for zone in ("discard", "hand", "meld", "threes"):
        table.gather(table.every(zone), table["stock"])
    table.shuffle(table["stock"])
    table.deal(table["stock"], table.every("hand"), 11)
    while is_wild(up := table.draw(table["stock"], table["discard"])[0]) or up.name in RED_THREES:
        table.counters["frozen"] = True
    for seat, points in enumerate(table.scores):
        least = 15 if points < 0 else 50 if points < 1_500 else 90 if points < 3_000 else 120
        table.counters["needs", table.seating.team(seat)] = least
        lay_threes(table, seat)


def sets_for(table: Table, seat: int, ranks: set[int], *top: Card) -> Iterator[Cards]:
    """The ways to make or add to melds of some ranks, by how many there are of each kind."""
    hand, laid = table["hand", seat], melds(table, seat)
    twos, jokers = ([card for card in hand if card.rank == rank] for rank in (2, 0))
    wilds = [twos[:t] + jokers[:j] for t in range(len(twos) + 1) for j in range(len(jokers) + 1)]
    for rank in sorted(ranks - {0, 2}):
        held = [card for card in hand if card.rank == rank]
        for count, wild in product(range(not top, len(held) + 1), wilds):
            if is_meld([*laid.get(rank, ()), *top, *(cards := held[:count] + wild)]):
                yield cards


def takers(table: Table, seat: int) -> Iterator[Cards]:
    return sets_for(table, seat, {(top := table["discard"][-1]).rank}, top)


def meldable(table: Table, seat: int) -> Iterator[Cards]:
    return sets_for(table, seat, {card.rank for card in table["hand", seat]})


def lay(table: Table, seat: int, cards: Cards, onto: tk.Pile | None = None) -> None:
    team = table.seating.team(seat)
    if onto := onto or melds(table, seat).get(max(card.rank for card in cards)):
        table.move(cards, onto)
        table.counters["concealed", seat] &= onto.slot > table.counters["old"]
    else:
        table.new_group(cards, "meld", team)
    if count_of(*table.groups("meld", team)) >= (table.counters["needs", team] or 0):
        table.counters.reset(("needs", team))
    if table.counters["taking"] and has_opened(table, seat):
        table.move(table["discard"], table["hand", seat])
        table.counters.reset("taking", "frozen")
        lay_threes(table, seat, replace=False)


@action()
def draw(table: Table, seat: int) -> None:
    """Draw from the stock or, if it is empty, end the hand."""
    held = len(table["hand", seat])
    if table["stock"]:
        table.announce("{seat} drew a card", seat=seat)
    table.draw(table["stock"], table["hand", seat])
    lay_threes(table, seat)
    table.counters["over"] = len(table["hand", seat]) == held


TAKERS = tk.CardsIn("hand", count=(0, None), alike="rank", among=takers, otherwise=NO_MELD)
MELDABLE = tk.CardsIn("hand", alike="rank", among=meldable, otherwise=NO_MELD)


@action(cards=TAKERS, says="{seat} took the pile")
def take(table: Table, seat: int, cards: Cards) -> None:
    """Take the pile, melding its top card with any of these."""
    table.counters["taking"] = True
    lay(table, seat, [table["discard"][-1], *cards])


@action(cards=MELDABLE, again=True, says="{seat} melded {cards}")
def meld(table: Table, seat: int, cards: Cards) -> None:
    """Start a meld, or add to the one of this rank."""
    lay(table, seat, cards)


@action(card=CardIn("hand"), onto=tk.SlotOf("meld"), again=True, says="{seat} added {card}")
def add(table: Table, seat: int, card: Card, onto: int) -> None:
    """Add a card to a meld."""
    lay(table, seat, [card], table["meld", table.seating.team(seat), onto])


@action(answer=tk.OneOf(["yes", "no"]), again=True, says="{seat} said {answer}")
def say(table: Table, seat: int, answer: str) -> None:
    """Tell your partner whether to go out."""
    table.counters["answer"] = answer


@action(again=True, says="{seat} asked whether to go out")
async def ask(table: Table, seat: int) -> None:
    """Ask your partner whether to go out."""
    await table.ask(table.seating.partners(seat), say, prompt="May your partner go out?")


@action(card=CardIn("hand"), says="{seat} discarded {card}")
def discard(table: Table, seat: int, card: Card) -> None:
    """Discard a card, to end your turn."""
    table.move(card, table["discard"])
    table.counters["frozen"] |= is_wild(card)


def is_done(table: Table, seat: int) -> bool:
    return table.counters["over"] or (not table["hand", seat] and may_go_out(table, seat))


def go_on(table: Table) -> str:
    return "score" if is_done(table, table.turn) else "next_turn"


def next_turn(table: Table) -> None:
    has_no_new_meld = len(melds(table, table.turn)) == table.counters["old"]
    table.counters["concealed", table.turn] &= has_no_new_meld
    table.pass_turn()
    table.counters["old"], table.counters["answer"] = len(melds(table, table.turn)), None


def tally(table: Table, team: int) -> Iterator[tk.Row]:
    laid, seats = table.groups("meld", team), table.seating.members(team)
    for pile in (canastas := [pile for pile in laid if len(pile) >= 7]):
        kind, points = ("mixed", 300) if any(map(is_wild, pile)) else ("natural", 500)
        yield tk.Row(pile, f"{kind} canasta", points=points)
    if threes := table["threes", team]:
        points = 800 if len(threes) == 4 else 100 * len(threes)
        yield tk.Row(threes, "red threes", points=points if laid else -points)
    if table.turn in seats and not table.counters["over"]:
        is_new = canastas[-1].slot > table.counters["old"]
        is_concealed = is_new and table.counters["concealed", table.turn]
        yield tk.Row((), "going out", points=200 if is_concealed else 100)
    yield tk.Row((), "the cards melded", points=count_of(*laid))
    held = [card for seat in seats for card in table["hand", seat]]
    yield tk.Row(sorted(held, key=lambda card: card.rank), "left in hand", points=-count_of(held))


def score(table: Table) -> None:
    table.reveal([card for hand in table.every("hand") for card in hand])
    ending = "{seat} found the stock empty" if table.counters["over"] else "{seat} went out"
    table.show(ending, [], seat=table.turn)
    for team in table.seating.teams:
        table.show("The hand was counted for {team}", rows := [*tally(table, team)], team=team)
        for seat in table.seating.members(team):
            table.score(seat, sum(row.points or 0 for row in rows))
    table.end_hand()


@hookimpl
def tablekit_phases() -> list[tk.Phase | tk.Step]:
    return [
        tk.Step(deal),
        tk.Phase("draw", [draw, take], prompt="Draw a card, or take the pile."),
        tk.Phase("play", [meld, add, discard, ask], until=is_done, then=go_on, prompt=to_meld),
        tk.Step(next_turn, then="draw"),
        tk.Step(score, then="deal"),
    ]


@rule(draw, "the stock is empty, so you must take a pile that fits your meld")
def need_not_take(table: Table, seat: int) -> bool:
    is_free = table["stock"] or table.counters["frozen"] or not table.can_play(seat, take)
    return bool(is_free) or table["discard"][-1].rank not in melds(table, seat)


@rule(take, "nobody can take a wild card or a three, nor one card when holding only one")
def can_be_taken(table: Table, seat: int) -> bool:
    return table["discard"][-1].rank > 3 and len(table["discard"]) + len(table["hand", seat]) > 2


@rule(take, "the pile is frozen for you, so you need two natural cards that match its top")
def unfreezes(table: Table, seat: int, cards: Cards) -> bool:
    is_frozen = table.counters["frozen"] or not table.counters["old"]
    return not is_frozen or len(cards) - sum(map(is_wild, cards)) >= 2


@rule(meld, "black threes can be melded only as you go out")
def threes_last(table: Table, seat: int, cards: Cards) -> bool:
    return cards[0].rank != 3 or len(table["hand", seat]) <= len(cards) + 1


@rule(add, NO_MELD)
def fits(table: Table, seat: int, card: Card, onto: int) -> bool:
    return is_meld([*table["meld", table.seating.team(seat), onto], card])


@rule(discard, "your side's first melds do not count enough yet")
def melded_enough(table: Table, seat: int) -> bool:
    return not melds(table, seat) or has_opened(table, seat)


@rule(discard, "going out needs a canasta, and you must do as your partner says")
def goes_out_rightly(table: Table, seat: int) -> bool:
    is_last = len(table["hand", seat]) == 1
    return may_go_out(table, seat) if is_last else table.counters["answer"] != "yes"


@rule([meld, add], "you could not go out")
def can_shed(table: Table, seat: int) -> bool:
    """It spares `can_finish` from trying every order in which to meld a hopeless hand."""
    hand, laid = table["hand", seat], melds(table, seat)
    ranks = [card.rank for card in hand if card.rank not in laid and not is_wild(card)]
    sizes = [*map(ranks.count, set(ranks))]
    has_hope = sizes.count(1) <= 1 and sizes.count(2) <= sum(map(is_wild, hand))
    return table.counters["answer"] != "yes" or (has_hope and ranks.count(3) != 2)


@rule(ask, "you can ask once, with a canasta, if you are free both to go out and to play on")
def may_ask(table: Table, seat: int) -> bool:
    is_ready = not table.counters["answer"] and may_go_out(table, seat)
    return is_ready and all(tk.can_finish(table, seat, say, answer) for answer in ("yes", "no"))


@rule([take, meld, add], "you could not then end your turn, for want of points or of a canasta")
def leads_on(table: Table, seat: int, action: tk.Action, *arguments: object) -> bool:
    return tk.can_finish(table, seat, action, *arguments)


def outcome(table: Table[Options]) -> tk.Result | None:
    is_won = max(table.scores) >= table.options.target
    is_last = table.counters["hand"] == table.options.hands
    return table.best() if table.phase == "score" and (is_won or is_last) else None


@hookimpl
def tablekit_win_condition() -> tk.WinCondition:
    return outcome
