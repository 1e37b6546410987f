"""What the table says at each stage, and which buttons of its own it offers."""

from collections.abc import Sequence
from typing import NamedTuple

from tablekit import Result
from tablekit.core.players import YOU
from tablekit.core.text import listed
from tablekit.display.choosing.taps import Spot, Tap
from tablekit.display.words.results import outcome_text
from tablekit.driver.series import Series
from tablekit.terminal.session import record
from tablekit.terminal.session.moments import Moment
from tablekit.terminal.session.session import Awaiting, Session
from tablekit.terminal.session.sitting import wins_text

GO_ON, BACK, UNDO, NEXT_MATCH, REMATCH, QUIT = (
    Spot("command", name) for name in ("go on", "back", "undo", "next match", "rematch", "quit")
)
SAME_DEAL = Spot("command", "same deal")


class Wording(NamedTuple):
    """`status` goes in the title bar, and `tip` under the prompt when nothing else is there."""

    status: str
    prompt: str
    tip: str
    commands: list[Tap]


def wording(session: Session, moment: Moment, prompt: str, can_change: bool, score: str) -> Wording:
    """`prompt` is the game's own, and `can_change` whether a choice just made is still open."""
    driver = session.sitting.driver
    names, series = session.cast.names, driver.series
    change = "Changed your mind? Choose it again, or press Ctrl+Z to undo." if can_change else ""
    way_back = [Tap(UNDO, "Take back")] * bool(driver.is_at_dead_end and driver.people)
    match session.stage:
        case Awaiting.TURN:
            name = names[session.viewer or 0]
            is_shared = len(driver.people) > 1 and name != YOU
            tip = change or "Click, or point with the arrow keys and press Enter, or just type."
            return Wording(f"Your turn, {name}" if is_shared else "Your turn", prompt, tip, [])
        case Awaiting.ANYONE if session.chance:
            tip = "Say so, and choose your name. Or type it."
            replies = enumerate(session.chance.replies)
            buttons = [Tap(Spot("reply", "", nth=at), each.label) for at, each in replies]
            return Wording("Anyone?", session.chance.prompt, tip, buttons)
        case Awaiting.REVIEW:
            return Wording("Last look", "Ready to go on?", change, [Tap(GO_ON, "Done")])
        case Awaiting.PAUSE if moment.spotlit and moment.turned is not None:
            step = "Next pair" if moment.spotlit.columns else "Next"
            return Wording("Take a look", "", "", [Tap(GO_ON, step)])
        case Awaiting.PAUSE:
            told = [x.text for x in moment.lines if x.index >= moment.seen and not x.columns]
            said = told[-1] if told and not moment.spotlit else ""
            if moment.spotlit and moment.spotlit.kind == "sheet":
                said = f"{moment.spotlit.text}."
            return Wording("Take a look", said, "Press Enter.", [Tap(GO_ON, "Go on")])
        case Awaiting.CURTAIN:
            name, undoer = names[session.next_person or 0], session.undoer
            commands = [Tap(GO_ON, f"I am {name}")]
            if undoer is not None:
                commands.append(Tap(UNDO, f"Wait! {names[undoer]} wants to undo"))
            return Wording(f"Next: {name}", f"{name}, press Space to take your turn.", "", commands)
        case Awaiting.OVER if series.result:
            ending = f"The series is over. {outcome_text(series.result, session.cast)}"
            same = [Tap(SAME_DEAL, "Same deal")] * driver.is_solitaire
            commands = [*way_back, *same, Tap(REMATCH, "Play again"), Tap(QUIT, "Quit")]
            news = record.news(driver) or score
            return Wording("Game over", ending if series.best_of else "", news, commands)
        case Awaiting.OVER:
            commands = [*way_back, Tap(NEXT_MATCH, "Next game"), Tap(QUIT, "Save and quit")]
            return Wording("Game over", f"That was game {driver.number}.", score, commands)
    thinking = [names[seat] for seat in moment.view.to_act if seat not in driver.people]
    who = f"{thinking[0]} is" if len(thinking) == 1 else "The bots are"
    return Wording(f"Waiting for {listed(thinking)}", f"{who} thinking…", "", [])


def score_text(session: Session, earlier: Sequence[Result]) -> str:
    """The score of the series or, after rematches of single games, of those."""
    driver = session.sitting.driver
    if driver.best_of is None and not earlier:
        return session.to_beat.partition(" (")[0]
    # Until the last reveal has been seen, the score must not give away how it ends.
    seen = driver.series.results if session.stage is Awaiting.OVER else driver.earlier
    so_far = Series(driver.game.seating, None, (*(() if driver.best_of else earlier), *seen))
    title = f"Best of {driver.best_of}" if driver.best_of else "Games won"
    return f"{title} · {'  '.join(wins_text(so_far, session.cast))}"
