"""Bringing a table to the move before a moment, with a phone at one seat."""

import random

import tablekit
from tablekit.core.players import Player
from tablekit.display.faces import Cast
from tablekit.display.words.telling import told
from tablekit.driver.driver import Driver
from tests.games.hearing import NAMES
from tests.web.guests import party


def moves_to(game, is_wanted, seat=0, choose=None):
    """A seed, and moves of which the last gives a seat a line that `is_wanted`."""
    cast = Cast.of(game, NAMES)
    for seed in range(200):
        match, rng = Driver(game, seed, (Player("x"),) * game.seats).match, random.Random(seed)
        while match.to_act:
            since, mover = match.log_length, match.to_act[0]
            legal = match.legal_moves(mover)
            match.play(mover, (choose and choose(legal)) or rng.choice(legal))
            if any(map(is_wanted, told(match, match.view(seat, since), cast))):
                return seed, match.history
    raise AssertionError("it never happens")


def staged(site, phone, name, is_wanted, seats=None, options=None, choose=None, **setup):
    """Guests at every seat, of whom the phone has become the first, just after such a line."""
    game = tablekit.load(name, seats, options or {})
    seed, (*moves, (mover, last)) = moves_to(game, is_wanted, 0, choose)
    setup |= {"seats": game.seats, "options": {k: str(v) for k, v in (options or {}).items()}}
    guests = party(site, name, seed=seed, names=NAMES, **setup)
    for seat, move in moves:
        guests[seat].look().play(str(move))
    twin = guests[0].again()
    phone.enter(guests[0])
    while phone.page.locator(".next").count():
        phone.page.locator(".next").click()
    guests[0] = twin
    guests[mover].look().play(str(last))
    return guests


def tap_until(phone, selector):
    """Tap Next until something is on screen, and give that."""
    thing = phone.page.locator(selector)
    while not thing.count():
        phone.page.wait_for_selector(f".next, {selector}")
        if not thing.count():
            phone.page.evaluate("document.querySelector('.next')?.click()")
    return thing
