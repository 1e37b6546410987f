"""How a match ended, in words."""

from tablekit.core.result import Result
from tablekit.core.text import listed
from tablekit.display.faces import Cast, value_text


def outcome_text(result: Result, cast: Cast) -> str:
    """Who won, in a sentence."""
    if result.winners:
        return f"{listed(cast.names[seat] for seat in result.winners)} won!"
    if result.draw:
        return "It is a draw."
    return "The house won." if cast.game.about.against_house else "The game is lost."


def why_text(result: Result, cast: Cast) -> str:
    """How the winners' score compares with the next best, where it is the scores that tell."""
    about, scores = cast.game.about, result.scores
    best = min if about.low_wins else max
    theirs = {scores[seat] for seat in result.winners if scores}
    rest = [score for seat, score in enumerate(scores) if seat not in result.winners]
    if len(theirs) != 1 or not rest or best(rest) == best(*theirs, *rest):
        return ""
    extreme = "lowest" if about.low_wins else "highest"
    return f"The {extreme} score wins: {value_text(*theirs)} against {value_text(best(rest))}."
