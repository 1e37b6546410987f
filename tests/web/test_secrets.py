"""Two matches that differ only in a secret look the same to everyone else, on the wire."""

import random
from itertools import islice

import pytest

import tablekit
from tablekit.core.internal import DECLINE, question_in
from tablekit.driver.driver import Driver
from tablekit.web.rooms.live_match import LiveMatch
from tests.web.guests import Guest, party

MOVES = 60
ASKING = [
    ("durak", {"seats": 2}),
    ("durak", {"seats": 4}),
    ("crazy-eights", {"seats": 3, "house_rules": ["jump-in"]}),
]
"""Games in which it is a secret who can answer."""


def positions(game, moves=MOVES):
    """Points of random matches at which no question is open, each with a seat that is to act."""
    rng, match = random.Random(1), game.start(1)
    for number in range(moves):
        match = game.start(number) if match.result else match
        seat = rng.choice(match.to_act)
        if not question_in(match):
            yield match, seat, rng
        match.play(seat, rng.choice(match.legal_moves(seat)))


def after_all_pass(match, seat, move):
    """The match once a move has been made and nobody has answered, and how many have passed."""
    match, passes = match.copy(), 0
    match.play(seat, move)
    while question_in(match) and DECLINE in match.legal_moves(match.to_act[0]):
        match.play(match.to_act[0], DECLINE)
        passes += 1
    return match, passes


def known_to(viewer, match, since):
    """All that the rules let someone know, which is not who has passed."""
    view = match.view(viewer, since).to_dict()
    return {**view, "log": [each for each in view["log"] if not each.get("built_in")], "since": 0}


def on_the_wire(site, match, seat, move, viewers):
    """What some viewers are sent as a move is made, and as everyone who is asked taps Pass."""
    game = match.game
    setup = {"seats": game.seats, "house_rules": [each.name for each in game.house_rules]}
    guests = party(site, game.name, **setup)
    room = site.registry.rooms[guests[0].code]
    driver = Driver(game, 0, room.record.players)
    driver.match = match.copy()
    room.play = LiveMatch.begin(1, driver)
    room.play._catch_up()
    guests[0].ask("set_clock", seconds=3_600)
    everyone = {None: Guest(site, room.record.code), **{n: g.again() for n, g in enumerate(guests)}}

    def play(guest, move):
        guest.play(move)
        for each in everyone.values():
            each.look()

    play(everyone[seat], str(move))
    while asked := [g for g in everyone.values() if any(each["declines"] for each in g.actions)]:
        play(asked[0], "pass")
    late = [everyone[viewer].again() for viewer in viewers]
    heard = [*(everyone[viewer].frames for viewer in viewers), *(each.frames for each in late)]
    for guest in (*guests, *everyone.values(), *late):
        guest.leave()
    return [[timeless(f) for f in frames if f["type"] == "match"] for frames in heard]


def timeless(frame):
    """A frame with its clocks to the minute."""
    clocks = frame["clocks"]
    return {**frame, "clocks": clocks and [left and round(left / 60) for left in clocks["left"]]}


def deals_that_differ_in_who_can_answer(game):
    """A move, in two deals that its mover cannot tell apart either before it or after."""
    for match, seat, rng in positions(game, 20 * MOVES):
        move = rng.choice(match.legal_moves(seat))
        if not after_all_pass(match, seat, move)[1]:
            continue
        deals = {}
        for deal in (match.sample(seat, seed) for seed in range(8)):
            if move in deal.legal_moves(seat):
                later, passes = after_all_pass(deal, seat, move)
                known = repr([known_to(each, later, deal.log_length) for each in (seat, None)])
                deals.setdefault(known, {})[passes] = deal
        for alike in deals.values():
            if len(alike) > 1:
                yield seat, move, alike[min(alike)], alike[max(alike)]


@pytest.mark.parametrize(("name", "setup"), ASKING)
def test_nothing_shows_who_holds_a_card_that_fits(site, name, setup):
    cases = [*islice(deals_that_differ_in_who_can_answer(tablekit.load(name, **setup)), 2)]
    assert cases
    for seat, move, *deals in cases:
        one, other = (on_the_wire(site, deal, seat, move, [seat, None]) for deal in deals)
        assert one == other


def moves_that_look_alike(game):
    for match, seat, rng in positions(game):
        legal, since = match.legal_moves(seat), match.log_length
        moves = {rng.choice(legal), rng.choice(legal)}
        others = [None, *(each for each in game.seating.seats if each != seat)]
        later = [after_all_pass(match, seat, move)[0] for move in moves]
        known = [[known_to(viewer, each, since) for viewer in others] for each in later]
        if known[1:] == known[:1]:
            yield match.copy(), seat, sorted(moves), others


def test_no_bundled_game_shows_which_of_two_secret_moves_was_made(site):
    tried = set()
    for about in tablekit.games():
        for match, seat, moves, others in islice(
            moves_that_look_alike(tablekit.load(about.name)), 1
        ):
            one, other = (on_the_wire(site, match, seat, move, others) for move in moves)
            assert one == other, about.name
            tried.add(about.name)
    assert tried >= {"cheat", "compatibility", "goofspiel", "hearts"}


def test_nothing_shows_which_of_the_sealed_picks_were_rearranged(site):
    def heard(order):
        ann, bo = party(site, "compatibility", seats=2, options={"track": [4]})
        ann.play("pick owl").play("pick cat")
        bo.look().play("pick key")
        ann.look().play("pick dog")
        ann.ask("rearrange", turn=ann.match["turn"], moves=[f"pick {each}" for each in order])
        return bo.look().match, bo.again().match

    assert heard(["cat", "owl", "dog"]) == heard(["owl", "dog", "cat"])
    assert heard(["cat", "dog"]) == heard(["owl", "cat"])
