"""Playing a hand out in tricks."""

from collections.abc import Sequence

from tablekit import EVERYONE, SEAT, Card, Counter, Table, Zone, following, rule


def trick_zones() -> list[Zone | Counter]:
    """What `take_trick` needs: the `trick`, and each seat's `taken` cards and count of `tricks`."""
    return [
        Zone("trick", seen_by=EVERYONE, by_turn=True),
        Zone("taken", per=SEAT, shown=False),
        Counter("tricks", per=SEAT),
    ]


def take_trick(table: Table, place: int) -> int:
    """Give a finished trick, and the lead, to the seat `place` after its leader. Says which.

    The turn must have come round to the leader. `trick_winner` gives the place.
    """
    trick = table["trick"]
    winner = table.after(table.turn, place)
    table.announce("{seat} took the trick with {card}", seat=winner, card=trick[place])
    table.pause()
    table.move(trick, table["taken", winner])
    table.counters["tricks", winner] += 1
    table.turn = winner
    return winner


def follow_or_take(table: Table) -> str:
    """A phase's `then`: the same phase until every seat has played, and then the step `take`."""
    return table.phase if len(table["trick"]) < len(table.playing) else "take"


@rule("play", "you must follow suit", narrows=True, deduce=True)
def follow_suit(table: Table, seat: int, cards: Sequence[Card]) -> Sequence[Card]:
    """The rule, on the action `play`, that a seat plays the suit led if it can."""
    return following(cards, table["trick"])
