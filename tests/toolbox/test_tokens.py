"""Costs, discounts and wild tokens."""

import random
from collections import Counter
from itertools import combinations

import pytest

import tablekit as tk

GOODS = tk.Tokens(["wood", "clay", "ore", "gold"], wild="gold")


def purse(**amounts):
    return [token.with_traits() for token in GOODS.deck(0, **amounts).cards]


def pays(tokens, due):
    held = Counter(token.name for token in tokens)
    return len(tokens) == due.total() and all(held[k] <= due[k] for k in GOODS.kinds[:-1])


@pytest.mark.parametrize("seed", range(40))
def test_the_payments_are_just_the_sets_of_tokens_that_pay(seed):
    rng = random.Random(seed)
    held, cost, less = ({kind: rng.randrange(n) for kind in GOODS.kinds} for n in (4, 3, 2))
    tokens, card = purse(**held), tk.Card("Hut", **cost)
    due = Counter(cost) - Counter(less)
    ways = (each for each in combinations(tokens, due.total()) if pays(each, due))
    right = {tuple(GOODS.count(each).values()) for each in ways}
    found = [tuple(GOODS.count(each).values()) for each in GOODS.payments(tokens, card, less)]
    assert sorted(found) == sorted(right)
    assert GOODS.affordable(tokens, [card], less) == [card] * bool(right)
    best = GOODS.payment(tokens, cost, less)
    wilds = None if best is None else GOODS.count(best)["gold"]
    assert wilds == min((way[-1] for way in right), default=None)


def test_without_a_wild_kind_nothing_makes_up_for_another():
    plain = tk.Tokens(["wood", "gold"])
    assert plain.payment(purse(gold=3), {"wood": 1}) is None
    assert plain.affordable(purse(gold=3), [tk.Card("Hut", wood=1)]) == []


def test_an_empty_cell_costs_nothing():
    card = tk.Card("Hut", wood=None, clay=1)
    assert GOODS.cost(card) == {"clay": 1}
    assert GOODS.affordable(purse(clay=1), [card]) == [card]


def test_a_pick_takes_no_more_than_there_is():
    picked = GOODS.pick(purse(wood=1, ore=3), {"wood": 2, "ore": 2, "clay": 1})
    assert [token.name for token in picked] == ["wood", "ore", "ore"]


def test_a_misspelt_kind_is_named():
    with pytest.raises(LookupError, match="did you mean 'wood'"):
        GOODS.payment(purse(), {"wod": 1})
    with pytest.raises(tk.DeclarationError, match="no kind of token 'star'"):
        tk.Tokens(["wood"], wild="star")
