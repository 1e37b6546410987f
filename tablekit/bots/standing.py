"""How well a seat stands, on one scale for every game."""

from collections.abc import Sequence
from functools import lru_cache
from math import fsum
from operator import sub

from tablekit import Game, Match, Result
from tablekit.core.internal import sides_of

_HALF_WAY = 20
"""The lead in points that counts as half a win, where the game scores no position."""


def standing(match: Match, seat: int) -> float:
    """The game's score of the position, or else the lead in points; 1 more if won, less if lost."""
    score = match.evaluate(seat)
    if score is None:
        lead = lead_of(match, seat)
        score = lead / (abs(lead) + _HALF_WAY)
    return score + side_outcome(match, seat)


def side_outcome(match: Match, seat: int) -> float:
    """The best outcome on a seat's side, since a partner's win is its own; until the end, 0."""
    if not (result := match.result):
        return 0
    own, rivals = parties(match, seat)
    is_tied = rivals and len(result.winners) == match.game.seats
    return 0 if is_tied else max(outcome_of(result, each) for each in own)


def outcome_of(result: Result, seat: int) -> float:
    """1 for a win, 0 for a draw and -1 for a loss, with other places spaced evenly between."""
    if result.places and max(result.places) > 1 and not result.draw:
        return 1 - 2 * (result.places[seat] - 1) / (max(result.places) - 1)
    return 1 if seat in result.winners else 0 if result.draw else -1


def has_sides(game: Game) -> bool:
    """Whether seats play against each other."""
    return len(game.seating.teams) > 1 and not game.about.against_house


def lead_of(match: Match, seat: int, start: Sequence[float] = ()) -> float:
    """By how many points a seat's side is better than its rivals, a head, since some scores."""
    points = tuple(map(sub, match.scores, start)) if start else match.scores
    own, rivals = parties(match, seat)
    lead = fsum([points[each] for each in own]) / len(own)
    lead -= fsum([points[each] for each in rivals]) / max(len(rivals), 1)
    return -lead if match.game.about.low_wins else lead


def parties(match: Match, seat: int) -> tuple[list[int], list[int]]:
    """The seats that one now plays with, itself among them, and those that it plays against."""
    return _parties(match.game, seat, sides_of(match))


@lru_cache(maxsize=1_024)
def _parties(game: Game, seat: int, sides: tuple[str | None, ...]) -> tuple[list[int], list[int]]:
    seats, team = game.seating.seats, game.seating.team
    if sides and sides[seat]:
        own = [each for each in seats if sides[each] == sides[seat]]
    else:
        own = [each for each in seats if team(each) == team(seat)]
    return own, [each for each in seats if each not in own and not game.about.against_house]
