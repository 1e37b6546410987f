"""A question that any of several may answer, put to all the people at one keyboard at once."""

from typing import NamedTuple

from tablekit.core.errors import IllegalMove
from tablekit.core.internal import open_question
from tablekit.core.text import folded, listed
from tablekit.display.choosing.controls import controls_of
from tablekit.terminal.session.sitting import Sitting

_NOBODY = ("nobody", "noone", "no", "none", "n", "pass")


class RoomReply(NamedTuple):
    """Who speaks, or None for nobody, and their move, unless they must first see their cards."""

    seat: int | None
    move: str
    label: str
    typed: str
    spellings: tuple[str, ...]


class Chance(NamedTuple):
    """It has replies for all who were asked, since which of them could answer is a secret."""

    prompt: str
    replies: list[RoomReply]

    def reply_in(self, line: str) -> RoomReply:
        """What a typed line means: `Bo`, `Bo call` or `nobody`."""
        said = folded(line.replace(":", " ").replace(",", " "))
        for reply in reversed(self.replies):
            if said and said in reply.spellings:
                return reply
        raise IllegalMove(f"type {listed([each.typed for each in self.replies], 'or')}")


def chance_at(sitting: Sitting) -> Chance | None:
    """The question that is open to the room, if several people share the keyboard."""
    match, people, able = sitting.match, sitting.driver.people, sitting.next_person()
    if len(people) < 2 or able is None or open_question(match) is None:
        return None
    question = match.view(None, match.log_length).question
    assert question, "one is open"
    controls = controls_of(match, able, sitting.cast).actions
    answers = [each for each in controls if not each.declines]
    calls = [each for each in answers if not each.asks]
    asked = [seat for seat in question.seats if seat in people]
    replies = [RoomReply(None, "", "Nobody", "nobody", _NOBODY)] * (len(answers) < len(controls))
    for seat in asked:
        name = sitting.cast.names[seat]
        who = folded(name), f"p{seat + 1}", *[""] * (len(asked) == 1)
        for move, label in ((each.name, each.label) for each in calls):
            spellings = tuple(each + folded(move) + end for each in who for end in ("", "s"))
            replies.append(RoomReply(seat, move, f"{name}: {label}", f"{name} {move}", spellings))
        replies.append(RoomReply(seat, "", f"{name} looks first" if calls else name, name, who))
    # The game's own prompt is for those who were asked, and others are listening.
    told = " ".join(each.help or f"{each.label}." for each in answers)
    return Chance(f"Anyone? {told}", replies)
