"""How Blackjack looks."""

from collections.abc import Iterable, Iterator

import tablekit as tk


@tk.hookimpl
def tablekit_looks() -> tk.Looks:
    zones = {"dealer": tk.ZoneLook(at="top", large=True), "split": tk.ZoneLook(room=0)}
    return tk.Looks(faces=[tk.Face(hidden=["points"])], zones=zones)


def payouts(dealer: tk.Pile, paid: Iterable[tuple[tk.Pile, int, int]]) -> Iterator[tk.Row]:
    """The dealer's cards, and then each hand with its worth and the chips that it won."""
    yield tk.Row(dealer, large=True)
    for hand, worth, chips in paid:
        words = {0: "bust", 22: "blackjack"}.get(worth, str(worth)) + ", a tie" * (not chips)
        yield tk.Row(hand, words, seat=hand.owner, points=chips, won=chips > 0)
