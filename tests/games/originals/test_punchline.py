import tablekit
from tests.games.hearing import seen

GAME = tablekit.load("punchline", 3, {"rounds": 1})


def written(*endings):
    match = GAME.start(0)
    for seat, ending in enumerate(endings):
        match.play(seat, f"write {ending}")
    return match


def test_the_endings_show_in_a_way_that_says_nothing_of_who_wrote_them():
    one, other = written("Zebras", "ants", "Moles"), written("Moles", "Zebras", "ants")
    assert one.view(None) == other.view(None)
    assert [each["words"] for each in one.view(None).states["endings"]] == [
        "ants",
        "Moles",
        "Zebras",
    ]


def test_each_vote_for_somebody_elses_ending_is_a_point_for_them():
    match = written("c", "a", "b")
    assert match.legal_moves(0) == ("vote A", "vote B")
    for seat, slip in enumerate("ACA"):
        match.play(seat, f"vote {slip}")
    assert (match.result.scores, match.result.winners) == ((1, 2, 0), (1,))
    assert seen(match, match.view(0).counters["line"]) == [
        "Cy “b” 0",
        "Ann “c” +1",
        "Bo “a” +2 won",
    ]


def test_the_same_ending_is_shared_and_if_all_agree_there_is_no_vote():
    match = written("x", "x", "y")
    for seat, slip in enumerate("BBA"):
        match.play(seat, f"vote {slip}")
    assert match.result.scores == (1, 1, 2)
    assert written("x", "x", "x").result.scores == (0, 0, 0)
