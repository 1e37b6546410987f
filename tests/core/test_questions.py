"""Effects that ask: who is waited for, what the others see, and what bots can learn."""

import asyncio
from pathlib import Path

import pytest

import tablekit as tk
from tablekit import CardIn, GameError, IllegalMove, action
from tablekit.core.internal import is_retold, open_question, question_in, true_piles
from tablekit.core.players import Player
from tablekit.driver.driver import Driver
from tablekit.testing import Scenario
from tests.sketch import deal, lay, sketch
from tests.toys import EXAMPLES

BLUFF, WORKSHOP = (tk.load(EXAMPLES[name]) for name in ("bluff", "workshop"))
IN_THE_OPEN = ', public=True, says="{seat} laid {cards}"'
THREE = tk.About("sketch", seats=3)


@action(card=CardIn("hand"))
def drop(table, seat, card):
    table.move(card, table["pile"])
    return card.number


@action(number=tk.Number(1, 9))
def say(table, seat, number):
    pass


def asking(question, **hooks):
    """A match in which seat 0 has laid a card, whose effect then awaits `question`."""
    heard = []

    async def effect(table, seat, card):
        lay(table, seat, card)
        heard.append(await question(table))

    hooks = {"game": THREE, "questions": [drop, say]} | hooks
    match = tk.load(sketch(effect, **hooks)).start(1)
    match.play(0, match.legal_moves(0)[0])
    return match, heard


def hand(match, seat):
    return list(true_piles(match)[f"hand:{seat}"])


def test_an_answer_has_its_seat_action_arguments_and_value_and_its_effect_has_run():
    match, heard = asking(lambda table: table.ask(2, [say, drop]))
    assert (match.to_act, match.view(0).phase) == ((2,), "play")
    card = hand(match, 2)[0]
    match.play(2, f"drop {card}")
    (answer,) = heard
    assert (answer.seat, answer.action, answer.card, answer.value) == (2, "drop", card, card.number)
    assert answer and answer.action == drop != say
    assert (match.to_act, match.view(0).zones["pile"][-1]) == ((1,), card)


def test_questions_nest_and_a_card_can_be_played_twice():
    turn = Scenario(WORKSHOP, {"hand:0": "Echo Rebuild Scrap Scrap"}, turn=0)
    turn.play("play Echo", "play Rebuild", "trash Scrap")
    assert sorted(turn.legal()) == ["gain Rebuild", "gain Shield", "gain Sift"]
    with pytest.raises(IllegalMove, match="Gain a card"):
        turn.play("gain Echo")
    turn.play("gain Sift", "trash Scrap", "gain Shield")
    assert (turn.cards("trash"), turn.match.to_act) == (["Scrap", "Scrap"], (1,))


def test_the_win_condition_waits_for_the_outermost_effect():
    outcome = lambda table: tk.Result([0]) if table["pile"] else None  # noqa: E731
    match, _ = asking(lambda table: table.ask(1, say), win_condition=outcome)
    assert match.result is None
    match.play(1, "say 3")
    assert match.result.winners == (0,)


def test_of_several_seats_the_first_to_answer_wins_in_the_open():
    match = BLUFF.start(0)
    match.play(0, match.legal_moves(0)[0])
    assert match.to_act == (1, 2) and match.legal_moves(2) == ("call", "pass")
    match.play(2, "call")
    assert match.to_act == (1,) and match.view(1).question is None
    assert "Player 3 called cheat" in tk.describe(match.view(None))
    assert "Player 1 laid a card" in tk.describe(match.view(None))


def test_nobody_waits_for_a_seat_that_cannot_answer_and_no_view_says_who_can():
    def only_seat(able):
        return lambda table: table.ask([1, 2], say, only=lambda seat: seat == able, optional=True)

    (one, heard), (other, _) = asking(only_seat(1)), asking(only_seat(2))
    assert (one.to_act, other.to_act) == ((1,), (2,))
    assert one.view(0).to_dict() == other.view(0).to_dict()
    assert (one.view(0).to_act, one.view(2).to_act) == ((1, 2), (1,))
    one.play(1, "pass")
    assert heard == [None]
    assert asking(only_seat(0))[1] == [None]


def test_with_always_a_seat_that_cannot_answer_passes_and_one_that_can_may_not():
    match, _ = asking(lambda t: t.ask([1, 2], say, only=lambda seat: seat == 1, always=True))
    assert match.legal_moves(2) == ("pass",) and "pass" not in match.legal_moves(1)


def test_pass_to_a_question_is_never_the_games_own_action():
    own = action("pass")(lambda table, seat: table.score(seat, 5))
    match, heard = asking(lambda table: table.ask(1, own, optional=True), questions=[own])
    assert match.legal_moves(1) == ("pass",)
    match.play(1, "pass")
    assert (heard, match.scores[1]) == ([None], 0)


def test_ask_each_shows_nothing_until_all_have_answered_and_one_may_change_its_mind():
    match, heard = asking(lambda table: table.ask_each([1, 2], drop))
    twins = [match.copy(), match.copy()]
    for twin, move in zip(twins, match.legal_moves(1), strict=False):
        twin.play(1, move)
    assert twins[0].view(2) == twins[1].view(2)
    assert true_piles(twins[0].sample(2, 5)) == true_piles(twins[1].sample(2, 5))
    first, second, _ = match.legal_moves(1)
    match.play(1, first)
    match.take_back(1)
    match.play(1, second)
    match.play(2, last := match.legal_moves(2)[0])
    assert {seat: each.card for seat, each in heard[-1].items()} == {
        1: second.args[0],
        2: last.args[0],
    }


def test_a_seat_whose_card_has_been_taken_by_another_is_asked_again():
    @action(card=CardIn("pile"))
    def grab(table, seat, card):
        table.move(card, table["hand", seat])

    async def question(table):
        table.draw(table["deck"], table["pile"])
        return await table.ask_each([1, 2], grab)

    match, _ = asking(question, questions=[grab])
    wanted, other = match.legal_moves(1)
    match.play(2, wanted)
    match.play(1, wanted)
    assert (match.to_act, match.legal_moves(2)) == ((2,), (other,))


def test_a_move_stands_once_it_has_shown_whether_another_can_answer():
    assert not asking(lambda table: table.ask(1, drop, only=lambda card: False))[0].open_moves(0)


def test_a_move_stands_while_another_seat_is_asked_about_it_but_not_while_its_own_is():
    assert not asking(lambda table: table.ask(1, drop, always=True))[0].open_moves(0)
    assert asking(lambda table: table.ask(0, drop, always=True))[0].open_moves(0)


def test_a_pass_stands_if_it_shows_whether_another_can_answer():
    match, _ = asking(lambda table: table.ask([1, 2], drop, optional=True))
    match.play(1, "pass")
    assert not match.open_moves(1)


def test_a_game_can_ask_whether_a_seat_has_a_move():
    high = tk.rule(drop, "too low")(lambda table, seat, card: seat == 2)

    async def question(table):
        return [table.can_play(seat, drop) for seat in table.seats]

    assert asking(question, rules=[high])[1] == [[False, False, True]]


@pytest.mark.parametrize("declared", ["", IN_THE_OPEN], ids=["plain", "public"])
def test_samples_call_a_claim_a_lie_as_often_when_it_is_true_as_when_it_is_false(
    declared, tmp_path
):
    before, after = Path(EXAMPLES["bluff"]).read_text("utf-8").split(IN_THE_OPEN)
    (tmp_path / "bluff.py").write_text(before + declared + after, "utf-8")
    game = tk.load(tmp_path / "bluff.py")

    def lies(move):
        position = Scenario(game, {"hand:0": "2C 3C 4C 5C 6C 2D 3D"}, turn=0).play(move).match
        samples = [position.sample(1, seed) for seed in range(150)]
        for sample in samples:
            sample.play(1, "call")
            laid = [entry for entry in sample.view(1).log if entry["kind"] == "show"][-1]["cards"]
            was_punished = len(sample.view(1).zones["hand:0"]) == 7
            assert was_punished == (laid[0]["rank"] != 2)  # The effect's variable is the sample's.
            yield was_punished

    true, false = list(lies("lay 2C")), list(lies("lay 3C"))
    assert true == false and 0.6 < sum(true) / len(true) < 0.95


@pytest.mark.parametrize("secret", ["roll", "answer", "counter"])
def test_a_secret_in_a_local_variable_is_drawn_afresh_for_each_sample(secret):
    async def question(table):
        held = table.counters["secret"]
        if secret == "roll":
            held = table.roll(9, secret=True)
        if secret == "answer":
            held = (await table.ask_each([2], say))[2].number
        await table.ask(1, say)
        table.announce("It was {held}", held=held)

    counter = tk.Counter("secret", 4, seen_by=tk.NOBODY, values=range(1, 10))

    def set_up(table):
        table.deal(table["deck"], table.every("hand"), 3)
        table.counters["secret"] = 4

    match, _ = asking(question, more_zones=[counter], set_up=set_up)
    if secret == "answer":
        match.play(2, "say 4")
    told = set()
    for seed in range(60):
        (sample := match.sample(1, seed)).play(1, "say 1")
        told.add(sample.view(1).log[-1]["values"]["held"])
    assert told == set(range(1, 10))


def test_where_no_deal_fits_a_sample_still_waits_on_the_question_and_holds_no_real_card():
    real = []

    async def question(table):
        real.append([*table["hand", 2], *table["deck"]])
        if real[0] == real[-1] and table._seed == 1:
            await table.ask(1, say, only=lambda number: number > 7)

    match, _ = asking(question)
    assert not is_retold(match, 1, 0)
    samples = [match.sample(1, seed) for seed in range(8)]
    assert len({tuple(hand(each, 2)) for each in samples}) > 2
    for sample in samples:
        assert (sample.view(1), sample.legal_moves(1)) == (match.view(1), ("say 8", "say 9"))
        (twin := sample.copy()).play(1, "say 8")
        assert twin.to_act == (1,) and not twin.view(1).question


def test_an_error_after_an_answer_leaves_the_match_at_the_question():
    async def question(table):
        return 1 / ((await table.ask(1, say)).number - 1)

    match, _ = asking(question)
    with pytest.raises(GameError, match=r"test_questions.py, line \d+, in question: ZeroDivision"):
        match.play(1, "say 1")
    match.play(1, "say 2")
    assert match.to_act == (1,) and len(match.history) == 2


async def forgets_to_await(table):
    table.ask(1, say).close()


@pytest.mark.parametrize(
    ("question", "advice"),
    [
        (forgets_to_await, r"line \d+, in forgets_to_await: .* write `await`"),
        (lambda table: asyncio.sleep(0), "can await only"),
        (lambda table: table.ask(7, say), "no seat 7"),
        (lambda table: table.ask(1, action("new")(lambda t, s: None)), "tablekit_questions"),
        (lambda table: table.ask(1, say, only=lambda a, b: True), r"only= takes \(a, b\)"),
    ],
)
def test_a_question_that_is_put_wrongly_says_how(question, advice):
    with pytest.raises(GameError, match=advice):
        asking(question)


def test_a_plain_function_that_asks_is_told_to_be_async():
    match = tk.load(sketch(lambda table, seat, card: table.ask(1, say), questions=[say])).start(0)
    with pytest.raises(GameError, match="async def"):
        match.play(0, match.legal_moves(0)[0])


def test_people_have_their_chance_before_bots_and_no_bot_is_favoured():
    def after_a_claim(seed, *bots):
        driver = Driver(BLUFF, seed, (Player("Ann"), *(Player("P", bot) for bot in bots)))
        driver.apply(0, driver.match.legal_moves(0)[0])
        return driver

    mixed = after_a_claim(0, "random", None)
    assert mixed.bot_to_act() is None
    mixed.apply(2, "pass")
    assert mixed.bot_to_act() == 1
    firsts = [after_a_claim(seed, "random", "random").bot_to_act() for seed in range(200)]
    assert 80 < firsts.count(1) < 120


def test_each_seat_gets_the_very_card_that_it_chose_though_others_have_gone_before_it():
    @action(card=CardIn("pile", distinct=True))
    def grab(table, seat, card):
        table.move(card, table["hand", seat])

    async def question(table):
        wolves = table["pile"][:3]
        answers = await table.ask_each([1, 2], grab)
        return [wolves.index(answers[seat].card) for seat in (1, 2)]

    decks = [
        tk.Deck([tk.Card("Elk", number=1)] * 9, "deck"),
        tk.Deck([tk.Card("Wolf")] * 3, "pile"),
    ]
    match, heard = asking(question, questions=[grab], decks=decks)
    match.play(1, "grab Wolf")
    match.play(2, "grab Wolf#2")
    assert heard[-1] == [0, 1]


def test_a_seat_whose_answer_a_rule_now_refuses_is_asked_again():
    claim = action("claim", number=tk.Number(1, 2))(
        lambda table, seat, number: table.score(number, 1)
    )
    free = tk.rule(claim, "it is taken")(lambda table, seat, number: not table.scores[number])
    match, _ = asking(lambda table: table.ask_each([1, 2], claim), questions=[claim], rules=[free])
    match.play(1, "claim 1")
    match.play(2, "claim 1")
    assert (match.to_act, match.legal_moves(2)) == ((2,), ("claim 2",))


def test_no_sample_holds_what_another_seat_has_been_asked():
    async def question(table):
        if table._seed == 1:  # So that no retelling comes to it.
            await table.ask(1, say, prompt=f"You hold {table['hand', 1]}")

    match, _ = asking(question)
    assert match.sample(2, 0).view(1).question.prompt == ""


def test_the_others_hear_how_many_cards_were_laid_where_nothing_else_could_be_done():
    @action(cards=tk.CardsIn("hand", count=2))
    def bury(table, seat, cards):
        table.move(cards, table["deck"])

    match = tk.load(sketch(phases=[tk.Step(deal), tk.Phase("play", [bury])])).start(0)
    match.play(0, match.legal_moves(0)[0])
    (entry,) = (each for each in match.view(1).log if each["kind"] == "play")
    assert (entry["move"], entry["action"], entry["args"]) == (
        None,
        "bury",
        {"cards": [None, None]},
    )


def test_a_bot_plays_on_in_a_sample_whose_effect_went_another_way_before_its_question():
    async def effect(table, seat, card):
        for _ in range(table["deck"].top.number * 3):
            table.announce("tick")
        table.shuffle(table["deck"])
        await table.ask(table.seats, drop, optional=True)
        lay(table, seat, card)

    for seed in range(8):
        match = tk.load(sketch(effect, questions=[drop])).start(seed)
        match.play(0, match.legal_moves(0)[0])
        for sample in (match.sample(1, each) for each in range(10)):
            assert open_question(sample) is not None
            assert question_in(sample).put_to == (0, 1)
            assert tk.suggest(sample, 1, "search:4", 0) in sample.legal_moves(1)
