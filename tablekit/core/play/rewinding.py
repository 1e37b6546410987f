"""Going back to before a claim or a sealed move, so that a bot can guess how it came about.

It needs no history, so a sample goes back just as the real match does.
"""

from tablekit.core.hidden.visibility import seen_by
from tablekit.core.state import events as ev
from tablekit.core.state.effects import run_move
from tablekit.core.state.table import Table


def rewound(table: Table, seat: int) -> Table | None:
    """The table before the move that a seat must answer, or before the others' sealed moves.

    Only what that seat sees of it is sure to be right, so it is good only to deal samples from.
    """
    if pending := table._pending:
        if pending.run is not run_move:
            return None
        earlier, start = pending.before._copy(), pending.before._log_length()
    elif unsealed := _before_sealed_moves(table, seat):
        earlier, start = unsealed, table._opened
    else:
        return None
    earlier._past = ev.up_to(table._log(), start)
    return earlier


def _before_sealed_moves(table: Table, seat: int) -> Table | None:
    """None unless others have moved, and have done no more than move cards and keep secrets."""
    if table._opened in (ev.ALONE, table._log_length()):
        return None
    earlier, to_act = table._copy(), set(table._to_act)
    piles = [list(pile) for pile in table._piles]
    for event in reversed(seen_by(table._book, ev.since(table._log(), table._opened), seat)):
        if event[0] == ev.PLAYED and event[1] != seat:
            to_act.add(event[1])
        elif event[0] == ev.MOVED and not any(event[1]):
            piles[event[2].index] += [piles[event[3].index].pop() for _ in event[1]]
        elif event[0] != ev.VEILED and (event[0] != ev.COUNTED or event[2] is not ev.SECRET):
            return None
    earlier._lay_out(piles, table.counters._values)
    earlier._where, earlier._to_act = earlier._locate(), tuple(sorted(to_act))
    return earlier
