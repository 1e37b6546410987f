"""A finished match, step by step, and the coach's advice on it."""

from collections.abc import Sequence

from tablekit import Game, GameError
from tablekit.driver.coaching import Advice
from tablekit.web.protocol.edits import SceneEdits
from tablekit.web.protocol.frames import Frame, game_frame
from tablekit.web.rooms.catalogue import Catalogue
from tablekit.web.rooms.history import replayed, replaying
from tablekit.web.rooms.room import Room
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
            moments = scenes.of(play.moments((seat, first, bool(steps))))
            steps.append({"log_from": first, "moments": moments, "moves": len(play.steps)})
    game, result = play.match.game, play.match.result
    ending = {"names": play.cast.names, "result": result and result.to_dict()}
    return game, {"game": game_frame(game, catalogue), **ending, "steps": steps}


async def advice_on(room: Room, stored: StoredMatch, seat: int) -> Advice:
    """The advice for a seat, which a worker takes a little further each time that it is asked."""
    services, play = room.services, room.coached
    if not play or play.number != stored.number or len(play.steps) < len(stored.steps):
        play = await services.loading(replayed, services.catalogue, stored, room.history)
    room.coached, seconds = play, services.limits.first_thinking
    choice = await services.bot_workers.choice(room.record.code, play, seat, seconds, True)
    if not choice.advice:
        raise GameError(f"the coach failed: {choice.error}")
    return choice.advice
