"""Checks each frame that someone received against what they may know.

The match is rebuilt from its save. A frame must be just what would be drawn for a sample: a match
that this viewer cannot tell from the real one, in which every secret has been dealt afresh.
"""

import json
import re
from io import StringIO

import attrs
import msgspec

from tablekit.display.choosing.controls import controls_of
from tablekit.display.faces import Cast
from tablekit.display.scene.scenes import scene_of
from tablekit.display.words.narration import narrate
from tablekit.display.words.telling import told
from tablekit.driver.driver import Driver
from tablekit.saves.reading import read
from tablekit.web.rooms.controls import briefly
from tablekit.web.rooms.live_match import LiveMatch
from tablekit.web.storage.record import digest
from tablekit.web.storage.store import StoredMatch, StoredStep

KEYS = {
    "welcome": "protocol token message_size",
    "game": "name title summary players seats leaflet options house_rules bots default_bot looks "
    "awaited solitaire",
    "table": "code link link_is_local match fault seat is_host host seats claims options "
    "may_give_seats word notice move_seconds series played evening download_key downloadable added "
    "hints hint "
    "take_backs",
    "match": "number revision cursor log_from moments result turn controls clocks",
    "done": "id",
    "refused": "id reason",
}


def audit(save, viewers, source=None):
    """`viewers` are pairs of a seat, or None, and its frames. Gives how many showed the match."""
    saved = read(StringIO(save))
    game, seed = saved.load_game(source), saved.header.seed
    cast = Cast.of(game, [player.name for player in saved.header.players])
    steps = [StoredStep(entry.seat, entry.move, "") for _, entry in saved.entries()]
    play = LiveMatch.begin(1, Driver(game, seed, saved.header.players))
    stored = StoredMatch(1, 1, saved.header, True, steps, [])
    states = {each.revision: each for each in (play.copy() for _ in play.replaying(stored))}
    tokens = {f["token"] for _, frames in viewers for f in frames if f["type"] == "welcome"}
    secrets = [str(seed), f"{seed:x}", *tokens, *map(digest, tokens)]
    shown = 0
    for seat, frames in viewers:
        is_listed = any(frame.get("protocol") == 1 for frame in frames)
        for frame in frames:
            assert set(frame) - {"answer"} == {"type", *KEYS[frame["type"]].split()}
            text = json.dumps({**frame, "token": None})
            assert not any(secret in text for secret in secrets)
            if frame["type"] == "match":
                play = states[frame["revision"]]
                if not play.question:  # Those are the matter of test_secrets.py.
                    _check_match(frame, play, seat, cast, is_listed)
                    shown += 1
    return shown


def _check_match(frame, play, seat, cast, is_listed):
    match, shown = play.match, play.showing.match
    sample = match.sample(seat, seed=frame["revision"])
    *pauses, now = frame["moments"]
    paused = shown.pauses(seat, frame["log_from"]) if pauses else []
    since = paused[-1].log_length + 1 if paused else frame["log_from"]
    present = sample.view(seat, since)
    if play.showing.has_asked:  # Its log is numbered without the passes.
        present = attrs.evolve(present, since=since, log=shown.view(seat, since).log)
    for moment, view in zip([*pauses, now], [*paused, present], strict=True):
        assert moment["scene"] in (_plain(scene_of(view, cast)), None)
        # A sample has no rows or sheets, so those are as the real match tells them to this seat.
        said = [line.text for line in narrate(view, cast)]
        real = view if view is not present else shown.view(seat, since)
        lines = [_plain(line) for line in told(shown, real, cast)]
        for line in moment["log"]:
            assert line in lines
            assert line["kind"] == "sheet" or any(line["text"] in each for each in said)
    assert frame["result"] == (match.result and match.result.to_dict())
    assert frame["cursor"] == f"{frame['number']}/{seat}/{frame['revision']}"
    if seat is None:
        assert (frame["controls"], frame["turn"]) == (None, None)
    else:
        assert re.fullmatch(r"\d+\.\d+", frame["turn"])
        own = _plain(controls_of(match, seat, cast))["taken"]
        controls = controls_of(sample, seat, cast, is_listed)
        sent = _plain(controls if is_listed else briefly(controls))
        assert frame["controls"] == {**sent, "taken": own}


def _plain(thing):
    return json.loads(msgspec.json.encode(thing))
