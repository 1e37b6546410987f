import tablekit
from tablekit import SUITS
from tablekit.testing import Scenario
from tests.driving import played
from tests.games.hearing import heard
from tests.games.referee import SEEDS, Referee

DEAL = {
    "hand:0": "JH JD AH KH QH",
    "hand:1": "9D 10D QD KD AD",
    "hand:2": "9C 10C JC QC KC",
    "hand:3": "9S 10S JS QS KS",
    "upcard": "9H",
}
PASS, FIRST_SUIT, ALONE, WITH_PARTNER = 24, 25, 29, 30


def dealt(**options):
    return Scenario(tablekit.load("euchre", options={"hands": 1, **options}), DEAL)


def test_the_left_bower_is_a_trump_and_not_of_its_own_suit():
    hand = dealt().play("order", "discard 9S", "play JD", "play AD", "play 9C")
    assert hand.legal() == ["play 9H"]
    assert hand.play("play 9H").counter("tricks:0") == 1


def test_a_lone_march_scores_four_and_the_partner_never_plays():
    match = played(dealt().play("order-alone", "discard 9S").match)
    assert match.result.scores == (4, 0, 4, 0)
    assert 2 not in [seat for seat, _ in match.history]
    assert "Ann & Cy took all five tricks: a lone march" in heard(match)


def test_nobody_else_learns_the_dealers_discard():
    said = heard(dealt().play("order", "discard 9S").match, seat=0)
    assert said[-3:] == ["Ann ordered it up", "Di discarded, and took up 9♥", "Trumps were ♥"]


def test_the_dealer_is_stuck_unless_the_table_throws_the_hand_in():
    assert dealt().play(*["pass"] * 7).refusal("pass") == "dealer_is_stuck"
    assert dealt().play(*["pass"] * 7).refusal("call H") == "another_suit"
    assert dealt(stick_the_dealer=False).play(*["pass"] * 8).result.draw


def test_the_first_side_to_ten_wins():
    result = played(tablekit.load("euchre").start(1)).result
    assert min(result.scores) < 10 <= result.scores[result.winners[0]]


def number_of(card):
    return 4 * (card.rank - 9) + SUITS.index(card.suit)


def choose_trumps(referee):
    """We choose trumps and go alone in one move, which for the referee is two. Gives that move."""
    upcard, match, state = referee.cards("upcard")[0], referee.match, referee.state

    def action_of(move):
        return PASS if move == "pass" else FIRST_SUIT + SUITS.index([upcard.suit, *move.args][-1])

    move = "pass"
    while move == "pass" and not state.is_terminal():
        (seat,) = match.to_act
        moves = list(match.legal_moves(seat))
        assert sorted(set(map(action_of, moves))) == state.legal_actions(seat), referee
        move = referee.rng.choice(moves + [each for each in moves if each == "pass"] * 10)
        referee.tell(action_of(move))
        match.play(seat, move)
    return move


def test_openspiel_agrees_with_and_without_sticking_the_dealer():
    games = [tablekit.load("euchre", 4, {"hands": 1, "stick_the_dealer": s}) for s in (False, True)]
    margins = set()
    for seed in SEEDS:
        match = games[seed % 2].start(seed)
        referee = Referee(match, "euchre", stick_the_dealer=bool(seed % 2))
        referee.tell(3)
        referee.deal(number_of, first=3)
        referee.tell(number_of(referee.cards("upcard")[0]))
        move = choose_trumps(referee)
        if move.startswith("order") and match.to_act == (3,):
            referee.step(lambda move: number_of(move.args[0]))
        elif move.startswith("order"):  # The referee has a dealer discard who is sitting out.
            referee.tell(referee.state.legal_actions()[0])
        if move != "pass":
            referee.tell(ALONE if "alone" in move else WITH_PARTNER)
        returns = referee.play_out(lambda move: number_of(move.args[0]))
        assert list(match.result.scores) == [max(points, 0) for points in returns], referee
        margins.add(max(returns))
    assert margins >= {0, 1, 2}
