"""Beacons: a co-operative game in which your own hand is hidden from you."""

from collections.abc import Sequence

import tablekit as tk
from tablekit import EVERYONE, OTHERS, SEAT, Card, PositionIn, Table, action, hookimpl, rule
from tablekit_originals.beacons.about import ABOUT, Options
from tablekit_originals.beacons.knowledge import COLOURS, HINTS, MISTAKES, NUMBERS, trait_of

Clue = str | int


@hookimpl
def tablekit_game() -> tk.About:
    return ABOUT


@hookimpl
def tablekit_decks() -> list[tk.Deck]:
    cards = [Card(f"{c} {n}", colour=c, number=n) for c in COLOURS for n in NUMBERS]
    return [tk.Deck(cards, "deck")]


@hookimpl
def tablekit_zones(seats: int) -> list[tk.Zone | tk.Counter]:
    return [
        tk.Zone("deck"),
        tk.Zone("hand", per=SEAT, seen_by=OTHERS),
        tk.Zone("tower", slots=len(COLOURS), seen_by=EVERYONE),
        tk.Zone("discard", seen_by=EVERYONE, layout=tk.FAN),
        tk.Counter("hints", HINTS),
        tk.Counter("mistakes"),
        tk.Counter("last_turns", None, label="turns left"),
    ]


def deal(table: Table) -> None:
    table.shuffle(table["deck"])
    table.deal(table["deck"], table.every("hand"), 5 if len(table.seats) < 4 else 4)


@action(other=tk.OtherSeat(), clue=tk.OneOf([*COLOURS, 1, 2, 3, 4, 5]), final=True)
def hint(table: Table, seat: int, other: int, clue: Clue) -> None:
    """Tell a player which of their cards have a colour or a number."""
    hand = table["hand", other]
    fitting = table.tell(EVERYONE, hand, **{trait_of(clue): clue})
    places = [hand.index(card) + 1 for card in fitting]
    one, many = ("{clue}", "{clue}") if clue in COLOURS else ("a {clue}", "{clue}s")
    told = "cards {places} were " + many if places[1:] else "card {places} was " + one
    text = "{seat} told {other} that " + told
    table.announce(text, seat=seat, other=other, places=places, clue=clue)
    table.counters["hints"] -= 1


@action(position=PositionIn("hand"))
def light(table: Table, seat: int, position: int) -> None:
    """Add one of your cards to its tower."""
    card = table["hand", seat][position - 1]
    tower = table["tower", COLOURS.index(card.colour) + 1]
    if card.number == len(tower) + 1:
        table.move(card, tower)
        table.announce("{seat} lit {card}", seat=seat, card=card)
        table.scores = (table.scores[0] + 1,) * len(table.seats)
        table.counters["hints"] = min(table.counters["hints"] + (card.number == 5), HINTS)
    else:
        table.move(card, table["discard"])
        table.counters["mistakes"] += 1
        rows = [tk.Row([card], large=True)]
        table.show("{seat} tried {card}, which was a mistake", rows, seat=seat, card=card)


@action(position=PositionIn("hand"))
def discard(table: Table, seat: int, position: int) -> None:
    """Discard one of your cards, to earn a hint."""
    card = table["hand", seat][position - 1]
    table.move(card, table["discard"])
    table.announce("{seat} discarded {card}", seat=seat, card=card)
    table.counters["hints"] += 1


def end_turn(table: Table) -> None:
    hand = table["hand", table.turn]
    if table.counters["last_turns"]:
        table.counters["last_turns"] -= 1
    elif len(hand) < len(table["hand", table.after(table.turn)]):
        table.draw(table["deck"], hand)
        if not table["deck"]:
            table.counters["last_turns"] = len(table.seats)
    table.pass_turn()


@hookimpl
def tablekit_phases() -> list[tk.Phase | tk.Step]:
    prompt = "Give a hint, light a card, or discard one."
    turn = tk.Phase("turn", [hint, light, discard], prompt=prompt)
    return [tk.Step(deal), turn, tk.Step(end_turn, then="turn")]


@rule(hint, "you have no hint left; a discard earns one")
def has_a_hint(table: Table, seat: int) -> bool:
    return bool(table.counters["hints"])


@rule(hint, "a hint must fit at least one card", narrows=True)
def fits_a_card(table: Table, seat: int, other: int, clues: Sequence[Clue]) -> Sequence[Clue]:
    held: set[Clue] = set()
    for card in table["hand", other]:
        held.add(card.colour)
        held.add(card.number)
    return [clue for clue in clues if clue in held]


@rule(discard, "you cannot discard while you have all eight hints")
def lacks_a_hint(table: Table, seat: int) -> bool:
    return bool(table.counters["hints"] < HINTS)


def outcome(table: Table[Options]) -> tk.Result | None:
    if table.counters["mistakes"] == MISTAKES:
        why = "That was the third mistake, and the beacons went out"
        return tk.Result([], [0] * len(table.seats)).because(why)
    if table.scores[0] == 5 * len(COLOURS) or table.counters["last_turns"] == 0:
        lit, target = table.scores[0], table.options.target
        result = tk.Result(table.seats if lit >= target else [])
        return result.because("You lit {lit} cards, and needed {target}", lit=lit, target=target)
    return None


@hookimpl
def tablekit_win_condition() -> tk.WinCondition:
    return outcome
