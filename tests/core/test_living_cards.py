"""Cards that come into being, counters that hold cards, and values that change in play."""

import pickle

import pytest

import tablekit as tk
from tablekit import CARD, EVERYONE, OWNER, SEAT, Card, CardIn, Counter, Phase, Step, Zone, action
from tablekit.testing import Scenario, check
from tests.driving import everything, played, random_play
from tests.sketch import after_laying, plugin, sketch
from tests.toys import EXAMPLES

ANTHILL = tk.load(EXAMPLES["anthill"])
BOTH = CardIn("field", of=EVERYONE)


@action(card=BOTH, other=BOTH)
def tie(table, seat, card, other):
    table.counters["to", card] = other
    table.counters["tied"] = [*table.counters["tied"][-2:], card, seat]


@action(card=BOTH, secret=True)
def mark(table, seat, card):
    table.counters["mark", seat] = card


@action(card=BOTH)
async def sink(table, seat, card):
    table.counters["mark", seat] = card
    answer = await table.ask(1 - seat, save, optional=True)
    if not answer and (victim := table.counters["mark", seat]):
        table.destroy(victim)


@action(card=CardIn("hand"))
def save(table, seat, card):
    table.move(card, table["field", seat])


@action()
def spawn(table, seat):
    table.create("Imp", table["field", seat], 2)


def deal(table):
    table.shuffle(table["deck"])
    table.deal(table["deck"], table.every("hand"), 3)
    table.deal(table["deck"], table.every("field"), 2)


def next_turn(table):
    table.counters["turns"] += 1
    table.pass_turn()


def size(table, card):
    other = table.counters["to", card]
    return card.size + (other.size if other else 0) + table.counters["tied"].count(card)


KNOTS = plugin(
    game=tk.About("knots", seats=2),
    decks=[
        tk.Deck([Card("Elf", size=1), Card("Orc", size=2)] * 6, "deck"),
        tk.Deck([Card("Imp", size=3)] * 3, tk.RESERVE),
    ],
    zones=[
        Zone("deck"),
        Zone("hand", per=SEAT, seen_by=OWNER),
        Zone("field", per=SEAT, seen_by=EVERYONE, layout=tk.ROW, present={"size": size}),
        Counter("to", None, per=CARD, holds=CARD),
        Counter("mark", None, per=SEAT, holds=CARD),
        Counter("tied", (), holds=CARD),
        Counter("turns"),
    ],
    phases=[Step(deal), Phase("turn", [tie, mark, sink, spawn]), Step(next_turn, then="turn")],
    questions=[save],
    rules=[],
    win_condition=lambda table: table.best() if table.counters["turns"] == 12 else None,
)


def links(match):
    """Where each held card lies. Unlike the cards themselves, that is the same in a sample."""
    table = match._table

    def where(held):
        if isinstance(held, tuple):
            return [*map(where, held)]
        pile = table.pile_of(held) if isinstance(held, Card) else None
        return held if pile is None else (pile.owner, pile.index(held))

    on_cards = [table.counters["to", card] for field in table.every("field") for card in field]
    return [*map(where, [*on_cards, *table.counters.every("mark"), table.counters["tied"]])]


@pytest.mark.parametrize("seed", range(6))
def test_copy_replay_take_back_and_sample_agree_on_what_is_held_made_and_changed(seed):
    game = tk.load(KNOTS)
    match, again = game.start(seed), game.start(seed)
    for seat, move in random_play(match, seed):
        before, twin, sample = everything(match), match.copy(), match.sample(seat, seed)
        assert (everything(again), links(again)) == (before, links(match))
        assert sample.view(seat).to_dict() == match.view(seat).to_dict()
        assert (sample.legal_moves(seat), links(sample)) == (match.legal_moves(seat), links(match))
        for each in (twin, sample, again):
            each.play(seat, str(move))
        assert links(twin) == links(sample) == links(again)
        if twin.open_moves(seat):
            twin.take_back(seat)
            assert everything(twin) == before
    assert match.result


def test_a_counter_holds_the_very_copy_until_that_leaves_its_zone():
    table = Scenario(tk.load(KNOTS), {"field:0": "Elf", "field:1": "Orc Orc", "hand:0": ""})
    assert links(table.play("tie Elf Orc#2").match)[0] == (1, 1)
    assert links(table.play("sink Orc").match)[0] == (1, 0)
    assert table.play("spawn", "sink Orc").counter("to:field:0:1") is None


def test_a_letter_that_is_still_held_never_comes_to_mean_another_card():
    table = Scenario(tk.load(KNOTS), {"field:0": "Elf", "field:1": "Orc Orc", "hand:0": ""})
    table.play("tie Elf Orc", "sink Orc", "mark Orc")
    assert (table.counter("to:field:0:1"), table.counter("mark:0").name) == (None, "Orc")


def test_a_list_holds_cards_and_seats_and_drops_a_card_that_has_gone():
    table = Scenario(tk.load(KNOTS), {"field:0": "Elf", "field:1": "Orc", "hand:0": ""})
    assert links(table.play("tie Elf Orc").match)[-1] == [(0, 0), 0]
    assert table.play("sink Elf").counter("tied") == (0,)


def test_a_scenario_names_a_held_card_by_its_place():
    zones, counters = (
        {"field:0": "Leech", "field:1": "Beetle Beetle"},
        {"on:field:0:1": "field:1:2"},
    )
    view = Scenario(ANTHILL, zones, counters=counters).match.view(None)
    assert view.present == {"field:1": ({}, {"power": 1})}
    with pytest.raises(tk.BadInput, match="'field:1:3' names no card"):
        Scenario(ANTHILL, zones, counters={"on:field:0:1": "field:1:3"})


@pytest.mark.parametrize(
    ("counter", "value", "problem"),
    [
        (Counter("it", None, holds=CARD), lambda t: t["deck"].top, "only cards that everyone sees"),
        (Counter("it", None, holds=CARD), lambda t: "ant", "holds cards or seats"),
        (Counter("it", None), lambda t: t["pile"].top, "holds=CARD"),
    ],
)
def test_what_a_counter_cannot_hold_is_refused_with_the_cause(counter, value, problem):
    effect = after_laying(lambda table, seat: table.counters.__setitem__("it", value(table)))
    with pytest.raises(tk.GameError, match=problem):
        played(tk.load(sketch(effect, more_zones=[counter])).start(1))


@pytest.mark.parametrize(
    ("declared", "problem"),
    [
        (Counter("it", None, per=SEAT, seen_by=OWNER, holds=CARD), "cannot be secret"),
        (Counter("it", holds=CARD), "starts as None"),
        (Zone("it", present={"numbr": len}), "did you mean 'number'"),
        (Zone("it", present={"number": 2}), "dict of functions"),
        (Zone("it", tokens=True, slots=2), "one fan"),
    ],
)
def test_a_mistaken_declaration_is_refused_at_load(declared, problem):
    with pytest.raises(tk.DeclarationError, match=problem):
        tk.load(sketch(more_zones=[declared]))


def test_the_reserve_gives_what_it_has_and_takes_cards_back():
    table = Scenario(tk.load(KNOTS), {"field:0": "", "field:1": "", "hand:1": ""})
    assert table.play("spawn", "spawn").cards("field:1") == ["Imp"]
    assert table.play("sink Imp").cards("reserve") == ["Imp"]


def test_a_game_with_no_reserve_is_told_how_to_declare_one():
    effect = after_laying(lambda table, seat: table.create("ant", table["pile"]))
    with pytest.raises(tk.GameError, match=r"Deck\(cards, RESERVE\)"):
        played(tk.load(sketch(effect)).start(1))


def test_present_values_are_only_of_cards_that_the_viewer_sees():
    zones = [Zone("deck"), Zone("pile", seen_by=EVERYONE)]
    zones += [Zone("hand", per=SEAT, seen_by=OWNER, present={"number": lambda table, card: 99})]
    match = tk.load(sketch(zones=zones)).start(1)
    assert match.view(0).present == {"hand:0": ({"number": 99},) * 3}
    assert "present" not in match.view(None).to_dict()


def test_check_finds_a_present_value_that_gives_a_hidden_card_away():
    peeking = {"number": lambda table, card: table["deck"].top.number}
    zones = [Zone("deck"), Zone("hand", per=SEAT, seen_by=OWNER)]
    with pytest.raises(AssertionError, match="hidden"):
        check(sketch(zones=[*zones, Zone("pile", seen_by=EVERYONE, present=peeking)]), matches=2)


def test_a_match_with_links_can_be_sent_to_another_process():
    match = next(m for m in (played(ANTHILL.start(s), 9, s) for s in range(30)) if m.view(0).states)
    assert everything(pickle.loads(pickle.dumps(match))) == everything(match)
