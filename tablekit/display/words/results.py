"""How a match ended, in words."""

from tablekit.core.declare.cards import Card
from tablekit.core.hidden.views import View
from tablekit.core.result import Result
from tablekit.core.text import listed, printable
from tablekit.display.faces import Cast, value_text
from tablekit.display.words.phrases import Phrases


def outcome_text(result: Result, cast: Cast) -> str:
    """Who won, in a sentence."""
    if result.winners:
        names = listed(cast.names[seat] for seat in result.winners)
        side, *others = {result.sides[seat] for seat in result.winners if result.sides} or [None]
        return f"The {printable(side)} won: {names}!" if side and not others else f"{names} won!"
    if result.draw:
        return "It is a draw."
    return "The house won." if cast.game.about.against_house else "The game is lost."


def why_text(view: View, cast: Cast) -> str:
    """The game's reason for its result or, if it gives none, what the scores or the seats say."""
    if not (result := view.result):
        return ""
    if result.why:
        text, values = result.why
        said = Phrases(view, cast).fill(text, {key: _plain(each) for key, each in values.items()})
        return said if said.endswith((".", "!", "?")) else f"{said}."
    if result.winners and result.winners == view.playing != tuple(view.game.seating.seats):
        return "Everyone else was out."
    return _by_the_scores(result, cast)


def _plain(value: object) -> object:
    if isinstance(value, list | tuple):
        return [*map(_plain, value)]
    return value.to_dict() if isinstance(value, Card) else value


def _by_the_scores(result: Result, cast: Cast) -> str:
    about, scores = cast.game.about, result.scores
    best = min if about.low_wins else max
    theirs = {scores[seat] for seat in result.winners if scores}
    rest = [score for seat, score in enumerate(scores) if seat not in result.winners]
    if len(theirs) != 1 or not rest or best(rest) == best(*theirs, *rest):
        return ""
    extreme = "lowest" if about.low_wins else "highest"
    return f"The {extreme} score wins: {value_text(*theirs)} against {value_text(best(rest))}."
