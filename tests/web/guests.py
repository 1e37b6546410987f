"""Clients of the protocol, written from docs/protocol.md."""

import copy
import json
from contextlib import suppress
from itertools import count

import attrs
import httpx2
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.web.servers import PATIENCE

SEED = 3**70


class Refused(Exception):
    """The server's reason for refusing a request, or for closing the connection."""


def fetch(site, route, method="GET", **details):
    url = f"http://127.0.0.1:{site.port}/{route}"
    return httpx2.request(method, url, timeout=PATIENCE, trust_env=False, verify=False, **details)


def socket_to(site, code, **details):
    url = f"ws://127.0.0.1:{site.port}/api/tables/{code}/socket"
    limits = {"open_timeout": PATIENCE, "max_size": None, "max_queue": None, "close_timeout": 1}
    return connect(url, proxy=None, ping_interval=None, **limits | details)


class Decoder:
    """Makes whole frames of those that one connection of protocol 2 receives."""

    def __init__(self):
        self.scene = self.controls = None

    def whole(self, frame):
        if "moments" not in frame:
            return frame
        moments = []
        for moment in frame["moments"]:
            if moment["scene"] is not None:
                self.scene = edited(self.scene, moment["scene"])
            moments.append({**moment, "scene": None if moment["scene"] is None else self.scene})
        self.controls = edited(self.controls, frame.get("controls", []))
        return {**frame, "moments": moments, "controls": self.controls}


def edited(value, edits):
    root = [value]
    for path, *change in edits:
        holder, key = root, 0
        for step in path:
            holder[key] = copy.copy(holder[key])
            holder, key = holder[key], step
        if len(change) == 1:
            holder[key] = change[0]
        else:
            start, count, items = change
            holder[key] = [*holder[key][:start], *items, *holder[key][start + count :]]
    return root[0]


class Guest:
    """One connection, which speaks as the page does unless it is given another `protocol`.

    The latest frame of each type is an attribute, and all are in `frames`.
    """

    everyone = []  # noqa: RUF012 (so that a fixture can close them)

    def __init__(self, site, code, token=None, cursor=None, protocol=2, **details):
        self.site, self.code, self.frames, self.match = site, code, [], None
        self._ids, self._decoder = count(1), Decoder() if (protocol or 1) > 1 else None
        self.received = 0
        self.socket = socket_to(site, code, **details).__enter__()
        self.everyone.append(self)
        with suppress(ConnectionClosed):  # The reason is still there to be read.
            version = {"protocol": protocol} if protocol else {}
            self.send(type="hello", token=token, cursor=cursor, **version)
        self.token = self.read()["token"]
        self.look()

    def send(self, **message):
        self.socket.send(json.dumps(message))

    def read(self):
        frame = json.loads(text := self.socket.recv(PATIENCE))
        frame = self._decoder.whole(frame) if self._decoder else frame
        self.received += len(text)
        self.frames.append(frame)
        if frame["type"] == "closed":
            raise Refused(frame["reason"])
        if frame["type"] in ("game", "table", "match"):
            setattr(self, frame["type"], frame)
        return frame

    def answer(self):
        while (frame := self.read())["type"] not in ("done", "refused"):
            continue
        if frame["type"] == "refused":
            raise Refused(frame["reason"])

    def ask(self, type, **fields):
        self.send(type=type, id=next(self._ids), **fields)
        self.answer()
        return self

    def look(self):
        """Catch up with all that has happened."""
        return self.ask("ping")

    def wait_for(self, condition):
        while not condition(self):
            self.read()
        return self

    def play(self, move):
        return self.ask("move", turn=self.match["turn"], move=move)

    def leave(self):
        self.socket.close()

    def gone(self, witness):
        """Leave, and wait until someone who stays has heard of it."""
        self.leave()
        witness.wait_for(lambda each: not each.table["seats"][self.table["seat"]]["here"])

    def again(self, **details):
        """The same person on a new connection."""
        return Guest(self.site, self.code, self.token, **details)

    def draft(self, action, *values):
        self.ask("draft", turn=self.match["turn"], action=action, values=values)
        return self.frames[-1]["answer"]

    def any_move(self, rng):
        """A legal move, made piece by piece if need be, or None if there is none."""
        actions = self.look().actions
        stepwise = [each["name"] for each in actions if each["stepwise"] and not each["refusal"]]
        if not stepwise or (self.legal and rng.random() < 0.5):
            return rng.choice(self.legal) if self.legal else None
        action, values = rng.choice(stepwise), []
        while True:
            draft = self.draft(action, *values)
            following = [each["pick"]["value"] for each in draft["options"] if not each["refusal"]]
            if draft["move"] and (not following or rng.random() < 0.5):
                return draft["move"]
            values.append("my own words" if draft["text"] else rng.choice(following))

    @property
    def scene(self):
        return self.match["moments"][-1]["scene"]

    @property
    def actions(self):
        return self.match["controls"]["actions"] if self.match["controls"] else []

    @property
    def legal(self):
        """The legal moves that are listed, which those of a stepwise action are not."""
        return [
            a["move"] for action in self.actions for a in action["attempts"] if not a["refusal"]
        ]

    @property
    def taken(self):
        return [attempt["move"] for attempt in self.match["controls"]["taken"]]

    @property
    def names(self):
        return [seat["name"] for seat in self.table["seats"]]


def host_of(site, game, **setup):
    """Whoever has just opened a table."""
    opened = fetch(site, "api/tables", "POST", json={"game": game}).json()
    return Guest(site, opened["code"], opened["token"]).ask("set_up", **setup)


def party(site, game, people=None, bot="random", seed=SEED, names=(), **setup):
    """A match that has begun: so many people, or a full table, in seat order from the host."""
    host = host_of(site, game, **setup)
    seats = len(host.table["seats"])
    guests = [host, *(Guest(site, host.code) for _ in range((people or seats) - 1))]
    for seat, guest in enumerate(guests):
        guest.ask("sit", name=names[seat] if names else f"Person {seat + 1}", seat=seat)
    for seat in range(len(guests), seats):
        host.ask("give", seat=seat, bot=bot)
    if seed is not None:  # No browser can choose it, so it is put where `--seed` puts it.
        room = site.registry.rooms[host.code]
        room.record = attrs.evolve(room.record, seed=seed)
    host.ask("start")
    return [guest.look() for guest in guests]


def play_out(guests, rng, take_backs=0):
    """People at every seat play at random to the end, and take back a share of their moves."""
    while movers := [guest for guest in guests if guest.look().actions]:
        mover = rng.choice(movers)
        mover.play(mover.any_move(rng))
        if take_backs and mover.taken and rng.random() < take_backs:
            mover.ask("take_back", turn=mover.match["turn"])


def save_of(guest, number=1):
    return fetch(
        guest.site, f"api/tables/{guest.code}/saves/{number}?key={guest.table['download_key']}"
    )


def drawings_in_hand(guest):
    stacks = (stack for area in guest.scene["own"]["areas"] for stack in area["stacks"])
    keys = [face["key"] for stack in stacks for face in stack["cards"]]
    return [fetch(guest.site, f"api/tables/{guest.code}/drawings/{key}").text for key in keys]


def said(guest):
    """The sentences of someone's log."""
    return [line["text"] for line in log_of(guest.look().frames)]


def log_of(frames):
    """The log as a client has it after these frames."""
    log = []
    for frame in frames:
        if frame["type"] == "match":
            log = [line for line in log if line["index"] < frame["log_from"]]
            log += [line for moment in frame["moments"] for line in moment["log"]]
    return log
