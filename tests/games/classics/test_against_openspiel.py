"""OpenSpiel referees the classics: the same deal and moves, the same legal moves and outcome.

Each test plays 300 matches. Set TABLEKIT_REFEREED to another number for more.
"""

import os
from random import Random

import pyspiel

import tablekit
from tablekit import SUITS

SEEDS = range(int(os.environ.get("TABLEKIT_REFEREED", "300")))

LEFT, ACROSS, RIGHT, NO_PASS = 1, 2, 3, 0
DEALER = 52
EIGHTS_ACTIONS = {"draw": 52, "pass": 53} | {f"suit {s}": 54 + n for n, s in enumerate(SUITS)}


def card_id(card):
    return 4 * (card.rank - 2) + SUITS.index(card.suit)


def seen(match, seat, zone):
    return match.view(seat, since=match.log_length).zones[zone]


def hands_of(match):
    return [seen(match, seat, f"hand:{seat}") for seat in match.game.seating.seats]


def deal_alike(referee, match):
    for cards in zip(*hands_of(match), strict=True):
        for card in cards:
            referee.apply_action_with_legality_check(card_id(card))


def agreed_moves(referee, match, seat, action_of):
    """Our legal moves by the referee's numbers, which must be exactly the referee's own."""
    moves = match.legal_moves(seat)
    actions = [action_of(move) for move in moves]
    assert sorted(actions) == referee.legal_actions(seat), f"seed {match.seed}: {match.history}"
    return dict(zip(actions, moves, strict=True))


def hearts_hand(match, referee, direction, rng):
    """Play one hand on both sides, and give the referee's points."""
    referee.apply_action_with_legality_check(direction)
    deal_alike(referee, match)
    while not referee.is_terminal():
        seat = referee.current_player()
        moves = agreed_moves(referee, match, seat, lambda move: card_id(move.args[0]))
        action = rng.choice(list(moves))
        assert moves[action].action == "pass" or match.to_act == (seat,)
        match.play(seat, moves[action])
        referee.apply_action_with_legality_check(action)
    return [26 - value for value in referee.returns()]


def hearts_hands(game, directions, **parameters):
    """Referee whole matches, yielding the points of each hand."""
    theirs = pyspiel.load_game("hearts", parameters)
    for seed in SEEDS:
        match, rng, totals = game.start(seed), Random(seed), [0] * 4
        for direction in directions:
            points = hearts_hand(match, theirs.new_initial_state(), direction, rng)
            totals = [total + more for total, more in zip(totals, points, strict=True)]
            assert list(match.scores) == totals, f"seed {seed}"
            yield points
        assert match.result.winners == tuple(s for s in range(4) if totals[s] == min(totals))


def test_hearts_agrees_in_every_passing_direction():
    game = tablekit.load("hearts", options={"hands": 4})
    totals = {sum(points) for points in hearts_hands(game, [LEFT, RIGHT, ACROSS, NO_PASS])}
    assert totals == {26, 78}, "the matches must include shooting the moon"


def test_hearts_agrees_without_passing():
    game = tablekit.load("hearts", options={"hands": 1, "passing": "none"})
    assert len(list(hearts_hands(game, [NO_PASS], pass_cards=False))) == len(SEEDS)


def test_hearts_agrees_with_the_jack_of_diamonds():
    game = tablekit.load("hearts", options={"hands": 1}, house_rules=["jack-of-diamonds"])
    assert {sum(points) for points in hearts_hands(game, [LEFT], jd_bonus=True)} == {16, 68}


def eights_action(move):
    return card_id(move.args[0]) if move.action == "play" else EIGHTS_ACTIONS[move]


def eights_match(match, referee, rng, reluctance):
    """Play a match on both sides. `reluctance` is how often a seat draws or passes if it can."""
    referee.apply_action_with_legality_check(DEALER + match.game.seats - 1)
    deal_alike(referee, match)
    referee.apply_action_with_legality_check(card_id(seen(match, 0, "discard")[-1]))
    while not referee.is_terminal():
        seat = referee.current_player()
        assert match.to_act == (seat,), f"seed {match.seed}"
        moves = agreed_moves(referee, match, seat, eights_action)
        idle = [action for action, move in moves.items() if move in ("draw", "pass")]
        action = rng.choice(idle if idle and rng.random() < reluctance else list(moves))
        match.play(seat, moves[action])
        referee.apply_action_with_legality_check(action)
        if moves[action] == "draw":
            referee.apply_action_with_legality_check(card_id(seen(match, seat, f"hand:{seat}")[-1]))
    assert match.result, f"seed {match.seed}"


def referee_hand(referee, seat):
    """A hand by card id. The observation starts with two entries a card: held, and not held."""
    held = referee.observation_tensor(seat)[: 2 * 52]
    return [card for card in range(52) if held[2 * card + 1]]


def test_crazy_eights_agrees_at_every_seat_count():
    ours = [tablekit.load("crazy-eights", seats) for seats in (2, 3, 4, 5)]
    # By default the referee stops a match after 100 turns, which the rules do not.
    theirs = [
        pyspiel.load_game("crazy_eights", {"players": game.seats, "max_turns": 10_000})
        for game in ours
    ]
    endings = set()
    for seed in SEEDS:
        match, referee = ours[seed % 4].start(seed), theirs[seed % 4].new_initial_state()
        eights_match(match, referee, Random(seed), reluctance=(0, 0, 0.5)[seed % 3])
        hands = hands_of(match)
        for seat, hand in enumerate(hands):
            assert sorted(map(card_id, hand)) == referee_hand(referee, seat), f"seed {seed}"
        endings.add((match.game.seats, all(hands)))
    assert len(endings) == 8, "each seat count must end both by going out and by passes"


def goofspiel_match(match, referee, rng):
    seats = match.game.seating.seats
    while not referee.is_terminal():
        referee.apply_action_with_legality_check(seen(match, 0, "prize")[0].number - 1)
        assert match.to_act == tuple(seats)
        bids = []
        for seat in seats:
            moves = agreed_moves(referee, match, seat, lambda move: move.args[0].number - 1)
            bids.append(rng.choice(list(moves)))
            match.play(seat, moves[bids[-1]])
        referee.apply_actions_with_legality_checks(bids)
    for seat in seats:  # The referee has played the forced last round by itself.
        (forced,) = match.legal_moves(seat)
        match.play(seat, forced)


def test_goofspiel_agrees_at_every_seat_count():
    ours = [tablekit.load("goofspiel", seats) for seats in (2, 3)]
    for seed in SEEDS:
        game, outcomes = ours[seed % 2], {}
        for kind in ("total_points", "win_loss"):
            theirs = pyspiel.load_game("goofspiel", {"players": game.seats, "returns_type": kind})
            match, referee = game.start(seed), theirs.new_initial_state()
            goofspiel_match(match, referee, Random(seed))
            outcomes[kind] = referee.returns()
        winners = tuple(seat for seat, value in enumerate(outcomes["win_loss"]) if value > 0)
        assert list(match.result.scores) == outcomes["total_points"], f"seed {seed}"
        assert (match.result.winners, match.result.draw) == (winners, not winners), f"seed {seed}"
