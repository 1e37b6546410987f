"""How every list of games is arranged: under headings, with the facts that help to choose."""

from collections.abc import Iterable

from tablekit import About

HEADINGS = {
    "family": "For the family",
    "party": "For a party",
    "children": "For young children",
    "tricks": "Trick-taking",
    "melds": "Melds and sums",
    "shedding": "Empty your hand",
    "betting": "Betting and bidding",
    "strategy": "Strategy",
    "solo": "On your own",
}
"""The usual kinds, in the order in which they are listed."""


def by_kind(games: Iterable[About], seats: int | None = None) -> dict[str, list[About]]:
    """The games under their headings: all of them, or those that `seats` people can play."""
    groups: dict[str, list[About]] = {heading: [] for heading in HEADINGS.values()}
    for game in sorted(games, key=lambda game: (not game.kind, game.title.casefold())):
        if seats is None or seats in game.seats:
            heading = HEADINGS.get(game.kind, game.kind[:1].upper() + game.kind[1:])
            groups.setdefault(heading or "Other games", []).append(game)
    return {heading: group for heading, group in groups.items() if group}


def facts_of(game: About) -> str:
    """Who can play and for how long, such as `2 to 5 players, 10 minutes, age 5+`."""
    minutes = game.minutes and f"{game.minutes} minute{'' if game.minutes == 1 else 's'}"
    facts = (game.players, minutes, game.age and f"age {game.age}+")
    return ", ".join(fact for fact in facts if fact)
