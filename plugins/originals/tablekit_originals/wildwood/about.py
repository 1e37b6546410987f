"""What is on the box: the options and the rules in words."""

import attrs

from tablekit import About, option


@attrs.frozen
class Options:
    life: int = option(20, "the damage that it takes to lose", low=1, high=100)


ABOUT = About(
    "wildwood",
    summary="Call animals out of the forest, and send them at your rival.",
    kind="strategy",
    minutes=15,
    age=9,
    seats=2,
    options=Options,
    rules="""
    Spend energy to summon animals. From your next turn on, each can attack an animal or strike your
    rival, once a turn. Your score is your life, and whoever first loses all of it has lost.

    Each turn you draw a card, and have one more energy than last time, up to seven. You start with
    three cards, or four if you go second. Your side holds five animals.

    When one animal attacks another, each does its power as damage. Damage comes off its health
    and stays off, and an animal with none is discarded. While your rival has a guard, you must
    attack a guard.

    If you have no card to draw, you lose 3 life. If both run out of life at once, it is a draw.
    """,
)
