"""With TABLEKIT_AT_TABLES set, every game is played to its end on a phone, by taps alone."""

import random

from tablekit.web.rooms.catalogue import Catalogue
from tests.games.test_library import LIBRARY, at_tables, short_options
from tests.web.guests import party
from tests.web.phones import play_on


@at_tables
def test_it_is_played_to_its_end_on_a_phone(serve, phone, name):
    site = serve(catalogue=Catalogue(LIBRARY))
    (guest,) = party(site, name, people=1, bot="easy", options=short_options(name))
    ann = phone(site).enter(guest)
    play_on([ann], random.Random(1))
    assert ann.is_over
    assert 0 in [seat for seat, _ in site.registry.rooms[guest.code].play.match.history]
