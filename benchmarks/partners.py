"""How well Compatibility's bots agree as partners, and how long a game lasts."""

from collections.abc import Iterator, Sequence
from statistics import fmean, quantiles
from time import process_time
from typing import Any, NamedTuple

import tablekit
from tablekit_compatibility import content, fitting, keywords, word_table

GAMES = 400


class Reveal(NamedTuple):
    """One team's round."""

    picks: int
    points: int
    same: bool
    notes: Sequence[str]


def played(game: tablekit.Game, seed: int, bot: str = "associate") -> tablekit.Match:
    """A whole match between bots."""
    match = game.start(seed)
    while match.to_act:
        seat = match.to_act[0]
        match.play(seat, tablekit.suggest(match, seat, bot, seed))
    return match


def reveals(match: tablekit.Match) -> Iterator[Reveal]:
    """The rounds that were scored."""
    for entry in match.view(None).log:
        if entry["kind"] == "compare" and entry["notes"]:
            mine, theirs = (column["cards"] for column in entry["columns"])
            yield Reveal(len(mine), entry["values"]["total"], mine == theirs, entry["notes"])


def by_chance(picks: int) -> float:
    """What two random partners score in a round, with 52 pictures."""
    return picks * (2 * picks + 1) / 52


def agreement(label: str, rounds: Sequence[Reveal]) -> None:
    points, chance = fmean(r.points for r in rounds), fmean(by_chance(r.picks) for r in rounds)
    print(
        f"{label:<16} {len(rounds):>5} rounds  {points:5.2f} points  {points / chance:4.1f} x "
        f"chance  same list {fmean(r.same for r in rounds):5.1%}"
    )


def partners() -> None:
    game = tablekit.load("compatibility")
    matches = [played(game, seed) for seed in range(GAMES)]
    rounds = [each for match in matches for each in reveals(match)]
    agreement("associate", rounds)
    for picks in sorted({each.picks for each in rounds}):
        agreement(f"  {picks} picks", [each for each in rounds if each.picks == picks])
    at_random = (played(game, seed, "random") for seed in range(GAMES // 10))
    agreement("random", [each for match in at_random for each in reveals(match)])
    lengths = [match.view(None).counters["round"] for match in matches]
    low, *_, high = quantiles(lengths, n=20)
    usual = fmean(5 <= length <= 10 for length in lengths)
    print(
        f"a game: {fmean(lengths):.1f} rounds, 5% to 95% {low:g} to {high:g}; {usual:.0%} 5 to 10"
    )


def tokens() -> None:
    game = tablekit.load("compatibility", options={"double_up": True})
    matches = [played(game, seed) for seed in range(GAMES // 4)]
    notes = [note for match in matches for each in reveals(match) for note in each.notes]
    spent = sum(
        entry.get("action") == "double" or "doubled pick" in entry.get("text", "")
        for match in matches
        for entry in match.view(None).log
    )
    paid, direct = (sum(word in note for note in notes) for word in ("doubled", "direct +3"))
    print(
        f"tokens: {spent / len(matches) / 2:.1f} of 3 spent, {paid / spent:.0%} on a direct match; "
        f"{(paid + direct) / len(notes):.0%} of all picks are one"
    )


def measures() -> dict[str, fitting.Likeness]:
    """Each way of comparing texts that is to be had here."""
    always = {"shared words": keywords.likeness, "table of words": word_table.likeness}
    best = fitting.likeness()
    return {**always, "model": best} if best is not word_table.likeness else {**always}


def unseen_topics() -> None:
    """Rank each of our topics with its own labels withheld, and compare with those labels."""
    labels = content.associations()
    for name, likeness in measures().items():
        found = []
        for topic, fit in labels.items():
            others = {other: theirs for other, theirs in labels.items() if other != topic}
            found.append(len(set(fitting.ranked(topic, None, others, likeness)[:5]) & set(fit)))
        print(f"{name}: {fmean(found):.2f} of the first 5 are labelled (chance {5 * 8 / 52:.2f})")


def largest_packs() -> None:
    packs: dict[str, Any] = {
        "topics": [f"topic number {number}" for number in range(100_000)],
        "pictures": [f"picture {number}" for number in range(500)],
    }
    for name, words in packs.items():
        start = process_time()
        game = tablekit.load("compatibility", options={name: words})
        loaded = process_time()
        rounds = played(game, 0).view(None).counters["round"]
        seconds = f"load {loaded - start:.2f} s, {rounds} rounds {process_time() - loaded:.2f} s"
        print(f"{len(words):,} {name}: {seconds}")


def run() -> None:
    partners()
    tokens()
    unseen_topics()
    largest_packs()
