import tablekit
from tablekit.testing import Scenario
from tablekit_classics.go_fish.game import ANIMALS
from tests.games.hearing import heard
from tests.games.referee import SEEDS, Referee

GAME = tablekit.load("go-fish", 2)
KINDS = list(ANIMALS)


def holding(first, second, next_in_pond="whale"):
    zones = {"hand:0": first, "hand:1": second, "pond": next_in_pond}
    return Scenario(GAME, zones, rest="pond")


def test_a_catch_is_handed_over_whole_a_book_is_laid_and_the_asker_goes_again():
    turn = holding("crab crab duck", "crab crab frog").play("ask p2 crab")
    assert (turn.cards("hand:0"), turn.match.scores, turn.match.to_act) == (["duck"], (1, 0), (0,))
    assert {"Ann asked Bo for 🦀 crabs", "Ann made a book of 🦀 crabs"} <= set(heard(turn.match))


def test_a_miss_goes_fishing_unseen_and_the_turn_passes():
    turn = holding("crab", "frog").play("ask p2 crab")
    assert (turn.cards("hand:0"), turn.match.to_act) == (["crab", "whale"], (1,))
    assert turn.match.view(1).zones["hand:0"] == (None, None)
    assert not any("whale" in line for line in heard(turn.match, seat=1))


def test_fishing_the_animal_asked_for_is_another_turn():
    assert holding("crab", "frog", "crab").play("ask p2 crab").match.to_act == (0,)


def test_a_book_that_a_sample_leaves_in_the_last_hand_is_laid():
    books = " ".join(KINDS[2:] * 4)
    zones = {"hand:0": "crab", "hand:1": "crab crab crab dolphin dolphin dolphin dolphin"}
    turn = Scenario(GAME, {**zones, "books:0": books}).play("ask p2 crab")
    assert turn.match.result.scores == (1, 1)


def test_openspiel_agrees_at_every_seat_count():
    games = [tablekit.load("go-fish", seats) for seats in range(2, 7)]
    for seed in SEEDS:
        match = games[seed % 5].start(seed)
        referee = Referee(match, "go_fish", players=match.game.seats)
        if any(match.scores):  # The referee would deal four more cards in place of a dealt book.
            continue
        referee.tell(*(KINDS.index(card.name) for hand in referee.hands() for card in hand))
        pond = referee.cards("pond")
        while not referee.state.is_terminal():
            referee.step(lambda move: 13 * move.args[0] + KINDS.index(move.args[1].name))
            while referee.state.is_chance_node():
                referee.tell(KINDS.index(pond.pop().name))
        books = [int(line.partition(":")[2]) for line in str(referee.state).splitlines()[2:]]
        assert list(match.result.scores) == books, referee


def test_normal_remembers_a_question_that_easy_has_forgotten():
    hands = {"hand:0": "crab duck", "hand:1": "frog", "hand:2": "crab swan swan"}
    turn = Scenario(tablekit.load("go-fish"), {**hands, "pond": "whale otter"}, rest="pond", turn=0)
    match = turn.play("ask p2 crab").play("ask p1 frog").match
    assert tablekit.suggest(match, 2, "normal", 1) == "ask p1 crab"
    assert tablekit.suggest(match, 2, "easy", 1).args[1].name == "swan"
