"""A house rule for Couch Skeletons: a way out of a hopeless hand."""

from tablekit import HouseRule, Table, action, hookimpl, rule


@action(says="{seat} tossed a whole hand")
def toss(table: Table, seat: int) -> None:
    """Discard your whole hand to end your turn."""
    table.move(table["hand", seat], table["discard", table.seating.team(seat)])


@rule(toss, "you can toss only a full hand, in place of your turn")
def full_hand(table: Table, seat: int) -> bool:
    return len(table["hand", seat]) == 3


@hookimpl
def tablekit_house_rule() -> HouseRule:
    return HouseRule(
        "bone-toss",
        game="couch-skeletons",
        summary="Instead of placing anything, you may discard all three cards.",
        actions={"play": [toss]},
    )
