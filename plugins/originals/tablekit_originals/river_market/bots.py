"""A win that is there for the taking. The trained bot, which does the rest, may miss it."""

import tablekit as tk


def finish(turn: tk.Turn) -> tk.Move | None:
    """Buy the last card of a pile, if that ends the match with this seat as its only winner."""
    piles = turn.view(turn.log_length).every("market")
    last_cards = [pile[0] for pile in piles if len(pile) == 1]
    for move in turn.moves:
        if move.action == "buy" and move.args[0] in last_cards:
            (match := turn.sample()).play(turn.seat, move)
            if turn.seat in match.to_act and "done" in match.legal_moves(turn.seat):
                match.play(turn.seat, "done")
            if match.result and match.result.winners == (turn.seat,):
                return move
    return None


@tk.hookimpl
def tablekit_bots() -> tk.Bots:
    return tk.Bots(phases={"turn": finish})
