"""OpenSpiel referees Hearts, Crazy Eights and Goofspiel."""

import tablekit
from tablekit import SUITS
from tests.games.referee import SEEDS, Referee, by_rank

LEFT, ACROSS, RIGHT, NO_PASS = 1, 2, 3, 0
DEALER = 52
EIGHTS_ACTIONS = {"draw": 52, "pass": 53} | {f"suit {s}": 54 + n for n, s in enumerate(SUITS)}


def hearts_hand(referee, direction):
    """Play one hand on both sides, and give the referee's points."""
    referee.tell(direction)
    referee.deal(by_rank)
    while not referee.state.is_terminal():
        seat = referee.state.current_player()
        moves = referee.agreed_moves(seat, lambda move: by_rank(move.args[0]))
        action = referee.rng.choice(list(moves))
        assert moves[action].action == "pass" or referee.match.to_act == (seat,)
        referee.match.play(seat, moves[action])
        referee.tell(action)
    return [26 - value for value in referee.state.returns()]


def hearts_hands(game, directions, **parameters):
    """Referee whole matches, yielding the points of each hand."""
    for seed in SEEDS:
        match, totals = game.start(seed), [0] * 4
        for direction in directions:
            points = hearts_hand(Referee(match, "hearts", **parameters), direction)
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
    return by_rank(move.args[0]) if move.action == "play" else EIGHTS_ACTIONS[move]


def eights_match(referee, reluctance):
    """Play a match on both sides. `reluctance` is how often a seat draws or passes if it can."""

    def choose(moves):
        idle = [move for move in moves if move in ("draw", "pass")]
        return referee.rng.choice(idle if idle and referee.rng.random() < reluctance else moves)

    referee.tell(DEALER + referee.match.game.seats - 1)
    referee.deal(by_rank)
    referee.tell(by_rank(referee.cards("discard")[-1]))
    while not referee.state.is_terminal():
        seat, move = referee.step(eights_action, choose)
        if move == "draw":
            referee.tell(by_rank(referee.cards(f"hand:{seat}")[-1]))
    assert referee.match.result, referee


def referee_hand(referee, seat):
    """A hand by card id. The observation starts with two entries a card: held, and not held."""
    held = referee.state.observation_tensor(seat)[: 2 * 52]
    return [card for card in range(52) if held[2 * card + 1]]


def test_crazy_eights_agrees_at_every_seat_count():
    games, endings = [tablekit.load("crazy-eights", seats) for seats in (2, 3, 4, 5)], set()
    for seed in SEEDS:
        game = games[seed % 4]
        # By default the referee stops a match after 100 turns, which the rules do not.
        referee = Referee(game.start(seed), "crazy_eights", players=game.seats, max_turns=10_000)
        eights_match(referee, reluctance=(0, 0, 0.5)[seed % 3])
        for seat, hand in enumerate(referee.hands()):
            assert sorted(map(by_rank, hand)) == referee_hand(referee, seat), referee
        endings.add((game.seats, all(referee.hands())))
    assert len(endings) == 8, "each seat count must end both by going out and by passes"


def goofspiel_match(referee):
    match = referee.match
    seats = match.game.seating.seats
    while not referee.state.is_terminal():
        referee.tell(referee.cards("prize")[0].number - 1)
        assert match.to_act == tuple(seats)
        bids = []
        for seat in seats:
            moves = referee.agreed_moves(seat, lambda move: move.args[0].number - 1)
            bids.append(referee.rng.choice(list(moves)))
            match.play(seat, moves[bids[-1]])
        referee.state.apply_actions_with_legality_checks(bids)
    for seat in seats:  # The referee has played the forced last round by itself.
        (forced,) = match.legal_moves(seat)
        match.play(seat, forced)
    return referee.state.returns()


def test_goofspiel_agrees_at_every_seat_count():
    ours = [tablekit.load("goofspiel", seats) for seats in (2, 3)]
    for seed in SEEDS:
        game, outcomes = ours[seed % 2], {}
        for kind in ("total_points", "win_loss"):
            match = game.start(seed)
            referee = Referee(match, "goofspiel", players=game.seats, returns_type=kind)
            outcomes[kind] = goofspiel_match(referee)
        winners = tuple(seat for seat, value in enumerate(outcomes["win_loss"]) if value > 0)
        assert list(match.result.scores) == outcomes["total_points"], f"seed {seed}"
        assert (match.result.winners, match.result.draw) == (winners, not winners), f"seed {seed}"
