"""`normal` and `hard` find the right move in each position of `positions.toml`."""

import tomllib
from fnmatch import fnmatchcase
from functools import cache
from pathlib import Path

import pytest

import tablekit
from tablekit.testing import Scenario

TABLE = tomllib.loads(Path(__file__).with_name("positions.toml").read_text(encoding="utf-8"))
POSITIONS = {
    f"{game} {promise}": {"game": game} | rows.get("usual", {}) | row
    for game, rows in TABLE.items()
    for promise, row in rows.items()
    if promise != "usual"
}
SEEDS = {"normal": range(4), "hard": range(2)}
"""A seed is the bot's, and also deals the cards that a position leaves open."""
loaded = cache(tablekit.load)


def zones_of(hands=(), deal="", couch="", columns=(), zones=None, **rest):
    for hand in deal.split():
        suits = zip("SHDC", hand.split("."), strict=True)
        hands = [
            *hands,
            [rank.replace("T", "10") + suit for suit, ranks in suits for rank in ranks],
        ]
    colours = {"*": "purple", "+": "green"}
    tops = [f"{top.strip('*+')}/{colours.get(top[-1], 'pink')}" for top in couch.split()]
    piles = {f"hand:{seat}": cards for seat, cards in enumerate(hands)}
    piles |= {f"couch:{spot}": card for spot, card in enumerate(tops, 1)}
    piles |= {f"column:{slot}": cards for slot, cards in enumerate(columns, 1)}
    return {"zones": piles | (zones or {}), **rest}


def blunder(bot, seed, game, seats=None, after="", right="*", wrong="", **position):
    """The bot's move, if it is not a right one."""

    def is_right(move):
        fits = [
            any(fnmatchcase(move, each) for each in text.split(", ")) for text in (right, wrong)
        ]
        return fits == [True, False]

    scenario = Scenario(loaded(game, seats), seed=seed, **zones_of(**position))
    match = scenario.play(*filter(None, after.split(", "))).match
    assert {is_right(move) for move in scenario.legal()} == {True, False}
    move = str(tablekit.suggest(match, match.to_act[0], bot, seed))
    return None if is_right(move) else move


@pytest.mark.parametrize("name", POSITIONS)
def test_normal_and_hard_find_the_right_move(name):
    moves = {(bot, n): blunder(bot, n, **POSITIONS[name]) for bot in SEEDS for n in SEEDS[bot]}
    assert {key: move for key, move in moves.items() if move} == {}
