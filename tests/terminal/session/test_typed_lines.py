"""What typed lines mean, at either table."""

import pytest

import tablekit
from tablekit.core.errors import IllegalMove
from tablekit.display.faces import Cast
from tablekit.display.scene.scenes import scene_of
from tablekit.terminal.session.close_ups import card_called
from tablekit.terminal.session.typed_lines import Command, command_in, listed_moves, moves_in
from tests.sketch import sketch


def picking(**options):
    return tablekit.load("compatibility", 2, {"track": "3,3", **options}).start(1)


@pytest.mark.parametrize(
    "line",
    [
        "banana, teddy, cake",
        "pick banana,teddy,cake,",
        "Banana, teddy and cake",
        "banana; pick teddy, then cake",
        "banana teddy cake",
    ],
)
def test_a_list_is_its_moves_in_order(line):
    match = picking()
    assert moves_in(match, 0, line, ()) == ["pick banana", "pick teddy", "pick cake"]
    assert not match.history


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("banana, tedy, cake", "'tedy'.*did you mean 'teddy'"),
        ("banana, teddy, cake, owl", "'owl': you have all the picks"),
        ("banana, teddy, cake, lock, owl", "make 'lock' by itself"),
        (",", "no ','"),
    ],
)
def test_a_list_with_a_wrong_item_is_refused_whole(line, reason):
    with pytest.raises(IllegalMove, match=reason):
        moves_in(picking(), 0, line, ())


def test_a_list_cannot_be_used_to_guess_a_hidden_card():
    match = tablekit.load("crazy-eights").start(1)
    (seat,), reasons = match.to_act, set()
    for card in tablekit.standard_deck():
        with pytest.raises(IllegalMove) as refusal:
            moves_in(match, seat, f"draw, play {card}", ())
        reasons.add(str(refusal.value).replace(card.name, ""))
    assert len(reasons) == 1


@pytest.mark.parametrize(
    ("line", "command"),
    [
        ("HINT", Command("hint")),
        ("?", Command("help")),
        ("take  back", Command("undo")),
        ("look at owl", Command("look", "owl")),
        ("hint p2 red", None),
    ],
)
def test_commands_are_known_in_any_case(line, command):
    assert command_in(line, picking(), 0) == command


class Riddle:
    """Its action and one of its cards have the names of commands."""

    @tablekit.hookimpl
    def tablekit_game(self):
        return tablekit.About("riddle", seats=1)

    @tablekit.hookimpl
    def tablekit_decks(self):
        return [tablekit.Deck([tablekit.Card("log"), tablekit.Card("table")], "hand")]

    @tablekit.hookimpl
    def tablekit_zones(self):
        return [tablekit.Zone("hand", per=tablekit.SEAT, seen_by=tablekit.OWNER)]

    @tablekit.hookimpl
    def tablekit_phases(self):
        hint = tablekit.action("hint", card=tablekit.CardIn("hand"))(lambda table, seat, card: None)
        return [tablekit.Phase("ask", [hint])]

    @tablekit.hookimpl
    def tablekit_win_condition(self):
        return lambda table: None


def test_a_games_own_words_win_unless_a_slash_comes_first():
    match = tablekit.load(Riddle()).start(1)
    meant = [command_in(line, match, 0) for line in ("hint", "log", "/hint", "table")]
    assert meant == [None, None, Command("hint"), Command("table")]


def test_moves_are_listed_with_names_and_with_a_run_of_numbers_as_one():
    match = tablekit.load("holdem").start(1)
    listing = listed_moves(match, match.to_act[0], ())
    raises = [move.args[0] for move in match.legal_moves(match.to_act[0]) if move.action == "raise"]
    assert [each for each in listing if "raise" in each] == [f"raise {raises[0]} to {raises[-1]}"]

    match, names = tablekit.load("go-fish", 2).start(1), ("Ann Lee", "Bo")
    (seat,) = match.to_act
    listing = listed_moves(match, seat, names)
    assert all(names[1 - seat] in each for each in listing)
    assert [match.parse(seat, each, names) for each in listing] == list(match.legal_moves(seat))


def test_look_finds_a_card_in_sight_by_its_spoken_name_and_no_hidden_one():
    match = tablekit.load("hearts").start(1)
    holder = next(s for s in range(4) if "QS" in map(str, match.view(s).zones[f"hand:{s}"]))
    own, other = (scene_of(match.view(s), Cast.of(match.game)) for s in (holder, (holder + 1) % 4))
    assert card_called(own, "queen of spades").name == "QS"
    with pytest.raises(IllegalMove, match="no 'qs' in sight"):
        card_called(other, "qs")


def with_wolves_on_both_sides():
    @tablekit.action(target=tablekit.CardIn("field", of=tablekit.EVERYONE))
    def zap(table, seat, target):
        table.move(target, table["pile"])

    field = tablekit.Zone(
        "field", per=tablekit.SEAT, seen_by=tablekit.EVERYONE, layout=tablekit.ROW
    )
    wolves = [tablekit.Deck([tablekit.Card("Wolf")] * 2, "field")]
    game = sketch(more_zones=[field], decks=wolves, phases=[tablekit.Phase("play", [zap])])
    return tablekit.load(game).start(1)


def test_cards_that_several_players_have_are_listed_and_typed_with_their_owners():
    match, names = with_wolves_on_both_sides(), ("Ann", "Bo")
    listing = listed_moves(match, 0, names)
    assert listing == ["zap my Wolf", "zap my Wolf#2", "zap Bo's Wolf", "zap Bo's Wolf#2"]
    assert [moves_in(match, 0, line, names)[0] for line in listing] == [*match.legal_moves(0)]
    assert moves_in(match, 0, "bo wolf", names) == ["zap Wolf#3"]


def test_a_person_is_asked_whose_card_is_meant():
    with pytest.raises(IllegalMove, match="could be my Wolf, my Wolf#2, Bo's Wolf or"):
        moves_in(with_wolves_on_both_sides(), 0, "zap wolf", ("Ann", "Bo"))
