"""Whether Compatibility's bots think of the pictures that people think of.

    python -m benchmarks.word_associations FOLDER

The folder holds the `Cue_Target_Pairs` files of the University of South Florida's free association
norms (Nelson, McEvoy and Schreiber, 1998), from which nothing here was built. A cue is a topic if
people answered it with the name of one of our pictures, and the commonest such answer is right.
"""

import sys
from math import sqrt
from pathlib import Path
from statistics import fmean

from benchmarks.partners import measures
from tablekit_compatibility import content, fitting


def answers(folder: Path) -> dict[str, str]:
    """By cue, the picture that most people named. Our own topics and pictures are left out."""
    ours = {name.lower() for name in (*content.pictures(), *content.associations())}
    named = []
    for file in sorted(folder.glob("Cue_Target_Pairs*")):
        for line in file.read_text("latin-1").lower().splitlines():
            cue, target, *figures = *line.split(", "), ""
            if target in content.pictures() and cue not in ours:
                named.append((int(figures[2]), cue, target))
    return {cue: target for _, cue, target in sorted(named)}


def main(folder: Path) -> None:
    right, labels = answers(folder), content.associations()
    if not right:
        sys.exit(f"{folder} has no Cue_Target_Pairs files")
    print(f"{len(right):,} cues. By chance it is first for {1 / 52:.0%}, in five for {5 / 52:.0%}")
    for name, likeness in measures().items():
        rankings = {cue: fitting.ranked(cue, None, labels, likeness) for cue in right}
        first, five = (fmean(right[c] in rankings[c][:most] for c in right) for most in (1, 5))
        margin = 1.96 * sqrt(five * (1 - five) / len(right))
        print(f"{name}: first for {first:.0%}, in five for {five:.0%} ± {margin:.0%}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
