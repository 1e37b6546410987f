"""A house rule for Hearts: one card that is worth winning."""

from tablekit import HouseRule, Table, hookimpl


def reward_the_jack(table: Table) -> None:
    taker = table.pile_of(table.card("JD")).owner
    table.announce("{seat} took the jack of diamonds", seat=taker)
    table.score(taker, -10)


@hookimpl
def tablekit_house_rule() -> HouseRule:
    return HouseRule(
        "jack-of-diamonds",
        game="hearts",
        summary="The jack of diamonds counts minus 10. It is not needed to shoot the moon.",
        before={"score": reward_the_jack},
    )
