"""Finding the taps that make a move."""

from tablekit.display.choosing.chooser import Chooser
from tablekit.display.choosing.controls import controls_of
from tablekit.display.choosing.taps import Spot
from tablekit.display.faces import Cast


def chooser_for(match, seat):
    cast = Cast.of(match.game)
    return Chooser(match, match.view(seat), cast, controls_of(match, seat, cast).actions)


def taps_for(chooser, move, chosen=()):
    """Spots that make a move or, where moves are made several at once, that make it first."""
    choices = chooser.after(chosen)
    if choices.moves:
        return chosen if choices.moves[0] == move else None
    taps = [tap for tap in choices.taps if not tap.refusal and tap.look != "chosen"]
    taps += [tap for tap in choices.taps if 0 < tap.taken < move.split().count(tap.spot.value)]
    for tap in taps:
        if tap.moves[:1] == (move,):
            return (*chosen, tap.spot)
    is_batch = chosen and any(each.batch for each in chooser.actions)
    words = {word.partition("#")[0] for word in move.split()}

    def is_named(tap):
        said = {*tap.spot.value.partition("#")[0].split(), tap.label.split()[-1]}
        if tap.spot.kind == "stack":  # A group's top card stands for it.
            said |= {card.name for card in chooser.view.zones[tap.spot.stack][-1:] if card}
        return is_batch or tap.label == "Done" or said & words

    spots = [tap.spot for tap in taps if not tap.moves and is_named(tap)]
    if (numbers := choices.numbers) and numbers.action == move.action:
        spots += [Spot("value", str(n), move.action) for n in move.args if n in numbers.values]
    if choices.blank and choices.blank.action == move.action:
        spots.append(Spot("text", move.args[-1], move.action))
    found = (taps_for(chooser, move, (*chosen, spot)) for spot in spots)
    return next(filter(None, found), None)
