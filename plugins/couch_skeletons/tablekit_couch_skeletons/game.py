"""Couch Skeletons: whoever has their colour on top of all five spots wins."""

from collections.abc import Iterator, Sequence
from itertools import chain

import tablekit as tk
from tablekit import EVERYONE, OWNER, SEAT, Card, CardIn, Table, action, hookimpl, rule
from tablekit_couch_skeletons.about import ABOUT, Options

SPOTS = (1, 2, 3, 4, 5)
OPENING_SPOTS = (1, 5, 3)
FULL_HAND = 3
ENOUGH_OF_THREE = 3
"""The spots that win a game of three, if they are held for a whole round."""


@hookimpl
def tablekit_game() -> tk.About:
    return ABOUT


@hookimpl
def tablekit_decks(options: Options, seats: int) -> list[tk.Deck]:
    numbers = list(range(1, options.highest + 1)) * options.copies
    return [
        tk.Deck([Card(str(n), number=n, colour=colour) for n in numbers], "deck", owner=team)
        for team, colour in enumerate(ABOUT.colours[: 3 if seats == 3 else 2])
    ]


@hookimpl
def tablekit_zones(options: Options, seats: int) -> list[tk.Zone | tk.Counter]:
    side = tk.TEAM if seats == 4 else SEAT
    return [
        tk.Zone("deck", per=side, refill_from="discard", reshuffle=options.reshuffle),
        tk.Zone("hand", per=SEAT, seen_by=OWNER),
        tk.Zone("discard", per=side, seen_by=EVERYONE),
        tk.Zone("couch", slots=len(SPOTS), seen_by=EVERYONE),
        tk.Counter("placed", shown=False),
        tk.Counter("idle_turns", shown=False),
    ]


def set_up(table: Table) -> None:
    openings = list(zip(table.every("deck"), OPENING_SPOTS, strict=False))
    for deck, spot in openings:
        table.move(table["couch", spot], deck)
        table.shuffle(deck)
    while table["deck", 0]:
        numbers = [table.draw(deck, table["couch", spot])[0].number for deck, spot in openings]
        if numbers.count(max(numbers)) == 1:
            table.turn = numbers.index(max(numbers))
            best = "highest" if len(numbers) > 2 else "higher"
            table.announce(f"{{seat}} turned up the {best} number", seat=table.turn)
            for seat in table.seats:
                fill_hand(table, seat)
            return
    set_up(table)


def fill_hand(table: Table, seat: int) -> None:
    deck, hand = table["deck", table.seating.team(seat)], table["hand", seat]
    table.draw(deck, hand, FULL_HAND - len(hand))


def start_turn(table: Table[Options]) -> None:
    table.scores = spots_held(table)
    if not table.options.optional_draw:
        fill_hand(table, table.turn)


@action(again=True, says="{seat} drew")
def draw(table: Table, seat: int) -> None:
    """Draw until you hold three cards."""
    fill_hand(table, seat)


@action(
    card=CardIn("hand"),
    spot=tk.SlotOf("couch"),
    again=True,
    says="{seat} placed {card} on spot {spot}",
)
def place(table: Table, seat: int, card: Card, spot: int) -> None:
    """Place a card on the couch."""
    table.move(card, table["couch", spot])
    table.counters["placed"] += 1
    table.scores = spots_held(table)


@action(card=CardIn("hand"), says="{seat} discarded {card}")
def discard(table: Table, seat: int, card: Card) -> None:
    """Discard a card to end your turn."""
    table.move(card, table["discard", table.seating.team(seat)])


def has_nothing_to_do(table: Table, seat: int) -> bool:
    return not table["hand", seat] and not may_draw(table, seat)


def end_turn(table: Table) -> None:
    table.counters["idle_turns"] += 1
    if table.counters["placed"]:
        table.counters.reset("placed", "idle_turns")
    if len(table.seats) == 3 and spots_held(table)[table.turn] >= ENOUGH_OF_THREE:
        warning = "Look out! {seat} can win by keeping three spots for one round"
        table.show(warning, threat(table, table.turn), seat=table.turn)
    for _ in table.seats:
        table.pass_turn()
        if table["hand", table.turn] or cards_left(table, table.turn):
            return


def threat(table: Table, seat: int) -> Iterator[tk.Row]:
    tops = [pile[-1] for pile in table.every("couch") if pile]
    theirs = [card for card in tops if card.colour == ABOUT.colours[seat]]
    yield tk.Row(tops, marked=theirs, large=True)


def warn_of_three(view: tk.View) -> str:
    for seat, held in enumerate(view.scores if view.game.seats == 3 else ()):
        if held >= ENOUGH_OF_THREE and seat != view.seat:
            return f"Cover a {ABOUT.colours[seat]} spot, or {ABOUT.colours[seat]} may win!"
    return ""


def cards_left(table: Table, seat: int) -> list[Card]:
    team = table.seating.team(seat)
    return [*table["hand", seat], *table["deck", team], *table["discard", team]]


@hookimpl
def tablekit_phases(options: Options) -> list[tk.Phase | tk.Step]:
    actions = [draw, place, discard] if options.optional_draw else [place, discard]
    return [
        tk.Step(set_up),
        tk.Step(start_turn),
        tk.Phase("play", actions, until=has_nothing_to_do, prompt=warn_of_three),
        tk.Step(end_turn, then="start_turn"),
    ]


def one_away(table: Table[Options], number: int) -> tuple[int, int]:
    if table.options.wrap:
        return (number - 2) % table.options.highest + 1, number % table.options.highest + 1
    return number - 1, number + 1


@rule(place, "it must go on top of a number one lower, or beside a number one away", narrows=True)
def fits(table: Table, seat: int, card: Card, spots: Sequence[int]) -> list[int]:
    lower, higher = one_away(table, card.number)
    fitting: set[int] = set()
    for spot, pile in enumerate(table.every("couch"), 1):
        if pile and ((top := pile[-1].number) == lower or top == higher):
            fitting.update((spot - 1, spot, spot + 1) if top == lower else (spot - 1, spot + 1))
    return sorted(fitting.intersection(spots)) if fitting else []


@rule(draw, "you can draw only at the start of your turn, with a short hand")
def may_draw(table: Table, seat: int) -> bool:
    hand = table["hand", seat]
    return not table.counters["placed"] and len(hand) < min(FULL_HAND, len(cards_left(table, seat)))


@hookimpl
def tablekit_rules(options: Options) -> list[tk.Rule]:
    return [fits, may_draw] if options.optional_draw else [fits]


def spots_held(table: Table) -> tuple[int, ...]:
    tops = [pile[-1].colour for pile in table.every("couch") if pile]
    held = tuple(map(tops.count, ABOUT.colours[: len(table.seating.teams)]))
    return held * (len(table.seats) // len(held))  # Partners sit opposite, and score alike.


def is_stand_off(table: Table[Options]) -> bool:
    idle_turns: int = table.counters["idle_turns"]
    if idle_turns >= min(table.options.patience, 2):  # Nothing has changed since the last look.
        return bool(idle_turns >= table.options.patience)
    # A card that is one away from any on the couch fits beside it.
    wanted: set[int] = set()
    for pile in filter(None, table.every("couch")):
        wanted.update(one_away(table, pile[-1].number))
    for zone in ("deck", "hand", "discard"):
        for card in chain(*table.every(zone)):
            if card.number in wanted:
                return False
    return True


def outcome(table: Table) -> tk.Result | None:
    if len(SPOTS) in table.scores:
        colour = ABOUT.colours[table.seating.team(table.scores.index(len(SPOTS)))]
        return table.best().because("All five spots were {colour}", colour=colour)
    if table.phase != "end_turn":
        return None
    if len(table.seats) == 3 and table.scores[table.turn] >= ENOUGH_OF_THREE:
        why = "{seat} held on to most of the couch for a whole round"
        return table.best().because(why, seat=table.turn)
    if is_stand_off(table):
        why = "It came to a stand-off, which goes to whoever holds the most spots"
        return table.best(spots_held(table), share=False).because(why)
    return None


@hookimpl
def tablekit_win_condition() -> tk.WinCondition:
    return outcome


def standing(table: Table, seat: int) -> float:
    best_rival = max(table.scores[other] for other in table.seating.opponents(seat))
    return (table.scores[seat] - best_rival) / len(SPOTS)


@hookimpl
def tablekit_bots() -> tk.Bots:
    return tk.Bots(score=standing)
