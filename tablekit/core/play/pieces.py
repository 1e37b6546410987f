"""Choosing a move a piece at a time, from a fixed list of pieces."""

from collections.abc import Sequence

from tablekit.core.errors import IllegalMove
from tablekit.core.rulebook.drafts import PartMove
from tablekit.core.rulebook.judging import Judge
from tablekit.core.rulebook.moves import Move
from tablekit.core.text import quoted


def following(judges: Sequence[Judge], begun: Sequence[str]) -> list[Move]:
    """The pieces that can come next."""
    if begun:
        so_far = _followed(judges, begun)
        return [] if isinstance(so_far, Move) else list(so_far.pieces())
    return [piece for judge in judges for piece in _first(judge)]


def completed(judges: Sequence[Judge], begun: Sequence[str]) -> Move | None:
    """The move that some pieces make, if it is whole."""
    so_far = _followed(judges, begun) if begun else None
    if isinstance(so_far, PartMove):
        return None if so_far.choice else so_far.judge.move(so_far.values)
    return so_far


def _first(judge: Judge) -> list[Move]:
    if judge.offer.is_stepwise:
        return list(PartMove(judge).pieces())
    return [move for part in judge.legal() for move in part]


def _followed(judges: Sequence[Judge], begun: Sequence[str]) -> PartMove | Move:
    action = str(begun[0]).partition(" ")[0]
    for judge in (each for each in judges if each.offer.action.name == action):
        if not judge.offer.is_stepwise:
            if whole := [move for move in _first(judge) if [move] == list(begun)]:
                return whole[0]
            continue
        so_far = PartMove(judge)
        for piece in begun:
            if piece not in (options := so_far.pieces()):
                raise IllegalMove(f"{quoted(piece)} cannot come next")
            so_far = so_far.then(options[piece])  # type: ignore[index]
        return so_far
    raise IllegalMove(f"no legal move begins with {quoted(begun[0])}")
