"""A question that seats may let go by: who is waited for, for how long, and what is kept."""

import json
import random
import shutil
import time
from io import StringIO
from pathlib import Path

import pytest

import tablekit as tk
from tablekit.core.internal import Showing
from tablekit.web.storage.database import FILE
from tests.core.test_questions import asking
from tests.web.guests import Guest, Refused, party, play_out, said, save_of
from tests.web.servers import POUNCE, in_thread

EVERYTHING = " ".join(["discard", *(f"junk{number}" for number in range(30))])


def pounce(site, cats, people=None):
    """A table of Pounce at which just these seats have a cat."""
    game = tk.load(POUNCE)

    def holders(match):
        return [n for n in (1, 2, 3) if match.view(n).zones[f"pet:{n}"][0].name == "cat"]

    seed = next(seed for seed in range(999) if holders(game.start(seed)) == cats)
    return party(site, "pounce", people, seed=seed)


def waited_for(guest):
    return [panel["seat"] for panel in guest.look().scene["others"] if panel["to_act"]]


def test_all_who_are_asked_are_waited_for_and_no_pass_sends_anyone_else_a_frame(site):
    ann, bo, cy, di = pounce(site, cats=[1, 2])
    ann.play("discard junk1")
    assert (di.look().legal, bo.look().legal) == (["pass"], ["pounce", "pass"])
    cy.look()
    before = [[f for f in guest.frames if f["type"] == "match"] for guest in (ann, cy)]
    assert (bo.play("pass").legal, di.play("pass").legal, waited_for(ann)) == ([], [], [1, 2, 3])
    assert [[f for f in g.look().frames if f["type"] == "match"] for g in (ann, cy)] == before
    assert len(set(ann.match["clocks"]["left"][1:])) == 1
    assert "Person 3: pounce" in said(cy.play("pounce"))


def test_no_request_tells_that_the_match_has_run_on_or_is_over(site):
    def answers(cats):
        ann, bo, *others = pounce(site, cats)
        ann.play(EVERYTHING)
        others[0].look().play("pass")
        found = [save_of(ann).status_code, ann.look().table["played"], ann.match["result"]]
        for guest, kind, fields in [
            (ann, "take_back", {}),
            (ann, "move", {"move": "discard"}),
            (ann, "draft", {"action": "discard", "values": []}),
            (bo, "move", {"move": "pounce"}),
        ]:
            with pytest.raises(Refused) as refusal:
                guest.ask(kind, turn=guest.look().match["turn"], **fields)
            found.append(str(refusal.value))
        for guest in (bo, others[1]):
            guest.look().play("pass")
        moves = [json.loads(line)["move"] for line in save_of(ann).text.splitlines()[2:]]
        assert moves == ["pass"] * len(cats)
        return found, ann.look().match["revision"], ann.table["played"]

    assert answers([]) == answers([2, 3])


@pytest.mark.parametrize("cats", [[], [2]])
def test_a_chance_closes_by_itself_but_never_at_once(serve, cats):
    ann, *_ = pounce(serve(to_speak=0.5), cats)
    began = time.monotonic()
    ann.play("discard junk1").wait_for(lambda guest: guest.actions)
    assert (time.monotonic() - began > 0.1, ann.match["revision"]) == (True, 2)


def test_the_table_passes_for_someone_at_a_moment_that_varies_and_is_mostly_early(site):
    ann, *_ = pounce(site, cats=[])
    ann.play("discard junk1")
    room, shares = site.registry.rooms[ann.code], []
    for room.bots._salt in range(100):
        (moment,) = set(room.bots._deadlines().values())
        shares.append((moment - room.started[1]) / room.time_allowed)
    shares.sort()
    assert shares[0] < shares[50] < 0.5 < shares[-1] <= 1.001


@pytest.mark.parametrize("cats", [[], [2, 3]])
def test_bots_speak_after_the_people_and_take_their_time_whatever_they_hold(serve, cats):
    site = serve(pace=0.2)
    ann, bo = pounce(site, cats, people=2)
    ann.play("discard junk1")
    assert not site.registry.rooms[ann.code].bots.is_busy
    began = time.monotonic()
    bo.look().play("pass").wait_for(lambda guest: guest.match["revision"] > 1)
    assert (time.monotonic() - began > 0.2, bo.match["revision"]) == (True, 2)


def test_someone_alone_with_bots_is_not_asked_in_vain_unless_another_is_watching(site):
    def is_asked_in_vain(watchers):
        (ann,) = party(site, "durak", people=1, seed=1, seats=2)
        for _ in range(watchers):
            Guest(site, ann.code)
        rng = random.Random(1)
        while not ann.wait_for(lambda guest: guest.actions or guest.match["result"]).match[
            "result"
        ]:
            if [each["name"] for each in ann.actions] == ["pass"]:
                return True
            ann.play(ann.any_move(rng))
        return False

    assert (is_asked_in_vain(0), is_asked_in_vain(1)) == (False, True)


def test_a_restart_neither_closes_a_question_that_nobody_can_answer_nor_opens_it_again(tmp_path):
    with in_thread(tmp_path) as site:
        guests = pounce(site, cats=[])
        guests[0].play("discard junk1")
    with in_thread(tmp_path, port=site.port):
        ann, *others = (guest.again() for guest in guests)
        assert (waited_for(ann), ann.match["revision"]) == ([1, 2, 3], 1)
        for guest in others:
            guest.play("pass")
        ann.look()
    with in_thread(tmp_path, port=site.port):
        back = ann.again()
        assert (back.scene, back.match["turn"]) == (ann.scene, ann.match["turn"])


def test_a_released_database_opens_in_the_middle_of_a_question_of_duraks(tmp_path):
    shutil.copy(Path(__file__).with_name("schemas") / "2-durak.sqlite3", tmp_path / FILE)
    released = tk.resume(Path(__file__).with_name("schemas") / "2-durak.jsonl")
    assert released.view(None).question
    with in_thread(tmp_path) as site:
        guests = [Guest(site, "FFFFFF", letter * 32) for letter in "ABCD"]
        able = [seat for seat, guest in enumerate(guests) if len(guest.actions) > 1]
        assert tuple(able) == released.to_act
        play_out(guests, random.Random(1))
        whole = tk.resume(StringIO(save_of(guests[0]).text))
    assert whole.result and whole.history[: len(released.history)] == released.history


@tk.action()
def shout(table, seat):
    """Say something."""


@tk.action(card=tk.CardIn("hand"))
def drop(table, seat, card):
    """Drop a card."""
    table.move(card, table["pile"])


def remembering(table):
    holds = table["hand", 1][0] is None
    return table.ask(1, shout, only=lambda: holds, optional=True)


@pytest.mark.parametrize(
    ("question", "is_waited_for"),
    [
        (lambda table: table.ask(1, drop, only=lambda card: False, optional=True), True),
        (
            lambda table: table.ask(
                1, shout, only=lambda: table.counters["role"] == 1, optional=True
            ),
            True,
        ),
        (lambda table: table.ask_each([1], shout, only=lambda: bool(table.counters["role"])), True),
        (remembering, True),
        (
            lambda table: table.ask(
                1, shout, only=lambda: len(table["hand", 1]) > 99, optional=True
            ),
            False,
        ),
        (
            lambda table: table.ask(
                1,
                shout,
                only=lambda: any(card.name == "?" for card in table["pile"]),
                optional=True,
            ),
            False,
        ),
        (lambda table: table.ask(1, drop, only=lambda card: False), False),
    ],
)
def test_a_seat_with_no_answer_is_waited_for_unless_all_can_see_that(question, is_waited_for):
    role = tk.Counter("role", 0, seen_by=tk.NOBODY, values=(0, 1))
    match, _ = asking(question, more_zones=[role], questions=[shout, drop])
    match.pauses(None)
    assert not match.view(None).question
    assert Showing(match).caught_up(match).waiting == (1,) * is_waited_for
