"""Nothing hidden from whoever is in front of the screen is ever on it."""

import json
import random
import re

import pytest

from tablekit.core.declare.standard import SUIT_SYMBOLS
from tablekit.terminal.session.session import Awaiting
from tests.terminal.screen.piloting import at_table

pytestmark = pytest.mark.anyio
LETTERS = str.maketrans({symbol: suit for suit, symbol in SUIT_SYMBOLS.items()})
CARD = re.compile(r"(?<![A-Za-z0-9])(?:10|[2-9JQKA])[CDHS](?![A-Za-z])")


def cards_in(text):
    return set(CARD.findall(text.translate(LETTERS)))


@pytest.mark.parametrize("people", ["Ann", "Ann,Bo"])
@pytest.mark.parametrize("name", ["hearts", "crazy-eights", "go-fish", "yukon"])
async def test_no_card_is_named_that_the_person_in_front_has_not_seen(name, people):
    rng, secrets = random.Random(3), 0
    async with at_table(name, people=people, size=(160, 40)) as person:
        match, in_front = person.match, 0 if people == "Ann" else None

        def check():
            known = cards_in(json.dumps(match.view(in_front).to_dict()))
            assert cards_in(person.text) <= known
            return len(cards_in(person.text) - cards_in(json.dumps(match.view(None).to_dict())))

        for step in range(30):
            secrets += check()
            for key in ("ctrl+l", "slash") if step % 10 == 0 else ():
                await person.press(key)
                check()
                await person.press("escape")
            if person.stage is Awaiting.OVER:
                break
            if person.stage is Awaiting.TURN:
                await person.make(rng.choice(match.legal_moves(in_front)))
            else:
                if called := re.search(r"Pass the keyboard to (\w+)", person.text):
                    in_front = people.split(",").index(called[1])
                await person.go_on()
            is_own = (
                person.stage in (Awaiting.TURN, Awaiting.REVIEW) or "Only for you" in person.text
            )
            if "," in people and not is_own:
                in_front = None
            check()
            await person.wait()
    assert secrets or name == "yukon", "the check must be able to see a hand"


@pytest.mark.parametrize(
    ("name", "one", "other"),
    [
        ("goofspiel", ["bid 1"], ["bid 13"]),
        ("auction", ["bid 0"], ["bid 12"]),
        (
            "compatibility",
            ["pick cat", "pick dog", "pick owl", "lock", "double 1", "done"],
            ["pick key", "pick sun", "pick bed", "lock", "done"],
        ),
    ],
)
async def test_what_one_person_chose_makes_no_difference_to_the_next_screens(name, one, other):
    async def screens(moves):
        seen = []
        async with at_table(name, people="Ann,Bo") as person:
            await person.press("space")
            for move in moves:
                await person.type(move)
            for key in "ctrl+l", "escape", "space", "ctrl+l", "escape", "slash":
                seen.append(person.drawing)
                await person.press(key)
            assert "Your turn, Bo" in person.text
            return [*seen, person.text]

    assert await screens(one) == await screens(other)


async def test_enter_pressed_once_too_often_does_not_lift_the_curtain():
    async with at_table("goofspiel", people="Ann,Bo") as person:
        await person.press("space", "enter", "enter", "enter")
        assert "Pass the keyboard to Bo" in person.text
        assert "Bo, press Space to take your turn." in person.text
        assert len(person.match.history) == 1


async def test_undo_behind_the_curtain_leaves_it_down():
    async with at_table("goofspiel", people="Ann,Bo") as person:
        await person.press("space", "enter")
        await person.click_on("Ann wants to undo")
        assert "Pass the keyboard to Ann" in person.text
        assert person.match.to_act == (0, 1)


async def test_a_card_drawn_at_the_end_of_a_turn_is_seen_before_the_curtain_falls():
    async with at_table("u-turn", people="Ann,Bo") as person:
        await person.press("space")
        await person.click_on("Draw")
        assert person.match.view(0).zones["hand:0"][-1].name in person.text
        await person.click_on("Done")
        assert "Pass the keyboard to Bo" in person.text
