"""What a game's looks put on its cards, and what a card shows when they say nothing."""

import pytest

import tablekit as tk
from tablekit import Card, Face, Looks, ZoneLook
from tablekit.core.internal import rulebook
from tablekit.display.faces import Cast
from tablekit.display.looks import drawn_things, layout_of
from tests.sketch import ZONES, plugin, sketch

WOLF = Card("Wolf", cost=3, power=2, kind="beast", flying=False, note="weak", text="Bite.")
HAWK = Card("Hawk", cost=None, power=1, kind="bird", flying=True, note="", text="")


def game_of(cards, *faces, house_rules=(), **looks):
    hooks = sketch(decks=[tk.Deck(cards, "deck")], looks=Looks(faces=faces, **looks))
    return tk.load(hooks, house_rules=house_rules)


def fronts(cards, *faces):
    return list(map(Cast.of(game_of(cards, *faces)).front, cards))


def test_with_no_face_every_trait_shows_and_numbers_go_in_the_corners():
    wolf, hawk = fronts([WOLF, HAWK])
    assert [str(stat) for stat in wolf.corners] == ["cost 3", "power 2"]
    assert (wolf.text, wolf.details) == ("Bite.", "cost 3, power 2, kind beast, note weak")
    assert hawk.details == "power 1, kind bird, flying"


def test_a_trait_is_left_out_only_if_titles_say_it_as_a_rule():
    cards = [Card(f"Level {n}", level=n, cost=2) for n in (1, 2, 3)]
    assert [front.details for front in fronts(cards)] == ["cost 2"] * 3


def test_an_ordinary_deck_needs_no_face():
    queen = fronts(tk.standard_deck())[-3]
    assert (queen.label, queen.suit, queen.details, queen.indexed) == ("Q♠", "S", "", True)


def test_the_first_face_that_fits_says_what_goes_where():
    birds = Face(when=lambda card: card.flying, title="kind", stats=[], colour="blue")
    rest = Face(corners={"bite": lambda card: f"+{card.power}"}, hidden=["note", "kind"])
    wolf, hawk = fronts([WOLF, HAWK], birds, rest)
    assert (hawk.name, hawk.label, hawk.tag, hawk.details) == ("Hawk", "bird", "blue", "")
    assert wolf.details == "bite +2, cost 3, power 2"


def test_a_hidden_trait_is_in_nothing_that_a_table_is_sent():
    one, other = fronts([WOLF, WOLF.with_traits(note="strong")], Face(hidden=["note"]))
    assert one == other


def test_a_card_in_the_log_looks_as_it_does_in_the_hand():
    cast = Cast.of(game_of([WOLF], Face(title="kind")))
    assert cast.front(WOLF.to_dict()) == cast.front(WOLF)


def test_looks_are_in_no_fingerprint():
    plain, fancy = game_of([WOLF]), game_of([WOLF], Face(title="kind", back="red"), shape="mini")
    assert rulebook(plain).fingerprint() == rulebook(fancy).fingerprint()


def test_a_house_rules_face_is_tried_before_the_games():
    looks = Looks(faces=[Face(when=lambda card: card.flying, title="power")])
    rule = plugin(house_rule=tk.HouseRule("wings", game="sketch"), looks=looks)
    cast = Cast.of(game_of([WOLF, HAWK], Face(title="kind"), house_rules=[rule]))
    assert [cast.front(card).label for card in (WOLF, HAWK)] == ["beast", "1"]


def test_a_seats_zones_have_the_back_of_the_cards_that_it_starts_with():
    decks = [
        tk.Deck([Card("1", side=side)], "own", owner=n) for n, side in enumerate(["red", "blue"])
    ]
    zones, looks = [*ZONES, tk.Zone("own", per=tk.SEAT)], Looks(faces=[Face(back="side")])
    game = tk.load(sketch(decks=decks, zones=zones, looks=looks))
    look = layout_of(game)
    backs = [drawn_things(game)[look.backs.get(f"hand:{seat}", look.back)] for seat in (0, 1)]
    assert [back.colour for back in backs] == ["#e5484d", "#3b82f6"]


@pytest.mark.parametrize(
    ("looks", "cause"),
    [
        (lambda: {"faces": [Face(corners=["cots"])]}, "no trait 'cots'; did you mean 'cost'"),
        (lambda: {"faces": [Face(art="image")]}, "no trait 'image'"),
        (lambda: {"faces": [Face(corners=list("abcde"))]}, "four corners"),
        (lambda: {"faces": [Face(corners=[len])]}, "caption: function"),
        (lambda: {"faces": Face()}, "a list of Face"),
        (lambda: {"zones": {"pyle": ZoneLook()}}, "did you mean 'pile'"),
        (lambda: {"zones": {"pile": ZoneLook(at="center")}}, "did you mean 'centre'"),
        (lambda: {"zones": {"pile": ZoneLook(points=[(0, 0)])}}, "need a track"),
        (lambda: {"shape": "tarot"}, "no shape 'tarot'"),
    ],
)
def test_a_mistake_in_the_looks_is_named_when_the_game_loads(looks, cause):
    with pytest.raises(tk.DeclarationError, match=cause):
        tk.load(sketch(decks=[tk.Deck([WOLF], "deck")], looks=Looks(**looks())))


def test_a_part_that_raises_is_blamed_with_its_card():
    with pytest.raises(tk.DeclarationError, match=r"drawing 'Hawk'.*TypeError"):
        fronts([HAWK], Face(title=lambda card: card.cost + 1))


def test_check_names_art_that_cannot_be_read():
    hooks = sketch(looks=Looks(faces=[Face(art="lost.png")]))
    with pytest.warns(UserWarning, match="'lost.png' is left out"):
        tk.testing.check(hooks, matches=1)
