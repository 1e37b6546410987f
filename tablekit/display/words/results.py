"""How a match ended, in words."""

from tablekit import SEAT, Card, Result, View
from tablekit.core.internal import rulebook
from tablekit.core.text import listed, printable
from tablekit.display.faces import Cast, value_text, words
from tablekit.display.words.narration import narrate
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


def how_it_ended(view: View, cast: Cast) -> list[str]:
    """For a result with no reason: the last move in a whole log, and the last of what followed."""
    lines = narrate(view, cast)
    cells = {c.key: c for c in rulebook(view.game).cells.values() if c.counter.shown}
    last = max((line.index for line in lines if line.kind in ("move", "call")), default=0)
    told = {line.index: line.text for line in lines if line.index >= last}
    for at, entry in enumerate(view.log[last:], last):
        cell = cells.get(entry.get("counter", ""))
        if cell and cell.counter.per is SEAT and type(value := entry.get("value")) is int:
            label = words(cell.counter.label or cell.counter.name)
            told[at] = f"That left {cast.names[cell.owner or 0]} with {label} {value}"
    said = [told[at] for at in sorted(told)]
    return [f"How it ended: {'. '.join([said[0], *said[1:][-1:]])}."] if said else []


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
