import tablekit
from tablekit.testing import Scenario, check
from tablekit_classics.president import game as rules
from tests.driving import played
from tests.games.hearing import heard

HANDS = ("7C 7H 9C KD", "7D 7S 8C 8D 2S", "4C 10C 10D", "5C AC AD")


def dealt(held=HANDS, **options):
    zones = {f"hand:{seat}": hand for seat, hand in enumerate(held)}
    return Scenario(tablekit.load("president", len(held), options), zones, turn=0, phase="play")


def test_a_set_is_one_move_and_is_beaten_by_as_many_of_a_higher_rank():
    assert dealt().refusal("pass") == "not_leading"
    assert dealt().refusal("play 7C 9C") == "same_size"
    game = dealt().play("play 7H 7C")
    assert game.legal() == ["play 8C 8D", "pass"]
    assert (game.refusal("play 7D 7S"), game.refusal("play 2S")) == ("higher", "same_size")
    assert "play 7D 7S" in dealt(equal=True).play("play 7C 7H").legal()


def test_whoever_played_last_leads_when_all_have_passed():
    game = dealt().play("play 9C", "pass", "play 10C", "pass", "pass", "pass")
    assert (game.match.to_act, game.cards("pile")) == ((2,), [])
    assert heard(game.match)[-1] == "Nobody beat that, so Cy had the lead"


def test_a_pass_is_not_final_unless_the_table_says_so():
    moves = "play 9C", "pass", "play 10C", "pass", "play KD"
    assert dealt().play(*moves).match.to_act == (1,)
    assert dealt(one_chance=True).play(*moves).match.to_act == (2,)


def test_nobody_is_asked_to_beat_a_two():
    game = dealt().play("play KD", "play 2S")
    assert (game.match.to_act, game.cards("pile")) == ((1,), [])
    assert dealt(twos_high=False).play("play KD").legal() == ["pass"]


def test_going_out_gives_a_title_and_a_point_for_each_player_left():
    game = dealt(("3C", "4C", "5C", "6C", "7C"), hands=1)
    assert game.play("play 3C", "play 4C", "play 5C", "play 6C").result.scores == (4, 3, 2, 1, 0)
    titles = [game.counter(f"title:{seat}") for seat in range(5)]
    assert titles == ["President", "Vice-President", "Citizen", "Vice-Scum", "Scum"]


def test_the_lead_passes_left_from_a_player_who_has_gone_out():
    assert dealt(("AC", "4C", "5C")).play("play AC", "pass", "pass").match.to_act == (1,)


def test_the_scum_pays_the_best_two_cards_and_the_president_gives_any_two_and_leads():
    game = dealt(("3C", "4C", "5C", "6C")).play("play 3C", "play 4C", "play 5C")
    paid = game.match.view(0).zones["hand:0"][-2:]
    kept = game.match.view(3).zones["hand:3"]
    assert min(card.rank for card in paid) >= max(card.rank for card in kept)
    assert len(game.legal()) == 15 * 14 / 2
    game.play(game.legal()[0])
    assert (game.match.to_act, len(game.legal())) == ((1,), 14)
    game.play(game.legal()[0])
    assert [len(game.cards(f"hand:{seat}")) for seat in range(4)] == [13] * 4
    assert game.match.to_act == (0,)
    assert heard(game.match)[-2:] == ["Ann gave back 2 cards", "Bo gave back a card"]


def test_the_three_of_clubs_has_the_first_lead_and_five_hands_are_played():
    match = tablekit.load("president").start(2)
    (leader,) = match.to_act
    assert "play 3C" in match.legal_moves(leader)
    assert sum(played(match).result.scores) == 5 * (3 + 2 + 1)


def test_the_exchange_gives_no_secret_away():
    check(rules, seats=4, options={"hands": 2}, matches=1)
