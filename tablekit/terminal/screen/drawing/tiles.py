"""A grid, which keeps its shape, with the letters and numbers by which its slots are typed."""

from collections.abc import Callable

from msgspec.structs import replace

from tablekit.display.scene.scenes import Area, Stack
from tablekit.display.scene.tiles import ARROWS, laid_out, path_lines, top_of
from tablekit.terminal.screen.drawing import cards
from tablekit.terminal.screen.drawing.blocks import Block, above, beside, blank, middle, text
from tablekit.terminal.screen.drawing.cards import Availability, Size
from tablekit.terminal.screen.drawing.highlights import Highlights
from tablekit.terminal.session.annotations import marked_stack

_MARGIN, _NARROWEST_CARD = 3, 4


def grid(
    area: Area, marks: Highlights, width: int, size: Size, top: Callable[[Stack, int], Block]
) -> Block:
    """`top` draws an ordinary pile in a width. Cards with paths get no edges, so the paths meet."""
    taps = (tap for spot, tap in marks.taps.items() if spot == marks.cursor or tap.look == "chosen")
    if laid := next((tap.laid for tap in taps if tap.laid), None):
        held = {"count": 1, "cards": marked_stack(laid).cards, "marks": laid.marks}
        stacks = (replace(each, **held) if each.key == laid.key else each for each in area.stacks)
        area = replace(area, stacks=tuple(stacks))
    letters, rows = laid_out(area)
    faces = [top_of(stack)[0] for stack in area.stacks]
    room = max((width - _MARGIN) // len(letters), 2)
    is_edgeless = room < _NARROWEST_CARD or any(face and face.paths for face in faces)
    high = min(size, 3) if is_edgeless else size
    wide = min(high + 4 if is_edgeless else max(cards.width_for(faces, size), 4), room)
    gap = int(size is Size.CHIP and not is_edgeless and wide < room)

    def cell(stack: Stack | None) -> Block:
        if stack is None:
            return blank(wide, high)
        if not is_edgeless:
            return top(stack, wide)
        face, angle = top_of(stack)
        pose = marks.pose(stack, stack.count - 1, Size.CHIP, wide)
        if face and face.paths:
            return cards.patch(path_lines(face, 0, wide, high), face, pose)
        empty = stack.name if pose.state is Availability.INVITING else "·"
        said = ARROWS[angle] + face.label if face else "░" * wide if stack.count else empty
        lines = [middle(said * (at == high // 2), wide) for at in range(high)]
        return cards.patch(lines, face, pose)

    def heading(words: str, wide: int, high: int = 1) -> Block:
        return above([blank(0, high // 2), text(middle(words, wide), marks.palette.quiet)])

    lines = [[blank(_MARGIN), *(heading(each, wide) for each in letters)]]
    lines += [[heading(str(n), _MARGIN, high), *map(cell, row)] for n, row in rows.items()]
    return above(beside(line, gap) for line in lines)
