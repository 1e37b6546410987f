"""On the wire, a keeper's Wreckers is the same whoever the wreckers are."""

import time

import tablekit
from tablekit.core.internal import sides_of
from tests.web.guests import Guest, party

NIGHTS = ([1, 2], [0, 1, 2], [1, 2])
"""The crews. Each has a wrecker in every deal that is tried, and in one deal two."""


def seed_for(*wreckers):
    game, sides = tablekit.load("wreckers"), [seat in wreckers for seat in range(5)]
    dealt = ([side == "wreckers" for side in sides_of(game.start(seed))] for seed in range(500))
    return next(seed for seed, each in enumerate(dealt) if each == sides)


def heard(site, *wreckers):
    """All that is sent to seat 0, to a television and to a wrecker, up to the last deed."""
    guests = party(site, "wreckers", seed=seed_for(*wreckers))
    guests[0].ask("set_clock", seconds=3_600)
    listeners = [guests[0], Guest(site, guests[0].code), guests[wreckers[0]]]
    moves = []
    for captain, crew in enumerate(NIGHTS):
        moves += [(captain, f"choose p{seat + 1}") for seat in crew]
        moves += [(seat, "aye") for seat in range(5)]
        moves += [(seat, "douse" if seat == wreckers[0] else "tend") for seat in crew]
    for seat, move in moves[:-1]:
        guests[seat].look().play(move)
        for each in listeners:
            each.look()
    frames = [each.frames for each in (guests[0].again(), *listeners)]
    return [[frame for frame in each if frame["type"] == "match"] for each in frames]


def test_a_keepers_frames_and_clocks_are_the_same_whoever_the_wreckers_are(serve, monkeypatch):
    now = time.monotonic()  # With time stopped, clocks can be compared to the tenth of a second.
    for module in ("rooms.room", "rooms.pacing", "protocol.updates"):
        monkeypatch.setattr(f"tablekit.web.{module}.monotonic", lambda: now)
    site = serve(watching=1)
    first, *others = (heard(site, *wreckers) for wreckers in [(1, 3), (2, 4), (1, 2)])
    for other in others:
        assert other[:-1] == first[:-1]
        assert other[-1] != first[-1]
    clocks = {left for frame in first[1] if frame["clocks"] for left in frame["clocks"]["left"]}
    assert max(filter(None, clocks)) > 3_600  # Time was allowed for the moments.

    def sides(frames):
        scene = frames[-1]["moments"][-1]["scene"]
        panels = filter(None, [scene["own"], *scene["others"]])
        return {panel["seat"]: panel["side"] for panel in panels if panel["side"]}

    assert [*map(sides, first[1:])] == [{0: "keepers"}, {}, {1: "wreckers", 3: "wreckers"}]
