"""Whatever happens to people, phones and the server, those who are left can finish the match."""

import json
import random
import socket
from contextlib import suppress

import attrs

from tests.web.guests import Guest, Refused, party, save_of
from tests.web.servers import BRISK_COMMAND, Command, until

KILLS, EVENTS = 3, 12
TABLES = [
    ("goofspiel", {"seats": 2}),
    ("goofspiel", {"seats": 3, "people": 1, "best_of": 3}),
    ("goofspiel", {"seats": 3}),
    ("couch-skeletons", {"options": {"highest": 5, "patience": 4}}),
    ("compatibility", {"options": {"track": [3] * 30, "rounds": 2}, "people": 3}),
    ("hearts", {"options": {"hands": 1}, "people": 2}),
]


@attrs.define(eq=False)
class Person:
    name: str
    phone: Guest
    state: str = "playing"
    """Or else `idle`, which is connected, or `away`."""


class Evening:
    """One table's people. They use nothing but the protocol and what the server printed."""

    def __init__(self, server, rng, game, setup):
        guests = party(server, game, seed=None, **setup)
        self.server, self.rng, self.code = server, rng, guests[0].code
        self.people = [Person(g.names[g.table["seat"]], g) for g in guests]
        self.chooser = random.Random(0)  # Apart, as what is legal depends on how quick bots are.
        self.acknowledged, self.latest, self.happened = [], 0, set()

    def those(self, *states):
        return [each for each in self.people if each.state in states]

    def happen(self):
        person = self.rng.choice(self.people)
        if person.state != "playing":
            return self.rng.choice([self.come_back, lambda _: None])(person)
        events = [self.leave, self.wander_off, self.lose_phone, self.stand, self.clock, self.invite]
        event = self.rng.choice([*events, *[self.move] * 10])
        self.happened.add(event.__name__)
        with suppress(Refused):
            event(person)
        return None

    def move(self, person):
        phone = person.phone.look()
        if phone.legal:
            phone.play(move := self.chooser.choice(phone.legal))
            self.acknowledged.append((phone.table["seat"], move))
            self.latest = phone.match["revision"]

    def leave(self, person):
        person.phone.leave()
        person.state = "away"

    def wander_off(self, person):
        person.state = "idle"

    def come_back(self, person):
        person.phone.leave()
        person.phone, person.state = person.phone.again(), "playing"

    def stand(self, person):
        person.phone.ask("stand")

    def clock(self, person):
        person.phone.ask("set_clock", seconds=self.rng.choice([1, None]))

    def invite(self, person):
        """Someone comes late, and asks for a bot's seat."""
        seats = person.phone.look().table["seats"]
        if free := [n for n, seat in enumerate(seats) if seat["bot"] and not seat["held"]]:
            late = Person(f"Late {len(self.people)}", Guest(self.server, self.code))
            self.people.append(late)
            self.seat(late, free[0])

    def lose_phone(self, person):
        old = person.phone.look()
        old.socket.socket.shutdown(socket.SHUT_RDWR)
        person.phone, seat = Guest(self.server, self.code), old.table["seat"]
        if self.rng.random() < 0.4:
            person.phone.ask("recover", word=old.table["word"])
        else:
            person.phone.wait_for(lambda guest: not guest.table["seats"][seat]["here"])
            self.seat(person, seat)
        assert person.phone.look().table["seat"] == seat

    def seat(self, person, seat):
        """Ask whoever can allow it or, if nobody is there, use the owner's word."""
        (claim,) = person.phone.ask("sit", name=person.name, seat=seat).table["claims"]
        for other in self.those("playing"):
            with suppress(Refused):
                return other.phone.ask("give", seat=seat, claim=claim["claim"])
        return person.phone.ask("recover", word=self.server.owners_word)

    def reconnect(self):
        for person in self.those("playing", "idle"):
            person.phone = person.phone.again()
            assert person.phone.match["revision"] >= self.latest

    def finish(self):
        if not self.those("playing"):
            self.come_back(self.rng.choice(self.people))
        leader = self.rng.choice(self.those("playing")).phone
        until(lambda: self.press_on(leader))
        leader.ask("lobby")
        lines = map(json.loads, save_of(leader).text.splitlines()[1:])
        saved = iter([(line["seat"], line.get("move")) for line in lines])
        assert all(move in saved for move in self.acknowledged)  # And in the same order.

    def press_on(self, leader):
        if not leader.look().table["is_host"]:
            with suppress(Refused):
                leader.ask("nudge").ask("become_host")
        for person in self.those("playing"):
            with suppress(Refused):
                self.move(person)
        playing = {person.phone.table["seat"] for person in self.those("playing")}
        for seat, there in enumerate(leader.table["seats"]):
            if seat not in playing and not there["bot"]:
                with suppress(Refused):
                    kind, bot = ("move_for", {}) if there["here"] else ("give", {"bot": "random"})
                    leader.ask(kind, seat=seat, **bot)
        assert leader.table["fault"] == ""
        return leader.match["result"] and leader.table["is_host"]


def test_those_who_are_left_can_always_finish_and_no_acknowledged_move_is_lost(tmp_path):
    with Command("--data", tmp_path, command=BRISK_COMMAND) as server:
        evenings = [Evening(server, random.Random(n), *table) for n, table in enumerate(TABLES)]
        for _ in range(KILLS):
            for evening in evenings * EVENTS:
                evening.happen()
            server.kill()
            server.start()
            for evening in evenings:
                evening.reconnect()
        for evening in evenings:
            evening.finish()
    assert len(set().union(*(evening.happened for evening in evenings))) == 7
    assert sum(len(evening.acknowledged) for evening in evenings) > 20
