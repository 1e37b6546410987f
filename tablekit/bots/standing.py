"""How well a seat stands, on one scale for every game."""

from math import fsum

from tablekit.core.play.match import Match

_HALF_WAY = 20
"""The lead in points that counts as half a win, where the game scores no position."""


def standing(match: Match, seat: int) -> float:
    """The game's score of the position, or else the lead in points; 1 more if won, less if lost."""
    score = match.evaluate(seat)
    if score is None:
        points, rivals = match.scores, match.game.seating.opponents(seat)
        lead = points[seat] - fsum(points[rival] for rival in rivals) / max(len(rivals), 1)
        score = (-lead if match.game.about.low_wins else lead) / (abs(lead) + _HALF_WAY)
    if result := match.result:
        return score + (1 if seat in result.winners else 0 if result.draw else -1)
    return score
