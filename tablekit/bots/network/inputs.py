"""The network's inputs, each with a name, worked out from observations and from nothing else.

A *spread* is a number for each different card, such as how many of it a zone holds.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from tablekit.bots.network.named_ranks import Steps
from tablekit.bots.network.numbers import TEXT_BITS, Vector, bits_of
from tablekit.bots.network.observation import Encoder
from tablekit.bots.network.traits import Traits
from tablekit.bots.pieces import has_amount

Indexes = NDArray[np.intp]

ROW_POSITIONS = 5
TARGETS = ("target/cards", "target/top")
BY_AMOUNT = "amount|"
"""How an input begins that is a bid or a bet times what the seat holds, beside a usual hand."""
_FOR_CARDS = re.compile(r"/(cards|top|row|told|refill|state:.*)$")
_CODE = np.array([2**bit * (bit < 20) for bit in range(TEXT_BITS)], dtype=np.float32)
"""Turns a text's bits into a number that a float32 holds exactly."""


class Aims(NamedTuple):
    """For each option of a batch: its observation, and the cards that it is about.

    A card is a column, or -1. A pile is where its spread begins in the observation, or -1.
    """

    row: Indexes
    amount: Indexes
    """What it bids or bets, or 0."""
    card: Indexes
    card_at: Indexes
    kind: Indexes
    """The column of the traits' table that says which of those cards count, or -1 for all."""
    target: Indexes
    target_cards_at: Indexes
    target_top_at: Indexes


class Inputs:
    """`of_position` names what is known of a position, and `of_option` what relates a move to it.

    With `wanted`, spreads that none of those names mention are left out, to save time.
    """

    def __init__(self, encoder: Encoder, traits: Traits, wanted: Collection[str] | None = None):
        self._traits, self._faces = traits, len(encoder.cards)
        spreads, around = _spreads(encoder)
        marks = _marks(encoder, traits)
        used = None if wanted is None else {part for name in wanted for part in name.split("|")}
        self._steps = Steps(encoder, traits, used)
        if used is not None:
            spreads = {name: each for name, each in spreads.items() if name in used}
            marks = {name: each for name, each in marks.items() if name in used}
        around = [name for name in around if name in spreads]
        starts = sorted({start for each in spreads.values() for start in each})
        self._starts = np.array(starts, dtype=np.intp)
        self._sums = _matrix([np.isin(starts, each) for each in spreads.values()], len(starts))
        self._around = np.array([list(spreads).index(name) for name in around], dtype=np.intp)
        self._marked = np.array([at for at, _ in marks.values()], dtype=np.intp)
        self._marks = _matrix([values for _, values in marks.values()], self._faces)
        around += marks
        tops = [name for name in around if name in marks or name.endswith(("/top", "/at1"))]
        own = [name for name in around if name.endswith(":+0/cards")]
        self._tops, self._own = ([around.index(name) for name in each] for each in (tops, own))
        slotted = [each.label for each in encoder.zones if each.slot is not None and not each.owner]
        if wanted is not None and not any("source" in name for name in wanted):
            slotted = []
        self._slots, self._sizes = (
            np.array([encoder.layout[f"{label}/{part}"].start for label in slotted], dtype=np.intp)
            for part in ("cards", "size")
        )
        self._related = traits.related.transpose(1, 0, 2).reshape(self._faces, -1)
        self._cards = np.eye(self._faces + 1, self._faces, dtype=np.float32)
        self._kinds = np.concatenate([traits.table.T, np.ones((1, self._faces), dtype=np.float32)])

        plain = _plain(encoder, wanted)
        self._plain = np.array(list(plain.values()), dtype=np.intp)
        actions = list(dict.fromkeys(move.action for move in encoder.moves))
        by_action = [[move.action == name for move in encoder.moves] for name in actions]
        self._by_action = _matrix(by_action, len(encoder.moves)).T
        lasts = {name: at for name, at in encoder.layout.items() if name.startswith("last_move:")}
        self._lasts = slice(
            min(s.start for s in lasts.values()), max(s.stop for s in lasts.values())
        )
        self.of_position = [
            *plain,
            *(f"{last}|{action}" for last in lasts for action in actions),
            *(f"{spread}|{column}" for spread in spreads for column in traits.columns),
            *(f"{spread}|card={name}" for spread in spreads for name in traits.names),
            *(f"{top}|{how}|{pile}" for top in tops for how in traits.relations for pile in own),
        ]
        self.of_option = [
            *(f"{whose}|{column}" for whose in ("card", *TARGETS) for column in traits.columns),
            *(f"card|{how}|{pile}" for how in traits.relations for pile in (*around, *TARGETS)),
            *(f"target|same card|{pile}" for pile in (*around, *TARGETS)),
            *(f"card|{how}|card" for how in traits.relations),
        ]
        if slotted:
            self.of_option += [f"card|{how}|source/cards" for how in traits.relations]
            self.of_option += ["source|seen", "source|unseen", "source|any unseen"]
        self.of_position += [f"{pile}|{steps}" for pile in own for steps in self._steps.names]
        self.of_option += [f"card|{steps}" for steps in self._steps.names]
        self._has_amounts = any(map(has_amount, encoder.moves)) and (
            wanted is None or any(name.startswith(BY_AMOUNT) for name in wanted)
        )
        self._beside_usual = traits.table - traits.table.mean(0)
        if self._has_amounts:
            self.of_option += [f"{BY_AMOUNT}{pile}|{c}" for pile in own for c in traits.columns]

    def __call__(self, seen: Sequence[Vector], aims: Aims) -> tuple[Vector, Vector]:
        """A row of `of_position` for each observation, and one of `of_option` for each option."""
        count, faces, table = len(seen), self._faces, self._traits.table
        relations, options = len(self._traits.relations), len(aims.row)
        raw = np.zeros((count, len(seen[0]) + faces), dtype=np.float32)  # Spread -1 is empty.
        for row, vector in enumerate(seen):
            raw[row, : len(vector)] = vector
        spread_at = sliding_window_view(raw, faces, axis=1)
        spreads = self._sums @ spread_at[:, self._starts]
        around = spreads[:, self._around]
        if len(self._marked):
            around = np.concatenate([around, self._marked_cards(raw)], axis=1)
        tops = around[:, self._tops].reshape(-1, faces) @ self._related  # One product is quickest.
        tops = tops.reshape(count, len(self._tops) * relations, faces)
        position = [
            raw[:, self._plain],
            raw[:, self._lasts].reshape(-1, len(self._by_action)) @ self._by_action,
            spreads.reshape(-1, faces) @ table,
            spreads,
            tops @ around[:, self._own].transpose(0, 2, 1),
        ]
        named = np.empty((options, 3, faces), dtype=np.float32)
        named[:, 0] = self._cards[aims.card] + spread_at[aims.row, aims.card_at]
        named[:, 0] *= self._kinds[aims.kind]
        named[:, 1] = spread_at[aims.row, aims.target_cards_at]
        named[:, 2] = self._cards[aims.target] + spread_at[aims.row, aims.target_top_at]
        piles = np.concatenate([around[aims.row], named[:, 1:]], axis=1)
        related = (named[:, 0] @ self._related).reshape(options, relations, faces)
        option = [
            named.reshape(3 * options, faces) @ table,
            related @ piles.transpose(0, 2, 1),
            piles @ named[:, 2, :, None],
            related @ named[:, 0, :, None],
        ]
        if len(self._slots):
            slots, sizes = spread_at[:, self._slots], raw[:, self._sizes]
            option += _sources(slots[aims.row], sizes[aims.row], named[:, 0], related)
        if self._steps.names:
            ranks = raw[:, self._steps.columns]
            position.append(self._steps(ranks, around[:, self._own]))
            option.append(self._steps(ranks[aims.row], named[:, :1]))
        if self._has_amounts:
            # A hand's strength is too faint among the position's inputs for bids to follow it.
            held = around[:, self._own] @ self._beside_usual
            option.append(held[aims.row] * aims.amount[:, None, None].astype(np.float32))
        return _side_by_side(position, count), _side_by_side(option, options)

    def _marked_cards(self, raw: Vector) -> Vector:
        counters = raw[:, self._marked[:, None] + np.arange(2 + TEXT_BITS)]
        values = counters[..., 1] + counters[..., 2:] @ _CODE
        marked: Vector = (values[..., None] == self._marks) * counters[..., :1]
        return marked


def _sources(slots: Vector, sizes: Vector, cards: Vector, related: Vector) -> list[Vector]:
    """For each option, what lies with its card, if that is in one of a zone's slots."""
    holds = np.minimum(slots @ cards[..., None], 1).transpose(0, 2, 1)
    source = holds @ slots
    seen = source.sum(2)
    unseen = (holds @ sizes[..., None])[:, 0] - seen
    return [related @ source.transpose(0, 2, 1), seen, unseen, np.minimum(unseen, 1)]


def _spreads(encoder: Encoder) -> tuple[dict[str, list[int]], list[str]]:
    """By name, the parts of an observation that add up to each spread; and the broad ones."""
    spreads: dict[str, list[int]] = defaultdict(list)
    broad = ["all/cards"]
    notes = ["told", *(f"state:{counter.name}" for counter in encoder.book.card_counters)]
    if begun := encoder.layout.get("begun/cards"):
        spreads["begun/cards"].append(begun.start)
        broad.append("begun/cards")
    if any(part.endswith("/refill") for part in encoder.layout):
        for label in (each.label for each in encoder.zones if each.per and not each.owner):
            known = encoder.layout.get(f"{label}/refill") or encoder.layout[f"{label}/cards"]
            spreads["owned:+0/cards"].append(known.start)
        broad.append("owned:+0/cards")
    for owned, zone in encoder.zones.items():
        parts = {
            part: at.start
            for part in ("cards", "top", "row", *notes)
            if (at := encoder.layout.get(f"{owned.label}/{part}"))
        }
        if row := parts.pop("row", None):
            count = min(ROW_POSITIONS, encoder.positions)
            parts |= {f"at{at + 1}": row + at * len(encoder.cards) for at in range(count)}
        whose = "" if not owned.per else ":others" if owned.owner else ":+0"
        group = f"{zone.name}{':any' * bool(zone.slots)}{whose}"
        for part, start in parts.items():
            spreads[f"{owned.label}/{part}"].append(start)
            if part in ("cards", "top", "at1", *notes):
                broad.append(f"{group}/{part}")
                spreads[broad[-1]] += [start] * (group != owned.label)
        spreads["all/cards"].append(parts["cards"])
        if owned.per:
            spreads[f"all:+{owned.owner}/cards"].append(parts["cards"])
    return spreads, list(dict.fromkeys(broad))


def _marks(encoder: Encoder, traits: Traits) -> dict[str, tuple[int, list[float]]]:
    """A counter may name cards, as trumps do: where it is, and what it would hold for each card."""
    codes = {
        trait: [float(bits_of(v) @ _CODE) if isinstance(v, str) else np.nan for v in values]
        for trait, values in traits.values.items()
        if trait not in traits.numbers
    }
    if traits.rank:
        codes[traits.rank] = traits.numbers[traits.rank].tolist()
    return {
        f"{trait}={counter.label}": (encoder.layout[f"{counter.label}/known"].start, values)
        for counter in encoder.counters
        for trait, values in codes.items()
        if not counter.owner
    }


def _plain(encoder: Encoder, wanted: Collection[str] | None) -> dict[str, int]:
    """The columns of an observation that are not for cards."""
    columns = {f"phase={name}": at for name, at in encoder.phases.items()}
    for name, at in encoder.layout.items():
        if name.startswith("last_move:") or name == "begun":
            columns |= {f"{name}={move}": at.start + n for n, move in enumerate(encoder.moves)}
        elif name != "phase" and not _FOR_CARDS.search(name):
            columns |= {f"{name}#{n}": at.start + n for n in range(at.stop - at.start)}
    return {name: at for name, at in columns.items() if wanted is None or name in wanted}


def _matrix(rows: Sequence[object], width: int) -> Vector:
    return np.array(rows, dtype=np.float32).reshape(len(rows), width)


def _side_by_side(blocks: Sequence[Vector], rows: int) -> Vector:
    return np.concatenate([block.reshape(rows, block.size // rows) for block in blocks], axis=1)
