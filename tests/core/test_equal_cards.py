"""Equal cards are one move where it makes no difference which is meant, and nowhere else."""

from itertools import combinations
from pathlib import Path
from random import Random

import pytest

import tablekit as tk
from tablekit import CARD, EVERYONE, FAN, OWNER, PILE, ROW, SEAT, Card, CardIn, CardsIn, Zone
from tablekit.display.choosing.taps import Spot
from tablekit.testing import Scenario
from tests.sketch import sketch
from tests.tapping import chooser_for

TWO_PACKS = Path(__file__).with_name("two_packs.py")
WOLF, ELK = Card("Wolf"), Card("Elk")


def laid_out(seed, declare):
    """A random layout of many copies; the cards that a rule allows; and those that effects got."""
    rng, allowed, taken = Random(seed), [], []
    zones = [
        Zone(name, layout=rng.choice([FAN, ROW, PILE]), **rng.choice(kinds))
        for kinds in [[{"seen_by": EVERYONE}, {"slots": 2}, {"per": SEAT, "seen_by": OWNER}]]
        for name in ("here", "there")[: rng.randint(1, 2)]
    ]

    def set_up(table):
        rng, piles = Random(seed), [pile for zone in zones for pile in table.every(zone.name)]
        table.shuffle(table["deck"])
        for card in list(table["deck"]):
            table.move(card, rng.choice(piles), face_up=rng.random() < 0.6)
            if seed % 2 and rng.random() < 0.3:
                table.counters["hurt", card] = 1
        seen = [card for pile in piles for card in pile if table.sees(0, card)]
        allowed[:] = [card for card in seen if rng.random() < 0.7]
        described.update({card: what_matters(table, card) for card in seen})

    def what_matters(table, card):
        pile = table.pile_of(card)
        (zone,) = (z for z in zones if any(pile is each for each in table.every(z.name)))
        hurt = seed % 2 and table.counters["hurt", card]
        return card.name, hurt, id(pile), -1 if zone.layout is FAN else pile.index(card)

    described = {}
    take = tk.action("take", it=declare(*(zone.name for zone in zones), of=EVERYONE))(
        lambda table, seat, it: taken.append(it)
    )
    if declare is CardIn and seed % 3:
        rule = tk.rule(take, "no")(lambda table, seat, it: it in allowed)
    else:
        rule = tk.rule(take, "no", narrows=True)(
            lambda table, seat, it: [card for card in it if card in allowed]
        )
    game = sketch(
        decks=[tk.Deck([WOLF] * 5 + [ELK] * 2, "deck")],
        more_zones=[*zones, *[tk.Counter("hurt", per=CARD)] * (seed % 2)],
        phases=[tk.Step(set_up), tk.Phase("play", [take])],
        rules=[rule],
        win_condition=lambda table: None,
    )
    return tk.load(game).start(seed), allowed, taken, described


@pytest.mark.parametrize("seed", range(40))
def test_each_card_that_is_allowed_is_played_by_just_one_move_however_that_is_given(seed):
    match, allowed, taken, described = laid_out(seed, CardIn)
    moves = match.legal_moves(0)
    for move in moves:
        assert match.parse(0, move.upper()) == move and move in match.game.all_moves()
        match.copy().play(0, move)
    assert set(taken) <= set(allowed)
    assert sorted(map(described.get, taken)) == sorted({*map(described.get, allowed)})
    assert not set(moves) & set(refused := match.refused_moves(0))
    sample = match.sample(0, seed)  # Its copies may be others, of which the rule says otherwise.
    assert {*sample.legal_moves(0), *sample.refused_moves(0)} == {*moves, *refused}


@pytest.mark.parametrize("seed", range(25))
def test_each_set_that_is_allowed_is_one_move_and_can_be_chosen_in_pieces(seed):
    match, allowed, taken, described = laid_out(seed, lambda *z, of: CardsIn(*z, of=of, count=2))
    moves, starts = match.legal_moves(0), match.pieces(0)
    for move in moves:
        assert match.parse(0, move) == move
        match.copy().play(0, move)
    made = sorted(tuple(sorted(map(described.get, cards))) for cards in taken)
    assert made == sorted({*combinations(sorted(map(described.get, allowed)), 2)})
    begun = [(first, second) for first in starts for second in match.pieces(0, [first])]
    assert {match.completed(0, pieces) for pieces in begun} == set(moves)
    assert {piece for pieces in begun for piece in pieces} <= set(match.game.all_moves())


def columns(*cards):
    piles = {f"column:{n}": each for n, each in enumerate(cards, 1)}
    return Scenario(tk.load(TWO_PACKS), piles, rest="stock", phase="play")


def test_a_free_card_moves_though_an_equal_one_is_buried():
    for free, buried in (1, 2), (2, 1):
        piles = {free: "3S^", buried: "3S^ AC^ AD^ AH^"}
        table = columns(piles[1], piles[2], "", "").play("move 3S 3")
        assert (table.cards(f"column:{free}"), table.cards("column:3")) == ([], ["3S"])


@pytest.mark.parametrize(
    ("stack", "nth", "run"),
    [
        ("column:1", 0, "3S"),
        ("column:2", 0, "3S AC"),
        ("column:3", 0, "2H"),
        ("column:3", 1, "2H 2H"),
    ],
)
def test_a_tap_on_either_of_two_equal_cards_moves_that_one(stack, nth, run):
    match = columns("AH^ 3S^", "3S^ AC^", "2H^ 2H^", "").match
    tapped = Spot("card", run.split()[0], stack, nth)
    taps = chooser_for(match, 0).after([tapped]).taps
    ((move,),) = (tap.moves for tap in taps if tap.spot.stack == "column:4" and tap.moves)
    match.play(0, move)
    assert " ".join(map(str, match.view(0)["column", 4])) == run


def test_a_bare_name_in_a_save_of_the_first_release_means_the_card_that_it_meant():
    match = tk.resume(TWO_PACKS.with_suffix(".jsonl"), TWO_PACKS)
    assert match.result
    assert [" ".join(map(str, match.view(0).zones[f"column:{n}"])) for n in (1, 2, 3)] == [
        "AS AS AC 3C AH 3D 2C 3C 2S 2H 3H 2D",
        "3S AD 2D 2S 3S AH 2C 3D AC AD",
        "2H 3H",
    ]


def offering(zone, cards, argument, set_up=lambda table: None):
    take = tk.action("take", card=argument, public=True)(
        lambda table, seat, card: table.move(card, table["pile"])
    )
    phases = [tk.Step(set_up), tk.Phase("play", [take])]
    decks = [tk.Deck(cards, zone.name)]
    game = sketch(decks=decks, more_zones=[zone], phases=phases, win_condition=lambda table: None)
    return tk.load(game).start(1)


@pytest.mark.parametrize(
    ("distinct", "moves"), [(None, ("take Wolf", "take Wolf#2")), (False, ("take Wolf",))]
)
def test_an_author_may_say_that_the_place_does_not_matter(distinct, moves):
    row = Zone("row", seen_by=EVERYONE, layout=ROW)
    assert offering(row, [WOLF] * 2, CardIn("row", distinct=distinct)).legal_moves(0) == moves


def test_cards_of_one_name_that_differ_are_different_moves_in_a_hand():
    cards = [Card("Wolf", power=1), Card("Wolf", power=2)]
    match = offering(Zone("den", per=SEAT, seen_by=OWNER), cards, CardIn("den"))
    match.play(0, "take Wolf#2")
    assert match.view(0).zones["pile"][0].power == 2


@pytest.mark.parametrize("shown", [{"layout": ROW}, {"seen_by": EVERYONE, "top_only": True}])
def test_a_moves_number_does_not_tell_others_of_an_equal_card_that_they_cannot_see(shown):
    def peek(table):
        table.reveal(table["row"][0], to=0)
        table.reveal(table["row"].top)

    logs = []
    for under in WOLF, ELK:
        match = offering(Zone("row", **shown), [under, ELK, WOLF], CardIn("row"), peek)
        match.play(0, match.legal_moves(0)[-1])
        logs.append(match.view(1).log)
    assert logs[0] == logs[1]


def test_the_names_of_moves_do_not_tell_a_seat_that_its_card_was_seen_unnoticed():
    def spying(at):
        return lambda table: table.reveal(table["row", 0][at], to=1, unnoticed=True)

    row = Zone("row", per=SEAT, seen_by=OWNER, layout=ROW)
    lists = [offering(row, [WOLF] * 2, CardIn("row"), spying(at)).legal_moves(0) for at in (0, 1)]
    assert lists == [("take Wolf", "take Wolf#2")] * 2


def test_an_answer_may_have_to_be_the_very_card_that_was_drawn():
    @tk.action(card=CardIn("hand"))
    def lay(table, seat, card):
        table.move(card, table["pile"])

    async def draw_two(table):
        _, drawn = table.draw(table["deck"], table["hand", 0], 2)
        answer = await table.ask(0, lay, only=lambda card: card is drawn)
        table.score(0, answer.card is drawn)

    decks, phases = [tk.Deck([WOLF] * 2, "deck")], [tk.Step(draw_two)]
    match = tk.load(
        sketch(
            decks=decks, phases=phases, questions=[lay], win_condition=lambda table: table.best()
        )
    ).start(1)
    assert match.legal_moves(0) == ("lay Wolf",)
    match.play(0, "lay wolf")
    assert match.scores == (1, 0)
