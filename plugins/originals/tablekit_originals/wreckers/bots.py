"""Bots that weigh each way in which the roles could have been dealt.

`normal` goes by the dark nights alone. `hard` also reads the bright nights and the votes, and as a
wrecker it votes as a keeper would, until a vote could decide the match.
"""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from functools import partial
from itertools import combinations

import tablekit as tk
from tablekit import Turn, View, hookimpl
from tablekit_originals.wreckers import game
from tablekit_originals.wreckers.game import crew, crew_size, enough_to_douse, nights

Seats = frozenset[int]
GOOD_ENOUGH = 0.8
"""A keeper lets a crew go that is this likely to be sound, beside the best that it can think of."""
HOLDS_BACK, VOTES_AS_A_KEEPER = 0.2, 0.4
"""How much less likely it is that wreckers tended the lamp, or that one voted against its side."""


def wreckers_in(view: View) -> Seats:
    roles = enumerate(view.every("role"))
    return frozenset(seat for seat, (role,) in roles if role and role.name == "Wrecker")


def clues(view: View) -> Iterator[tuple[str, Seats, int, bool]]:
    """Each vote, as its crew, voter and if it was aye; each night, with how many doused."""
    going: Seats = frozenset()
    for entry in view.log:
        name, _, seat = entry.get("counter", "").partition(":")
        if name == "crew":
            going = going | {int(seat)} if entry["value"] else going - {int(seat)}
        elif name == "voted" and entry["value"]:
            yield "vote", going, int(seat), entry["value"] == "aye"
        elif entry["kind"] == "affirm":
            yield "night", going, entry["at_least"], False


def suspects(view: View, seat: int, is_shrewd: bool) -> dict[Seats, float]:
    """If this seat is a keeper, the odds of each set of the others being the wreckers."""
    others = [each for each in view.game.seating.seats if each != seat]
    odds = dict.fromkeys(map(frozenset, combinations(others, (view.game.seats + 2) // 3)), 1.0)
    has_had_a_night = False
    for kind, going, number, is_aye in clues(view):
        for wreckers in odds:
            aboard = len(wreckers & going)
            if kind == "night" and aboard < number:
                odds[wreckers] = 0
            elif kind == "night" and is_shrewd and aboard and not number:
                odds[wreckers] *= HOLDS_BACK
            elif kind == "vote" and is_shrewd and has_had_a_night and number in wreckers:
                odds[wreckers] *= 1 if is_aye == bool(aboard) else VOTES_AS_A_KEEPER
        has_had_a_night |= kind == "night"
    return odds


def as_keeper(turn: Turn, view: View, odds: Mapping[Seats, float]) -> str:
    needed, possible = enough_to_douse(view), {each: n for each, n in odds.items() if n}

    def soundness(seats: Collection[int]) -> float:
        return sum(n for each, n in possible.items() if len(each.intersection(seats)) < needed)

    going, crews = crew(view), [*combinations(turn.game.seating.seats, crew_size(view))]
    if view.phase == "choose":
        turn.rng.shuffle(crews)
        best = max((each for each in crews if set(going) < set(each)), key=soundness)
        return f"choose p{next(seat for seat in best if seat not in going) + 1}"
    is_last = view.counters["refusals"] == game.MOST_REFUSALS - 1
    is_sound = soundness(going) >= GOOD_ENOUGH * max(map(soundness, crews))
    return "aye" if is_last or is_sound or not nights(view) else "nay"


def as_wrecker(turn: Turn, view: View, wreckers: Seats) -> str:
    going, needed = crew(view), enough_to_douse(view)
    aboard = sorted(wreckers.intersection(going))
    if view.phase == "choose":
        wanted = wreckers if len(aboard) < needed else set(turn.game.seating.seats) - wreckers
        seats = sorted(wanted.difference(going))
        return f"choose p{(turn.seat if turn.seat in seats else turn.rng.choice(seats)) + 1}"
    if view.phase == "vote":
        return "aye" if len(aboard) >= needed or not nights(view) else "nay"
    # More than is needed would give them away.
    return "douse" if len(aboard) >= needed and turn.seat in aboard[:needed] else "tend"


def play(turn: Turn, is_shrewd: bool) -> str:
    view = turn.view()
    wreckers = wreckers_in(view)
    is_decisive = game.TO_WIN - 1 in Counter(nights(view)).values()
    is_decisive |= view.counters["refusals"] == game.MOST_REFUSALS - 1
    if wreckers and not (is_shrewd and view.phase == "vote" and not is_decisive):
        return as_wrecker(turn, view, wreckers)
    if view.phase == "night":
        return "tend"
    return as_keeper(turn, view, suspects(view, turn.seat, is_shrewd))


@hookimpl
def tablekit_bots() -> tk.Bots:
    own = {"normal": partial(play, is_shrewd=False), "hard": partial(play, is_shrewd=True)}
    return tk.Bots(own=own)
