"""What the server keeps from move to move, and shares between seats, changes nothing it shows."""

import random

import attrs
import msgspec
import pytest

import tablekit
from tablekit.core.internal import views_for
from tablekit.core.players import Player
from tablekit.display.choosing.controls import controls_of
from tablekit.display.faces import Cast
from tablekit.display.scene.scenes import Scenes, scene_of
from tablekit.display.words.telling import told
from tablekit.driver.driver import Driver
from tablekit.loading.discovery import find
from tablekit.saves.format import Header
from tablekit.web.protocol.connection import encoded
from tablekit.web.protocol.edits import SceneEdits, edits
from tablekit.web.rooms.catalogue import Catalogue
from tablekit.web.rooms.live_match import Audience, LiveMatch
from tests.games.test_library import LIBRARY
from tests.sketch import after_laying, sketch
from tests.toys import EXAMPLES, TOYS
from tests.web.guests import edited

GAMES = {**{name: name for name in LIBRARY}, **TOYS, **EXAMPLES}
MOVES = 40


def plain(thing):
    return msgspec.json.decode(encoded(thing))


def random_play(game, rng, moves):
    """The match after each step as a table has it ready, and from where its log has changed."""
    seats = list(game.seating.seats)
    players = tuple(Player(f"Person {seat}") for seat in seats)
    play = LiveMatch.begin(1, Driver(game, rng.randrange(1_000), players))
    play.prepared(Audience(seats, [*seats, None], False), 0, False)
    while not play.result and play.revision < moves:
        play, seat = play.copy(), rng.choice(seats)
        before = play.revision
        if play.match_for(seat).open_moves(seat) and rng.random() < 0.2:
            play.apply(seat, None)
        else:
            seat = rng.choice(play.showing.waiting or play.match.to_act)
            play.apply(seat, str(rng.choice(play.match_for(seat).legal_moves(seat))))
        viewers, since = rng.sample([*seats, None], len(seats) + 1), play.changed_since(before)
        yield play.prepared(Audience(seats, viewers, False), since), since


@pytest.mark.parametrize("name", GAMES)
def test_each_viewer_is_shown_just_what_would_be_made_from_nothing_for_it_alone(name):
    sent = {}
    for play, since in random_play(tablekit.load(GAMES[name]), random.Random(name), MOVES):
        match, cast = play.showing.match, play.cast
        assert not play.error and len(play.shown) == match.game.seats + 1
        for (seat, _, _), moments in play.shown.items():
            pauses = match.pauses(seat, since)
            now = match.view(seat, pauses[-1].log_length + 1 if pauses else since)
            for (log, scene, _), view in zip(moments, [*pauses, now], strict=True):
                unsaid = [line for line in told(match, view, cast) if line not in log]
                assert log == [line for line in told(match, view, cast) if line not in unsaid]
                assert all(line.seat in view.to_act for line in unsaid)
                if scene:
                    assert scene == scene_of(view, cast)
                    before, sent[seat] = sent.get(seat), scene
                    changes = edits(before, scene)
                    assert edited(plain(before), plain(changes)) == plain(scene)
            if seat is not None:
                assert play.controls[seat].controls == controls_of(play.match_for(seat), seat, cast)


def test_a_counter_that_goes_from_false_to_nought_is_read_again():
    view = tablekit.load("hearts").start(1).view(0)
    scenes = Scenes(Cast.of(view.game))
    nought = attrs.evolve(view, counters={**view.counters, "broken": 0})
    readings = [[*map(str, scenes.of(each).readings)] for each in (view, nought)]
    assert readings == [["hand number 1"], ["hand number 1", "hearts broken 0"]]


def test_a_counter_on_a_card_that_goes_from_false_to_nought_is_read_again():
    def note(table, seat):
        table.counters["wet", table["pile"][0]] = False

    wet = tablekit.Counter("wet", None, per=tablekit.CARD)
    game = tablekit.load(sketch(after_laying(note), more_zones=[wet]))
    match, scenes = game.start(1), Scenes(Cast.of(game))
    match.play(0, match.legal_moves(0)[0])
    view = match.view(None)
    nought = attrs.evolve(view, states={"pile": ({"wet": 0},)})
    marks = [str(scenes.of(each).areas[-1].stacks[0].marks[0]) for each in (view, nought)]
    assert marks == ["not wet", "wet 0"]


def test_a_match_keeps_its_scenes_parts_however_many_other_games_are_shown():
    view = tablekit.load(sketch()).start(1).view(0)
    scenes = Scenes(Cast.of(view.game))
    before = scenes.of(view)
    for _ in range(300):
        other = tablekit.load(sketch()).start(1)
        for seat in (0, 1):
            scene_of(other.view(seat), Cast.of(other.game))
    assert scenes.of(view).own is before.own


def test_stored_matches_share_a_game_just_when_they_were_set_up_alike():
    catalogue = Catalogue.of_one(find("hearts"), [], {})

    def reopened(seed, name, **setting):
        game = tablekit.load("hearts", **setting)
        return catalogue.reopen(Header.of(game, seed, [Player(name)] * game.seats))

    assert reopened(1, "Ann") is reopened(2, "Bo")
    settings = [{}, {"options": {"hands": 1}}, {"house_rules": ["jack-of-diamonds"]}]
    assert len({id(reopened(1, "Ann", **each)) for each in settings}) == len(settings)


def test_a_hidden_counter_that_others_could_work_out_is_in_its_owners_log_alone():
    def count(table, seat):
        table.counters["tally", seat] = 7

    tally = tablekit.Counter("tally", per=tablekit.SEAT, seen_by=tablekit.OWNER, deducible=True)
    match = tablekit.load(sketch(after_laying(count), more_zones=[tally])).start(1)
    match.play(0, match.legal_moves(0)[0])
    (views,) = views_for(match, [0, 1, None], match.log_length - 1, pauses=False)
    assert [view.log[0]["value"] for view in views] == [7, None, None]


def test_a_whisper_reaches_its_hearer_while_the_whisperer_is_still_choosing():
    @tablekit.action(again=True)
    def hint(table, seat):
        table.whisper(1, "Psst")

    phases = [tablekit.Phase("play", [hint], who=tablekit.EVERYONE)]
    game = tablekit.load(sketch(phases=phases, win_condition=lambda table: None))
    play = LiveMatch.begin(1, Driver(game, 1, (Player("Ann"), Player("Bo"))))
    play.apply(0, "hint")
    assert "Psst" in [line.text for line in play.moments((1, 0, True))[-1].log]


@pytest.mark.parametrize(
    ("name", "seats", "moves"),
    [("compatibility", 8, 60), ("picnic", 6, 100), ("freecell", 1, 150), ("spider", 1, 150)],
)
def test_the_games_with_most_to_tell_send_no_update_of_over_30_kb(name, seats, moves):
    scenes, controls, sizes = SceneEdits(), None, []
    for play, since in random_play(tablekit.load(name, seats), random.Random(1), moves):
        before, controls = controls, play.controls[0].brief
        sizes.append(len(encoded([scenes.of(play.shown[0, since, True]), edits(before, controls)])))
    assert max(sizes[1:]) < 30_000


def test_edits_turn_any_list_into_any_other_and_add_to_a_sorted_one_only_what_is_new():
    rng = random.Random(1)
    for _ in range(500):
        old, new = (tuple(rng.choices(range(4), k=rng.randrange(7))) for _ in range(2))
        assert edited(list(old), plain(edits(old, new))) == list(new)
    assert edits((2, 3, 5, 6), (1, 2, 3, 4, 5, 6)) == [((), 0, 0, (1,)), ((), 3, 0, (4,))]
