"""Writing a new game's package from the template."""

import re
import shutil
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path
from string import Template

from tablekit.core.declare.cards import Card
from tablekit.core.errors import BadInput
from tablekit.core.text import folded, quoted
from tablekit.files.cards import read_cards
from tablekit.files.problems import bad_file
from tablekit.plugins.discovery import installed

LONGEST_NAME = 40
_TEMPLATE = Path(__file__).with_name("template")


def scaffold(name: str, parent: Path, cards: Path | None = None) -> Path:
    """Write a package into a new folder of `parent`, and give the path of its rules."""
    name = "-".join(name.lower().replace("_", " ").split())
    if not re.fullmatch(r"[a-z0-9]+(-[a-z0-9]+)*", name) or len(name) > LONGEST_NAME:
        allowed = f"up to {LONGEST_NAME} plain letters, digits and dashes, as in sea-monsters"
        raise BadInput(f"a game's name is {allowed}, not {quoted(name)}")
    folder, module = parent / name, f"tablekit_{name.replace('-', '_')}"
    if folder.exists() or folder.is_symlink():
        raise BadInput(f"{folder} already exists; choose another name, or move it away")
    if name in installed().plugins or find_spec(module):
        raise BadInput(f"something called {name!r} is installed already; choose another name")
    cards = cards or _TEMPLATE / "cards.csv"
    words = {"name": name, "title": name.replace("-", " ").title(), "module": module}
    words |= _scoring(_playable(cards))
    homes = {"game.py": module, "test_game.py": "tests", "pyproject.toml": "", "README.md": ""}
    try:
        folder.mkdir()
        for file, home in homes.items():
            text = Template((_TEMPLATE / f"{file}.txt").read_text("utf-8")).substitute(words)
            (folder / home).mkdir(exist_ok=True)
            (folder / home / file).write_text(text, "utf-8")
        (folder / module / "__init__.py").touch()
        shutil.copyfile(cards, folder / module / "cards.csv")
    except OSError as error:
        raise BadInput(f"cannot write {folder}: {error.strerror}") from None
    return folder / module / "game.py"


def _playable(path: Path) -> list[Card]:
    cards = read_cards(path)
    if len(cards) < 2:
        raise bad_file(path, "a game needs at least 2 cards")
    by_name: dict[str, Card] = {}
    for card in cards:
        if by_name.setdefault(folded(card.name), card).to_dict() != card.to_dict():
            cause = f"two different cards are called {quoted(card.name)}"
            raise bad_file(path, f"{cause}; players type a card's name, so rename one")
    return cards


def _scoring(cards: Sequence[Card]) -> dict[str, str]:
    """What a card is worth, in code and in words: its points, or else its first number."""
    numbers = [
        trait
        for trait in cards[0].traits
        if any(type(card.traits[trait]) in (int, float) for card in cards)
    ]
    if not numbers:
        words = "Until the cards have points, each scores the length of its name."
        return {"worth": "len(card.name)", "worth_in_words": words}
    trait = next((each for each in ("points", "value", "score") if each in numbers), numbers[0])
    words = f"Each card scores its {trait.replace('_', ' ').strip()}."
    return {"worth": f"float(card.{trait} or 0)", "worth_in_words": words}
