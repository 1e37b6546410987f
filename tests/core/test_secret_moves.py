"""Two matches that differ only in a secret look the same to everyone else."""

import json

import pytest

import tablekit as tk
from tablekit import CARD, EVERYONE, OWNER, SEAT, CardIn, Counter, Phase, Step, Zone, action
from tablekit.core.internal import true_counters, true_piles
from tablekit.display.faces import Cast
from tablekit.display.words.narration import narrate
from tablekit.testing import Scenario, check
from tests.sketch import ZONES, deal, lay, sketch

THREE = tk.About("sketch", seats=3)
nod = action("nod")(lambda table, seat: None)
laying = action("lay", card=CardIn("hand"))(lay)


def game_of(*actions, set_up=deal, **hooks):
    """Three players. The first makes one of these moves, and then all lay their cards."""
    phases = [Step(set_up), Phase("first", list(actions)), Phase("play", [laying])]
    return sketch(**{"game": THREE, "phases": phases, "questions": [nod]} | hooks)


def twins(plugin, *ways, seed=1):
    """A match for each way of playing, in which moves are parted by commas."""
    game, matches = tk.load(plugin), []
    for moves in ways:
        matches.append(match := game.start(seed))
        for move in moves.split(", "):
            match.play(match.to_act[0], move)
    return matches


def names(cards):
    return [card and card.name for card in cards]


def dealt(match):
    return {key: names(pile) for key, pile in true_piles(match).items()}, true_counters(match)


def lines(match, seat):
    return [line.text for line in narrate(match.view(seat), Cast.of(match.game))]


def assert_alike(matches, *seats):
    first, *others = matches
    for seat in (*seats, None):
        for other in others:
            assert other.view(seat).to_dict() == first.view(seat).to_dict()
            assert other.pauses(seat) == first.pauses(seat)
            assert other.sample(seat, 0).view(seat) == other.view(seat)
            for seed in range(6):
                assert dealt(other.sample(seat, seed)) == dealt(first.sample(seat, seed))


def place_in_samples(match, seat, name):
    """Where a card lies in a seat's samples: its pile, and how many cards are on it."""
    piles = (dealt(match.sample(seat, seed))[0] for seed in range(60))
    return {(k, p[::-1].index(name)) for each in piles for k, p in each.items() if name in p}


class TestEqualCards:
    WOLVES = (tk.Deck([tk.Card("Wolf", number=1), tk.Card("Fox", number=2)] * 4, "deck"),)

    def told(self, move, hand, declared):
        game = tk.load(game_of(declared, decks=self.WOLVES, more_zones=[Zone("down")], set_up=id))
        view = Scenario(game, {"hand:0": hand}).play(move).match.view(1)
        return next(entry for entry in view.log if entry["kind"] == "play")

    @pytest.mark.parametrize("public", [False, True])
    def test_a_card_laid_face_down_is_not_named_because_its_twin_is_laid_face_up(self, public):
        @action(down=CardIn("hand"), up=CardIn("hand"), public=public)
        def two(table, seat, down, up):
            table.move(down, table["down"])
            table.move(up, table["pile"])

        same = self.told("two Wolf Wolf", "Wolf Wolf", two)
        assert same == self.told("two Fox Wolf", "Fox Wolf", two)
        assert same.get("args", {}).get("down") is None

    def test_a_card_that_is_kept_is_not_named_because_its_twin_is_thrown_away(self):
        @action(card=CardIn("hand"))
        def keep(table, seat, card):
            table.move([each for each in table["hand", seat] if each is not card], table["pile"])

        assert self.told("keep Wolf", "Wolf Wolf", keep) == self.told("keep Fox", "Fox Wolf", keep)

    def test_a_card_that_is_seen_is_named_though_its_twin_is_not(self):
        @action(card=CardIn("hand"))
        def show(table, seat, card):
            table.move(card, table["pile"])
            table.move(table["hand", seat], table["down"])

        assert self.told("show Wolf", "Wolf Wolf", show)["move"] == "show Wolf"


class TestAMoveThatAsks:
    BID = Counter("bid", None, per=SEAT, seen_by=OWNER, values=range(10))

    @pytest.mark.parametrize(
        ("argument", "one", "other"),
        [
            (tk.Number(0, 9), "7", "2"),
            (tk.OneOf([7, 2]), "7", "2"),
            (tk.Text(5, examples=["hi"]), "7", "2"),
            (tk.OtherSeat(), "p2", "p3"),
        ],
    )
    def test_what_it_goes_on_to_keep_secret_is_never_told(self, argument, one, other):
        @action(what=argument, says="{seat} bid {what}")
        async def bid(table, seat, what):
            await table.ask(1, nod)
            table.counters["bid", seat] = what

        game = game_of(bid, more_zones=[self.BID])
        assert_alike(twins(game, f"bid {one}", f"bid {other}"), 1, 2)
        assert_alike(after := twins(game, f"bid {one}, nod", f"bid {other}, nod"), 1, 2)
        assert {"Player 1 bid something", "Player 1 bid someone"} & {*lines(after[0], 1)}

    def test_words_that_it_goes_on_to_write_on_a_hidden_card_are_never_told(self):
        @action(number=tk.Number(1, 9))
        async def write(table, seat, number):
            await table.ask(1, nod)
            table.counters["mark", table["hand", seat][0]] = number

        game = game_of(write, more_zones=[Counter("mark", per=CARD)])
        assert_alike(twins(game, "write 7, nod", "write 2, nod"), 1, 2)

    @pytest.mark.parametrize("public", [False, True])
    def test_it_is_told_once_it_has_kept_no_secret_or_at_once_if_it_is_public(self, public):
        @action(amount=tk.Number(0, 9), says="{seat} offered {amount}", public=public)
        async def offer(table, seat, amount):
            await table.ask(1, nod)

        asking, done = twins(game_of(offer, more_zones=[self.BID]), "offer 7", "offer 7, nod")
        assert ("Player 1 offered 7" in lines(asking, 2)) is public
        assert lines(done, 2).count("Player 1 offered 7") == 1
        assert lines(done, 0).count("Player 1 offered 7") == 1

    def test_an_answer_out_of_turn_does_not_tell_what_it_keeps_secret(self):
        @action(amount=tk.Number(0, 9))
        def bid(table, seat, amount):
            table.counters["bid", seat] = amount

        @action()
        async def auction(table, seat):
            await table.ask([1, 2], bid)

        game = game_of(auction, more_zones=[self.BID], questions=[bid])
        assert_alike(twins(game, "auction, bid 7", "auction, bid 2"), 0, 2)


class TestTheEndsOfAPile:
    @pytest.mark.parametrize("ends", [{"bottom_shows": True}, {"top_only": 1, "seen_by": EVERYONE}])
    def test_only_the_card_that_comes_to_rest_there_is_shown(self, ends):
        @action()
        def cycle(table, seat):
            table.move(list(table["deck"])[:-1], table["deck"])

        zones = [Zone("deck", **ends), *ZONES[1:]]
        (match,) = twins(game_of(cycle, zones=zones, set_up=ant_apart), "cycle")
        start = match.game.start(1).view(2)
        view = match.view(2, start.log_length)
        named = {c["name"] for entry in view.log for c in entry.get("cards", ()) if c}
        (new,) = {*names(view["deck"])} - {None}
        assert named - {*names(start["deck"])} == {new}

    def test_a_card_that_is_played_there_is_told_with_its_move(self):
        pile = Zone("pile", seen_by=EVERYONE, top_only=True)
        match = tk.load(sketch(zones=[*ZONES[:2], pile])).start(1)
        match.play(0, move := match.legal_moves(0)[0])
        assert [entry["move"] for entry in match.view(1).log if entry["kind"] == "play"] == [move]

    def test_they_are_shown_before_a_question(self):
        @action()
        async def turn_up(table, seat):
            table.draw(table["deck"], table["pile"])
            await table.ask(1, nod)
            table.move(table["pile"], table["deck"])

        zones = [*ZONES[:2], Zone("pile", seen_by=EVERYONE, top_only=True)]
        (match,) = twins(game_of(turn_up, zones=zones), "turn-up, nod")
        assert place_in_samples(match, 2, true_piles(match)["deck"][-1].name) == {("deck", 0)}


def ant_apart(table):
    """The ant lies face up, each has a card, and the second seat has seen the top of the deck."""
    table.move(table.card("ant"), table["pile"])
    table.shuffle(table["deck"])
    table.deal(table["deck"], table.every("hand"), 1)
    table.reveal(table["deck"][-2:], to=1)


def by_insert(table, seat, depth):
    table.insert(table["pile"], table["deck"], depth=depth)


def by_hand(table, seat, depth):
    table.draw(table["deck"], table["aside"], depth)
    table.move(table["pile"], table["deck"])
    table.draw(table["aside"], table["deck"], depth)


@pytest.fixture(params=[by_insert, by_hand])
def hide(request):
    return action("hide", depth=tk.Number(0, 6), secret=True)(request.param)


class TestASecretMove:
    def game(self, *actions, **hooks):
        return game_of(*actions, set_up=ant_apart, more_zones=[Zone("aside")], **hooks)

    def test_the_others_see_its_net_effect_and_none_of_its_steps(self, hide):
        matches = twins(self.game(hide), "hide 0", "hide 1", "hide 3", "hide 6")
        assert_alike(matches, 1, 2)
        moves = [e for e in matches[2].view(1).log[-2:] if e["kind"] == "move"]
        assert [(e["from"], e["to"], e["cards"][0]["name"]) for e in moves] == [
            ("pile", "deck", "ant")
        ]

    def test_its_mover_knows_the_depth_and_the_others_only_the_pile(self, hide):
        (match,) = twins(self.game(hide), "hide 3")
        assert place_in_samples(match, 0, "ant") == {("deck", 3)}
        assert place_in_samples(match, 2, "ant") == {("deck", depth) for depth in range(7)}

    def test_it_is_as_secret_as_an_answer_in_the_middle_of_an_effect(self, hide):
        @action()
        async def begin(table, seat):
            await table.ask(seat, hide)
            await table.ask(1, nod)

        game = self.game(begin, questions=[hide, nod])
        assert_alike(matches := twins(game, "begin, hide 0", "begin, hide 4"), 1, 2)
        assert len(place_in_samples(matches[1], 2, "ant")) > 4
        assert place_in_samples(matches[1], 0, "ant") == {("deck", 4)}

    def test_it_is_secret_on_both_sides_of_its_own_question(self):
        @action(depth=tk.Number(0, 5), secret=True)
        async def hide(table, seat, depth):
            by_hand(table, seat, depth)
            await table.ask(1, nod)
            table.insert(table["deck"].top, table["deck"], depth)
            table.pause()

        assert_alike(twins(self.game(hide), "hide 0", "hide 4"), 1, 2)
        assert_alike(twins(self.game(hide), "hide 0, nod", "hide 4, nod"), 1, 2)

    def test_a_swap_that_changes_nothing_in_sight_is_allowed_for(self):
        def set_up(table):
            deal(table)
            for slot, name in enumerate(["ant", "bee", "cat"], 1):
                table.move(table.card(name), table["cup", slot], face_up=True)
                table.hide(table.card(name))

        @action(one=tk.SlotOf("cup"), other=tk.SlotOf("cup"), secret=True)
        def swap(table, seat, one, other):
            table.rotate([table["cup", one], table["cup", other]])

        game = game_of(swap, set_up=set_up, more_zones=[Zone("cup", slots=3)])
        assert_alike(matches := twins(game, "swap 1 2", "swap 2 3", "swap 1 1"), 1, 2)
        assert place_in_samples(matches[0], 1, "ant") == {(f"cup:{n}", 0) for n in (1, 2, 3)}
        assert place_in_samples(matches[0], 0, "ant") == {("cup:2", 0)}

    def test_a_card_that_it_gives_is_seen_by_its_taker_alone(self):
        @action(card=CardIn("hand"), secret=True)
        def give(table, seat, card):
            table.move(card, table["hand", 1])

        one, other = tk.load(game := game_of(give)).start(1).legal_moves(0)[:2]
        assert_alike(matches := twins(game, one, other), 2)
        assert lines(matches[0], 1)[-1] == f"Player 2 got {one.args[0]}"

    def test_whose_secret_counter_a_move_sets_is_secret_too(self):
        @action(other=tk.OtherSeat(or_own=True))
        def curse(table, seat, other):
            table.counters["cursed", other] = True

        cursed = Counter("cursed", False, per=SEAT, seen_by=tk.NOBODY, values=[False, True])
        matches = twins(game_of(curse, more_zones=[cursed]), "curse p1", "curse p2", "curse p3")
        assert_alike(matches, 1, 2)
        guesses = {dealt(matches[0].sample(1, seed))[1]["cursed:2"] for seed in range(20)}
        assert guesses == {False, True}

    @pytest.mark.parametrize("who", [None, EVERYONE])
    def test_a_move_that_is_not_told_does_not_show_whether_it_set_a_secret_counter(self, who):
        @action(card=CardIn("hand"))
        def bury(table, seat, card):
            if card is table["hand", seat][0]:
                table.counters["gold", seat] += 1
            table.move(card, table["deck"])

        gold = Counter("gold", per=SEAT, seen_by=OWNER, values=range(4))
        phases = [Step(deal), Phase("first", [bury], who=who), Phase("play", [laying])]
        game = game_of(more_zones=[gold], phases=phases, questions=[])
        assert_alike(twins(game, *tk.load(game).start(1).legal_moves(0)), 1, 2)

    def test_it_is_copied_sampled_and_taken_back_like_any_other(self, hide):
        (match,) = twins(self.game(hide), "hide 3")
        assert dealt(match.copy()) == dealt(match)
        sample = match.sample(2, 1)
        assert sample.view(2) == match.view(2)
        assert dealt(sample.sample(2, 5)) == dealt(match.sample(2, 5))
        match.take_back(0)
        assert match.view(0) == match.game.start(1).view(0)

    def test_it_stands_once_a_step_of_it_has_shown_its_mover_a_card(self):
        @action(secret=True)
        def peek(table, seat):
            table.draw(table["deck"], table["hand", seat])
            table.move(table["hand", seat][-1], table["deck"])

        assert not twins(game_of(peek), "peek")[0].open_moves(0)

    def test_its_game_passes_the_checks(self, hide):
        check(self.game(hide), matches=2)


BID = Counter("bid", 0, per=SEAT, seen_by=OWNER, values=range(10))
point = action("point", other=tk.OtherSeat())(lambda table, seat, other: None)


@tk.on_enter("aside")
def burn(table):
    table.move(table["deck"][0], table["deck"])


class TestWhatFollowsASecret:
    @pytest.mark.parametrize("is_declared", [False, True])
    @pytest.mark.parametrize("asks", [False, True])
    def test_its_triggers_are_among_its_steps(self, is_declared, asks):
        def hide(table, seat, depth):
            by_hand(table, seat, depth)
            if not is_declared:
                table.counters["bid", seat] = depth

        async def hide_and_ask(table, seat, depth):
            hide(table, seat, depth)
            await table.ask(1, nod)

        declare = action("hide", depth=tk.Number(0, 5), secret=is_declared)
        zones = [Zone("aside")] if is_declared else [Zone("aside"), BID]
        hiding = declare(hide_and_ask if asks else hide)
        game = game_of(hiding, set_up=ant_apart, more_zones=zones, triggers=[burn])
        one, other = twins(game, "hide 1", "hide 4")
        assert dealt(one)[0]["deck"] != dealt(other)[0]["deck"]
        assert one.view(2) == other.view(2)

    def test_a_move_that_has_set_a_secret_counter_stays_secret_after_its_question(self):
        @action(depth=tk.Number(0, 5))
        async def hide(table, seat, depth):
            table.counters["bid", seat] = depth
            await table.ask(1, nod)
            by_insert(table, seat, depth)

        game = game_of(hide, set_up=ant_apart, more_zones=[BID])
        assert_alike(twins(game, "hide 1, nod", "hide 4, nod"), 1, 2)


class TestASecretCounterOutsideASecretMove:
    @staticmethod
    def started(set_up, start="loyal"):
        role = Counter("role", start, per=SEAT, seen_by=OWNER, values=["loyal", "spy"])
        return tk.load(game_of(nod, set_up=set_up, more_zones=[role], questions=[nod, point]))

    @pytest.mark.parametrize("start", ["loyal", None])
    @pytest.mark.parametrize("asks", [False, True])
    def test_a_step_does_not_tell_whose_it_set_or_in_what_order(self, start, asks):
        def with_spy(spy):
            def cast(table):
                deal(table)
                table.counters["role", spy] = "spy"
                for seat in table.seats:
                    if table.counters["role", seat] is None:
                        table.counters["role", seat] = "loyal"

            async def cast_and_ask(table):
                cast(table)
                await table.ask(0, nod)

            return self.started(cast_and_ask if asks else cast, start).start(1)

        one, other = with_spy(1), with_spy(2)
        assert one.view(0).to_dict() == other.view(0).to_dict()
        one.play(0, "nod")
        assert {dealt(one.sample(0, seed))[1]["role:2"] for seed in range(20)} == {"loyal", "spy"}

    def test_a_step_tells_neither_an_answer_that_it_keeps_nor_where(self):
        async def recruit(table):
            answer = await table.ask(0, point)
            table.counters["role", answer.other] = "spy"
            await table.ask(0, nod)

        one = self.started(recruit).start(1)
        other = one.copy()
        one.play(0, "point p2")
        other.play(0, "point p3")
        assert_alike([one, other])
        assert all(one.sample(1, seed).view(1) == one.view(1) for seed in range(10))

    @pytest.mark.parametrize("is_public", [False, True])
    def test_a_trigger_or_a_public_move_does_not_tell_whether_it_set_one(self, is_public):
        def curse(table, card):
            if card.name == "ant":
                table.counters["bid", 0] += 1

        @action(card=CardIn("hand"), public=is_public)
        def bury(table, seat, card):
            table.move(card, table["deck"])
            if is_public:
                curse(table, card)

        def set_up(table):
            table.move([table.card("ant"), table.card("bee")], table["hand", 0])
            table.shuffle(table["hand", 0])

        triggers = [] if is_public else [tk.on_enter("deck")(curse)]
        game = game_of(bury, set_up=set_up, more_zones=[BID], triggers=triggers)
        assert_alike(matches := twins(game, "bury ant", "bury bee"), 1, 2)
        assert [each.view(0).counters["bid", 0] for each in matches] == [1, 0]


class TestWhatGoesUnnoticed:
    @staticmethod
    def game(deed):
        def set_up(table):
            deal(table)
            deed(table)

        return tk.load(game_of(nod, set_up=set_up)).start(1)

    def test_a_reveal_leaves_every_other_view_as_it_was(self):
        plain = self.game(id)
        shown = self.game(lambda table: table.reveal(table["hand", 0], to=1, unnoticed=True))
        assert_alike([plain, shown], 0, 2)
        assert shown.sample(0, 1).view(1)["hand", 0] == (None,) * 3
        hand = sorted(dealt(shown)[0]["hand:0"])
        assert sorted(names(shown.view(1)["hand", 0])) == hand
        assert lines(shown, 1)[-1].startswith("Player 2 saw ")

    def test_those_who_were_shown_a_card_remember_it_once_it_is_turned_down(self):
        def glimpse(table):
            table.reveal(table["deck"].top, to=[1, 2], unnoticed=True)
            table.draw(table["deck"], table["hand", 0])

        match = self.game(glimpse)
        name = dealt(match)[0]["hand:0"][-1]
        for seat in (1, 2):
            assert {pile for pile, _ in place_in_samples(match, seat, name)} == {"hand:0"}
            assert f'"to": [{seat}]' in json.dumps(match.view(seat).to_dict())

    def test_a_whisper_is_heard_by_its_seats_alone(self):
        heard = self.game(lambda table: table.whisper([0, 1], "{other} is a spy", other=2))
        assert_alike([self.game(id), heard], 2)
        assert [lines(heard, seat)[-1] for seat in (0, 1)] == ["Player 3 is a spy"] * 2
        assert heard.sample(0, 1).view(0) == heard.view(0)

    def test_a_whisper_before_a_question_is_heard_once_in_a_copy(self):
        async def set_up(table):
            table.whisper(0, "psst")
            await table.ask(1, nod)
            table.whisper(0, "again")
            deal(table)

        twin = tk.load(game_of(nod, set_up=set_up)).start(1).copy()
        twin.play(1, "nod")
        assert [each for each in lines(twin, 0) if each in ("psst", "again")] == ["psst", "again"]

    def test_a_move_stands_once_its_mover_has_been_told_a_secret(self):
        @action(other=tk.OtherSeat(or_own=True))
        def tip(table, seat, other):
            table.whisper(other, "{card} is on top", card=table["deck"].top)

        own, anothers = twins(game_of(tip), "tip p1", "tip p2")
        assert (own.open_moves(0), anothers.open_moves(0)) == ((), ("tip p2",))


class TestACounterSetOutOfSight:
    def marks(self, match, seat=1):
        counters = (true_counters(match.sample(seat, seed)) for seed in range(40))
        return [{key: value for key, value in each.items() if value} for each in counters]

    def test_samples_put_it_on_one_card_of_that_pile_with_a_value_that_the_game_could_give(self):
        @action(card=CardIn("hand"), colour=tk.OneOf(["red", "blue"]))
        def paint(table, seat, card, colour):
            table.counters["paint", card] = colour

        game = game_of(paint, more_zones=[Counter("paint", None, per=CARD)])
        (match,) = twins(game, tk.load(game).start(1).legal_moves(0)[0])
        marks = self.marks(match)
        assert {len(each) for each in marks} == {1}
        assert {fact for each in marks for fact in each.items()} == {
            (f"paint:hand:0:{n}", colour) for n in (1, 2, 3) for colour in ("red", "blue")
        }

    @pytest.mark.parametrize("lasting", [False, True])
    def test_it_goes_with_its_card_only_if_it_is_lasting(self, lasting):
        def set_up(table):
            table.shuffle(table["deck"])
            table.counters["cursed", table["deck"].top] = True
            table.deal(table["deck"], table.every("hand"), 3)

        cursed = Counter("cursed", False, per=CARD, lasting=lasting)
        match = tk.load(game_of(nod, set_up=set_up, more_zones=[cursed])).start(1)
        assert any(":hand:" in key for each in self.marks(match) for key in each) is lasting

    def test_declared_values_are_used(self):
        @action(secret=True)
        def curse(table, seat):
            table.counters["curse", table["hand", seat][0]] = 1

        game = game_of(curse, more_zones=[Counter("curse", per=CARD, values=[1, 2])])
        assert {v for each in self.marks(twins(game, "curse")[0]) for v in each.values()} == {1, 2}
