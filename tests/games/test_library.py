"""What holds for every game that comes with tablekit. Installing one is enough to test it here."""

import os
from pathlib import Path

import attrs
import pytest

from tablekit.loading.discovery import installed
from tablekit.loading.kinds import HEADINGS
from tablekit.testing import check
from tests.driving import BUNDLED

ROOT = Path(__file__).parents[2]
LIBRARY = {
    name: plugin
    for name, plugin in installed().plugins.items()
    if hasattr(plugin.about, "seats") and ROOT / "plugins" in Path(plugin.hooks.__file__).parents
}
SHORT = {
    **BUNDLED,
    "punchline": {"rounds": 1},
    "river-market": {"rounds": 10},
    "cheat": {"turns": 8},
}
"""Options that keep a match short, for a game that needs more than `hands=1`."""
LONGER = {"canasta": 220}
"""The lines allowed to a game whose rulebook is unusually long."""

every_game = pytest.mark.parametrize("name", LIBRARY)
at_tables = pytest.mark.parametrize(
    "name", LIBRARY if os.getenv("TABLEKIT_AT_TABLES") else ["leduc"]
)
"""For tests that play through a front end. They are slow, so one game stands for all as a rule."""


def short_options(name):
    options = LIBRARY[name].about.options
    return SHORT.get(
        name, {"hands": 1} if options and "hands" in attrs.fields_dict(options) else {}
    )


@pytest.mark.parametrize("name", [name for name in LIBRARY if name not in BUNDLED])
def test_it_passes_a_short_check_at_every_seat_count(name):
    check(LIBRARY[name].hooks, options=short_options(name), matches=1)


@every_game
def test_its_box_says_what_a_family_needs_to_choose_it(name):
    about = LIBRARY[name].about
    assert about.kind in HEADINGS
    assert all((about.summary, about.rules, about.minutes, about.age))
    assert LIBRARY[name].hooks.tablekit_game() is about


@every_game
def test_it_has_its_row_in_the_docs_and_tests_of_its_own(name):
    assert f"`{name}`" in (ROOT / "docs/games.md").read_text("utf-8")
    module = name.replace("-", "_")
    tests = Path(__file__).parent
    assert (tests / module).is_dir() or list(tests.glob(f"*/test_{module}.py"))


@pytest.mark.parametrize(
    "path", sorted(ROOT.glob("plugins/classics/*/*/game.py")), ids=lambda path: path.parent.name
)
def test_a_classics_rules_are_short_even_with_what_its_hands_are_worth(path):
    house_rules = {name.replace("-", "_") for name in installed().plugins}
    not_rules = {"__init__", "about", "looks", "score", *house_rules}
    not_rules |= {"bots", "card_play", "players"}
    files = [each for each in path.parent.glob("*.py") if each.stem not in not_rules]
    lines = [line for each in files for line in each.read_text("utf-8").splitlines()]
    assert sum(bool(line.strip()) for line in lines) < LONGER.get(path.parent.name, 200)
