"""A house rule for Crazy Eights: a card of the same rank may be played out of turn."""

import tablekit as tk
from tablekit import Card, Table, action, hookimpl, rule


@hookimpl
def tablekit_house_rule() -> tk.HouseRule:
    return tk.HouseRule(
        "jump-in",
        game="crazy-eights",
        summary="Play the same rank out of turn, but not an eight. Play then goes on from you.",
    )


@action(card=tk.CardIn("hand"), says="{seat} jumped in with {card}")
def jump(table: Table, seat: int, card: Card) -> None:
    """Play a card of the same rank, out of turn."""
    table.move(card, table["discard"])
    table.turn = table.after(seat)


@tk.on_enter("discard")
async def offer_a_jump(table: Table, card: Card, source: tk.Pile) -> None:
    if card.rank != 8 and source is not table["stock"] and all(table.every("hand")):
        waiting = table.seating.opponents(table.turn)
        prompt = f"Jump in with another {tk.rank_name(card.rank)}, or pass."
        await table.ask(waiting, jump, optional=True, prompt=prompt)


@rule(jump, "you can jump in only with the same rank")
def same_rank(table: Table, seat: int, card: Card) -> bool:
    return card.rank == table["discard"][-1].rank
