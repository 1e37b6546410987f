"""Bots that save up for the animal which is worth most for the turns that it would take."""

from collections import Counter
from collections.abc import Sequence

import tablekit as tk
from tablekit import Card, Match, Move, Turn, View, hookimpl
from tablekit_originals.foragers.game import BASKET, FEAST, FOOD, HOMES, PLAIN_FOOD

DISCOUNT = 2
"""The points that a friend's food is worth at the start."""
EAGERNESS = 1.3
"""How much better it is to feed an animal now than to count on doing so."""
CANDIDATES, TRIES, LONGEST = 3, 10, 200


def worth(animal: Card, friends: dict[str, int], to_go: float) -> float:
    """A discount is worth less as the end nears, and more if it leads to a feast."""
    least = min(friends[kind] for kind in PLAIN_FOOD)
    wanted = [kind for kind in PLAIN_FOOD if friends[kind] == least]
    return animal.points + FEAST / len(wanted) * (animal.finds in wanted) + DISCOUNT * to_go


def ranked(view: View, seat: int, moves: Sequence[Move]) -> list[Move]:
    """Some moves, from the best to the worst."""
    animals = [card for home in HOMES for pile in view.every(home) for card in pile if card]
    basket = FOOD.count(view["basket", seat])
    friends = FOOD.count(view["friends", seat], by="finds")
    to_go = max(1 - max(view.scores) / view.game.options.points, 0)
    worths = {animal: worth(animal, friends, to_go) for animal in animals}
    dues = {animal: Counter(FOOD.cost(animal)) - Counter(friends) for animal in animals}

    def rate(animal: Card, held: dict[str, int], turns: int) -> float:
        """Its worth for each turn that it takes, counting what its meal took to gather."""
        lacking = [max(count - held[kind], 0) for kind, count in dues[animal].items()] or [0]
        wait = max((sum(lacking) - held["honey"]) / 2.5, (max(lacking) - held["honey"]) / 1.3, 0)
        meal = dues[animal].total()
        return worths[animal] / (turns + wait + meal / 5) if meal <= BASKET else 0

    def value(move: Move) -> float:
        (chosen,) = move.args
        if move.action == "feed":
            return EAGERNESS * rate(chosen, basket, 1)
        held = basket.copy()
        for token in () if move.action == "chase" else chosen:
            held[token.name] += -1 if move.action == "drop" else 1
        rates = [rate(animal, held, 2) for animal in animals if animal is not chosen]
        return max(rates, default=0) + sum(rates) / 20

    return sorted(moves, key=value, reverse=True)


def normal(turn: Turn) -> Move:
    """It is not fussy between its two best handfuls."""
    best = ranked(turn.view(turn.log_length), turn.seat, turn.moves)[:2]
    return turn.rng.choice(best) if all(move.action == "gather" for move in best) else best[0]


def easy(turn: Turn) -> Move:
    """It settles for any of its better ideas."""
    return turn.rng.choice(ranked(turn.view(turn.log_length), turn.seat, turn.moves)[:CANDIDATES])


def lead(match: Match, seat: int, move: Move) -> float:
    """How far ahead a seat ends after a move, if everyone then makes their best-ranked moves."""
    match.play(seat, move)
    for _ in range(LONGEST):
        for mover in match.to_act[:1]:
            view = match.view(mover, match.log_length)
            match.play(mover, ranked(view, mover, match.legal_moves(mover))[0])
    scores = [*match.scores]
    return scores.pop(seat) - max(scores)


def hard(turn: Turn) -> Move:
    """It plays out its best few moves, each against the same few deals."""
    moves = ranked(turn.view(turn.log_length), turn.seat, turn.moves)[:CANDIDATES]
    samples = [turn.sample() for _ in range(TRIES // turn.game.seats)]
    return max(moves, key=lambda move: sum(lead(each.copy(), turn.seat, move) for each in samples))


@hookimpl
def tablekit_bots() -> tk.Bots:
    return tk.Bots(own={"easy": easy, "normal": normal, "hard": hard})
