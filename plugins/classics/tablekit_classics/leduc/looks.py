"""How Leduc Poker looks: three ranks with no suits."""

from collections.abc import Iterator, Sequence

import tablekit as tk

PICTURES = {"J": "💂", "Q": "👸", "K": "🤴"}


@tk.hookimpl
def tablekit_looks() -> tk.Looks:
    return tk.Looks(
        faces=[tk.Face(emoji=lambda card: PICTURES[card.name], hidden=["rank"])],
        zones={"board": tk.ZoneLook(at="centre", large=True), "pot": tk.ZoneLook(large=True)},
    )


def showdown(table: tk.Table, before: Sequence[float]) -> Iterator[tk.Row]:
    """The board and both cards. `before` are the scores as they were."""
    (board,) = table["board"]
    yield tk.Row([board], large=True)
    for seat, (card,) in enumerate(table.every("hand")):
        is_pair, gain = card.rank == board.rank, table.scores[seat] - before[seat]
        words, counted = ("a pair", [card, board]) if is_pair else (tk.rank_name(card.rank), [card])
        yield tk.Row([card], words, seat=seat, marked=counted, points=gain, won=gain > 0)
