"""Playtests grouped by the cards, rules and settings that they were played with."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from tablekit.core.seating import Seating
from tablekit.core.text import listed
from tablekit.lab.playtests.matches import Playtest
from tablekit.lab.simulation.tally import Standing, Totals
from tablekit.saves.summary import last_of


class Version(Totals):
    """The figures of some matches of one game, with one number of seats."""

    who = "the players"

    def __init__(self, matches: Sequence[Playtest], label: str = "", changes: str = "") -> None:
        uses = [match.summary.uses for match in reversed(matches)]
        latest = matches[-1].summary
        super().__init__(
            Seating(range(len(latest.scores)), range(latest.teams)),
            latest.low_wins,
            list(dict.fromkeys(action for each in uses for action in each)),
            sorted({card for each in uses for cards in each.values() for card in cards if card}),
        )
        self.matches, self.label, self.changes = matches, label, changes
        self.is_against_house = latest.against_house
        self.header = matches[-1].header
        self.by_name: defaultdict[str, Standing] = defaultdict(Standing)
        self.seconds: defaultdict[str, list[float]] = defaultdict(list)
        """Each time that a person thought, by the action that came of it."""
        self.take_backs: Counter[str] = Counter()
        """By the action that was undone."""
        self.refusals: defaultdict[str, Counter[str]] = defaultdict(Counter)
        """By reason, what was tried."""
        for match in matches:
            self.count(match.summary, [self.by_name[name] for name in _names(match)])
            self._add_notes(match)

    @property
    def most_refused(self) -> list[tuple[str, int, str]]:
        """Each reason with how often it was given, and the move that most often met it."""
        found = [(why, t.total(), t.most_common(1)[0][0]) for why, t in self.refusals.items()]
        return sorted(found, key=lambda refusal: -refusal[1])

    def _add_notes(self, match: Playtest) -> None:
        standing: list[tuple[int, str]] = []
        for entry in match.entries:
            note, action = entry.note, (entry.move or "").partition(" ")[0]
            if entry.move is not None:
                standing.append((entry.seat, action))
            elif (undone := last_of(entry.seat, standing)) is not None:
                self.take_backs[standing.pop(undone)[1]] += 1
            if note and note.seconds is not None and action:
                self.seconds[action].append(note.seconds)
            for refusal in note.refused if note else ():
                self.refusals[refusal.reason][refusal.move] += 1


def versions_of(matches: Sequence[Playtest]) -> list[Version]:
    """The versions of each game in the order in which they were first played."""
    games: defaultdict[str, dict[str, list[Playtest]]] = defaultdict(dict)
    for match in matches:
        games[match.header.game].setdefault(json.dumps(_marks(match)), []).append(match)
    versions = []
    for game, groups in games.items():
        before = None
        for number, group in enumerate(groups.values(), 1):
            label = f"{game}, version {number}" if len(groups) > 1 else game
            versions.append(Version(group, label, listed(_changes(before, group[0]))))
            before = group[0]
    return versions


def together(matches: Sequence[Playtest]) -> Version | None:
    """All the versions as one, if they are of one game with the same seats and teams."""
    kinds = {(match.header.game, match.header.seats, match.summary.teams) for match in matches}
    return Version(matches) if len(kinds) == 1 else None


def _marks(match: Playtest) -> dict[str, object]:
    """All that sets a version apart, each under the words for a change in it."""
    header = match.header
    house_rules = sorted((each.name, each.version) for each in header.house_rules)
    marks: dict[str, object] = {
        "other cards": header.decks,
        "other rules": (header.version, match.summary.rules, match.summary.teams),
        f"{header.seats} seats": header.seats,
        listed(name for name, _ in house_rules) or "no house rules": house_rules,
    }
    for name, value in sorted(header.options.items()):
        typed = json.dumps(value, ensure_ascii=False)
        marks[f"{name}={typed}" if len(typed) <= 30 else f"other {name}"] = value
    return marks


def _changes(before: Playtest | None, after: Playtest) -> Iterator[str]:
    old = _marks(before or after)
    return (words for words, mark in _marks(after).items() if (words, mark) not in old.items())


def _names(match: Playtest) -> list[str]:
    return [f"{player.bot} (bot)" if player.bot else player.name for player in match.players]
