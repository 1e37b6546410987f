import tablekit
from tablekit.testing import Scenario, check
from tablekit_classics.durak import game as rules
from tests.games.hearing import heard

HANDS = ("7C 7D KH", "9C 6S 6C 7H", "9H 9D QC")


def dealt(hands=HANDS, stock="", **options):
    zones = {f"hand:{seat}": hand for seat, hand in enumerate(hands)} | {"stock": stock}
    game, counters = tablekit.load("durak", len(hands), options), {"trumps": "S", "defender": 1}
    return Scenario(game, zones, counters=counters, turn=0, phase="attack", rest="discard")


def test_the_bottom_card_shows_the_trumps_and_the_lowest_trump_attacks():
    match = tablekit.load("durak").start(1)
    bottom, *rest = match.view(None).zones["stock"]
    assert (bottom.suit, any(rest)) == (match.view(None).counters["trumps"], False)
    hands = [match.view(seat).zones[f"hand:{seat}"] for seat in range(3)]
    trumps = [(c.rank, seat) for seat in range(3) for c in hands[seat] if c.suit == bottom.suit]
    assert match.to_act == (min(trumps)[1],)


def test_a_card_is_beaten_by_a_higher_one_of_its_suit_or_by_a_trump():
    assert sorted(dealt().play("attack 7C").legal()) == ["beat 6S 7C", "beat 9C 7C", "take"]


def test_anyone_may_throw_in_a_rank_that_is_on_the_table():
    game = dealt().play("attack 7C", "beat 9C")
    assert game.match.to_act == (0, 2)
    assert game.refusal("throw QC", seat=2) == "rank_is_out"
    assert game.play("throw 9H 9D", seat=2).match.to_act == (1,)


def test_nobody_is_attacked_with_more_cards_than_they_hold():
    assert dealt(("7C 7D KH", "9C", "9H")).refusal("attack 7C 7D") == "within_reach"
    game = dealt(("7C KH", "9C 6C", "9H 9D QC")).play("attack 7C", "beat 9C")
    assert sorted(game.legal(2)) == ["pass", "throw 9D", "throw 9H"]


def test_an_attack_has_at_most_six_cards():
    game = dealt(("7C 7D 7H 7S 8D 8H 8S", "8C 6C 6D 6H 9C 9D 9H"))
    game.play("attack 7C 7D 7H 7S", "beat 8C 7C", "take")
    assert max(len(move.split()) - 1 for move in game.legal()) == 2


def test_a_defender_who_gives_up_takes_what_is_thrown_in_too_and_misses_a_turn():
    game = dealt().play("attack 7C", "take", "throw 7D")
    assert (heard(game.match)[-1], game.match.to_act) == ("Bo took 7♣ and 7♦", (2,))


def test_a_defender_who_beats_them_all_draws_last_and_attacks_next():
    game = dealt(stock="AS AC AD AH KC KD KS JC").play("attack 7C", "beat 9C", "pass", "pass")
    assert [len(game.cards(f"hand:{seat}")) for seat in range(3)] == [6, 4, 6]
    assert ("AS" in game.cards("hand:1"), game.match.to_act) == (True, (1,))


def test_the_last_with_cards_loses_and_going_out_together_is_a_draw():
    assert dealt(("7C", "9C 6D")).play("attack 7C", "beat 9C").result.winners == (0,)
    assert dealt(("7C", "9C")).play("attack 7C", "beat 9C").result.draw


def test_an_attack_may_be_passed_on_where_the_table_allows_it():
    game = dealt(transfer=True).play("attack 7C")
    assert game.refusal("transfer 9C") == "same_rank"
    assert (game.play("transfer 7H").match.to_act, game.cards("attack")) == ((2,), ["7C", "7H"])
    short = dealt(("7C KH", "7H 6C", "9H"), transfer=True).play("attack 7C")
    assert short.refusal("transfer 7H") == "next_has_enough"
    check(rules, seats=3, options={"transfer": True}, matches=1)


def test_bots_can_score_every_position_to_the_end():
    game = dealt(("7C", "9C 6D")).play("attack 7C")
    assert game.match.evaluate(0) > game.match.evaluate(1)
    assert game.play("beat 9C").match.evaluate(1) < 0 < game.match.evaluate(0)
