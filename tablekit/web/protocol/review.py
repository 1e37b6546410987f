"""A finished match, step by step."""

from collections.abc import Sequence

from tablekit.core.play.game import Game
from tablekit.web.protocol.edits import SceneEdits
from tablekit.web.protocol.frames import Frame, game_frame
from tablekit.web.rooms.catalogue import Catalogue
from tablekit.web.rooms.history import replaying
from tablekit.web.storage.store import PastMatch, StoredMatch


def review_of(
    catalogue: Catalogue, stored: StoredMatch, history: Sequence[PastMatch], seat: int | None
) -> tuple[Game, Frame]:
    """A match's game, and what a seat was shown at its start and at each revision."""
    steps: list[Frame] = []
    scenes = SceneEdits()
    for play in replaying(catalogue, stored, history):
        if play.revision == len(steps):
            first = play.changed_since(play.revision - 1) if steps else 0
            moments = play.moments((seat, first, bool(steps)))
            steps.append({"log_from": first, "moments": scenes.of(moments)})
    game, result = play.match.game, play.match.result
    ending = {"names": play.cast.names, "result": result and result.to_dict()}
    return game, {"game": game_frame(game, catalogue), **ending, "steps": steps}
