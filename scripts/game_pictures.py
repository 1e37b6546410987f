"""Make the pictures of docs/games.md: `python -m scripts.game_pictures [GAME ...]`.

Each is a phone's screen, some moves into a match that bots have been playing.
"""

import sys
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

import tablekit
from tablekit.bots.roster import default_bot
from tablekit.loading.discovery import installed
from tablekit.web.rooms.catalogue import Catalogue
from tests.browser import launched
from tests.web.guests import party
from tests.web.phones import Phone
from tests.web.servers import in_thread

IMAGES = Path(__file__).parents[1] / "docs" / "images" / "games"
NAMES = ("Ann", "Bo", "Cy", "Di", "Ed", "Flo")
SCREEN = {"viewport": {"width": 390, "height": 640}, "has_touch": True, "is_mobile": True}
SEATS = {"blackjack": 3, "compatibility": 4}
MOVES = {
    "blackjack": 4,
    "durak": 2,
    "euchre": 10,
    "foragers": 30,
    "hearts": 19,
    "holdem": 6,
    "leduc": 2,
    "spades": 11,
    "couch-skeletons": 8,
    "scopa": 8,
    "cribbage": 4,
    "burrows": 16,
    "canasta": 45,
    "rummy": 24,
    "spider": 16,
}
"""How far to play, where seven moves would show too little."""


def picture(site, browser, about):
    seats = SEATS.get(about.name, about.default_seats)
    guests = party(site, about.name, names=NAMES, seats=seats)
    room = site.registry.rooms[guests[0].code]
    for number in range(MOVES.get(about.name, 7)):
        match = room.play.match.copy()
        seat = match.to_act[0]
        move = tablekit.suggest(match, seat, default_bot(match.game), seed=number)
        match.play(seat, move)
        if match.result:
            break
        guests[seat].look().play(str(move))
        while (asked := room.play.question) and (
            unable := set(room.play.showing.waiting) - set(asked.posed.able)
        ):
            guests[min(unable)].look().play("pass")
    phone = Phone(browser, site, SCREEN).enter(guests[room.play.match.to_act[0]])
    phone.page.wait_for_load_state("networkidle")
    screen = Image.open(BytesIO(phone.page.screenshot()))
    phone.context.close()
    for guest in guests:
        guest.leave()
    return screen


def main():
    IMAGES.mkdir(exist_ok=True)
    games = Catalogue(installed().plugins)
    with TemporaryDirectory() as data, in_thread(Path(data), games) as site, launched() as browser:
        for about in tablekit.games():
            if about.name in (sys.argv[1:] or [about.name]):
                picture(site, browser, about).save(IMAGES / f"{about.name}.webp", quality=75)


if __name__ == "__main__":
    main()
