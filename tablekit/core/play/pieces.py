"""Choosing a move a piece at a time, from a fixed list of pieces."""

from collections.abc import Sequence

from tablekit.core.errors import IllegalMove
from tablekit.core.rulebook.moves import Move
from tablekit.core.rulebook.pieces import Pieces
from tablekit.core.text import quoted


def following(starts: Sequence[Pieces], begun: Sequence[str]) -> list[Move]:
    """The pieces that can come next. `starts` has each action with nothing chosen."""
    if begun:
        so_far = _followed(starts, begun)
        return [] if isinstance(so_far, Move) else list(so_far.following)
    return [
        piece
        for start in starts
        for piece in (start.following if start.judge.offer.has_pieces else start.judge.legal())
    ]


def completed(starts: Sequence[Pieces], begun: Sequence[str]) -> Move | None:
    """The move that some pieces make, if it is whole."""
    so_far = _followed(starts, begun)
    if isinstance(so_far, Pieces):
        return None if so_far.choice else so_far.judge.move(so_far.values)
    return so_far


def _followed(starts: Sequence[Pieces], begun: Sequence[str]) -> Pieces | Move:
    action = str(begun[0]).partition(" ")[0]
    for start in (each for each in starts if each.judge.offer.action.name == action):
        so_far = start
        if not so_far.judge.offer.has_pieces:
            if whole := [move for move in so_far.judge.legal() if [move] == list(begun)]:
                return whole[0]
            continue
        for piece in begun:
            if piece not in so_far.following:
                raise IllegalMove(f"{quoted(piece)} cannot come next")
            so_far = so_far.following[piece]  # type: ignore[index]
        return so_far
    raise IllegalMove(f"no legal move begins with {quoted(begun[0])}")
