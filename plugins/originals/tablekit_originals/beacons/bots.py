"""Partners for Beacons. Each tries every hint, and asks what its hearer would then do.

Search does badly here, since a partner who moves at random soon loses the game.

`easy` knows no conventions, and gives no warnings. `hard` also counts the cards that it sees, puts
a warning before its own cards, and plays for time at the end.
"""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from statistics import fmean

import tablekit as tk
from tablekit_originals.beacons.knowledge import MISTAKES, Kinds, Knowledge, Note, next_to_go

# What things are worth, where a card that is about to be lit is 1.
A_HINT = 0.5
KEPT, KNOWN = 0.3, 0.2
HELD_TWICE, MISREAD, A_MISTAKE = -0.5, -0.6, -2.0
LAST_COPY_LOST, EARLY_CARD_LOST = -1.5, -0.5

WORTH_A_TRY = 0.6
"""How likely a card must be to fit, when hints say too little to be sure."""
FEW_TURNS_TO_SPARE = 2


class Partner:
    """One seat's thoughts on one turn."""

    def __init__(self, turn: tk.Turn, level: str) -> None:
        self.seat, self.level, self.view = turn.seat, level, turn.view()
        seats = turn.game.seats
        self.known = Knowledge(self.view.log, seats, range(seats) if level == "easy" else ())
        self.next = (turn.seat + 1) % seats
        self.hands = [[(c.colour, c.number) for c in hand if c] for hand in self.view.every("hand")]
        self.seen = Counter(kind for hand in self.hands for kind in hand)
        self.unseen = self.known.left - self.seen

    def guesses(self, seat: int, notes: Sequence[Note]) -> list[Kinds]:
        """What a seat takes its cards for. Only `hard` counts the cards in other hands."""
        unseen = {*self.unseen, *self.hands[seat]} if self.level == "hard" else +self.known.left
        return [note.guess(unseen) for note in notes]

    def chance_to_fit(self, guess: Kinds) -> float:
        copies = self.unseen if self.level == "hard" else self.known.left
        return sum(copies[k] for k in guess & self.known.fitting) / sum(copies[k] for k in guess)

    def spare(self, notes: Sequence[Note], guesses: Sequence[Kinds]) -> int:
        """Which card a seat discards: a useless one, the next to go, or else the least risk."""
        known = self.known
        if useless := [at for at, guess in enumerate(guesses) if not guess & known.needed]:
            return useless[0]
        if (oldest := next_to_go(notes)) is not None:
            return oldest

        def risk(at: int) -> tuple[bool, float, int]:
            lowest = min(number for _, number in guesses[at])
            return lowest == 5, fmean(kind in known.last_copies for kind in guesses[at]), -lowest

        return min(range(len(notes)), key=risk)

    def promise(self, seat: int, notes: Sequence[Note]) -> float:
        """What a partner's notes are worth to the towers."""
        known, guesses, worth = self.known, self.guesses(seat, notes), 0.0
        hinted = {
            kind
            for other, hand in enumerate(self.hands)
            for kind, note in zip(hand, known.notes[other], strict=False)
            if other != seat and note.is_hinted
        }
        for kind, note, guess in zip(self.hands[seat], notes, guesses, strict=True):
            if kind not in guess:
                worth += MISREAD
            elif note.is_hinted and kind in known.needed:
                worth += HELD_TWICE if kind in hinted else KEPT + KNOWN / len(guess)
            elif not guess & known.needed:
                worth += KNOWN / 2
            if kind in known.fitting and kind not in hinted:
                # A stranger needs two hints for a card, so the first is half of the way.
                is_half_way = note.is_hinted and bool(known.strangers & {seat, self.seat})
                worth += 1 if guess <= known.fitting else is_half_way / 2
            hinted.update([kind] if note.is_hinted else [])
        return worth

    def danger(self, seat: int, notes: Sequence[Note]) -> float:
        """What a partner with these notes is about to lose, as a worth of 0 or less."""
        known, hand, guesses = self.known, self.hands[seat], self.guesses(seat, notes)
        if ready := [k for k, g in zip(hand, guesses, strict=True) if g <= known.fitting]:
            return A_MISTAKE * sum(kind not in known.fitting for kind in ready)
        kind = hand[self.spare(notes, guesses)]
        if kind not in known.needed or self.seen[kind] > 1 or self.level == "easy":
            return 0
        if kind in known.last_copies:
            return LAST_COPY_LOST
        return EARLY_CARD_LOST * (self.level == "hard" and (kind[1] == 2 or kind in known.fitting))

    def gain(self, hint: tk.Move) -> tuple[float, bool]:
        """What a hint is worth, and whether it saves the very next player from a bad loss."""
        seat, clue = hint.args
        before, fits = self.known.notes[seat], [clue in kind for kind in self.hands[seat]]
        after = self.known.after_hint(self.seat, seat, clue, fits)
        saved = self.danger(seat, after) - self.danger(seat, before)
        gain = self.promise(seat, after) - self.promise(seat, before)
        return (gain + saved, saved >= 1) if seat == self.next else (gain + saved / 2, False)

    def should_stall(self) -> bool:
        """Whether a draw would bring the end nearer, while a partner has a card to light."""
        spare_turns = len(self.view["deck"]) + len(self.hands) - len(self.known.needed)
        return spare_turns <= FEW_TURNS_TO_SPARE and not self.known.fitting.isdisjoint(self.seen)


def play(turn: tk.Turn, level: str) -> str:
    """Light a card that is sure to fit, or else give a good hint, or else discard."""
    me = Partner(turn, level)
    notes, has_deck, is_hard = me.known.notes[turn.seat], bool(me.view["deck"]), level == "hard"
    own = me.guesses(turn.seat, notes)
    chances = [me.chance_to_fit(guess) for guess in own]
    best = max(range(len(own)), key=lambda at: (chances[at], -fmean(n for _, n in own[at])))
    gains = {move: me.gain(move) for move in turn.moves if move.action == "hint"}
    hint = max(gains, key=gains.__getitem__, default=None)
    gain, is_urgent = gains[hint] if hint else (0, False)
    discard = f"discard {me.spare(notes, own) + 1}"

    if hint and is_urgent and has_deck and is_hard:
        return hint
    if chances[best] == 1:
        return f"light {best + 1}"
    if hint and gain >= A_HINT:
        return hint
    is_likely = me.known.strangers and chances[best] >= WORTH_A_TRY
    is_last_chance = chances[best] and not has_deck
    if (is_likely or is_last_chance) and me.view.counters["mistakes"] < MISTAKES - 1:
        return f"light {best + 1}"
    if hint and (discard not in turn.moves or (is_hard and gain > -A_HINT and me.should_stall())):
        return hint
    return discard


@tk.hookimpl
def tablekit_bots() -> tk.Bots:
    own = {level: partial(play, level=level) for level in ("easy", "normal", "hard")}
    return tk.Bots(own={"helpful": own["normal"], **own}, default="helpful")
