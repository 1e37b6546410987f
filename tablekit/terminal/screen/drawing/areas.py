"""Zones: piles with counts, fans, rows, rows of slots, and grids."""

from collections import Counter
from collections.abc import Iterator, Sequence

import attrs
from msgspec.structs import replace
from rich.cells import cell_len

from tablekit import Zone
from tablekit.core.internal import rulebook
from tablekit.display.faces import Front
from tablekit.display.looks import layout_of
from tablekit.display.scene.scenes import Area, Stack
from tablekit.display.scene.tiles import ARROWS, laid_out, path_lines, top_of
from tablekit.terminal.screen.drawing import cards
from tablekit.terminal.screen.drawing.blocks import (
    Block,
    above,
    beside,
    blank,
    cropped,
    flowed,
    middle,
    shortened,
    span,
    text,
)
from tablekit.terminal.screen.drawing.cards import CORNER, Pose, Size
from tablekit.terminal.screen.drawing.highlights import Fan, Highlights, indexes_in
from tablekit.terminal.session.annotations import marked_stack

CROWD = 20
"""A spread of more cards than this is drawn smaller, and if they are all backs, as a pile."""
_GAP, _A_HANDFUL, _MOST_NUMBERED = 3, 9, 8
_MARGIN, _NARROWEST_CARD = 3, 4


@attrs.frozen
class Spread:
    """Draws zones in a given width, with cards of a given size."""

    marks: Highlights
    width: int
    size: Size
    crowd_size: Size
    sideways: bool = False
    showing: int | None = None
    """How much shows of each card of a fan, when fans must overlap to make room."""

    def areas(self, areas: Sequence[Area]) -> Block:
        """Zones side by side if they can be made to fit, else with the crowded ones below."""
        areas = sorted(areas, key=_is_crowded)
        loose = [self.area(area) for area in areas]
        if span(loose, _GAP) <= self.width:
            return beside(loose, _GAP)
        can_overlap = self.size > Size.CHIP and not any(map(_is_crowded, areas))
        for showing in range(self.size + 2, CORNER, -1) if can_overlap else ():
            tighter = attrs.evolve(self, showing=showing)
            pairs = zip(areas, loose, strict=True)
            blocks = [was if each.layout == "pile" else tighter.area(each) for each, was in pairs]
            if span(blocks, _GAP - 1) <= self.width:
                return beside(blocks, _GAP - 1)
        if not any(map(_is_crowded, areas)):  # Piles share a line, rather than flank a long fan.
            piles_first = sorted(loose, key=lambda block: block.width > self.width // 3)
            flows = (flowed(each, self.width, _GAP - 1) for each in (loose, piles_first))
            return min(flows, key=lambda block: block.height)
        return flowed(loose, self.width, _GAP - 1)

    def area(self, area: Area) -> Block:
        if area.columns:
            return attrs.evolve(self, size=Size(max(self.size - 2, Size.CHIP))).tiles(area)
        if area.stacks[0].heaps:
            return self._tokens(area, *area.stacks)
        if _is_supply(area):
            return self._supply(area, *area.stacks)
        if _is_crowded(area) and self.size > self.crowd_size:
            return attrs.evolve(self, size=self.crowd_size).area(area)
        faces = [face for stack in area.stacks for face in self._places(stack)]
        wide = min(cards.width_for(faces, self.size), max(self.width, 5))
        if _is_crowded(area) and self.size is Size.CHIP:
            wide -= all(face and face.emoji for face in faces)  # The longest can lose its space.
        if area.layout != "pile" and self._zone(area).groups:
            return attrs.evolve(self, showing=CORNER + 1).groups(area, wide)
        if area.stacks[0].slot is not None:
            return self._slots(area, wide)
        (stack,) = area.stacks
        if area.layout == "pile" or not stack.count or (not stack.cards and stack.count > CROWD):
            count = f" ×{stack.count}" if stack.count > 1 and any(stack.cards[-1:]) else ""
            return self._labelled(self._pile(area, stack, wide), area.label + count)
        if any(each and each.note for each in stack.marks):
            return self._passages(area, stack)
        if self.size is Size.CHIP and self._is_just_backs(area, stack):
            return self._labelled(self._top(area, stack, wide), area.label)
        spread = self._spread(area, stack, wide)
        if _is_crowded(area) or (stack.captions and self.size > Size.CHIP):
            return spread
        return self._labelled(spread, area.label + ("" if stack.cards else f" ×{stack.count}"))

    def _zone(self, area: Area) -> Zone:
        return rulebook(self.marks.moment.view.game).zones[area.name]

    def _labelled(self, block: Block, label: str) -> Block:
        caption = text(shortened(label, max(block.width, 16)), self.marks.palette.quiet)
        if self.size is Size.CHIP and caption.width + block.width < self.width:
            return beside([caption, block], 1)
        return above([block, caption])

    def _places(self, stack: Stack) -> Fan:
        return self.marks.places.get(stack.key, stack.cards)

    def _card(self, stack: Stack, index: int, wide: int) -> Block:
        face = stack.cards[index] if stack.cards else None
        pose = self.marks.pose(stack, index, self.size, wide)
        number = f"#{index + 1}" * _is_offered(pose)
        if not face:
            return cards.back(pose, number)
        return cards.front(face, pose, "" if face.name else number)

    def _top(self, area: Area, stack: Stack, wide: int) -> Block:
        pose = self.marks.pose(stack, stack.count - 1, self.size, wide)
        if not stack.count:
            return cards.space(pose)
        if stack.cards and (face := stack.cards[-1]):
            is_many = stack.count > 1 or len(area.stacks) > _MOST_NUMBERED
            is_told = stack.count > 1 if area.columns else is_many and stack.slot is not None
            return cards.front(face, pose, f"×{stack.count}" if is_told else "")
        count = "" if area.columns and stack.count == 1 else str(stack.count)
        return cards.back(attrs.evolve(pose, width=max(wide, 4)), count)

    def _pile(self, area: Area, stack: Stack, wide: int) -> Block:
        """Its top card, with the few below it that lie spread, and a bottom card that shows."""
        spread = self._zone(area).top_only
        few = range(max(stack.count - spread, 0), stack.count - 1)
        is_turned = stack.count > 1 and stack.cards and stack.cards[0] and not stack.cards[-1]
        peeping = [0] if is_turned else few if stack.cards else ()
        blocks = [self._peeping(stack, at, wide) for at in peeping]
        return beside([*blocks, self._top(area, stack, wide)], int(self.size is Size.CHIP))

    def _peeping(self, stack: Stack, index: int, wide: int) -> Block:
        face = stack.cards[index] if stack.cards else None
        if face and self.size > Size.CHIP and _has_corners(stack):
            return cards.covered(face, self.marks.pose(stack, index, self.size, wide), CORNER + 1)
        return self._card(stack, index, wide)

    def _slots(self, area: Area, wide: int) -> Block:
        """Each with its zone's name and its number or, where that is too wide, its number."""
        blocks = [self._slot(area, stack, wide) for stack in area.stacks]
        are_many_piles = area.layout == "pile" and len(blocks) > _MOST_NUMBERED
        if are_many_piles and any(stack.cards for stack in area.stacks):
            return self._market(area, blocks)
        names = [
            stack.number_and_name if stack.name else f"{area.label} {stack.slot}"
            for stack in area.stacks
        ]
        if self.size is Size.CHIP and (area.layout == "pile" or self.sideways):
            names[1:] = [stack.number_and_name for stack in area.stacks[1:]]
        elif cell_len(names[-1]) > blocks[-1].width + 2 or self.size is Size.CHIP:
            quiet = self.marks.palette.quiet
            numbers = [text(str(stack.slot), quiet) for stack in area.stacks]
            if span(blocks, 1) <= self.width and area.layout == "pile":
                label = shortened(f"{area.label} 1 to {len(blocks)}", self.width)
                return above([beside(blocks, 1), text(label, quiet)])
            return flowed(map(above, zip(blocks, numbers, strict=True)), self.width, left=True)
        slots = [*map(self._labelled, blocks, names)]
        return flowed(slots, self.width, 2 if span(slots, 2) <= self.width else 1)

    def tiles(self, area: Area) -> Block:
        """A grid, with its slots' letters and numbers. Cards with paths get no edges, to meet."""
        marks, size = self.marks, self.size
        taps = (t for spot, t in marks.taps.items() if spot == marks.cursor or t.look == "chosen")
        if laid := next((tap.laid for tap in taps if tap.laid), None):
            held = {"count": 1, "cards": marked_stack(laid).cards, "marks": laid.marks}
            stacks = (replace(s, **held) if s.key == laid.key else s for s in area.stacks)
            area = replace(area, stacks=tuple(stacks))
        letters, rows = laid_out(area)
        faces = [top_of(stack)[0] for stack in area.stacks]
        room = max((self.width - _MARGIN) // len(letters), 2)
        is_edgeless = room < _NARROWEST_CARD or any(face and face.paths for face in faces)
        high = min(size, 3) if is_edgeless else size
        wide = min(high + 4 if is_edgeless else max(cards.width_for(faces, size), 4), room)
        gap = int(size is Size.CHIP and not is_edgeless and wide < room)

        def cell(stack: Stack | None) -> Block:
            if stack is None:
                return blank(wide, high)
            if not is_edgeless:
                return self._top(area, stack, wide)
            face, angle = top_of(stack)
            pose = marks.pose(stack, stack.count - 1, Size.CHIP, wide)
            if face and face.paths:
                return cards.patch(path_lines(face, 0, wide, high), face, pose)
            empty = stack.name if pose.state == "wanted" else "·"
            said = ARROWS[angle] + face.label if face else "░" * wide if stack.count else empty
            lines = [middle(said * (at == high // 2), wide) for at in range(high)]
            return cards.patch(lines, face, pose)

        def heading(words: str, wide: int, high: int = 1) -> Block:
            return above([blank(0, high // 2), text(middle(words, wide), marks.palette.quiet)])

        lines = [[blank(_MARGIN), *(heading(each, wide) for each in letters)]]
        lines += [[heading(str(n), _MARGIN, high), *map(cell, row)] for n, row in rows.items()]
        return above(beside(line, gap) for line in lines)

    def groups(self, area: Area, wide: int) -> Block:
        """A zone of groups: each a fan, with its number."""
        first, *others = area.stacks
        if not first.count:
            return self._labelled(self._top(area, first, wide), area.label)
        names = [f"{area.label} {first.slot}", *(str(each.slot) for each in others)]
        fans = (self._spread(area, stack, wide) for stack in area.stacks)
        return flowed([*map(self._labelled, fans, names)], self.width, 2)

    def _market(self, area: Area, piles: Sequence[Block]) -> Block:
        """Many piles in a grid. Each is known by its top card."""
        wide = max(pile.width for pile in piles)
        even = [above([pile], wide, left=True) for pile in piles]
        grid = flowed(even, self.width, int(self.size is Size.CHIP), left=True)
        return above([grid, text(shortened(area.label, self.width), self.marks.palette.quiet)])

    def _passages(self, area: Area, stack: Stack) -> Block:
        """Cards on which people have written, as a numbered list."""
        written = [m and (m.note or ", ".join(c.value for c in m.counters)) for m in stack.marks]
        said = [f"{at}. {words or '?'}" for at, words in enumerate(written, 1)]
        wide = min(max(map(cell_len, said)) + 2, self.width)
        rows = [
            cards.passage(words, self.marks.pose(stack, at, self.size, wide))
            for at, words in enumerate(said)
        ]
        return self._labelled(above(rows), area.label)

    def _slot(self, area: Area, stack: Stack, wide: int) -> Block:
        """A pile, or a column, in which the backs that cannot be chosen take one row."""
        if area.layout == "pile" or not stack.count:
            return self._top(area, stack, wide)
        if self.sideways:
            return self._spread(area, stack, wide)
        *covered, last = range(stack.count)
        faces = stack.cards or [None] * stack.count
        poses = {at: self.marks.pose(stack, at, self.size, wide) for at in covered}
        backs = next((at for at in covered if faces[at] or _is_offered(poses[at])), last)
        rows = [cards.sliver(None, poses[0], f"×{backs}" if backs > 1 else "")] if backs else []
        rows += [cards.sliver(faces[at], poses[at]) for at in covered[backs:]]
        return above([*rows, self._card(stack, last, wide)])

    def _tokens(self, area: Area, stack: Stack) -> Block:
        """A count of each kind, less any that are being chosen. Names are given if they fit."""
        poses = [self.marks.pose(stack, at, Size.CHIP, 0) for at in range(stack.count)]
        taps = [pose.spot and self.marks.taps.get(pose.spot) for pose in poses]
        taken = [f"-{tap.taken}" if tap and tap.taken else "" for tap in taps]
        heaps = [*zip(stack.cards, stack.heaps, taken, poses, strict=True)]
        is_shared = self._zone(area).per is None
        for is_named in (is_shared or stack.key in self.marks.offered, False):
            blocks = [cards.heap(*each, is_named) for each in heaps if each[1] or is_shared]
            if span(blocks, 1) + cell_len(area.label) < self.width:
                break
        row = flowed(blocks or [text("-")], self.width, left=True)
        return attrs.evolve(self, size=Size.CHIP)._labelled(row, area.label)  # noqa: SLF001

    def _supply(self, area: Area, stack: Stack) -> Block:
        """One of each kind of card, with how many there are."""
        counts = Counter(filter(None, stack.cards))
        wide = min(cards.width_for(counts, self.size), max(self.width, 5))
        poses = [(f, self.marks.pose(stack, stack.cards.index(f), self.size, wide)) for f in counts]
        blocks = [cards.front(face, pose, f"×{counts[face]}") for face, pose in poses]
        return self._market(area, blocks)

    def _spread(self, area: Area, stack: Stack, wide: int) -> Block:
        """A fan or a row: side by side, else overlapping, else on several lines."""

        def width_of(face: Front | None) -> int:
            is_a_word = self.size is Size.CHIP and not _is_crowded(area)
            return min(cards.width_for([face], self.size), wide) if is_a_word else wide

        faces = stack.cards or [None] * stack.count
        blocks = [self._card(stack, at, width_of(face)) for at, face in enumerate(faces)]
        if stack.captions:
            named = map(self._labelled, blocks, stack.captions)
            return flowed(named, self.width, 2)
        if self.size > Size.CHIP and self._is_just_backs(area, stack):
            edges = [cropped(block, 1) for block in blocks[1 : max(self.width - wide, 0) + 1]]
            return beside([*edges, blocks[-1]])
        look = layout_of(self.marks.moment.view.game).zones.get(area.name)
        if look and look.pairs:
            return flowed(self._pairs(stack, blocks, wide), self.width, 2)
        places = self._places(stack)
        order = indexes_in(places, stack.cards) if stack.cards else [*range(stack.count)]
        blocks = [
            blank(width_of(places[n]), self.size) if at is None else blocks[at]
            for n, at in enumerate(order)
        ]
        if span(blocks, 1) <= self.width and not (self.showing and area.layout == "fan"):
            return beside(blocks, 1)
        if self.size > Size.CHIP and _has_corners(stack):
            room = (self.width - wide) // max(len(order) - 1, 1)
            if room > CORNER:
                showing = min(room, wide, self.showing or wide)
                for place, at in enumerate(order[:-1] if showing < wide else ()):
                    if at is not None and stack.cards and (face := stack.cards[at]):
                        pose = self.marks.pose(stack, at, self.size, wide)
                        blocks[place] = cards.covered(face, pose, showing)
                return beside([*(cropped(block, showing) for block in blocks[:-1]), blocks[-1]])
        return flowed(blocks, self.width, int(self.size is Size.CHIP), left=True)

    def _pairs(self, stack: Stack, blocks: Sequence[Block], wide: int) -> Iterator[Block]:
        """Every second card lies over the one before."""
        for at in range(1, stack.count + 1, 2):
            under = self._peeping(stack, at - 1, wide) if at < stack.count else blocks[-1]
            yield beside([under, *blocks[at : at + 1]])

    def _is_just_backs(self, area: Area, stack: Stack) -> bool:
        """Whether all that matters about a fan is how many cards it has."""
        is_hidden_fan = area.layout == "fan" and not stack.cards
        return is_hidden_fan and stack.key not in self.marks.offered


def _is_offered(pose: Pose) -> bool:
    return pose.spot is not None and pose.spot.kind == "card"


def _is_crowded(area: Area) -> bool:
    is_spread = area.layout != "pile" and not _is_supply(area)
    return is_spread and any(len(stack.cards) > CROWD for stack in area.stacks)


def _is_supply(area: Area) -> bool:
    """Whether it is a fan of many cards, but of few kinds."""
    held = area.stacks[0].cards
    is_fan = area.layout == "fan" and area.stacks[0].slot is None and all(held)
    return is_fan and len(held) > _A_HANDFUL and len(held) >= 2 * len(set(held))


def _has_corners(stack: Stack) -> bool:
    """Whether all that is on each card can be read from its top left corner."""
    return all(
        (face.indexed or cell_len(face.label) <= CORNER)
        and not (face.emoji or face.tag or face.text)
        for face in filter(None, stack.cards)
    )
