"""A game's looks as a table needs them: where things lie, and a key for each drawing."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

from msgspec import Struct

from tablekit import SEAT, Card, Game
from tablekit.core.declare.looks import ZoneLook, size_of
from tablekit.core.internal import Place, looks_of, rulebook
from tablekit.core.text import printable
from tablekit.display.art import Art
from tablekit.display.designs import Back, Design, designs_of, key_of
from tablekit.display.drawing.pictures import aspect_of, changed_at
from tablekit.display.drawing.svg import Finish


class ZoneLayout(Struct, frozen=True):
    """A `ZoneLook`, with the key of its backdrop's drawing and that drawing's width over height."""

    at: str
    large: bool
    tap: str
    backdrop: str
    aspect: float
    margin: tuple[float, ...]
    points: tuple[tuple[float, float], ...]
    in_sight: bool
    room: int | None
    pairs: bool


class TableLook(Struct, frozen=True):
    """What a table needs before it draws anything."""

    tall: float
    """A card's height over its width."""
    round: bool
    suited: bool
    """Whether there are ordinary playing cards, which can be drawn in four colours."""
    back: str
    backs: dict[str, str]
    """By a stack's key, where its cards have another back than most."""
    zones: dict[str, ZoneLayout]
    buttons: dict[str, str]
    """By an action's name, where its button says something else."""
    confirm: tuple[str, ...]
    """The actions that take a second tap."""
    edition: str
    """Changes when a file of art does, so that nobody keeps an old drawing."""


@lru_cache(maxsize=256)
def layout_of(game: Game) -> TableLook:
    """A game's looks. They tell nothing of any card."""
    width, height, is_round = size_of(designs_of(game).shape)
    usual, backs = _backs(game)
    things = drawn_things(game).values()
    return TableLook(
        tall=round(height / width, 4),
        round=is_round,
        suited=any(isinstance(each, Design) and each.front.suit for each in things),
        back=key_of(usual),
        backs={stack: key_of(back) for stack, back in backs.items() if back != usual},
        zones={name: _layout(look, art) for name, (look, art) in _zones(game).items()},
        buttons={
            name: printable(str(label))
            for each in reversed(looks_of(game))
            for name, label in each.looks.buttons.items()
        },
        confirm=tuple(name for each in looks_of(game) for name in each.looks.confirm),
        edition=key_of(width, height, [changed_at(art) for art in _arts(game)]),
    )


@lru_cache(maxsize=256)
def drawn_things(game: Game) -> dict[str, Design | Back | Art]:
    """Each front, back and backdrop of a game, by its key."""
    fronts = designs_of(game).all
    others = [Back(), *(each.back for each in fronts), *(art for _, art in _zones(game).values())]
    keyed = {key_of(each): each for each in dict.fromkeys(others) if each}
    return {**{each.front.key: each for each in fronts}, **keyed}


def check_looks(game: Game) -> None:
    """Work out every card's design, which may raise, and warn of what cannot be drawn."""
    from tablekit.display.drawing.cards import proof_of, warn_of

    designs = designs_of(game)
    warn_of((each, proof_of(each, Finish(designs.shape))) for each in designs.all)
    for art in _arts(game):
        aspect_of(art)


def _arts(game: Game) -> list[Art]:
    backdrops = (art for _, art in _zones(game).values() if art)
    on_cards = (art for each in designs_of(game).all for art in each.arts)
    return list(dict.fromkeys([*on_cards, *backdrops]))


def _zones(game: Game) -> dict[str, tuple[ZoneLook, Art | None]]:
    return {
        name: (look, Art.of(look.backdrop, each.folder))
        for each in reversed(looks_of(game))
        for name, look in each.looks.zones.items()
    }


def _layout(look: ZoneLook, art: Art | None) -> ZoneLayout:
    aspect = aspect_of(art) if art else None
    key, points = (key_of(art), tuple(look.points)) if aspect else ("", ())
    drawn = key, aspect or 0, tuple(look.margin), points
    return ZoneLayout(look.at, look.large, look.tap, *drawn, look.in_sight, look.room, look.pairs)


def _backs(game: Game) -> tuple[Back, dict[str, Back]]:
    """A hidden card has no identity, so its back is that of the cards that start where it lies.

    Where none start, it is that of the same owner's cards, or else the commonest.
    """
    book, designs = rulebook(game), designs_of(game)

    def commonest(cards: Iterable[Card]) -> Back | None:
        counts = Counter(designs.of(book.faces[card]).back for card in cards)
        back = max(counts, key=counts.__getitem__, default=None)
        return Back() if back and back.word and len(counts) > 1 else back  # It would be a lie.

    usual = commonest(book.cards) or Back()
    starts = list(zip(book.places, book.start, strict=True))
    owned: dict[object, list[Card]] = {}
    for place, cards in starts:
        if place.zone.per:
            owned.setdefault((place.zone.per, place.owner), []).extend(cards)
            owned.setdefault(_team_of(game, place), []).extend(cards)
    owners = {owner: commonest(cards) for owner, cards in owned.items()}
    return usual, {
        place.key: commonest(cards)
        or owners.get((place.zone.per, place.owner))
        or owners.get(_team_of(game, place))
        or usual
        for place, cards in starts
    }


def _team_of(game: Game, place: Place) -> int | None:
    if place.zone.per is SEAT and place.owner is not None:
        return game.seating.team(place.owner)
    return place.owner if place.zone.per else None
