"""Questions, sets and text, in both versions of the protocol."""

import json
import random

import pytest

from tests.toys import EXAMPLES
from tests.web.audit import audit
from tests.web.guests import Guest, Refused, party, save_of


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
