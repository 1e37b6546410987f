"""Gin Rummy: draw and discard until your hand is melds, and knock."""

from collections.abc import Sequence

import tablekit as tk
from tablekit import EVERYONE, OWNER, SEAT, Card, CardIn, Table, action, hookimpl, rule
from tablekit_classics.gin_rummy.about import ABOUT, Options
from tablekit_classics.gin_rummy.looks import ask_to_discard, ask_to_draw, laid_down, melds_first
from tablekit_classics.gin_rummy.melding import Melds, Showing, best_showing, knocking_cards

NEVER_DRAWN = 2
MOST_TAKES = 50


@hookimpl
def tablekit_game() -> tk.About:
    return ABOUT


@hookimpl
def tablekit_decks() -> list[tk.Deck]:
    return [tk.Deck(tk.low_ace_deck(), "stock")]


@hookimpl
def tablekit_zones() -> list[tk.Zone | tk.Counter]:
    return [
        tk.Zone("stock"),
        tk.Zone("discard", seen_by=EVERYONE),
        tk.Zone("hand", per=SEAT, seen_by=OWNER, sort=melds_first),
        tk.Zone("melds", per=SEAT, seen_by=EVERYONE, layout=tk.ROW),
        tk.Counter("limit", 10, label="knock at"),
        tk.Counter("taken", None, shown=False),
        tk.Counter("takes", shown=False),
        tk.Counter("knocked", False, shown=False),
        *tk.dealer_counters(),
    ]


def deal(table: Table[Options]) -> None:
    tk.next_dealer(table)
    table.counters.reset("taken", "takes", "knocked")
    table.gather([table["discard"], *table.every("hand"), *table.every("melds")], table["stock"])
    table.shuffle(table["stock"])
    table.deal(table["stock"], table.every("hand"), 10)
    (upcard,) = table.draw(table["stock"], table["discard"])
    if table.options.oklahoma:  # With an ace, only gin will do.
        table.counters["limit"] = 0 if upcard.rank == 1 else tk.pip_value(upcard)


@action(says="{seat} drew a card")
def draw(table: Table, seat: int) -> None:
    """Draw from the stock."""
    table.draw(table["stock"], table["hand", seat])
    table.counters.reset("taken")


@action()
def take(table: Table, seat: int) -> None:
    """Take the top discard."""
    (card,) = table.draw(table["discard"], table["hand", seat])
    table.announce("{seat} took {card}", seat=seat, card=card)
    table.counters["taken"] = card.name
    table.counters["takes"] += 1


@action("pass", says="{seat} passed")
def pass_(table: Table, seat: int) -> None:
    """Leave it."""
    table.pass_turn()


def after_offer(table: Table) -> str:
    if len(table["hand", table.turn]) > 10:
        return "discard"
    if len(table["stock"]) == NEVER_DRAWN:
        return "throw_in"
    return "offer" if table.turn == table.counters["dealer"] else "first_draw"


def first_draw(table: Table) -> None:
    table.draw(table["stock"], table["hand", table.turn])


@action(card=CardIn("hand"), says="{seat} discarded {card}")
def discard(table: Table, seat: int, card: Card) -> None:
    """Discard a card."""
    table.move(card, table["discard"])
    table.pass_turn()


@action(card=CardIn("hand"), says="{seat} discarded {card}, and knocked")
def knock(table: Table, seat: int, card: Card) -> None:
    """Discard and knock, to end the hand."""
    table.move(card, table["discard"])
    table.counters["knocked"] = True


def after_discard(table: Table[Options]) -> str:
    if table.counters["knocked"]:
        return "score"
    if len(table["stock"]) == NEVER_DRAWN:
        return "offer" if table.options.last_chance else "throw_in"
    return "throw_in" if table.counters["takes"] >= MOST_TAKES else "draw"


def throw_in(table: Table) -> None:
    table.announce("Nobody knocked, so the hand was thrown in")
    table.end_hand(sheet=False)


def show(table: Table, seat: int, against: Melds = ()) -> Showing:
    showing = best_showing(table["hand", seat], against)
    for meld in showing.melds:
        table.move(meld, table["melds", seat])
    table.move(showing.laid_off, table["melds", 1 - seat])
    table.reveal(showing.deadwood)
    text = "{seat} had {count} in deadwood" if showing.total else "{seat} had no deadwood"
    table.show(text, laid_down(showing), seat=seat, count=showing.total)
    return showing


def score(table: Table[Options]) -> None:
    knocker, options = table.turn, table.options
    shown = show(table, knocker)
    margin = show(table, 1 - knocker, shown.melds if shown.total else ()).total - shown.total
    if not shown.total:
        seat, bonus = knocker, options.gin_bonus
        text = "{seat} went gin: {margin} for the deadwood, and a bonus of {bonus}"
    elif margin > 0 or not (margin or options.ties_undercut):
        seat, bonus, text = knocker, 0, "{seat} had {margin} less deadwood"
    else:
        seat, bonus = 1 - knocker, options.undercut_bonus
        text = "{seat} undercut the knock: {margin} for the difference, and a bonus of {bonus}"
    table.announce(text, seat=seat, margin=abs(margin), bonus=bonus)
    table.score(seat, abs(margin) + bonus)
    table.end_hand()


@hookimpl
def tablekit_phases() -> list[tk.Phase | tk.Step]:
    return [
        tk.Step(deal),
        tk.Phase("offer", [take, pass_], then=after_offer, prompt="Take the upcard, or pass."),
        tk.Step(first_draw, then="discard"),
        tk.Phase("draw", [draw, take], prompt=ask_to_draw),
        tk.Phase("discard", [discard, knock], then=after_discard, prompt=ask_to_discard),
        tk.Step(score, then="deal"),
        tk.Step(throw_in, then="deal"),
    ]


@rule([discard, knock], "you have just taken that card", narrows=True)
def not_just_taken(table: Table[Options], seat: int, cards: Sequence[Card]) -> Sequence[Card]:
    taken = None if table.options.put_back else table.counters["taken"]
    return [card for card in cards if card.name != taken] if taken else cards


@rule(knock, "that leaves too much deadwood to knock", narrows=True)
def little_deadwood(table: Table, seat: int, cards: Sequence[Card]) -> list[Card]:
    knocks = knocking_cards(table["hand", seat], table.counters["limit"])
    return [card for card in cards if card in knocks] if knocks else []


@rule(take, "you can take the last discard only to knock", during="offer")
def only_to_knock(table: Table[Options], seat: int) -> bool:
    if len(table["stock"]) > NEVER_DRAWN:
        return True
    upcard = table["discard"][-1]
    knocks = knocking_cards([*table["hand", seat], upcard], table.counters["limit"])
    return bool(knocks if table.options.put_back else knocks - {upcard})


@rule(discard, "you took the last discard, so you must knock")
def must_knock(table: Table, seat: int) -> bool:
    return len(table["stock"]) > NEVER_DRAWN or not table.counters["taken"]


def outcome(table: Table[Options]) -> tk.Result | None:
    if table.phase not in ("score", "throw_in"):
        return None
    hands, target = table.options.hands, table.options.target
    over = table.counters["hand"] == hands if hands else max(table.scores) >= target
    return table.best(share=False) if over else None


@hookimpl
def tablekit_win_condition() -> tk.WinCondition:
    return outcome
