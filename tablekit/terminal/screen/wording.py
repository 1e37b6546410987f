"""What the table says at each stage, and which buttons of its own it offers."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from tablekit.core.errors import listed
from tablekit.core.players import YOU
from tablekit.core.result import Result
from tablekit.display.faces import Cast
from tablekit.display.narration import outcome_text
from tablekit.terminal.screen.blocks import Spot
from tablekit.terminal.screen.choosing import Offer
from tablekit.terminal.screen.host import Host, Stage
from tablekit.terminal.screen.moments import Moment

GO_ON, BACK, UNDO, NEXT_MATCH, REMATCH, QUIT = (
    Spot("command", name) for name in ("go on", "back", "undo", "next match", "rematch", "quit")
)


class Wording(NamedTuple):
    """`status` goes in the title bar, and `tip` under the prompt when nothing else is there."""

    status: str
    prompt: str
    tip: str
    commands: dict[Spot, Offer]


def wording(host: Host, moment: Moment, prompt: str, can_change: bool, score: str) -> Wording:
    """`prompt` is the game's own, and `can_change` whether a choice just made is still open."""
    names, series = host.cast.names, host.sitting.series
    change = "Changed your mind? Choose it again, or press U to undo." if can_change else ""
    match host.stage:
        case Stage.TURN:
            name = names[host.viewer or 0]
            is_shared = len(host.sitting.people) > 1 and name != YOU
            tip = change or "Click, or point with the arrow keys and press Enter."
            return Wording(f"Your turn, {name}" if is_shared else "Your turn", prompt, tip, {})
        case Stage.REVIEW:
            return Wording("Last look", "Ready to go on?", change, {GO_ON: Offer("Done")})
        case Stage.PAUSE:
            told = [x.text for x in moment.lines if x.index >= moment.seen and not x.columns]
            said = told[-1] if told and not moment.reveals else ""
            return Wording("Take a look", said, "Press Enter.", {GO_ON: Offer("Go on")})
        case Stage.CURTAIN:
            name, undoer = names[host.next_person or 0], host.undoer
            undo = {} if undoer is None else {UNDO: Offer(f"Wait! {names[undoer]} wants to undo")}
            commands = {GO_ON: Offer(f"I am {name}"), **undo}
            return Wording(f"Next: {name}", f"{name}, press Space to see your side.", "", commands)
        case Stage.OVER if series.result:
            ending = f"The series is over. {outcome_text(series.result, host.cast)}"
            commands = {REMATCH: Offer("Play again"), QUIT: Offer("Quit")}
            return Wording("Game over", ending if series.best_of else "", score, commands)
        case Stage.OVER:
            commands = {NEXT_MATCH: Offer("Next game"), QUIT: Offer("Save and quit")}
            return Wording("Game over", f"That was game {series.number}.", score, commands)
    thinking = [names[seat] for seat in moment.view.to_act]
    who = f"{thinking[0]} is" if len(thinking) == 1 else "The bots are"
    return Wording(f"Waiting for {listed(thinking)}", f"{who} thinking…", "", {})


def score_text(host: Host, earlier: Sequence[Result]) -> str:
    """The score of the series or, after rematches of single games, of those."""
    series, cast = host.sitting.series, host.cast
    # Until the last reveal has been seen, the score must not give away how it ends.
    latest = [series.match.result] if series.match.result and host.stage is Stage.OVER else []
    if series.best_of is None:
        return f"Games won · {_tally([*earlier, *latest], cast)}" if earlier else ""
    return f"Best of {series.best_of} · {_tally([*series.earlier, *latest], cast)}"


def _tally(results: Sequence[Result], cast: Cast) -> str:
    wins, teams = Counter(s for result in results for s in result.winners), cast.game.seating.teams
    counts = [f"{cast.team(team)}: {wins[team]}" for team in teams]
    return "  ".join([*counts, f"lost: {len(results) - wins[0]}"] if len(teams) == 1 else counts)
