"""What a save says of how a match went, for reports. No replay depends on any of it."""

from typing import Annotated

from msgspec import Meta, Struct

_Count = Annotated[int, Meta(ge=0, le=10**15)]
_Score = Annotated[float, Meta(ge=-1e18, le=1e18)]


class RefusedMove(Struct, frozen=True):
    """What a person tried, and was told."""

    move: str
    reason: str


class MatchSummary(Struct, frozen=True, kw_only=True):
    """A finished match in figures, which stand when its cards or rules have changed."""

    rules: str
    """A digest of the game's code, if that is an author's own."""
    teams: Annotated[int, Meta(ge=1)]
    low_wins: bool
    against_house: bool = False
    winners: tuple[_Count, ...]
    scores: tuple[_Score, ...]
    draw: bool
    sides: tuple[str | None, ...] = ()
    first: _Count | None
    moves: _Count
    choices: _Count
    forced: _Count
    uses: dict[str, dict[str, tuple[_Count, _Count]]]
    """By action and by each card that was legal for it: its plays, and those by a winner.

    The card "" is the action as a whole. An action that was never legal has no cards.
    """


class MoveNote(Struct, frozen=True, omit_defaults=True):
    """What goes with one line of a save."""

    seconds: Annotated[float, Meta(ge=0, le=1e9)] | None = None
    """How long a person thought."""
    refused: tuple[RefusedMove, ...] = ()
    """What they tried first."""
    summary: MatchSummary | None = None
    """On the last line of each match."""
