"""Sets, text and equal cards as moves, which are judged and chosen without being listed."""

import random
from itertools import combinations

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

import tablekit as tk
from tablekit import EVERYONE, OWNER, SEAT, Card, CardIn, CardsIn, IllegalMove, action
from tablekit.core.internal import judges_of
from tablekit.core.rulebook.move_lists import joined
from tablekit.core.rulebook.subsets import Subsets
from tablekit.display.choosing.controls import controls_of
from tablekit.display.choosing.following import draft_of
from tablekit.display.faces import Cast
from tablekit.testing import Scenario
from tests.driving import BUNDLED, random_play
from tests.sketch import sketch
from tests.toys import EXAMPLES, TOYS

DECK = tk.standard_deck()


def holding(cards, *actions, rules=()):
    """A match in which seat 0 holds these cards, and may use these actions again and again."""
    source = sketch(
        decks=[tk.Deck(cards, "hand", owner=0)],
        zones=[tk.Zone("hand", per=SEAT, seen_by=OWNER), tk.Zone("pile", seen_by=EVERYONE)],
        phases=[tk.Phase("play", list(actions))],
        rules=list(rules),
        win_condition=lambda table: None,
    )
    return tk.load(source).start(0)


def laying(count=(1, None), among=None, **more):
    def lay(table, seat, cards, *_):
        table.move(cards, table["pile"])

    effect = (lambda table, seat, cards, rank: lay(table, seat, cards)) if more else None
    simple = lambda table, seat, cards: lay(table, seat, cards)  # noqa: E731
    return action("lay", cards=CardsIn("hand", count=count, among=among), **more)(effect or simple)


def one_rank(lay):
    return tk.rule(lay, "one rank", name="one_rank")(
        lambda table, seat, cards: len({card.rank for card in cards}) == 1
    )


@given(st.lists(st.integers(1, 3), max_size=5), st.integers(0, 3), st.none() | st.integers(3, 9))
def test_subsets_are_counted_and_numbered_as_a_plain_listing_would(counts, fewest, most):
    groups = [[name] * count for name, count in enumerate(counts)]
    items, sets = [item for group in groups for item in group], Subsets(groups, fewest, most)
    sizes = range(fewest, len(items) + 1 if most is None else most + 1)
    expected = [each for size in sizes for each in dict.fromkeys(combinations(items, size))]
    assert list(sets) == [sets.at(rank) for rank in range(sets.total)] == expected
    for rank, each in enumerate(expected):
        assert sets.rank([each.count(name) for name in range(len(counts))]) == rank


def test_any_number_from_thirty_cards_is_a_sequence_that_is_never_made():
    match = holding(DECK[:30], laying((0, None)))
    legal = match.legal_moves(0)
    assert (len(legal), legal[0], legal[1], len(legal[-1].args[0])) == (2**30, "lay", "lay 2C", 30)
    move = random.Random(0).choice(legal)
    assert str(move) in legal and "lay AS" not in legal and "lay 2C 2C" not in legal
    match.play(0, move)
    assert match.view(1).zones["pile"] == move.args[0]


@pytest.mark.parametrize(
    "typed", ["lay 7C 7D", "LAY 7d 7c", "lay 7♦, 7♣", "lay seven of diamonds and 7C"]
)
def test_a_set_is_typed_in_any_order_and_listed_once(typed):
    match = holding(DECK[:26], lay := laying((1, 4)), rules=[one_rank(lay)])
    assert match.parse(0, typed) == "lay 7C 7D"
    assert len(match.legal_moves(0)) == 26 + 13


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("lay 7C 8C", "one rank"),
        ("lay 7C 7C", "no other '7C'"),
        ("lay 7C 7S", "no '7S'"),
        ("lay 2C 3C 4C", "choose 1 to 2 cards"),
        ("lay", r"lay CARDS\.\.\."),
        ("lay " + "2C " * 1_500, "more cards than there are"),
    ],
)
def test_a_wrong_set_is_refused_with_the_reason(typed, reason):
    with pytest.raises(IllegalMove, match=reason):
        holding(DECK[:26], lay := laying((1, 2)), rules=[one_rank(lay)]).play(0, typed)


def test_copies_and_names_with_spaces_make_each_set_once():
    gold, mine = Card("Gold"), Card("Gold Mine")
    match = holding([gold, mine] * 6, laying((2, None), rank=tk.Number(1, 2)))
    legal = match.legal_moves(0)
    assert len(legal) == len(set(legal)) == (7 * 7 - 3) * 2
    assert all(legal[legal.index(str(move))] == move == match.parse(0, move) for move in legal)
    assert match.parse(0, "lay gold mine gold 2") == "lay Gold Gold Mine 2"


def test_a_game_may_list_the_sets_itself():
    def runs(table, seat):
        return [table["hand", seat][at : at + 3] for at in range(50)]

    match = holding(DECK, laying(among=runs))
    assert len(match.legal_moves(0)) == 50
    assert match.pieces(0, ["lay 3C"]) == ("lay 2C", "lay 4C", "lay 5C")
    with pytest.raises(IllegalMove, match="do not go together"):
        match.play(0, "lay 2C 3C 9C")


def test_a_move_of_five_cards_is_judged_without_listing_the_others():
    asked = []
    five = action("five", **dict.fromkeys("abcde", CardIn("hand")))(
        lambda table, seat, a, b, c, d, e: None
    )
    counted = tk.rule(five, "no")(lambda table, seat, a, b, c, d, e: not asked.append(e))
    match = holding(DECK[:13], five, rules=[counted])
    match.play(0, "five 2C 3C 4C 5C 6C")
    assert len(asked) == 1
    assert controls_of(match, 0, Cast.of(match.game)).actions[0].stepwise and len(asked) < 200


def test_a_draft_dims_what_leads_nowhere_and_says_when_it_can_be_confirmed():
    match = holding(DECK[:15], lay := laying((2, 4)), rules=[one_rank(lay)])
    cast = Cast.of(match.game)
    begun = draft_of(match, 0, cast, "lay", ["2C"])
    assert [each.piece.value for each in begun.options if not each.refusal] == ["2D"]
    assert (begun.move, begun.refusal) == ("", "choose 2 to 4 cards")
    assert draft_of(match, 0, cast, "lay", ["2D", "2C"]).move == "lay 2C 2D"
    with pytest.raises(IllegalMove):
        draft_of(match, 0, cast, "lay", ["9C"])


def test_controls_for_thirty_cards_are_small_and_an_old_client_gets_some_legal_moves():
    match = holding(DECK[:30], laying((0, None)))
    cast = Cast.of(match.game)
    sent = [controls_of(match, 0, cast), draft_of(match, 0, cast, "lay", [])]
    assert all(len(msgspec.json.encode(each)) < 5_000 for each in sent)
    (listed,) = controls_of(match, 0, cast, listed=True).actions
    assert 100 < len({each.move for each in listed.attempts}) <= 200
    assert all(each.move in match.legal_moves(0) for each in listed.attempts)


@pytest.mark.parametrize("name", [*BUNDLED, *TOYS, "terraces", "toll"])
def test_a_compiled_phase_lists_just_what_the_rules_judge_legal(name):
    match = tk.load({**TOYS, **EXAMPLES}.get(name, name), options=BUNDLED.get(name)).start(3)
    for _, (seat, _) in zip(range(60), random_play(match), strict=False):
        judged = joined([judge.legal() for judge in judges_of(match, seat)])
        assert match.legal_moves(seat) == judged


def test_any_text_within_the_limit_is_a_move_and_stays_as_it_was_typed():
    @action(words=tk.Text(20, examples=["hello"]), says="{seat} said {words}")
    def say(table, seat, words):
        pass

    match = holding([], say)
    assert match.legal_moves(0) == ("say hello",)
    match.play(0, "SAY  {seat} [b]<i>\x1b[2J")
    assert match.history == ((0, "say {seat} [b]<i>?[2J"),)
    assert "Player 1 said “{seat} [b]<i>?[2J”" in tk.describe(match.view(1))
    assert match.parse(0, "s pass it on") == "say s pass it on"
    for typed, reason in ("say " + "x" * 21, "over 20 characters"), ("say", "say WORDS"):
        with pytest.raises(IllegalMove, match=reason):
            match.play(0, typed)


def test_answers_are_shown_without_their_authors_and_nobody_votes_for_their_own():
    def shown(*texts):
        match = tk.load(EXAMPLES["captions"]).start(seed)
        for seat, text in enumerate(texts):
            match.play(seat, f"write {text}")
        return match, [state["caption"] for state in match.view(None).states["captions"]]

    orders = set()
    for seed in range(30):  # noqa: B007
        match, captions = shown("a", "b", "c")
        assert f"vote {captions.index('b') + 1}" not in match.legal_moves(1)
        assert "'a'" not in str(match.view(None).log)
        orders.add("".join(captions))
    assert len(orders) == 6


def test_equal_cards_are_told_apart_by_place_if_the_author_asks():
    @action(card=CardIn("hand", distinct=True))
    def hunt(table, seat, card):
        table.announce("At {at}", at=table["hand", seat].index(card))
        table.move(card, table["pile"])

    match = holding([Card("Wolf"), Card("Elk")] * 2, hunt)
    assert match.legal_moves(0) == ("hunt Wolf", "hunt Elk", "hunt Wolf#2", "hunt Elk#2")
    assert set(match.legal_moves(0)) == set(match.game.all_moves())
    match.play(0, "hunt wolf#2")
    play, said, _ = match.view(1).log
    assert (play["move"], said["values"]) == ("hunt Wolf", {"at": 2})  # Not that there were two.


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("build 8H 7C", "build 8H 2"),
        ("build the eight of hearts on terrace 3", "build 8H 3"),
        ("build 3D", "build 3D 3"),
        ("build 8H", None),
        ("build 2S", None),
    ],
)
def test_a_pile_may_be_named_by_its_top_and_what_only_one_value_fits_left_out(typed, meant):
    piles = {"hand:0": "8H 3D 2S", "terrace:0:1": "8C", "terrace:0:2": "7C", "terrace:0:3": "2C"}
    match = Scenario(tk.load(EXAMPLES["terraces"]), piles, turn=0).match
    if meant:
        assert match.parse(0, typed) == meant
    else:
        with pytest.raises(IllegalMove, match="type it as"):
            match.parse(0, typed)
