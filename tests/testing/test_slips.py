"""A beginner's slips, each made in a sound game, are named with their file and line."""

import re
from pathlib import Path

import pytest

import tablekit as tk
from tablekit.testing import CheckFailed, check
from tablekit.testing.conformance import checking
from tests.sketch import lay, sketch
from tests.test_docs import blocks
from tests.toys import EXAMPLES

SEVENS = "\n\n".join(code for _, path, code in blocks("tutorial.md") if path == "sevens.py")
WORKSHOP = EXAMPLES["workshop"].read_text()
WOLVES = EXAMPLES["wolves"].read_text()
RESULT = "table.best(left) if 0 in left else None"


def told(source, folder):
    """All that `check` has to say."""
    Path(folder, "mine.py").write_text(source)
    try:
        (summary,) = checking(folder / "mine.py", 3 if "sevens" in source else 2, {}, [], 0, 3)
    except tk.TablekitError as error:
        return str(error)
    return "\n".join(summary.remarks)


@pytest.mark.parametrize(
    ("source", "right", "wrong", "line", "advice"),
    [
        (SEVENS, '"])\n    table.pass_turn()', '"])', "@action(card", "call table.pass_turn()"),
        (SEVENS, '"""\n    table.pass_turn()', '"""', '@action("pass"', "table.pass_turn()?"),
        (SEVENS, "table.pass_turn()", "table.pass_turn", "table.pass_turn", "write () after"),
        (SEVENS, "return card.rank", "card.rank", "card.rank == 7", "must `return`"),
        (SEVENS, "return not any", "not any", "not any", "must `return`"),
        (SEVENS, "return table.best", "table.best", "table.best", "must `return`"),
        (SEVENS, "return [fits", "[fits", "[fits", "must `return`"),
        (SEVENS, "rank == 7", 'rank == "7"', "@rule(play", "ever allow 'play'"),
        (SEVENS, RESULT, "table.best(left)", "def outcome", "ends at once"),
        (SEVENS, "best(left)", "best()", "def outcome", "everyone wins"),
        (SEVENS, "table.best(left)", "tk.Result(0)", "tk.Result(0)", "write Result([0])"),
        (SEVENS, "def fits", "async def fits", "async def", "without `async`"),
        (SEVENS, "def deal(table: Table)", "def deal()", "def deal", "must take (table)"),
        (SEVENS, "def tablekit_rules", "def rules", "def rules", "begin with tablekit_"),
        (SEVENS, "[fits, is_stuck]", "[is_stuck]", "@rule(play", "list it in tablekit_rules"),
        (SEVENS, 'table["hand", seat]', "table.hand", "table.hand", 'a zone is table["name"]'),
        (SEVENS, 'shuffle(table["deck"])', 'shuffle("deck")', "shuffle", "give it a pile"),
        (SEVENS, "table.pass_turn()", 'table.announce("{who}")', "{who}", "add who="),
        (SEVENS, 'CardIn("hand")', "CardIn", "@action(card", "with its brackets"),
        (SEVENS, RESULT, "0 in left", "def outcome", "must give a Result or None"),
        (
            SEVENS,
            "[play, pass_])",
            "[play, pass_], who=lambda table: table.turn)",
            "who=",
            "must return a list of seats",
        ),
        (SEVENS, "seat: int, card: Card) -> None", "card)", "@action(card", "but is given"),
        (WORKSHOP, "old := await", "old :=", "old :=", "write `await`"),
        (WORKSHOP, "await use(table, seat, f", "use(table, seat, f", "seat, first", "`await`"),
        (WORKSHOP, "await POWERS", "POWERS", "POWERS[card.name](", "write `await`"),
    ],
    ids=lambda value: value[:20],
)
def test_a_slip_is_named(source, right, wrong, line, advice, tmp_path):
    assert right in source
    source = source.replace(right, wrong, 1)
    number = source[: source.index(line)].count("\n") + 1
    assert re.search(rf"mine.py, line {number}, in .*{re.escape(advice)}", told(source, tmp_path))


@pytest.mark.parametrize(
    ("right", "wrong", "advice"),
    [
        (", unnoticed=True", "", "always on the secret side 'wolves'; give table.reveal unnoticed"),
        ("table.playing,\n", "pack,\n", "asked in 'night', and they are always on the secret side"),
        (", secret_sides=True", "", "give About secret_sides=True"),
    ],
)
def test_a_secret_side_that_is_given_away_is_named(right, wrong, advice, tmp_path):
    (path := tmp_path / "mine.py").write_text(WOLVES.replace(right, wrong, 1))
    with pytest.raises(CheckFailed, match=advice):
        check(path, matches=4)


@pytest.mark.parametrize(("name", "is_asked"), [("village", False), ("vilage", True)])
def test_a_side_whose_win_goes_to_nobody_is_asked_about(name, is_asked, tmp_path):
    source = WOLVES.replace('wolves else "village"', f'wolves else "{name}"')
    (path := tmp_path / "mine.py").write_text(source)
    (summary,) = checking(path, 7, {}, [], 0, 20)
    assert any("'village' never wins" in remark for remark in summary.remarks) == is_asked


def test_a_counter_that_is_set_before_its_card_moves_is_asked_about():
    def mark(table, seat, card):
        table.counters["worn", card] = 1

    def remarks(*effects, **counter):
        def effect(table, seat, card):
            for each in effects:
                each(table, seat, card)

        game = sketch(effect, more_zones=[tk.Counter("worn", per=tk.CARD, **counter)])
        return next(checking(game, 2, {}, [], 0, 3)).remarks

    assert "worn is reset when its card moves" in remarks(mark, lay)[0]
    assert remarks(lay, mark) == remarks(mark, lay, lasting=True) == []


def test_a_fault_in_the_code_is_not_blamed_on_anything_else(tmp_path):
    assert told(SEVENS.replace("best(left)", "best(lef)"), tmp_path).count("fails the check") == 1


def test_what_only_looks_like_a_slip_is_let_be(tmp_path):
    more = """
async def later(table):
    question = table.ask(0, play)
    table.counters and table.pass_turn()
    return await question
"""
    assert told(SEVENS + more, tmp_path) == ""
    keeps_the_turn = SEVENS.replace('"])\n    table.pass_turn()', '"])')
    assert (
        told(keeps_the_turn.replace('"hand"), says', '"hand"), again=True, says'), tmp_path) == ""
    )
