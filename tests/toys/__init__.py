"""The games in examples/games, each one file that uses the public API alone."""

from pathlib import Path

FOLDER = Path(__file__).parents[2] / "examples" / "games"

TOYS: dict[str, Path] = {
    name: FOLDER / (name.replace("-", "_") + ".py")
    for name in (
        "foreheads",  # A hand that everyone but its owner sees.
        "spyglass",  # A peek at another's card.
        "go-fish",  # Asking a chosen seat for a rank.
        "veto",  # A reaction out of turn, and cards with text.
        "bust",  # Elimination, a die and a stock that refills.
        "u-turn",  # Reversed direction, and skips.
        "auction",  # A bid that is a number, sealed in a secret counter.
        "yukon",  # Face-down and face-up cards in one pile, moved as a run.
        "golf",  # A solo game, on piles that show only their tops.
        "ladders",  # A co-operative game.
    )
}

EXAMPLES: dict[str, Path] = {
    path.stem: path for path in sorted(FOLDER.glob("*.py")) if path not in TOYS.values()
}
"""The rest: questions, sets, text, state on cards, triggers, hints and places."""
