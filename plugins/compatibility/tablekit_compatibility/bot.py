"""The bot `associate`."""

from random import Random

from tablekit import Bots, Move, Turn
from tablekit_compatibility import content
from tablekit_compatibility.about import Options


def associate(turn: Turn) -> Move:
    view = turn.view(since=turn.log_length)
    if turn.moves[-1].action != "pick":
        return turn.moves[-1]
    topic = view.counters["topic"]
    fit = {name: 8 - rank for rank, name in enumerate(content.associations().get(topic, []))}

    def appeal(move: Move) -> float:
        name = move.args[0].name
        return fit.get(name, -3) + Random(f"{turn.seed} {topic} {name}").gauss(0, 2)

    return max(turn.moves, key=appeal)


def bots_for(options: Options) -> Bots:
    return Bots(own={"associate": associate}, default="associate")
