"""What a game's looks put on its cards, and what a card shows when they say nothing."""

from itertools import combinations

import pytest

import tablekit as tk
from tablekit import Card, Face, Looks, ZoneLook
from tablekit.core.internal import rulebook
from tablekit.display.designs import designs_of
from tablekit.display.faces import Cast
from tablekit.display.looks import check_looks, drawn_things, layout_of
from tablekit.terminal.screen.drawing.cards import as_words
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


def corners_of(*cards):
    designs = designs_of(game_of(cards))
    return [[each and each.label for each in designs.of(card).corners] for card in cards]


def test_a_trait_keeps_its_corner_on_a_card_that_lacks_another():
    squire, fox = Card("Squire", toughness=2, power=1), Card("Fox", cost=1, power=4, toughness=3)
    assert corners_of(squire, fox) == [[None, "power", "toughness"], ["cost", "power", "toughness"]]
    assert [*map(as_words, fronts([squire, fox]))] == ["Squire (-/1/2)", "Fox (1/4/3)"]


def test_traits_that_never_meet_share_a_corner_so_that_each_kind_of_card_has_its_own():
    ship, port = Card("Ship", cost=1, guns=2, hull=3), Card("Port", cost=2, berths=4, tax=5)
    assert corners_of(ship, port) == [["cost", "guns", "hull"], ["cost", "berths", "tax"]]


def test_a_value_that_most_titles_say_has_a_corner_only_where_the_title_does_not():
    cards = [Card("Level 1", level=1), Card("Level 2", level=2), Card("Boss", level=9)]
    assert corners_of(*cards) == [[None], [None], ["level"]]


def test_a_trait_with_no_corner_left_is_still_on_its_card():
    cards = [Card(f"Hut {a}{b}", **{a: 7, b: 8}) for a, b in combinations("vwxyz", 2)]
    assert all(len(front.corners + front.stats) == 2 for front in fronts(cards))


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


def test_among_many_numbers_the_cost_and_the_points_still_get_corners():
    (card,) = fronts([Card("Manor", a=1, vp=3, b=2, c=3, cost=5, d=4)])
    assert [str(stat) for stat in card.corners] == ["cost 5", "vp 3"]


def test_only_a_suit_is_drawn_as_a_suit():
    lamp, shirt = Card("Lamp", rarity="C", suit="H"), Card("Shirt", size="S")
    cast = Cast.of(game_of([lamp, shirt], Face(when=lambda card: card is shirt, title="size")))
    assert (cast.front(lamp).details, cast.front(shirt).label) == ("rarity C, suit ♥", "S")
    assert (cast.trait("rarity", "C"), cast.trait("suit", "C")) == ("C", "♣")
    assert fronts([Card("Coat", suit="S"), Card("Vest", suit="M")])[0].details == "suit S"


def test_a_table_with_no_pictures_gets_the_same_facts_without_markup():
    text = "**Choose:**\n- Gain 2{wood}{Wood} and {{GOLD}}.\n- Pay *one* {ore}."
    mill = Card("Mill", cost="{wood}{gold}", text=text, flavor="It hums through the night.")
    game = game_of([mill], icons={"wood": "<svg viewBox='0 0 1 1'/>", "gold": "🪙"})
    front = Cast.of(game).front(mill)
    assert front.details == "cost wood🪙"
    assert front.text.split("\n") == [
        "Choose:",
        "• Gain 2 wood Wood and 🪙.",
        "• Pay one {ore}.",
        "It hums through the night.",
    ]


def test_a_column_of_kinds_gives_each_kind_a_colour_and_a_back():
    cards = [WOLF, HAWK, WOLF.with_traits(cost=9)]
    designs = designs_of(game_of(cards, Face(colour="kind", back="kind")))
    wolf, hawk, dire = map(designs.of, cards)
    assert wolf.front.colour == dire.front.colour != hawk.front.colour
    assert (wolf.front.tag, wolf.back.word, hawk.back.word) == ("beast", "beast", "bird")


def test_a_mixed_pile_does_not_claim_on_its_back_to_be_of_one_kind():
    game = game_of([WOLF, WOLF, HAWK], Face(back="kind"))
    assert drawn_things(game)[layout_of(game).back].word == ""


def test_in_a_deck_with_no_colours_the_kinds_that_show_get_one_each():
    assert len({front.colour for front in fronts([WOLF, HAWK])} - {""}) == 2
    assert {front.colour for front in fronts([WOLF, HAWK], Face(hidden=["kind"]))} == {""}


def test_the_trait_text_is_not_lost_when_another_is_the_text():
    (wolf,) = fronts([WOLF], Face(text=["kind", "note"]))
    assert (wolf.text, wolf.details) == ("beast\nweak", "cost 3, power 2, text Bite.")


def test_a_short_word_is_a_name_and_not_an_index():
    cards = [Card(name) for name in ("7", "+2", "K", "III", "Elk", "فأس")]
    assert [front.indexed for front in fronts(cards)] == [True] * 4 + [False] * 2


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
        (lambda: {"shape": "tarrot"}, "did you mean 'tarot'"),
        (lambda: {"shape": "2.5x3.5"}, "15 to 300 millimetres"),
        (lambda: {"icons": ["wood.svg"]}, "icons must be a folder"),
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


def test_check_names_the_cards_whose_text_is_cut():
    cards = [Card(f"Tome {n}", number=n, text="word " * 900 * (n == 3)) for n in range(1, 9)]
    with pytest.warns(UserWarning, match="cut short: Tome 3$"):
        check_looks(game_of(cards))
