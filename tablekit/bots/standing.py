"""How well a seat stands, on one scale for every game."""

from functools import lru_cache
from math import fsum
from statistics import fmean

from tablekit.core.internal import sides_of
from tablekit.core.play.game import Game
from tablekit.core.play.match import Match
from tablekit.core.result import Result

_HALF_WAY = 20
"""The lead in points that counts as half a win, where the game scores no position."""


def standing(match: Match, seat: int) -> float:
    """The game's score of the position, or else the lead in points; 1 more if won, less if lost."""
    score = match.evaluate(seat)
    if score is None:
        lead = lead_of(match, seat)
        score = lead / (abs(lead) + _HALF_WAY)
    return score + outcome_of(match.result, seat) if match.result else score


def outcome_of(result: Result, seat: int) -> float:
    """1 for a win, 0 for a draw and -1 for a loss, with other places spaced evenly between."""
    if result.places and max(result.places) > 1 and not result.draw:
        return 1 - 2 * (result.places[seat] - 1) / (max(result.places) - 1)
    return 1 if seat in result.winners else 0 if result.draw else -1


def has_sides(game: Game) -> bool:
    """Whether seats play against each other."""
    return len(game.seating.teams) > 1 and not game.about.against_house


def lead_of(match: Match, seat: int) -> float:
    """By how many points a seat is better than the mean of its rivals, if it has any."""
    return _lead(match.game, match.scores, seat, sides_of(match))


@lru_cache(maxsize=1_024)
def _lead(game: Game, points: tuple[float, ...], seat: int, sides: tuple[str | None, ...]) -> float:
    rivals = [] if game.about.against_house else game.seating.opponents(seat)
    own = points[seat]
    if sides and sides[seat]:
        rivals = [each for each in rivals if sides[each] != sides[seat]]
        own = fmean(points[each] for each, side in enumerate(sides) if side == sides[seat])
    lead = own - fsum([points[rival] for rival in rivals]) / max(len(rivals), 1)
    return -lead if game.about.low_wins else lead
