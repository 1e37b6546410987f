"""The bot `associate`: it picks what fits the topic, bent by tastes of its own."""

from collections.abc import Sequence
from functools import partial
from random import Random

import tablekit as tk
from tablekit import Bots, Move, Turn, View
from tablekit_compatibility import content, fitting
from tablekit_compatibility.about import Options

APPEAL = (10.0, 9.0, 8.2, 7.4, 6.6, 5.8, 5.0, 4.4)
"""Of the pictures that fit a topic, best first. The others have none."""
FONDNESS, WHIM = 1.0, 1.7
"""The spread of a bot's taste for a picture all match, and of its taste for one topic."""
QUIRKS = {"associate": 1.0, "easy": 1.7, "normal": 1.0, "hard": 0.5}
"""How strong each bot's tastes are. Search cannot guess what a topic means, so these stand in."""

USUAL_ADVANCE = 6.5
GOOD_CHANCE = 0.33
IMAGINED_PARTNERS = 100


@tk.hookimpl
def tablekit_bots(options: Options) -> Bots:
    """What the game offers to bots."""
    prepare = None if _is_labelled(options) else partial(fitting.prepare, options.topics or ())
    own = {name: partial(associate, quirk=quirk) for name, quirk in QUIRKS.items()}
    return Bots(own=own, default="associate", prepare=prepare)


def associate(turn: Turn, quirk: float) -> Move:
    """Choose from this seat's view alone, in which no other seat's picks show."""
    view = turn.view(since=turn.log_length)
    if turn.moves[0].action == "pick":
        return _pick(turn, view, quirk)
    if turn.moves[0].action == "double":
        return _double(turn, view) or turn.moves[-1]
    return turn.moves[-1]


def _is_labelled(options: Options) -> bool:
    labels = content.associations()
    return not options.pictures and all(t in labels for t in options.topics or () if t)


def _pick(turn: Turn, view: View, quirk: float) -> Move:
    liked = _appeal(view, _deck(view, turn.seat), turn.seed, quirk)
    picks = [move for move in turn.moves if move.action == "pick"]
    return max(picks, key=lambda move: liked[move.args[0].name])


def _deck(view: View, seat: int) -> list[str]:
    cards = (*view["hand", seat], *view["picks", seat])
    return sorted(card.name for card in cards if card)


def _appeal(view: View, deck: Sequence[str], seed: int, quirk: float = 1) -> dict[str, float]:
    """How each picture appeals, for this round's topic, to a bot with this seed."""
    topic = view.counters["topic"]
    fit = dict(zip(fitting.fitting(topic, view.game.options.pictures), APPEAL, strict=False))
    fondness = partial(Random(seed).gauss, 0, FONDNESS)
    whim = partial(Random(f"{seed} {view.counters['round']} {topic}").gauss, 0, WHIM)
    return {name: fit.get(name, 0) + quirk * (fondness() + whim()) for name in deck}


def _double(turn: Turn, view: View) -> Move | None:
    """Double a likely direct match or, rather than end with a token unspent, the likeliest."""
    if any(partner in turn.people for partner in turn.game.seating.partners(turn.seat)):
        return None
    chances = _chances(turn, view)
    doubles = [move for move in turn.moves if move.action == "double"]
    best = max(doubles, key=lambda move: chances[move.args[0] - 1])
    tokens = view.counters["tokens", turn.game.seating.team(turn.seat)]
    return best if chances[best.args[0] - 1] >= GOOD_CHANCE or tokens > _rounds_left(view) else None


def _chances(turn: Turn, view: View) -> list[float]:
    """For each of its picks, how often a partner with other tastes would match it directly."""
    deck, picks = _deck(view, turn.seat), view["picks", turn.seat]
    hits = [0] * len(picks)
    for _ in range(IMAGINED_PARTNERS):
        liked = _appeal(view, deck, turn.rng.getrandbits(32))
        theirs = sorted(deck, key=liked.__getitem__, reverse=True)
        for at, picture in enumerate(picks):
            hits[at] += str(picture) == theirs[at]
    return [count / IMAGINED_PARTNERS for count in hits]


def _rounds_left(view: View) -> int:
    """About how many rounds will follow this one."""
    options: Options = view.game.options
    lead = max(view.counters.every("position"))
    to_finish = (len(options.track) - lead - 1) // USUAL_ADVANCE
    return int(min(to_finish, options.rounds - view.counters["round"]))
