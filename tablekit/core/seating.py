"""Who sits where, and with whom."""

import attrs


@attrs.frozen
class Seating:
    """Seats and teams, both counted from 0. Teams alternate, so partners sit opposite."""

    seats: range
    teams: range

    def team(self, seat: int) -> int:
        """The team of a seat. Where all play for themselves, it has the seat's number."""
        return seat % len(self.teams)

    def members(self, team: int) -> range:
        """The seats of a team."""
        return self.seats[team :: len(self.teams)]

    def partners(self, seat: int) -> list[int]:
        """The other seats of a seat's team."""
        return [other for other in self.members(self.team(seat)) if other != seat]

    def opponents(self, seat: int) -> list[int]:
        """The seats of all other teams."""
        return [other for other in self.seats if self.team(other) != self.team(seat)]


# A set of viewers is an int with a bit for each seat. Only ALL includes the spectators.
ALL = -1
_SPECTATOR = 1 << 62


def eye(seat: int | None) -> int:
    """The bit of one viewer."""
    return _SPECTATOR if seat is None else 1 << seat
