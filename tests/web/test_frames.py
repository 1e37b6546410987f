"""What reaches a browser, and what never does."""

import copy
import json
import random
from io import StringIO

import pytest

import tablekit
from tests.driving import BUNDLED
from tests.toys import TOYS
from tests.web.audit import audit
from tests.web.guests import Guest, Refused, host_of, log_of, party, play_out, save_of
from tests.web.servers import SERVED_TOYS, SHORT


def stacks_of(frames, name):
    """Every stack of a zone that any of these frames draws, with its key."""
    scenes = [m["scene"] for f in frames if f["type"] == "match" for m in f["moments"]]
    holders = [h for s in scenes if s for h in (s, s["own"], *s["others"]) if h]
    return [k for h in holders for a in h["areas"] if a["name"] == name for k in a["stacks"]]


@pytest.mark.parametrize("game", [*BUNDLED, *TOYS])
def test_every_frame_holds_only_what_its_viewer_may_know(site, game):
    options = {"patience": 4} if game == "couch-skeletons" else SHORT.get(game, {})
    guests, rng = party(site, game, options=options), random.Random(1)
    watcher = Guest(site, guests[0].code)
    play_out(guests, rng, take_backs=0.15)
    late = guests[-1].again()
    viewers = [*enumerate(guests), (None, watcher.look()), (len(guests) - 1, late)]
    shown = audit(save_of(late).text, [(s, g.frames) for s, g in viewers], SERVED_TOYS.get(game))
    assert shown > watcher.match["revision"] > 0


def test_the_audit_notices_a_leak(site):
    ann, bo = guests = party(site, "goofspiel")
    play_out(guests, random.Random(1))
    save = save_of(ann).text
    first = next(frame for frame in ann.frames if frame["type"] == "match")
    theirs = next(frame for frame in bo.frames if frame["type"] == "match")
    hand, log = copy.deepcopy(first), copy.deepcopy(first)
    hand["moments"][0]["scene"]["others"] = [theirs["moments"][0]["scene"]["own"]]
    log["moments"][0]["log"].append({"index": 0, "text": "Person 2 will bid 3"})
    seed = {**ann.table, "fault": str(json.loads(save.splitlines()[0])["seed"])}
    assert audit(save, [(0, [first, ann.table])]) == 1
    for leak in (hand, log, seed, {**first, "history": []}):
        with pytest.raises(AssertionError):
            audit(save, [(0, [leak])])


def test_no_hand_but_ones_own_is_ever_drawn_and_a_spectator_sees_none(site):
    guests = party(site, "hearts", options={"hands": 1})
    watcher = Guest(site, guests[0].code)
    play_out(guests, random.Random(2))
    for guest, own in [(guests[2], {"hand:2"}), (watcher.look(), set())]:
        assert {stack["key"] for stack in stacks_of(guest.frames, "hand") if stack["cards"]} == own


def test_two_deals_look_the_same_to_a_spectator_so_no_hidden_card_has_an_identity(site):
    one, other = (Guest(site, party(site, "hearts", seed=n)[0].code) for n in (1, 2))
    assert one.match == other.match


def test_a_pick_that_was_taken_back_is_never_named_to_anyone_else(site):
    ann, bo = party(site, "compatibility", seats=2, options={"track": [1], "topics": ["Tea"]})
    ann.play("pick lighthouse").ask("take_back", turn=ann.match["turn"])
    watcher = Guest(site, ann.code)
    for guest in (ann, bo):
        guest.look().play("pick owl").play("lock")
    assert "owl" in json.dumps(watcher.look().frames)
    assert "lighthouse" not in json.dumps([watcher.frames, log_of(bo.frames)])


def test_each_line_of_the_log_is_sent_once_even_over_a_new_connection(site):
    ann, bo = party(site, "goofspiel")
    for number in range(1, 14):
        ann.look().play(f"bid {number}")
        bo.look().play(f"bid {14 - number}")
        if number == 6:
            before = ann.frames
            ann = Guest(site, ann.code, ann.token, cursor=ann.match["cursor"])
    frames = [frame for frame in before + ann.look().frames if frame["type"] == "match"]
    sent = [line["index"] for f in frames for moment in f["moments"] for line in moment["log"]]
    assert sent == sorted(set(sent))
    assert sum(bool(line["columns"]) for line in log_of(frames)) == 13


def test_a_client_that_missed_moves_and_take_backs_does_not_drift(site):
    ann, bo = party(site, "compatibility", seats=2)
    bo.play("pick owl")
    ann.look().play("pick cat").leave()
    bo.look().ask("take_back", turn=bo.match["turn"])
    bo.play("pick dog")
    back, fresh = Guest(site, ann.code, ann.token, ann.match["cursor"]), ann.again()
    texts = [[line["text"] for line in log_of(f)] for f in (ann.frames + back.frames, fresh.frames)]
    assert texts[0] == texts[1]
    assert (back.scene, back.match["controls"]) == (fresh.scene, fresh.match["controls"])


@pytest.mark.parametrize("cursor", ["1/1/0", "2/0/0", "1/0/99", "1/0/-1", "1/0/²", "nonsense"])
def test_a_cursor_that_is_not_this_viewers_brings_the_whole_log(site, cursor):
    ann, _ = party(site, "goofspiel")
    assert Guest(site, ann.code, ann.token, cursor).match["log_from"] == 0


def test_a_pause_is_sent_with_the_table_as_it_stood(site):
    guests = party(site, "hearts", options={"hands": 1})
    play_out(guests, random.Random(3))
    assert sum(stack["count"] == 4 for stack in stacks_of(guests[0].frames, "trick")) == 13


def test_a_save_can_be_downloaded_only_once_its_match_is_over(site):
    ann, bo = guests = party(site, "goofspiel")
    assert save_of(ann).status_code == 404
    play_out(guests, random.Random(4))
    scores = ann.match["result"]["scores"]
    ann.ask("start")
    assert [save_of(bo, number).status_code for number in (2, 3, "x", "9" * 30)] == [404] * 4
    first = save_of(bo)
    assert first.headers["content-disposition"].endswith(f'"goofspiel-{ann.code}-1.jsonl"')
    assert list(tablekit.resume(StringIO(first.text)).result.scores) == scores
    ann.ask("lobby")
    assert save_of(bo, 2).status_code == 404


def test_a_save_of_a_game_from_a_file_does_not_say_where_the_file_is(site):
    guests = party(site, "golf")
    play_out(guests, random.Random(5))
    assert json.loads(save_of(guests[0]).text.splitlines()[0])["file"] == "golf.py"


def test_an_error_in_a_game_reaches_the_servers_log_and_no_browser(site, caplog):
    ann, bo = party(site, "trouble")
    with pytest.raises(Refused, match="the game's code failed"):
        ann.play("explode")
    ann.play("jam").look()
    assert "the game's code failed" in bo.look().table["fault"]
    assert "a secret in an error" in caplog.text
    seed = str(site.registry.rooms[ann.code].play.match.seed)
    assert not any(word in json.dumps(ann.frames + bo.frames) for word in ("a secret", seed))
    assert ann.ask("lobby").table["fault"] == ""


@pytest.mark.parametrize("game", ["hearts", "compatibility"])
def test_the_edits_of_version_2_give_the_frames_of_version_1_in_far_fewer_bytes(site, game):
    guests, rng = party(site, game, options=BUNDLED[game]), random.Random(1)
    old, new = guests[0].again(protocol=1), guests[0].again()
    old.received = new.received = 0
    while movers := [guest for guest in guests if guest.look().legal]:
        mover = rng.choice(movers)
        mover.play(rng.choice(mover.legal))
        if mover.taken and rng.random() < 0.15:
            mover.ask("take_back", turn=mover.match["turn"])
        assert new.look().scene == old.look().scene
        assert new.match["controls"] | {"choices": None} == old.match["controls"]
    assert audit(save_of(new).text, [(0, new.frames)]) > 20
    assert new.received < old.received / 2


def test_a_client_gets_the_latest_version_that_it_asks_for(site):
    code = host_of(site, "hearts").code
    spoken = [Guest(site, code, protocol=n).frames[0]["protocol"] for n in (None, 1, 2, 9)]
    assert spoken == [1, 1, 2, 2]
