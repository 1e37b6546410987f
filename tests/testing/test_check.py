"""Each check is proved by a game that has just the fault which it looks for."""

import itertools
import random

import pytest

import tablekit as tk
from tablekit import CardIn, Counter, Phase, Step, action, rule
from tablekit.testing import CheckFailed, check
from tablekit.testing.promises import PROMISES
from tests.driving import BUNDLED, run
from tests.sketch import NAMES, ZONES, after_laying, deal, lay, sketch
from tests.toys import EXAMPLES, TOYS

FAULTS = []


def fault(promise, words):
    def register(make):
        FAULTS.append(pytest.param(make, promise, words, id=make.__name__))
        return make

    return register


@fault("code", "test_check.py, line")
def divides_by_zero():
    return sketch(after_laying(lambda table, seat: 1 / (len(table["pile"]) - 4)))


@fault("code", "setting up")
def cannot_be_set_up():
    return sketch(set_up=lambda table: table["stock"])


@fault("cards", "has gone")
def burns_a_card():
    return sketch(after_laying(lambda table, seat: list.pop(table["pile"])))


@fault("cards", "an extra")
def forges_a_card():
    return sketch(after_laying(lambda table, seat: list.append(table["deck"], table["pile"][0])))


@fault("moves", "it must be higher")
def has_no_pass():
    @rule("lay", "it must be higher")
    def higher(table, seat, card):
        return not table["pile"] or card.number > table["pile"][-1].number

    return sketch(rules=[higher])


@fault("turns", "call table.pass_turn()")
def passes_the_turn_only_when_stuck():
    @action(card=CardIn("hand"))
    def shed(table, seat, card):
        table.move(card, table["pile"])

    stop = action("stop")(lambda table, seat: table.pass_turn())
    is_stuck = rule(stop, "play on")(lambda table, seat: not table["hand", seat])
    return sketch(phases=[Step(deal), Phase("play", [shed, stop])], rules=[is_stuck])


@fault("ending", "still going")
def never_ends():
    return sketch(lambda table, seat, card: table.pass_turn())


@fault("typing", "two moves typed")
def has_different_cards_of_one_name():
    dealt, held = tk.Card("knight", number=1), tk.Card("knight", number=2)
    return sketch(decks=[tk.Deck([dealt] * 6, "deck"), tk.Deck([held], "hand")])


@fault("typing", "differ by more than case")
def has_names_that_differ_by_case():
    names = ["abc", "Abc", "aBc", "abC", "ABc", "ABC"]
    return sketch(decks=[tk.Deck([tk.Card(name, number=1) for name in names], "deck")])


@fault("randomness", "table.roll")
def uses_pythons_random():
    return sketch(after_laying(lambda table, seat: table.score(seat, random.random())))


@fault("replay", "same seed and moves")
def counts_across_matches():
    count = itertools.count()
    return sketch(after_laying(lambda table, seat: table.score(seat, next(count))))


@fault("state", "another match")
def remembers_in_a_list():
    laid = []

    def set_up(table):
        laid.clear()
        deal(table)

    def remember(table, seat):
        laid.append(seat)
        table.score(seat, len(laid))

    return sketch(after_laying(remember), set_up=set_up)


@fault("state", "a rule may only look")
def has_a_rule_that_scores():
    return sketch(rules=[rule("lay", "")(lambda table, seat: table.score(seat, 1) or True)])


@fault("copy", "a copy made after")
def keeps_notes_on_each_table():
    notes = {}

    def note(table, seat):
        notes[table] = notes.get(table, 0) + 1
        table.score(seat, notes[table])

    return sketch(after_laying(note))


@fault("secrets", "{card} in the announcement")
def announces_the_top_of_the_deck():
    def blab(table, seat):
        table.announce("Next is {card}", card=table["deck"][-1])

    return sketch(after_laying(blab))


@fault("secrets", 'the announcement "Next is ..."')
def writes_the_top_of_the_deck_into_a_sentence():
    return sketch(after_laying(lambda table, seat: table.announce(f"Next is {table['deck'][-1]}")))


@fault("secrets", "the counter 'next'")
def keeps_a_hidden_card_in_a_public_counter():
    def blab(table, seat):
        table.counters["next"] = table["deck"][-1].name

    return sketch(after_laying(blab), more_zones=[Counter("next", None)])


@fault("take-back", "final=True")
def lets_a_player_ask_and_go_back():
    def ask(table, seat):
        table.announce("The next card is {odd}", odd=table["deck"][-1].number % 2)

    return sketch(after_laying(ask))


@fault("views", "players would be sent")
def announces_a_set():
    return sketch(after_laying(lambda table, seat: table.announce("Seats {all}", all={0, 1})))


@fault("sample-view", "rests on what it cannot see")
def has_a_rule_that_peeks():
    @rule("lay", "it must beat the top of the deck, if any can", narrows=True)
    def peeks(table, seat, cards):
        return [card for card in cards if card.number > table["deck"][-1].number] or cards

    return sketch(rules=[peeks])


@fault("sample-secrets", "but a bot can")
def lets_samples_see_a_sealed_number():
    sealed = [0]

    @action(number=tk.Number(1, 9))
    def seal(table, seat, number):
        table.counters["sealed"] = sealed[0] = number
        table.pass_turn()

    lay_card = action("lay", card=CardIn("hand"))(lay)
    return sketch(
        more_zones=[Counter("sealed", None, seen_by=tk.NOBODY, values=lambda *_: sealed)],
        phases=[Step(deal), Phase("seal", [seal]), Phase("play", [lay_card])],
    )


@fault("sample-ending", "dealt afresh")
def relies_on_where_a_hidden_card_lies():
    def set_up(table):
        table.shuffle(table["deck"])
        table.move(table.card("ant"), table["hand", 1])
        table.shuffle(table["hand", 1])
        table.draw(table["deck"], table["hand", 1], 2)
        table.draw(table["deck"], table["hand", 0], 3)

    def find_the_ant(table, seat):
        assert table.card("ant") not in table["deck"]

    return sketch(after_laying(find_the_ant), set_up=set_up)


@fault("deduction", "drop deduce= from pair_or_lowest")
def deduces_from_an_unsound_rule():
    @rule("lay", "play from a pair, or else your lowest", narrows=True, deduce=True)
    def pair_or_lowest(table, seat, cards):
        halves = {card: card.number // 2 for card in cards}
        paired = [card for card in halves if list(halves.values()).count(halves[card]) > 1]
        return paired or [min(cards, key=lambda card: card.number)]

    return sketch(rules=[pair_or_lowest])


@fault("lists", "take several cards as one CardsIn")
def takes_six_cards_in_any_order():
    arguments = dict.fromkeys("abcdef", CardIn("deck"))
    six = action("six", **arguments)(lambda table, seat, a, b, c, d, e, f: None)
    return sketch(
        zones=[tk.Zone("deck", seen_by=tk.EVERYONE), *ZONES[1:]], phases=[Phase("play", [six])]
    )


@fault("lists", "among=")
def judges_every_set_of_a_whole_deck():
    some = action("some", cards=tk.CardsIn("deck"))(lambda table, seat, cards: None)
    return sketch(
        decks=[tk.Deck(tk.standard_deck(), "deck")],
        zones=[tk.Zone("deck", seen_by=tk.EVERYONE)],
        phases=[Phase("play", [some])],
        rules=[tk.rule(some, "an odd number")(lambda table, seat, cards: len(cards) % 2)],
    )


@fault("secrets", "secret=True")
def keeps_an_answer_in_a_secret_counter_only_after_another_question():
    nod = action("nod")(lambda table, seat: None)
    bid = action("bid", number=tk.Number(1, 9))(lambda table, seat, number: None)

    async def effect(table, seat, card):
        answer = await table.ask(seat, bid)
        await table.ask(seat, nod)
        table.counters["bid"] = answer.number
        lay(table, seat, card)

    counter = tk.Counter("bid", seen_by=tk.NOBODY, values=range(10))
    return sketch(effect, more_zones=[counter], questions=[nod, bid])


def bidding(effect, *counters, who=None, **flags):
    def bid(table, seat, number):
        effect(table, seat, number)
        lay(table, seat, table["hand", seat][0])

    phase = Phase("play", [action(number=tk.Number(1, 9), **flags)(bid)], who=who)
    return sketch(more_zones=counters, phases=[Step(deal), phase])


@fault("secrets", 'from the announcement "{n} was bid"')
def announces_a_secret_move():
    return bidding(lambda table, seat, n: table.announce("{n} was bid", n=n), secret=True)


@fault("secrets", "from the counter 'bid'")
def keeps_a_sealed_bid_in_a_public_counter():
    def keep(table, seat, number):
        table.counters["bid", seat] = number

    return bidding(keep, tk.Counter("bid", per=tk.SEAT), who=tk.EVERYONE)


@fault("secrets", "from the score")
def scores_a_secret_move_in_the_open():
    return bidding(lambda table, seat, number: table.score(seat, number), secret=True)


@fault("questions", "rest on what it has not seen")
def holds_a_secret_across_a_question():
    guess = action("guess", name=tk.OneOf(NAMES))(lambda table, seat, name: None)

    async def effect(table, seat, card):
        top = table["deck"].top
        await table.ask(seat, guess, only=lambda name: name != top.name)
        lay(table, seat, card)

    return sketch(effect, questions=[guess])


@pytest.mark.parametrize(("make", "promise", "words"), FAULTS)
def test_a_faulty_game_fails_the_check_for_its_fault(make, promise, words):
    with pytest.raises(CheckFailed) as failed:
        check(make())
    assert failed.value.check == promise
    assert words in str(failed.value)
    assert f"seed {failed.value.seed}" in str(failed.value)


def test_every_check_has_a_faulty_game():
    assert {each.values[1] for each in FAULTS} == set(PROMISES)


def test_the_save_of_a_failure_opens_just_before_it():
    plugin = has_no_pass()
    with pytest.raises(CheckFailed) as failed:
        check(plugin)
    match = tk.resume(failed.value.save, plugin)
    assert match.to_act
    assert not match.legal_moves(match.to_act[0])


def test_a_revealed_card_or_a_players_guess_may_be_announced():
    @action(card=CardIn("hand"), guess=tk.OneOf(NAMES))
    def guess(table, seat, card, guess):
        table.announce("{seat} guessed {guess}", seat=seat, guess=guess)
        table.reveal(table["deck"][-1])
        table.announce("It was {card}", card=table["deck"][-1])
        table.shuffle(table["deck"])
        lay(table, seat, card)

    check(sketch(phases=[Step(deal), Phase("play", [guess])]))


@pytest.mark.parametrize("name", BUNDLED)
def test_every_bundled_game_passes(name):
    done = run("check", name)
    assert (done.returncode, done.stderr) == (0, "")
    seats = [int(line.split()[0]) for line in done.stdout.splitlines() if line[0].isdigit()]
    assert tuple(seats) == tk.load(name).about.seats


@pytest.mark.parametrize("name", TOYS)
def test_every_toy_passes(name):
    check(TOYS[name], matches=4)


@pytest.mark.parametrize(
    ("name", "options", "house_rules"),
    [
        ("hearts", {"hands": 2}, ["jack-of-diamonds"]),
        ("couch-skeletons", {"optional_draw": True, "wrap": True}, ["bone-toss"]),
        ("couch-skeletons", {"reshuffle": False, "highest": 5, "copies": 1}, []),
        ("compatibility", {"double_up": True, "rounds": 2, "finish": "round"}, []),
    ],
)
def test_options_and_house_rules_pass(name, options, house_rules):
    check(name, tk.load(name).seats, options, house_rules, matches=3)


def test_looping_over_a_set_is_caught_in_another_process(tmp_path):
    loop = 'for rank in set(RANKS):\n        table.announce(rank)\n    table.shuffle(table["pond"])'
    source = TOYS["go-fish"].read_text().replace('table.shuffle(table["pond"])', loop)
    (tmp_path / "mine.py").write_text(source.replace("in set(RANKS)", "in set('abcdefghijklmnop')"))
    done = run("check", "mine.py", "--seats", 2, "--matches", 2, cwd=tmp_path)
    assert done.returncode == 1
    assert "does it loop over a set?" in done.stdout
    assert "tablekit resume" in done.stdout


@pytest.mark.parametrize(
    ("line", "slip", "remark"),
    [
        (
            "def outcome(",
            "@hookimpl\ndef tablekit_rules():\n    return []\ndef outcome(",
            "the rule matches is not in force",
        ),
        ('table.shuffle(table["stock"])', "", "nothing is ever shuffled"),
        ("table.pass_turn()", "", "Only seat 0 ever moves"),
        ("", "", None),
    ],
)
def test_a_likely_slip_is_asked_about_without_failing(tmp_path, line, slip, remark):
    (tmp_path / "mine.py").write_text(TOYS["u-turn"].read_text().replace(line, slip))
    done = run("check", "mine.py", "--seats", 3, "--matches", 2, cwd=tmp_path)
    asked = [line for line in done.stdout.splitlines() if line.startswith("Is this meant?")]
    assert (done.returncode, [remark in each for each in asked]) == (0, [True] * bool(remark))


def test_each_check_is_reported_by_itself():
    def effect(table, seat, card):
        lay(table, seat, card)
        table.announce("The top card is {card}", card=table["deck"].top)
        table.announce("So far {seen}", seen={1})

    with pytest.raises(CheckFailed) as failed:
        check(sketch(effect))
    faults, _, passed = str(failed.value).partition("These checks passed:")
    assert PROMISES["views"] in faults and PROMISES["secrets"] in faults
    assert PROMISES["copy"] in passed


def test_a_game_that_random_play_never_finishes_passes_if_sensible_play_does():
    @action(card=CardIn("hand"))
    def swap(table, seat, card):
        table.move(card, table["deck"])
        table.shuffle(table["deck"])
        table.draw(table["deck"], table["hand", seat])
        if max(each.rank for each in table["hand", seat]) <= 4:
            table.score(seat, 1)
            table.gather(table.every("hand"), table["deck"])
            deal_seven(table)

    def deal_seven(table):
        table.shuffle(table["deck"])
        table.deal(table["deck"], table.every("hand")[:1], 8)

    source = sketch(
        decks=[tk.Deck(tk.standard_deck(), "deck")],
        phases=[Step(deal_seven), Phase("play", [swap])],
        win_condition=lambda table: table.best() if max(table.scores) == 3 else None,
    )
    check(source, matches=1)


def test_it_does_not_just_give_up_and_says_what_it_never_reached(tmp_path):
    more = """
@action()
def concede(table, seat):
    table.counters["turns"] = 99

@action()
def never(table, seat):
    pass

@rule(discard, "it always holds")
def idle(table, seat):
    return True
"""
    source = EXAMPLES["terraces"].read_text()
    source = source.replace("[build, discard]", "[build, discard, concede]")
    source = source.replace('then="play")]', 'then="play"), tk.Phase("later", [never])]')
    (tmp_path / "mine.py").write_text(source + more)
    lines = run("check", "mine.py", "--seats=1", "--matches=5", cwd=tmp_path).stdout.splitlines()
    assert int(lines[0].split()[-2]) > 50
    assert "Rules that never refused a move: idle" in lines
    assert "Phases and steps that were never reached: later" in lines
    assert any(
        line.startswith("Actions that were never") and "never" in line[30:] for line in lines
    )


def test_a_phase_that_lets_a_seat_off_by_its_hand_passes():
    def is_stuck(table, seat):
        return not any(card.number > 6 for card in table["hand", seat])

    def next_seat(table):
        table.counters["turns"] += 1
        table.turn = table.counters["turns"] % 2

    high = action("lay", card=CardIn("hand"))(lay)
    source = sketch(
        more_zones=[tk.Counter("turns")],
        phases=[Step(deal), Phase("play", [high], until=is_stuck), Step(next_seat, then="play")],
        rules=[tk.rule(high, "a high card")(lambda table, seat, card: card.number > 6)],
        win_condition=lambda table: table.best() if table.counters["turns"] == 6 else None,
    )
    check(source)


@pytest.mark.parametrize("name", EXAMPLES)
def test_every_example_passes(name):
    check(EXAMPLES[name], tk.load(EXAMPLES[name]).seats, matches=1)
