"""Compatibility, rule by rule. With four seats, 0 and 2 are team 0, and seat 0 rolls first."""

from io import StringIO
from itertools import combinations, permutations
from unicodedata import east_asian_width

import pytest

import tablekit
from tablekit import BadInput, IllegalMove
from tablekit.testing import Scenario
from tablekit_compatibility import content
from tablekit_compatibility.game import points_for
from tests.driving import played

MISS = ("sun moon", "cat dog")
DIRECT = ("sun moon", "sun moon")


def start(seats=4, seed=1, **options):
    return tablekit.load("compatibility", seats, {"track": [2] * 12, "first": 1} | options).start(
        seed
    )


def pick(match, seat, pictures, lock=True):
    for picture in pictures.split():
        match.play(seat, f"pick {picture}")
    if lock:
        match.play(seat, "lock")


def a_round(match, *teams):
    """Each team's two lists."""
    for team, lists in enumerate(teams):
        for seat, pictures in zip(match.game.seating.members(team), lists, strict=True):
            pick(match, seat, pictures)
    return match


def counter(match, key):
    return match.view(None).counters[key]


def entries(match, kind):
    return [entry for entry in match.view(None).log if entry["kind"] == kind]


def rolls(match):
    return [entry["values"] for entry in entries(match, "announce") if "roll" in entry["values"]]


class TestTheTable:
    def test_two_four_six_or_eight_play_and_four_by_default(self):
        game = tablekit.load("compatibility")
        assert (game.about.seats, game.seats) == ((2, 4, 6, 8), 4)

    @pytest.mark.parametrize("seats", [2, 4, 6, 8])
    def test_partners_sit_opposite(self, seats):
        seating = start(seats).game.seating
        assert all(list(seating.members(t)) == [t, t + seats // 2] for t in seating.teams)

    def test_everyone_has_the_same_52_pictures_and_starts_on_the_start(self):
        match = start()
        hands = {match.view(seat).zones[f"hand:{seat}"] for seat in range(4)}
        assert [len(hand) for hand in hands] == [52]
        assert counter(match, "position:0") == counter(match, "position:1") == 0

    def test_the_track_is_our_own_36_spaces(self):
        track = "".join(map(str, tablekit.load("compatibility").options.track))
        assert track == "543542435342534324532435433242343232"

    @pytest.mark.parametrize("options", [{"track": "3,6"}, {"track": "0"}, {"first": 5}])
    def test_a_space_asks_for_one_to_five_and_the_first_roller_has_a_seat(self, options):
        with pytest.raises(BadInput):
            start(**options)


class TestTheTopic:
    def test_the_roll_chooses_one_of_the_cards_six_topics_which_all_hear(self):
        for seed in range(12):
            (roll,) = rolls(match := start(seed=seed, topics=list("abcdef")))
            assert counter(match, "topic") == roll["topic"] == "abcdef"[roll["roll"] - 1]

    def test_a_roll_past_the_end_of_a_short_card_is_rolled_again(self):
        assert {counter(start(seed=s, topics=["a", "b"]), "topic") for s in range(30)} == {"a", "b"}

    def test_a_random_seat_rolls_first_unless_one_is_named(self):
        assert {rolls(start(seed=s, first=None))[0]["seat"] for s in range(30)} == {0, 1, 2, 3}
        assert {rolls(start(seed=s, first=3))[0]["seat"] for s in range(5)} == {2}

    def test_the_next_seat_rolls_each_round(self):
        match = played(start(first=3, rounds=4))
        assert [roll["seat"] for roll in rolls(match)] == [2, 3, 0, 1]

    def test_topic_cards_are_shuffled_again_when_they_run_out(self):
        match = played(start(topics=["a", "", "b"], rounds=6))
        topics = [roll["topic"] for roll in rolls(match)]
        assert [set(topics[at : at + 2]) for at in (0, 2, 4)] == [{"a", "b"}] * 3

    @pytest.mark.parametrize("count", [6, 7])
    def test_each_of_ones_own_topics_comes_once_before_any_comes_again(self, count):
        own = list("abcdefg"[:count])
        for seed in range(5):
            match = played(start(seed=seed, topics=own, rounds=count, track=[1] * 99))
            assert sorted(roll["topic"] for roll in rolls(match)) == own

    def test_a_save_from_before_that_rule_keeps_the_topics_that_it_had(self):
        match = played(start(topics=list("abcdef"), rounds=6, track=[1] * 99, repeats=True))
        assert len({roll["topic"] for roll in rolls(match)}) < 6
        tablekit.save(match, file := StringIO())
        older = file.getvalue().replace('"repeats": true, ', "")
        assert "repeats" not in older
        assert rolls(tablekit.resume(StringIO(older))) == rolls(match)


class TestPicking:
    def test_all_pick_at_once_as_many_as_their_space_says(self):
        table = Scenario(start().game)
        assert table.match.to_act == (0, 1, 2, 3)
        assert table.play("pick sun").refusal("lock") == "all_picked"
        assert table.play("pick moon").refusal("pick cat") == "room_to_pick"

    def test_a_picture_is_typed_in_any_case_or_by_an_unambiguous_start(self):
        match = start()
        pick(match, 0, "LIGHT Sun", lock=False)
        assert [card.name for card in match.view(0).zones["picks:0"]] == ["lighthouse", "sun"]
        with pytest.raises(IllegalMove, match="could be snail or snowman"):
            match.play(1, "pick sn")

    def test_a_pick_can_be_taken_back_whatever_the_others_have_done(self):
        match = start()
        pick(match, 0, "sun moon", lock=False)
        for seat in (1, 2, 3):
            pick(match, seat, "cat dog")
        match.take_back(0)
        assert [card.name for card in match.view(0).zones["picks:0"]] == ["sun"]
        assert match.to_act == (0,)

    def test_but_not_after_the_lock(self):
        pick(match := start(), 0, "sun moon")
        with pytest.raises(IllegalMove, match="lock is final"):
            match.take_back(0)

    @pytest.mark.parametrize("double_up", [False, True])
    def test_nobody_else_can_tell_what_was_picked_until_the_reveal(self, double_up):
        def seen_by_the_others(pictures):
            match, seen = start(double_up=double_up), []
            moves = [(0, f"pick {picture}") for picture in pictures.split()] + [(0, "lock")]
            moves += [(s, m) for s in (1, 2, 3) for m in ("pick sun", "pick baby", "lock")]
            moves += [(0, "double 1"), *((seat, "done") for seat in range(4))] if double_up else []
            for seat, move in moves[:-1]:
                match.play(seat, move)
                seen += [match.view(viewer).to_dict() for viewer in (1, 2, 3, None)]
                seen += [match.sample(2, seed=1).view(0).to_dict()["zones"], match.legal_moves(2)]
            return seen

        assert seen_by_the_others("sun baby") == seen_by_the_others("wave sun")

    def test_pictures_come_back_every_round(self):
        assert len(a_round(start(), DIRECT, MISS).view(0).zones["hand:0"]) == 52


class TestScoring:
    @pytest.mark.parametrize(
        ("theirs", "points"), [("sun moon", 6), ("moon sun", 4), ("sun cat", 3), ("cat sun", 2)]
    )
    def test_a_direct_match_scores_3_and_an_indirect_2_and_the_marker_moves(self, theirs, points):
        match = a_round(start(), ("sun moon", theirs), MISS)
        assert match.scores == (points, 0, points, 0)
        assert (counter(match, "position:0"), counter(match, "position:1")) == (points, 0)

    @pytest.mark.parametrize("picks", [1, 2, 3, 4, 5])
    def test_it_agrees_with_a_plain_scorer_on_every_pair_of_lists_and_tokens(self, picks):
        def plainly(mine, theirs, tokens):
            total = 0
            for here in range(picks):
                for there in range(picks):
                    if mine[here] == theirs[there] and here != there:
                        total += 2
                    elif mine[here] == theirs[there]:
                        total += 6 if here + 1 in tokens else 3
            return total

        # Up to relabelling, one list is 0, 1, 2... and the other has some of those or strangers.
        mine = list(range(picks))
        others = set(permutations([*mine, *[-1] * picks], picks))
        placings = [list(c) for n in range(4) for c in combinations(range(1, picks + 1), n)]
        for theirs in others:
            for tokens in placings:
                assert sum(points_for(mine, theirs, tokens)) == plainly(mine, theirs, tokens)

    def test_the_space_landed_on_sets_the_next_number_of_picks(self):
        match = a_round(start(track=[2, 2, 2, 1, 2]), ("sun moon", "sun cat"), MISS)
        pick(match, 0, "sun")
        pick(match, 1, "sun moon")
        assert match.to_act == (2, 3)

    def test_the_rollers_team_reveals_first_side_by_side_with_what_matched(self):
        match = a_round(start(6, first=3), MISS, DIRECT, ("sun moon", "moon cat"))
        reveals = entries(match, "compare")
        assert [each["values"]["team"] for each in reveals] == [2, 0, 1]
        assert [column["zone"] for column in reveals[0]["columns"]] == ["picks:2", "picks:5"]
        assert reveals[0]["notes"] == ["", "indirect +2"]
        assert len(match.pauses(None)) == 3


class TestDoubleUp:
    def doubling(self, lists=DIRECT):
        return a_round(start(double_up=True), lists, MISS)

    def finish(self, match):
        for seat in match.to_act:
            match.play(seat, "done")
        return match

    def test_it_is_off_by_default(self):
        assert counter(a_round(start(), DIRECT, MISS), "round") == 2

    @pytest.mark.parametrize(("theirs", "points"), [("sun cat", 6), ("cat sun", 2), ("cat dog", 0)])
    def test_a_token_doubles_only_a_direct_match_and_is_spent_either_way(self, theirs, points):
        match = self.doubling(("sun moon", theirs))
        match.play(0, "double 1")
        assert (self.finish(match).scores[0], counter(match, "tokens:0")) == (points, 2)

    def test_tokens_wait_until_everyone_has_locked(self):
        pick(match := start(double_up=True), 0, "sun moon", lock=False)
        assert match.legal_moves(0) == ("lock",)

    def test_either_partner_places_them_one_a_position_and_beside_a_pick(self):
        match = self.doubling()
        match.play(0, "double 1")
        assert match.legal_moves(2) == ("double 2", "done")
        match.play(2, "double 2")
        assert self.finish(match).scores[0] == 12

    def test_a_team_has_three_for_the_game_and_is_then_not_asked(self):
        match = self.doubling(MISS)
        for move in ("double 1", "double 2"):
            match.play(0, move)
        a_round(self.finish(match), MISS, MISS).play(0, "double 1")
        assert match.legal_moves(0) == ("done",)
        assert a_round(self.finish(match), MISS, MISS).to_act == (1, 3)


class TestTheFinish:
    NEAR = ("sun moon", "moon sun")

    def test_it_needs_no_exact_count(self):
        assert a_round(start(track=[2, 2]), MISS, DIRECT).result.winners == (1, 3)

    def test_the_first_to_reveal_wins_at_once_and_the_others_are_shown_unscored(self):
        match = a_round(start(track=[2, 2]), self.NEAR, DIRECT)
        assert (match.result.winners, match.result.scores) == ((0, 2), (4, 0, 4, 0))
        assert [card.name for card in match.view(None).zones["picks:1"]] == ["sun", "moon"]

    def test_if_the_round_is_played_out_the_furthest_wins_and_equals_share(self):
        def winners(first):
            return a_round(start(track=[2, 2], finish="round"), first, DIRECT).result.winners

        assert (winners(self.NEAR), winners(DIRECT)) == ((1, 3), (0, 1, 2, 3))

    def test_after_the_last_round_the_furthest_wins_and_equals_share(self):
        assert a_round(start(rounds=1), MISS, self.NEAR).result.winners == (1, 3)
        assert a_round(start(rounds=1), MISS, MISS).result.winners == (0, 1, 2, 3)

    def test_a_lone_team_always_wins(self):
        assert a_round(start(2, rounds=1), MISS).result.winners == (0, 1)


class TestTheBox:
    def test_there_are_60_cards_of_six_different_topics(self):
        cards = [card.topics.split("\n") for card in content.topic_deck(None)]
        assert [len(card) for card in cards] == [6] * 60
        assert len({topic.casefold() for card in cards for topic in card}) == 360

    def test_each_picture_has_its_own_emoji_of_one_wide_code_point(self):
        emoji = {picture.emoji for picture in content.pictures().values()}
        assert len(emoji) == 52
        assert {east_asian_width(each) for each in emoji} == {"W"}

    def test_every_topic_has_eight_of_our_pictures_and_every_picture_has_topics(self):
        labels = content.associations()
        assert set(labels) == {t for c in content.topic_deck(None) for t in c.topics.split("\n")}
        assert {len(set(fitting)) for fitting in labels.values()} == {8}
        assert set().union(*labels.values()) == set(content.pictures())


def test_a_token_lies_on_the_doubled_pick_of_both_partners():
    match = tablekit.load("compatibility", 2, {"track": [2] * 9, "double_up": True}).start(1)
    for seat, picks in enumerate([("bed", "cat"), ("key", "bed")]):
        for move in (*(f"pick {name}" for name in picks), "lock"):
            match.play(seat, move)
    match.play(0, "double 2")
    assert "[🐈 cat: ×2]" in tablekit.describe(match.view(0))
    assert "[🛌 bed: ×2]" in tablekit.describe(match.view(1))
    assert tablekit.describe(match.view(1)).count("×2") == 1
