"""Questions, sets and text, in both versions of the protocol."""

import json
import random

import pytest

import tablekit
from tests.toys import EXAMPLES
from tests.web.audit import audit
from tests.web.guests import Guest, Refused, party, save_of
from tests.web.servers import POUNCE


def seed_with_the_dog_at(seat):
    game = tablekit.load(POUNCE)
    holds = lambda seed: game.start(seed).view(seat).zones[f"pet:{seat}"][0].name  # noqa: E731
    return next(seed for seed in range(2**70, 2**71) if holds(seed) == "dog")


@pytest.mark.parametrize("game", EXAMPLES)
def test_every_example_is_played_to_its_end_in_either_version(site, game):
    guests, rng = party(site, game), random.Random(1)
    guests[0].leave()
    guests[0] = guests[0].again(protocol=1)
    while not guests[0].look().match["result"]:
        guest = rng.choice(guests)
        if move := guest.any_move(rng):
            guest.play(move)
    for guest in guests:  # Some of each one's frames, as an audit of a question is slow.
        guest.look().frames[2:] = guest.frames[2::7]
    assert audit(save_of(guests[0]).text, [*enumerate(g.frames for g in guests)], EXAMPLES[game])


def test_any_number_of_thirty_cards_makes_a_small_frame_in_either_version(site):
    new = party(site, "pounce")[0]
    old = new.again(protocol=1)
    assert (100 <= len(old.legal) <= 200, new.legal) == (True, [])
    sizes = [len(json.dumps(guest.match, separators=(",", ":"))) for guest in (old, new)]
    assert max(sizes) < 50_000
    draft = new.draft("discard", *(f"junk{number}" for number in range(29)))
    assert [each["pick"]["value"] for each in draft["options"]] == ["junk29"]
    assert new.play(draft["move"]).match["revision"] == 1


def test_a_draft_is_only_for_the_seat_that_faces_it_now(site):
    ann, bo, *_ = party(site, "pounce")
    for guest, turn, values, reason in [
        (bo, "1.0", [], "not your turn"),
        (ann, "1.9", [], "the table has changed"),
        (ann, "1.0", ["cat"], "cannot be chosen now"),
        (Guest(site, ann.code), "1.0", [], "you have no seat"),
    ]:
        with pytest.raises(Refused, match=reason):
            guest.ask("draft", turn=turn, action="discard", values=values)


def test_anothers_pass_does_not_make_an_answer_stale_or_show_who_could_answer(site):
    ann, bo, cy, _ = party(site, "pounce", seed=seed_with_the_dog_at(3))
    waiting = ann.play("discard junk1").scene
    turn = cy.look().match["turn"]
    bo.look().play("pass")
    assert (ann.look().scene, cy.look().match["turn"]) == (waiting, turn)
    assert [left is not None for left in ann.match["clocks"]["left"]] == [False, True, True, True]
    assert len(set(ann.match["clocks"]["left"][1:])) == 1
    assert "pounce" in json.dumps(cy.play("pounce").match["moments"][0]["log"]).lower()


def test_a_chance_closes_by_itself_and_looks_the_same_whoever_could_have_taken_it(serve):
    site, seen = serve(to_speak=0.5), []
    for seat in (1, 3):
        ann, *_ = party(site, "pounce", seed=seed_with_the_dog_at(seat))
        ann.play("discard junk1").wait_for(lambda guest: guest.actions)
        frames = [frame for frame in ann.frames if frame["type"] == "match"]
        seen.append([{**frame, "clocks": None} for frame in (frames[0], frames[-1])])
        assert {frame["revision"] for frame in frames} <= {0, 1, 3}
    assert seen[0] == seen[1]


def test_a_bot_speaks_only_when_the_chance_closes_though_no_person_could_have(site):
    ann, _ = party(site, "pounce", people=2, seed=seed_with_the_dog_at(1))
    ann.play("discard junk1")
    assert not site.registry.rooms[ann.code].bots.is_busy
    assert ann.look().match["revision"] == 1
