"""A question that any of several may answer, put to all the people at one keyboard at once."""

from typing import NamedTuple

from tablekit import IllegalMove
from tablekit.core.internal import open_question, question_in, rulebook
from tablekit.core.text import folded, listed, printable
from tablekit.display.faces import words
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
    match, people = sitting.shown, sitting.driver.people
    asked = [seat for seat in match.to_act if seat in people]
    if len(people) < 2 or not asked or open_question(match) is None:
        return None
    question = question_in(match)
    assert question, "one is open"
    answers = [rulebook(sitting.game).offers[name].action for name in question.actions]
    labels = {each.name: words(each.name).capitalize() for each in answers}
    calls = [each.name for each in answers if not each.arguments]
    may_pass = bool(question.optional or sitting.question)
    replies = [RoomReply(None, "", "Nobody", "nobody", _NOBODY)] * may_pass
    for seat in asked:
        name = sitting.cast.names[seat]
        who = folded(name), f"p{seat + 1}", *[""] * (len(asked) == 1)
        for move, label in ((each, labels[each]) for each in calls):
            spellings = tuple(each + folded(move) + end for each in who for end in ("", "s"))
            replies.append(RoomReply(seat, move, f"{name}: {label}", f"{name} {move}", spellings))
        replies.append(RoomReply(seat, "", f"{name} looks first" if calls else name, name, who))
    # The game's own prompt is for those who were asked, and others are listening.
    told = " ".join(printable(each.help) or f"{labels[each.name]}." for each in answers)
    return Chance(f"Anyone? {told}", replies)
