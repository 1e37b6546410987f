"""The network's inputs, each with a name, worked out from observations and from nothing else.

A *spread* is a number for each different card, such as how many of it a zone holds. The broad ones,
such as all the other seats' hands together, are the *piles* that a card is compared with.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Sequence, Sized
from functools import cached_property
from itertools import product
from typing import Any, NamedTuple

import numpy as np
from numpy.lib.stride_tricks import as_strided

from tablekit import Number
from tablekit.bots.network.numbers import TEXT_BITS, Indexes, Vector, bits_of
from tablekit.bots.network.observation import Encoder

ROW_POSITIONS = 5
SOURCE, TARGETS = "source/cards", ("target/cards", "target/top")
_FOR_CARDS = re.compile(r"/(cards|top|row|told|refill|state:.*)$")
_CODE = np.array([1, *(2**bit * (bit < 20) for bit in range(TEXT_BITS))], dtype=np.float32)
"""Turns a counter's number and its text's bits into a number that a float32 holds exactly."""

InputBlock = tuple[Callable[["Spreads"], Vector], Sequence[Sequence[str]]]
"""Inputs that are worked out together: one for each way to take a word from each list."""


class Aims(NamedTuple):
    """For each option of a batch: its observation, and the cards that it is about.

    A card is a column, or -1. A pile is where its spread begins in the observation, or 0.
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

    With `wanted`, spreads and blocks that none of those names mention are left out, to save time.
    """

    def __init__(self, encoder: Encoder, wanted: Collection[str] | None = None) -> None:
        self.encoder, traits, cards = encoder, encoder.traits, encoder.cards
        (spreads, piles), marks, plain = _spreads(encoder), _marks(encoder), _plain(encoder)
        if wanted is not None:
            used = {word for name in wanted for word in name.split("|")}
            spreads = {name: each for name, each in spreads.items() if name in used}
            marks = {name: each for name, each in marks.items() if name in used}
            plain = {name: each for name, each in plain.items() if name in wanted}
        piles = [name for name in piles if name in spreads]
        self.starts = _indexes(sorted({start for each in spreads.values() for start in each}))
        self.sums = _matrix([np.isin(self.starts, each) for each in spreads.values()], self.starts)
        self.piles = _indexes([list(spreads).index(name) for name in piles])
        self.marked = _indexes([at for at, _ in marks.values()])
        self.marks = _matrix([values for _, values in marks.values()], cards)
        piles += marks
        tops = [name for name in piles if name in marks or name.endswith(("/top", "/at1"))]
        own = [name for name in piles if name.endswith(":+0/cards")]
        self.tops, self.own = (_indexes([*map(piles.index, each)]) for each in (tops, own))
        places = zip(encoder.book.places, encoder.places[0], strict=True)
        slots = [label for place, (label, other) in places if place.slot_name and not other]
        self.slots = _indexes([encoder.start(f"{label}/cards") for label in slots])
        ranks = [name for name in marks if name.startswith(f"{traits.rank}=")]
        self.ranks = _indexes([marks[name][0] + 1 for name in ranks])
        lasts = [name for name in encoder.layout if name.startswith("last_move:")]
        moved = slice(encoder.start(lasts[0]), encoder.layout[lasts[-1]].stop)
        actions = list(dict.fromkeys(move.action for move in encoder.moves))
        by_action = _matrix([[m.action == a for a in actions] for m in encoder.moves], actions)
        columns, hows, table = _indexes([*plain.values()]), traits.relations, traits.table
        steps = [f"{n} ranks on" for n in range(len(traits.ranks))]
        choices = (choice for offer in encoder.book.offers.values() for choice in offer.choices)
        amount = ["amount"] * any(isinstance(choice.argument, Number) for choice in choices)
        of_position: list[InputBlock] = [
            (lambda b: b.raw[:, columns], [[*plain]]),
            (lambda b: b.raw[:, moved].reshape(-1, len(by_action)) @ by_action, [lasts, actions]),
            (lambda b: b.spreads.reshape(-1, len(cards)) @ table, [[*spreads], traits.columns]),
            (lambda b: b.spreads, [[*spreads], [f"card={name}" for name in traits.names]]),
            (lambda b: _shared(b.related_to_tops(), b.own), [tops, hows, own]),
            (lambda b: b.ranks_on(b.own, slice(None)), [own, steps, ranks]),
        ]
        of_option: list[InputBlock] = [
            (lambda b: b.cards @ table, [["card"], traits.columns]),
            (lambda b: _shared(b.related, b.piles[b.row]), [["card"], hows, piles]),
            (lambda b: _shared(b.related, b.cards[:, None]), [["card"], hows, ["card"]]),
            (lambda b: b.ranks_on(b.cards[:, None], b.row), [["card"], steps, ranks]),
            (lambda b: b.targets @ table, [TARGETS, traits.columns]),
            (lambda b: _shared(b.related, b.targets), [["card"], hows, TARGETS]),
            (lambda b: _shared(b.targets[:, 1:], b.piles[b.row]), [["target|same card"], piles]),
            (lambda b: _shared(b.targets[:, 1:], b.targets), [["target|same card"], TARGETS]),
            (lambda b: _shared(b.related, b.source[:, None, 1:]), [["card"], hows, [SOURCE]]),
            (Spreads.source_sizes, [["source"], ["seen", "unseen", "any unseen"]]),
            (Spreads.by_amount, [amount, own, traits.columns]),
        ]
        self._blocks = [
            [b for b in each if any(wanted is None or name in wanted for name in _names([b]))]
            for each in (of_position, of_option)
        ]
        self.of_position, self.of_option = map(_names, self._blocks)

    def __call__(self, seen: Sequence[Vector], aims: Aims) -> list[Vector]:
        """A row of `of_position` for each observation, and one of `of_option` for each option."""
        batch, sides = Spreads(self, np.array(seen), aims), []
        for blocks, rows in zip(self._blocks, (len(seen), len(aims.row)), strict=True):
            parts = [work_out(batch).reshape(rows, -1) for work_out, _ in blocks]
            sides.append(np.concatenate(parts or [np.empty((rows, 0), np.float32)], axis=1))
        return sides


class Spreads:
    """The spreads of some observations and of their options, of which the blocks are made."""

    def __init__(self, inputs: Inputs, raw: Vector, aims: Aims) -> None:
        self._inputs, self._traits, self._aims = inputs, inputs.encoder.traits, aims
        self.raw, self.row, faces = raw, aims.row, len(inputs.encoder.cards)
        shape = len(raw), raw.shape[1] - faces + 1, faces
        self._spread_at = as_strided(raw, shape, (*raw.strides, raw.itemsize))
        self.spreads = inputs.sums @ self._spread_at[:, inputs.starts]
        counters = raw[:, inputs.marked[:, None] + np.arange(1 + len(_CODE))]
        marked = ((counters[..., 1:] @ _CODE)[..., None] == inputs.marks) * counters[..., :1]
        self.piles = np.concatenate([self.spreads[:, inputs.piles], marked], axis=1)
        self.own = self.piles[:, inputs.own]
        self.cards, self.related = self._traits.alone[aims.card], self._traits.related[aims.card]
        """For each option: its cards, and the cards that stand to those in each relation."""
        if aims.card_at.any():
            self.cards = (self.cards + self._pile(aims.card_at)) * self._traits.of_kind[aims.kind]
            self.related = self._traits.related_to(self.cards)

    def related_to_tops(self) -> Vector:
        """For each position, the cards that stand to each pile's top in each relation."""
        related = self._traits.related_to(self.piles[:, self._inputs.tops])
        return related.reshape(len(self.raw), -1, related.shape[-1])

    @cached_property
    def targets(self) -> Vector:
        """For each option, the cards of its target and the top one of those."""
        aims = self._aims
        top = self._traits.alone[aims.target] + self._pile(aims.target_top_at)
        return np.stack([self._pile(aims.target_cards_at), top], axis=1)

    @cached_property
    def source(self) -> Vector:
        """For each option whose card is in one of a zone's slots, that slot's size and spread."""
        slots = self.raw[:, self._inputs.slots[:, None] + np.arange(-1, self.cards.shape[1])]
        holds = np.minimum(_shared(self.cards[:, None], (own := slots[self.row])[..., 1:]), 1)
        return (holds @ own)[:, 0]

    def source_sizes(self) -> Vector:
        """How many cards of each option's source are seen and unseen, and if any is unseen."""
        unseen = self.source[:, 0] - (seen := self.source[:, 1:].sum(1))
        return np.column_stack([seen, unseen, np.minimum(unseen, 1)])

    def by_amount(self) -> Vector:
        """Each bid times what its seat holds, beside a usual hand: too faint a sign otherwise."""
        held: Vector = self.own @ (self._traits.table - self._traits.table.mean(0))
        return held[self.row] * self._aims.amount[:, None, None].astype(np.float32)

    def ranks_on(self, spreads: Vector, rows: Any) -> Vector:
        """Cards by how many ranks above a counter's they are. The lowest follows the top."""
        ranks, by_rank = self._traits.ranks, self._traits.by_rank
        named = ranks.searchsorted(self.raw[:, self._inputs.ranks][rows], "right") - 1
        on = (named[:, None] + np.arange(len(ranks))[:, None]) % len(ranks)
        return np.take_along_axis(spreads @ by_rank, on.reshape(len(on), 1, -1), axis=2)

    def _pile(self, starts: Indexes) -> Vector:
        return self._spread_at[self.row, starts] * (starts[:, None] > 0)


def _shared(some: Vector, others: Vector) -> Vector:
    """In each row, how many cards each of some spreads has in common with each of the others."""
    return some @ others.transpose(0, 2, 1)


def _spreads(encoder: Encoder) -> tuple[dict[str, list[int]], list[str]]:
    """By name, the parts of an observation that add up to each spread; and the broad ones."""
    spreads: dict[str, list[int]] = defaultdict(list)
    broad, start = ["all/cards", "begun/cards", "owned:+0/cards"], encoder.start
    notes = ["told", *(f"state:{counter.name}" for counter in encoder.book.card_counters)]
    if encoder.book.has_pieces:
        spreads["begun/cards"].append(start("begun/cards"))
    if any(part.endswith("/refill") for part in encoder.layout):
        for label in (each.label for each in encoder.zones if each.owner == 0):
            spreads["owned:+0/cards"].append(start(f"{label}/refill") or start(f"{label}/cards"))
    for (label, owner), zone in encoder.zones.items():
        parts = {part: at for part in ("cards", "top", *notes) if (at := start(f"{label}/{part}"))}
        if row := start(f"{label}/row"):
            count = min(ROW_POSITIONS, encoder.positions)
            parts |= {f"at{at + 1}": row + at * len(encoder.cards) for at in range(count)}
        whose = "" if owner is None else ":others" if owner else ":+0"
        group = f"{zone.name}{':any' * bool(zone.slots)}{whose}"
        for part, at in parts.items():
            spreads[f"{label}/{part}"].append(at)
            if part in ("cards", "top", "at1", *notes):
                broad.append(f"{group}/{part}")
                spreads[broad[-1]] += [at] * (group != label)
        spreads["all/cards"].append(parts["cards"])
        if owner is not None:
            spreads[f"all:+{owner}/cards"].append(parts["cards"])
    return spreads, list(dict.fromkeys(broad))


def _marks(encoder: Encoder) -> dict[str, tuple[int, list[float]]]:
    """A counter may name cards, as trumps do: where it is, and what it would hold for each card."""
    traits = encoder.traits
    codes = {
        trait: [float(bits_of(v) @ _CODE[1:]) if isinstance(v, str) else np.nan for v in values]
        for trait, values in traits.values.items()
        if trait not in traits.numbers
    }
    if traits.rank:
        codes[traits.rank] = traits.numbers[traits.rank].tolist()
    return {
        f"{trait}={label}": (encoder.start(f"{label}/known"), values)
        for label, other in encoder.counters[0]
        for trait, values in codes.items()
        if not other
    }


def _plain(encoder: Encoder) -> dict[str, int]:
    """The columns of an observation that are not for cards."""
    columns = {f"phase={p}": at for at, p in enumerate(encoder.phases, encoder.start("phase"))}
    for name, at in encoder.layout.items():
        if name.startswith("last_move:") or name == "begun":
            columns |= {f"{name}={move}": at.start + n for n, move in enumerate(encoder.moves)}
        elif name != "phase" and not _FOR_CARDS.search(name):
            columns |= {f"{name}#{n}": at.start + n for n in range(at.stop - at.start)}
    return columns


def _names(blocks: Sequence[InputBlock]) -> list[str]:
    return ["|".join(words) for _, lists in blocks for words in product(*lists)]


def _indexes(values: Sequence[int]) -> Indexes:
    return np.array(values, dtype=np.intp)


def _matrix(rows: Sequence[object], columns: Sized) -> Vector:
    return np.array(rows, dtype=np.float32).reshape(len(rows), len(columns))
