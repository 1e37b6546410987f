"""What every table says about a view."""

import re

import attrs

import tablekit as tk
from tablekit import CardIn, Phase, Step, action, rule
from tablekit.display.choosing.controls import controls_of
from tablekit.display.faces import Cast
from tablekit.display.scene.scenes import scene_of
from tablekit.display.words.narration import narrate
from tablekit.display.words.results import outcome_text, why_text
from tests.driving import played
from tests.games.hearing import lines_of
from tests.sketch import after_laying, deal, lay, sketch
from tests.toys import EXAMPLES


def test_a_counter_that_holds_a_seat_reads_as_a_name():
    game = tk.load(sketch(more_zones=[tk.Counter("dealer", 1, holds=tk.SEAT)]))
    assert "dealer: Bo" in tk.describe(game.start(1).view(0), ["Ann", "Bo"])


def test_nothing_fits_is_said_of_cards_and_not_of_an_action_that_is_closed():
    def prompt(test):
        actions = [action(name, card=CardIn("hand"))(lay) for name in ("lay", "drop")]
        hooks = {"phases": [Step(deal), Phase("play", actions)], "rules": [rule("lay", "no")(test)]}
        game = tk.load(sketch(**hooks))
        return controls_of(game.start(1), 0, Cast.of(game)).prompt

    assert prompt(lambda table, seat, card: False) == "Nothing fits: drop."
    assert prompt(lambda table, seat: False) == "Drop."


def test_describe_tells_all_that_is_new_but_only_the_end_of_a_whole_log():
    match = played(tk.load("hearts", options={"passing": "none"}).start(1), 20)
    assert tk.describe(match.view(0, since=1)).count(" played ") == 20
    assert 0 < tk.describe(match.view(0)).count(" played ") <= 8


def test_rolls_that_were_rolled_again_are_not_told():
    game = tk.load("compatibility", options={"topics": ["Home"]})
    assert not any("die came up" in tk.describe(game.start(seed).view(0)) for seed in range(5))


def log_of(match, seat=0):
    return narrate(match.view(seat), Cast.of(match.game, ["Ann", "Bo", "Cy", "Di"]))


def test_a_games_sentence_agrees_with_you():
    def blame(table, seat):
        table.announce("{seat} was caught, and {other} has won", seat=seat, other=1 - seat)
        table.announce("{seat} pointed at {other}", seat=seat, other=seat)
        table.announce("{seat}'s card was {card}", seat=seat, card="low")

    match = played(tk.load(sketch(after_laying(blame))).start(1), 2)
    lines = narrate(match.view(0), Cast.of(match.game, ["You", "Bo"]))
    assert [line.text for line in lines if re.search("caught|pointed|low", line.text)] == [
        "You were caught, and Bo has won",
        "You pointed at yourself",
        "Your card was low",
        "Bo was caught, and you have won",
        "Bo pointed at Bo",
        "Bo's card was low",
    ]


def test_the_last_to_answer_in_secret_is_named_with_the_others():
    match = played(tk.load(EXAMPLES["wolves"]).start(1), 7)
    (line,) = re.findall(".* chose in secret", tk.describe(match.view(None)))
    assert line.count("Player") == 7


def test_a_seat_may_call_itself_me():
    point = action("point", other=tk.OtherSeat(or_own=True))(lambda table, seat, other: None)
    match = tk.load(sketch(phases=[Step(deal), Phase("play", [point])])).start(1)
    assert match.parse(0, "point me", ["Ann", "Meg"]) == "point p1"
    assert match.parse(0, "point m", ["Ann", "Meg"]) == "point p2"


def aiming(effect, of=tk.EVERYONE, says="{seat} zapped {target}"):
    """Three seats, of which the first has one Wolf and the others two each."""
    zap = action("zap", target=CardIn("field", of=of, distinct=True), says=says)(effect)
    wolves = [tk.Deck([tk.Card("Wolf")] * n, "field", owner=s) for s, n in enumerate((1, 2, 2))]
    field = tk.Zone("field", per=tk.SEAT, seen_by=tk.EVERYONE, layout=tk.ROW)
    hooks = {"game": tk.About("aim", seats=3), "decks": wolves, "win_condition": lambda _: None}
    return tk.load(sketch(more_zones=[field], phases=[Phase("play", [zap])], **hooks)).start(1)


def test_the_log_says_whose_card_a_move_was_aimed_at_unless_it_is_the_movers():
    match = aiming(lambda table, seat, target: table.move(target, table["pile"]))
    for move in ("zap Wolf#4", "zap Wolf#3", "zap Wolf", "zap Wolf"):
        match.play(0, move)
    said = [line.text.removeprefix("Ann zapped ") for line in log_of(match, 1)]
    assert said == ["Cy's Wolf", "Bo's Wolf", "Wolf", "Bo's Wolf"]


def test_a_games_own_words_name_the_targets_owner_where_they_leave_room_for_it():
    def effect(table, seat, target):
        table.announce("{target} yelped, and the {target} ran", target=target)

    match = aiming(effect, tk.OTHERS, says="")
    match.play(0, "zap Wolf#3")
    assert log_of(match)[-1].text == "Cy's Wolf yelped, and the Wolf ran"


def test_a_flag_is_read_only_while_it_is_set_and_then_by_its_label_alone():
    def readings(is_set):
        game = tk.load(sketch(more_zones=[tk.Counter("broken", is_set, label="hearts broken")]))
        return [str(each) for each in scene_of(game.start(1).view(0), Cast.of(game)).readings]

    assert (readings(False), readings(True)) == ([], ["hearts broken"])


def test_a_card_from_a_deck_is_turned_up_on_a_slot_that_is_named_as_the_moves_name_it():
    assert log_of(tk.load("couch-skeletons").start(1))[0].text == "Ann turned up 6 on spot 1"


def test_the_points_between_two_deals_are_a_hands_scores():
    match = played(tk.load("hearts", options={"hands": 2}).start(1))
    lines = log_of(match)
    first, second = (at for at, line in enumerate(lines) if line.kind == "deal")
    assert sum(points for line in lines[first:second] for _, points in line.points) in (26, 78)
    totals = [sum(p for line in lines for s, p in line.points if s == seat) for seat in range(4)]
    assert totals == list(match.scores)


def test_a_comparison_joins_equal_cards_and_their_going_back_to_hands_is_not_told():
    match = tk.load("compatibility", 2, {"track": [3] * 20}).start(1)
    for seat, picks in enumerate([("bed", "cat", "owl"), ("key", "cat", "bed")]):
        for move in (*(f"pick {name}" for name in picks), "lock"):
            match.play(seat, move)
    *_, reveal, topic = log_of(match)
    assert (reveal.links, reveal.points) == (((0, 2), (1, 1)), ((0, 5), (1, 5)))
    assert f"rolled a {topic.roll}" in topic.text


def test_the_scores_explain_a_win_only_where_the_winners_have_the_best():
    def why(result, playing=(0, 1, 2, 3)):
        return why_text(attrs.evolve(view, result=result, playing=playing), Cast.of(view.game))

    view = tk.load("hearts").start(1).view(0)
    assert why(tk.Result([1], [30, 4, 100, 9])) == "The lowest score wins: 4 against 9."
    assert why(tk.Result([0], [30, 4, 100, 9])) == ""
    assert why(tk.Result([], [5, 5, 5, 5], draw=True)) == ""
    assert why(tk.Result([2], [0] * 4), playing=(2,)) == "Everyone else was out."
    said = tk.Result([1]).because("{seat} had {card}", seat=1, card=view["hand", 0][0])
    assert re.fullmatch(r"Player 2 had \w+[♠♥♦♣]\.", why(said))


def test_a_result_that_nothing_explains_says_how_the_match_ended():
    @action(says="{seat} struck")
    def strike(table, seat):
        table.counters["life", 1 - seat] -= 3

    def outcome(table):
        return tk.Result([0]) if table.counters["life", 1] <= 0 else None

    life = tk.Counter("life", 2, per=tk.SEAT)
    game = sketch(more_zones=[life], phases=[Phase("play", [strike])], win_condition=outcome)
    match = tk.load(game).start(1)
    match.play(0, "strike")
    notes = lines_of(match)[-1].spotlight.sheet.notes
    assert notes == ("How it ended: Ann struck. That left Bo with life -1.",)


def test_secret_single_moves_are_a_batch_only_where_their_number_is_fixed():
    def batches(match):
        return [each.batch for each in controls_of(match, 0, Cast.of(match.game)).actions]

    hearts = tk.load("hearts").start(1)
    for left in (3, 2, 1):
        assert batches(hearts) == [left]
        hearts.play(0, hearts.legal_moves(0)[0])
    assert not any(batches(tk.load("compatibility").start(1)))
    assert not any(batches(tk.load("goofspiel").start(1)))

    def set_up(table):
        table.move(table["deck"][:5], table["hand", 0])
        table.move(list(table["deck"]), table["hand", 1])

    @action(card=CardIn("hand"), again=True)
    def put(table, seat, card):
        table.move(card, table["aside", seat])

    def batches_until(is_enough):
        def until(table, seat):
            return is_enough([card.number for card in table["aside", seat]])

        phases = [Step(set_up), Phase("put", [put], who=tk.EVERYONE, until=until)]
        aside = tk.Zone("aside", per=tk.SEAT, seen_by=tk.OWNER)
        return batches(tk.load(sketch(more_zones=[aside], phases=phases)).start(1))

    assert batches_until(lambda numbers: len(numbers) == 2) == [2]
    for enough_alone in range(10):
        held = tk.load(sketch(set_up=set_up)).start(1).view(0).zones["hand:0"]
        expected = 0 if enough_alone in [card.number for card in held] else 2
        assert batches_until(lambda n, it=enough_alone: len(n) == 2 or it in n) == [expected]


def test_a_token_beside_a_pick_that_is_no_direct_match_is_said_to_be_lost():
    match = tk.load("compatibility", 2, {"track": [2] * 9, "double_up": True}).start(1)
    for seat, picks in enumerate([("bed", "cat"), ("key", "bed")]):
        for move in (*(f"pick {name}" for name in picks), "lock"):
            match.play(seat, move)
    for seat, move in [(0, "double 1"), (0, "double 2"), (0, "done"), (1, "done")]:
        match.play(seat, move)
    (reveal,) = (line for line in log_of(match) if line.columns)
    assert reveal.notes == ("indirect +2, token lost", "token lost")


def test_a_letter_is_a_suit_only_in_a_game_that_has_suits():
    game = tk.load("compatibility", 2, {"topics": ["D"]})
    said = tk.describe(game.start(1).view(0))
    assert '"D"' in said and "topic: D" in said and "♦" not in said
    assert Cast.of(tk.load("euchre")).said("D") == "♦"


def test_a_loss_against_the_house_is_the_houses_win():
    assert outcome_text(tk.Result([]), Cast.of(tk.load("blackjack"))) == "The house won."
