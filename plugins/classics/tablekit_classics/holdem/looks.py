"""How Texas Hold'em looks."""

from collections.abc import Iterator, Mapping, Sequence

import tablekit as tk


@tk.hookimpl
def tablekit_looks() -> tk.Looks:
    return tk.Looks(
        zones={"board": tk.ZoneLook(large=True, room=5), "pot": tk.ZoneLook(large=True)},
        confirm=["all-in"],
    )


def showdown(
    table: tk.Table, hands: Mapping[int, tk.PokerHand], before: Sequence[float]
) -> Iterator[tk.Row]:
    """The board, and what each player has made of it. `before` are the scores as they were."""
    yield tk.Row(table["board"], large=True)
    for seat, hand in hands.items():
        own, gain = table["hand", seat], table.scores[seat] - before[seat]
        five, won = hand.among([*own, *table["board"]]), gain > 0 or hand == max(hands.values())
        yield tk.Row(own, str(hand), seat=seat, marked=five, points=gain, won=won)
