"""A question that any of several may answer, put to all the people at one keyboard at once."""

from collections.abc import Sequence
from typing import NamedTuple

import attrs

from tablekit.core.errors import IllegalMove
from tablekit.core.internal import DECLINE, open_question
from tablekit.core.rulebook.moves import Move
from tablekit.core.text import folded, listed
from tablekit.display.choosing.controls import controls_of
from tablekit.terminal.session.sitting import Sitting

_NOBODY = ("nobody", "noone", "no", "none", "n", "pass")


class RoomReply(NamedTuple):
    """Who speaks, or None for nobody, and their move, unless they must first see their cards."""

    seat: int | None
    move: str = ""


@attrs.frozen
class Chance:
    """It names all who were asked, since which of them could answer is a secret."""

    prompt: str
    people: tuple[int, ...]
    actions: tuple[tuple[str, str], ...]
    """The name and label of each answer that takes no argument, and can just be called out."""
    optional: bool

    def reply_in(self, line: str, names: Sequence[str]) -> RoomReply:
        """What a typed line means: `Bo`, `Bo call` or `nobody`."""
        said = folded(line.replace(":", " ").replace(",", " "))
        replies = dict.fromkeys(_NOBODY if self.optional else (), RoomReply(None))
        for seat in self.people:
            for name in folded(names[seat]), f"p{seat + 1}", *[""] * (len(self.people) == 1):
                replies |= {name: RoomReply(seat)} if name else {}
                for action, _ in self.actions:
                    replies |= dict.fromkeys(
                        (name + action, f"{name}{action}s"), RoomReply(seat, action)
                    )
        if said not in replies:
            raise IllegalMove(f"type {listed(self.forms(names), 'or')}")
        return replies[said]

    def forms(self, names: Sequence[str]) -> list[str]:
        """What can be typed."""
        calls = [f"{names[seat]} {action}" for seat in self.people for action, _ in self.actions]
        return [*calls, *(names[seat] for seat in self.people), *["nobody"] * self.optional]


def chance_at(sitting: Sitting) -> Chance | None:
    """The question that is open to the room, if several people share the keyboard."""
    match, people, able = sitting.match, sitting.driver.people, sitting.next_person()
    if len(people) < 2 or able is None or open_question(match) is None:
        return None
    question = match.view(None, match.log_length).question
    assert question, "one is open"
    controls = controls_of(match, able, sitting.cast).actions
    answers = [each for each in controls if not each.declines]
    # The game's own prompt is for those who were asked, and others are listening.
    told = " ".join(each.help or f"{each.label}." for each in answers)
    return Chance(
        prompt=f"Anyone? {told}",
        people=tuple(seat for seat in question.seats if seat in people),
        actions=tuple((each.name, each.label) for each in answers if not each.asks),
        optional=len(answers) < len(controls),
    )


def check_able(sitting: Sitting, seat: int) -> None:
    """Raise IllegalMove if someone who wants to speak has no answer."""
    if seat not in sitting.match.to_act:
        raise IllegalMove(f"{sitting.cast.names[seat]} has no answer to give")


def moves_for(sitting: Sitting, reply: RoomReply) -> list[tuple[int, Move]]:
    """The move that is called out or, if nobody speaks, each person's pass."""
    if reply.seat is None:
        return [(seat, DECLINE) for seat in sitting.match.to_act if seat in sitting.driver.people]
    check_able(sitting, reply.seat)
    return [(reply.seat, sitting.match.parse(reply.seat, reply.move))]
