"""The play of the cards. A bot imagines some deals, and plays each one out by rules of thumb."""

from collections import Counter
from collections.abc import Sequence

import tablekit as tk
from tablekit_classics.bridge.scoring import duplicate_score

Face = tuple[str, int]
Hand = dict[str, list[int]]
"""The ranks that are held in each suit, lowest first."""
RUFF = 100
A_TRICK = 20
"""Points added for each trick, so that overtricks count among the swings of a few deals."""


class OpenDeal:
    """The rest of a hand, played with every card in sight."""

    def __init__(self, hands: Sequence[Sequence[Face]], trumps: str) -> None:
        self.trumps = trumps
        self.hands: list[Hand] = [{suit: [] for suit in tk.SUITS} for _ in hands]
        for hand, faces in zip(self.hands, hands, strict=True):
            for suit, rank in sorted(faces):
                hand[suit].append(rank)

    def power(self, face: Face, led: str) -> int:
        suit, rank = face
        return rank if suit == led else RUFF + rank if suit == self.trumps else 0

    def most(self, seat: int, led: str) -> int:
        """The power of the best card that a seat could play."""
        hand = self.hands[seat % 4]
        if hand[led]:
            return hand[led][-1]
        return RUFF + ranks[-1] if (ranks := hand.get(self.trumps)) else 0

    def lead(self, seat: int) -> Face:
        """Draw trumps, then take winners, and else set up the side's longest suit."""
        own, left, partner, right = (self.hands[(seat + n) % 4] for n in range(4))

        def appeal(suit: str) -> tuple[bool, bool, int]:
            best = max(own[suit][-1], self.most(seat + 2, suit))
            wins = best > max(self.most(seat + 1, suit), self.most(seat + 3, suit))
            ours, theirs = len(own[suit] + partner[suit]), len(left[suit] + right[suit])
            draws = suit == self.trumps and ours > theirs > 0
            return draws or (wins and suit != self.trumps), draws, ours - 9 * (suit == self.trumps)

        suit = max((suit for suit in own if own[suit]), key=appeal)
        is_top = own[suit][-1] > max(self.most(seat + n, suit) for n in (1, 3))
        return suit, own[suit][-1 if is_top else 0]

    def follow(self, seat: int, trick: Sequence[Face]) -> Face:
        """Win as cheaply as can be, unless partner will. Otherwise play low."""
        hand, led = self.hands[seat], trick[0][0]
        powers = [self.power(face, led) for face in trick]
        powers += [0, *(self.most(seat + n, led) for n in range(1, 4 - len(trick)))]
        theirs = max(powers[len(trick) - 1], powers[len(trick) - 3])
        if powers[len(trick) - 2] < theirs:
            suit = led if hand[led] else self.trumps
            for rank in hand.get(suit, ()):
                if self.power((suit, rank), led) > theirs:
                    return suit, rank
        held = [led] if hand[led] else [suit for suit in hand if hand[suit]]
        suit = min(held, key=lambda suit: (suit == self.trumps, hand[suit][0]))
        return suit, hand[suit][0]

    def tricks_after(self, seat: int, trick: Sequence[Face], face: Face) -> list[int]:
        """How many more tricks each side takes, if a seat adds this card to the trick."""
        won, trick = [0, 0], [*trick]
        while True:
            self.hands[seat][face[0]].remove(face[1])
            trick.append(face)
            seat = (seat + 1) % 4
            if len(trick) == 4:
                powers = [self.power(each, trick[0][0]) for each in trick]
                seat, trick = (seat + powers.index(max(powers))) % 4, []
                won[seat % 2] += 1
                if not any(self.hands[seat].values()):
                    return won
            face = self.follow(seat, trick) if trick else self.lead(seat)


def _faces(cards: Sequence[tk.Card | None]) -> list[Face]:
    return [(card.suit, card.rank) for card in cards if card]


def best_card(turn: tk.Turn, view: tk.View, deals: int, habit: int) -> tk.Move:
    """The card that scores most over so many deals. Of equals, the lowest.

    Following as the rules of thumb say is worth `habit` points more, so that the luck of a few
    deals does not lead the bot into a blunder.
    """
    counters, trick = view.counters, _faces(view["trick"])
    bid, side = counters["high_bid"], counters["declarer"] % 2
    taken, sign = sum(counters.every("tricks")[side::2]), 1 if turn.seat % 2 == side else -1
    plays = {move: _faces(move.args)[0] for move in turn.moves if move.action == "play"}
    totals = Counter[tk.Move]()
    for _ in range(deals if len(plays) > 1 else 0):
        sample = turn.sample()
        hands = [_faces(sample.view(seat, sample.log_length)["hand", seat]) for seat in range(4)]
        usual = OpenDeal(hands, bid[1:]).follow(view.turn, trick) if trick else None
        for move, face in plays.items():
            tricks = taken + OpenDeal(hands, bid[1:]).tricks_after(view.turn, trick, face)[side]
            points = duplicate_score(bid, counters["stake"], counters["vulnerable", side], tricks)
            totals[move] += sign * (points + A_TRICK * tricks) + habit * (face == usual)
    return max(plays, key=lambda move: (totals[move], plays[move][0] != bid[1:], -plays[move][1]))
