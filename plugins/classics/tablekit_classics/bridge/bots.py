"""Bots that bid the natural system in the rules. `card_play.py` plays their cards."""

from collections import Counter
from collections.abc import Iterator
from functools import partial

import attrs

import tablekit as tk
from tablekit import SUITS, Table, Turn, View, hookimpl
from tablekit_classics.bridge.card_play import best_card
from tablekit_classics.bridge.scoring import BIDS, duplicate_score

MAJORS, FIT = ("S", "H"), 8
IN_A_SUIT = {2: 18, 3: 22, 4: 25, 5: 28, 6: 33}
AT_NO_TRUMPS = {1: 18, 2: 22, 3: 25, 6: 33}
"""By level, the points that a side needs together."""
GAMES = {"C": 5, "D": 5, "H": 4, "S": 4, "NT": 3}
DOUBLING = 20


@attrs.define
class Shown:
    """What a seat's bids have promised: so many points, and so many cards of each suit."""

    points: int = 0
    lengths: Counter[str] = attrs.field(factory=Counter)
    bids: int = 0


def promises(view: View) -> list[Shown]:
    """Read the auction so far."""
    shown = [Shown() for _ in range(4)]
    for seat, call in tk.Auction(view).history():
        if call in BIDS:
            is_overcall = any(each.bids for each in shown)
            _read(int(call[0]), call[1:], shown[seat], shown[(seat + 2) % 4], is_overcall)
    return shown


def _read(level: int, strain: str, own: Shown, partner: Shown, is_overcall: bool) -> None:
    if not (own.bids or partner.bids):
        if strain == "NT":
            points, own.lengths = 15 if level == 1 else 20, Counter(SUITS * 2)
        elif is_overcall:
            points, own.lengths[strain] = 9 if level == 1 else 12, 5
        else:
            points, own.lengths[strain] = 12, 5 if strain in MAJORS else 3
    elif strain != "NT" and level <= 2 and not (partner.lengths[strain] or own.lengths[strain]):
        points, own.lengths[strain] = 6 if level == 1 else 10, 4
    else:
        needs = AT_NO_TRUMPS if strain == "NT" else IN_A_SUIT
        points = max([n for at, n in needs.items() if at <= level], default=0) - partner.points
        own.lengths[strain] = max(own.lengths[strain], FIT - partner.lengths[strain])
    own.points, own.bids = max(own.points, points), own.bids + 1


def calls_for(view: View, seat: int) -> Iterator[str]:
    """The moves that the system allows, best first. Some may be too low to be legal."""
    hand, shown = [card for card in view["hand", seat] if card], promises(view)
    points, lengths = sum(max(c.rank - 10, 0) for c in hand), Counter(c.suit for c in hand)
    partner, high = shown[(seat + 2) % 4], view.counters["high_bid"]
    if not (shown[seat].bids or partner.bids):
        yield from (f"bid {each}" for each in _first_bids(points, lengths, bool(high)))
    elif partner.bids:
        is_ours = view.counters["bidder"] % 2 == seat % 2
        if not (is_ours and int(high[0]) >= GAMES[high[1:]] and points + partner.points < 33):
            replies = _replies(points, lengths, shown[seat], partner)
            yield from (f"bid {each}" for each in replies)
    if high and BIDS.index(high) >= BIDS.index("3NT") and points + partner.points >= DOUBLING:
        yield "double"
    yield "pass"


def _first_bids(points: int, lengths: Counter[str], is_overcall: bool) -> Iterator[str]:
    longest = max(SUITS[::-1], key=lengths.__getitem__)
    is_balanced = sorted(lengths[suit] for suit in SUITS)[:2] >= [2, 3]
    if is_balanced and (15 <= points <= 17 or points >= 20):
        yield "2NT" if points >= 20 else "1NT"
    if is_overcall:
        levels = [level for level, needs in ((1, 9), (2, 12)) if points >= needs]
        yield from (f"{level}{longest}" for level in levels if lengths[longest] >= 5)
    elif points >= 12:
        major, minor = max(MAJORS, key=lengths.__getitem__), max("DC", key=lengths.__getitem__)
        yield f"1{major if lengths[major] >= 5 else minor}"


def _replies(points: int, lengths: Counter[str], own: Shown, partner: Shown) -> Iterator[str]:
    fits = [suit for suit in SUITS[::-1] if lengths[suit] + partner.lengths[suit] >= FIT]
    together = points + partner.points
    if not set(fits) & set(MAJORS) and own.bids < 2:
        new = [suit for suit in SUITS if not (own.lengths[suit] or partner.lengths[suit])]
        for suit in sorted(new, key=lambda suit: (suit not in MAJORS, -lengths[suit])):
            if lengths[suit] >= 4 and points >= 6:
                yield f"1{suit}"
                if points >= 10 and lengths[suit] >= 5:
                    yield f"2{suit}"
    prefers_a_suit = fits and (fits[0] in MAJORS or not 25 <= together < 33)
    strain, needs = (fits[0], IN_A_SUIT) if prefers_a_suit else ("NT", AT_NO_TRUMPS)
    levels = [at for at, n in needs.items() if n <= together and (at <= GAMES[strain] or at == 6)]
    if levels and (own.bids < 2 or levels[-1] >= GAMES[strain]):
        yield f"{levels[-1]}{strain}"


def natural(turn: Turn, deals: int, habit: int, slips: float = 0) -> str:
    view = turn.view(turn.log_length)
    if view.phase == "auction":
        return next(call for call in calls_for(view, turn.seat) if call in turn.moves)
    if turn.rng.random() < slips:
        return turn.rng.choice(turn.moves)
    return best_card(turn, view, deals, habit)


def standing(table: Table, seat: int) -> float:
    """The lead in points, with the hand in progress going on as it has begun."""
    counters, lead = table.counters, table.scores[seat] - table.scores[table.after(seat)]
    if table.phase == "play":
        declarer, won = counters["declarer"], counters.every("tricks")
        tricks = sum(won[declarer % 2 :: 2]) + (13 - sum(won) + 1) // 2
        vulnerable = counters["vulnerable", declarer % 2]
        points = duplicate_score(counters["high_bid"], counters["stake"], vulnerable, tricks)
        lead += points if seat % 2 == declarer % 2 else -points
    return lead / (abs(lead) + 1_000)


@hookimpl
def tablekit_bots() -> tk.Bots:
    own = {
        "easy": partial(natural, deals=1, habit=0, slips=0.25),
        "normal": partial(natural, deals=2, habit=500),
        "hard": partial(natural, deals=40, habit=25),
    }
    return tk.Bots(score=standing, own=own)
