"""What the table says at each stage, and which buttons of its own it offers."""

from collections.abc import Sequence
from typing import NamedTuple

from tablekit.core.players import YOU
from tablekit.core.result import Result
from tablekit.core.text import listed
from tablekit.display.words.results import outcome_text
from tablekit.driver.series import Series
from tablekit.terminal.screen.drawing.blocks import Spot
from tablekit.terminal.screen.drawing.choosing import Choosable
from tablekit.terminal.screen.input.host import Awaiting, Host
from tablekit.terminal.session import record
from tablekit.terminal.session.moments import Moment
from tablekit.terminal.session.out_of_turn import RoomReply
from tablekit.terminal.session.sitting import wins_text

GO_ON, BACK, UNDO, NEXT_MATCH, REMATCH, QUIT = (
    Spot("command", name) for name in ("go on", "back", "undo", "next match", "rematch", "quit")
)


class Wording(NamedTuple):
    """`status` goes in the title bar, and `tip` under the prompt when nothing else is there."""

    status: str
    prompt: str
    tip: str
    commands: dict[Spot, Choosable]


def wording(host: Host, moment: Moment, prompt: str, can_change: bool, score: str) -> Wording:
    """`prompt` is the game's own, and `can_change` whether a choice just made is still open."""
    names, series = host.cast.names, host.sitting.driver.series
    change = "Changed your mind? Choose it again, or press Ctrl+Z to undo." if can_change else ""
    match host.stage:
        case Awaiting.TURN:
            name = names[host.viewer or 0]
            is_shared = len(host.sitting.driver.people) > 1 and name != YOU
            tip = change or "Click, or point with the arrow keys and press Enter, or just type."
            return Wording(f"Your turn, {name}" if is_shared else "Your turn", prompt, tip, {})
        case Awaiting.ANYONE if host.chance:
            tip = "Say so, and choose your name. Or type it."
            buttons = {spot: Choosable(label) for spot, (label, _) in replies(host).items()}
            return Wording("Anyone?", host.chance.prompt, tip, buttons)
        case Awaiting.REVIEW:
            return Wording("Last look", "Ready to go on?", change, {GO_ON: Choosable("Done")})
        case Awaiting.PAUSE if moment.turned is not None:
            return Wording("Take a look", "", "", {GO_ON: Choosable("Next pair")})
        case Awaiting.PAUSE if moment.sheet:
            ending = f"That was hand {moment.sheet.hands}."
            return Wording("Take a look", ending, "Press Enter.", {GO_ON: Choosable("Go on")})
        case Awaiting.PAUSE:
            told = [x.text for x in moment.lines if x.index >= moment.seen and not x.columns]
            said = told[-1] if told and not moment.reveals else ""
            return Wording("Take a look", said, "Press Enter.", {GO_ON: Choosable("Go on")})
        case Awaiting.CURTAIN:
            name, undoer = names[host.next_person or 0], host.undoer
            undo = (
                {} if undoer is None else {UNDO: Choosable(f"Wait! {names[undoer]} wants to undo")}
            )
            commands = {GO_ON: Choosable(f"I am {name}"), **undo}
            return Wording(f"Next: {name}", f"{name}, press Space to take your turn.", "", commands)
        case Awaiting.OVER if series.result:
            ending = f"The series is over. {outcome_text(series.result, host.cast)}"
            commands = {REMATCH: Choosable("Play again"), QUIT: Choosable("Quit")}
            news = record.news(host.sitting.driver)
            return Wording("Game over", ending if series.best_of else "", news or score, commands)
        case Awaiting.OVER:
            commands = {NEXT_MATCH: Choosable("Next game"), QUIT: Choosable("Save and quit")}
            return Wording(
                "Game over", f"That was game {host.sitting.driver.number}.", score, commands
            )
    thinking = [names[seat] for seat in moment.view.to_act]
    who = f"{thinking[0]} is" if len(thinking) == 1 else "The bots are"
    return Wording(f"Waiting for {listed(thinking)}", f"{who} thinking…", "", {})


def replies(host: Host) -> dict[Spot, tuple[str, RoomReply]]:
    """The buttons with which the room answers a question, each with its label."""
    if not (chance := host.chance):
        return {}
    found = [("Nobody", RoomReply(None))] * chance.optional
    for seat in chance.people:
        name = host.cast.names[seat]
        found += [(f"{name}: {label}", RoomReply(seat, action)) for action, label in chance.actions]
        found.append((f"{name} looks first" if chance.actions else name, RoomReply(seat)))
    return {Spot("reply", str(at)): each for at, each in enumerate(found)}


def score_text(host: Host, earlier: Sequence[Result]) -> str:
    """The score of the series or, after rematches of single games, of those."""
    driver = host.sitting.driver
    if driver.best_of is None and not earlier:
        return host.to_beat
    # Until the last reveal has been seen, the score must not give away how it ends.
    seen = driver.series.results if host.stage is Awaiting.OVER else driver.earlier
    so_far = Series(driver.game.seating, None, (*(() if driver.best_of else earlier), *seen))
    title = f"Best of {driver.best_of}" if driver.best_of else "Games won"
    return f"{title} · {'  '.join(wins_text(so_far, host.cast))}"
