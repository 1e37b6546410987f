"""Cards with their markings written onto their fronts, which is how the terminal draws them."""

from msgspec.structs import replace

from tablekit import turned
from tablekit.display.faces import Front, Stat
from tablekit.display.markings import Markings
from tablekit.display.scene.scenes import Area, Scene, Stack
from tablekit.display.scene.tiles import ARROWS


def marked_scene(scene: Scene) -> Scene:
    """The same scene with every card marked."""

    def areas(plain: tuple[Area, ...]) -> tuple[Area, ...]:
        return tuple(replace(each, stacks=tuple(map(marked_stack, each.stacks))) for each in plain)

    return replace(
        scene,
        own=scene.own and replace(scene.own, areas=areas(scene.own.areas)),
        others=tuple(replace(each, areas=areas(each.areas)) for each in scene.others),
        areas=areas(scene.areas),
    )


def marked_stack(stack: Stack) -> Stack:
    """A back with hints on it gets a front that has no name."""
    if not stack.marks:
        return stack
    return replace(stack, cards=tuple(map(_marked, stack.cards, stack.marks)))


def _marked(face: Front | None, marks: Markings | None) -> Front | None:
    if marks is None:
        return face
    if face is None:
        known = [hint for hint in marks.hints if not hint.startswith("not ")]
        ruled_out = "; ".join(hint for hint in marks.hints if hint not in known)
        return Front("", " ".join(known) or "?", marks.colour, text=ruled_out)
    hinted = marks.hints and f"hinted: {'; '.join(marks.hints)}"
    corners, stats = (tuple(map(_starred, each)) for each in (face.corners, face.stats))
    changed = "* changed by play" * ((corners, stats) != (face.corners, face.stats))
    lying = marks.turned if marks.turned[-1:].isalpha() else ARROWS[marks.angle] * (not face.paths)
    return replace(
        face,
        tag=", ".join(filter(None, (face.tag, lying, *map(str, marks.counters)))),
        corners=corners,
        stats=stats,
        paths=turned(face.paths, marks.angle),
        text=" ".join(filter(None, (marks.note, face.text))),
        details=", ".join(each for each in (face.details, hinted, changed) if each),
    )


def _starred(stat: Stat) -> Stat:
    return replace(stat, value=f"{stat.value}*") if stat.is_altered and stat.value else stat
