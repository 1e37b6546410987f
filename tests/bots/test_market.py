"""With no score and no training, the search builds a deck first and buys points later."""

import pytest

import tablekit as tk
from tablekit import EVERYONE, OWNER, SEAT, Card, CardIn, Phase, Step, Zone, action
from tablekit.bots.search.effort import calls_a_move
from tablekit.bots.search.market import market_of
from tests.sketch import sketch
from tests.toys import EXAMPLES

PENNY, SILVER, HUT, TOWER = WARES = [
    Card(name, cost=cost, coins=coins, points=points)
    for name, cost, coins, points in [
        ("penny", 0, 1, 0),
        ("silver", 3, 3, 0),
        ("hut", 2, 0, 1),
        ("tower", 7, 0, 6),
    ]
]
TURNS = 32


def builder(is_live=True, low_wins=False, has_prices=True, more=()):
    def count(table, seat):
        owned = [card for zone in ("deck", "hand", "used") for card in table[zone, seat]]
        points = sum(card.points for card in owned) * (-1 if low_wins else 1)
        table.score(seat, points - table.scores[seat])

    @action(card=CardIn("shop", top=True))
    def buy(table, seat, card):
        table.move(card, table["used", seat])
        if is_live:
            count(table, seat)

    def deal(table):
        for seat in table.seats:
            table.draw(table["deck", seat], table["hand", seat], 4)

    def tidy(table):
        table.gather([table["hand", table.turn]], table["used", table.turn])
        table.draw(table["deck", table.turn], table["hand", table.turn], 4)
        table.counters["turns"] += 1
        table.pass_turn()
        for seat in table.seats if table.counters["turns"] == TURNS else ():
            count(table, seat)

    @tk.rule(buy, "it is too dear")
    def affordable(table, seat, card):
        return not has_prices or card.cost <= sum(each.coins for each in table["hand", seat])

    piles = [tk.Deck([card] * 32, "shop", owner=slot) for slot, card in enumerate(WARES, 1)]
    return tk.load(
        sketch(
            game=tk.About("builder", seats=2, low_wins=low_wins),
            decks=[*piles, tk.Deck([PENNY] * 8, "deck")],
            zones=[
                Zone("shop", slots=4, seen_by=EVERYONE),
                Zone("deck", per=SEAT, refill_from="used"),
                Zone("hand", per=SEAT, seen_by=OWNER),
                Zone("used", per=SEAT, seen_by=EVERYONE),
                tk.Counter("turns"),
            ],
            phases=[Step(deal), Phase("buy", [buy, *more]), Step(tidy, then="buy")],
            rules=[affordable],
            win_condition=lambda table: table.best() if table.counters["turns"] == TURNS else None,
        )
    )


@pytest.mark.parametrize("kind", [{}, {"is_live": False}, {"low_wins": True}], ids=str)
def test_normal_buys_money_at_first_and_points_in_the_end(kind):
    match = builder(**kind).start(1)
    while match.to_act:
        seat = match.to_act[0]
        match.play(seat, tk.suggest(match, seat, "greedy" if seat else "normal", 1))
    bought = [move.args[0].name for seat, move in match.history if seat == 0]
    assert bought[:2] == ["silver", "silver"]
    assert set(bought[-2:]) <= {"tower", "hut"} and bought.count("tower") >= 3
    assert list(match.result.winners) == [0]


def test_a_choice_of_cards_is_no_market_if_buying_makes_nobody_richer():
    assert market_of(builder()).offers
    assert not market_of(builder(has_prices=False)).offers


def test_it_learns_beside_an_action_with_too_many_moves_to_list():
    @action(cards=tk.CardsIn("shop", distinct=True, count=(1, 5)))
    def browse(table, seat, cards):
        pass

    game = builder(more=[browse])
    assert len(game.start(1).legal_moves(0)) > 10**8
    assert market_of(game).hope("silver", 0) > market_of(game).hope("hut", 0)


def test_an_answer_out_of_turn_is_not_taken_for_a_turn_with_no_money():
    market = market_of(tk.load("river-market"))
    assert market.offers and market.hope("Crown", 0) > 2 > 0 > market.hope("Hut", 0)


def test_what_a_bot_learns_before_a_match_owes_nothing_to_a_private_list():
    lists = ["10 Beetle"], ["10 Queen"]
    one, other = (tk.load(EXAMPLES["anthill"], options={"deck2": lines}) for lines in lists)
    assert calls_a_move(one) == calls_a_move(other)
