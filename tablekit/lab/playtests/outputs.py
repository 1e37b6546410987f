"""The report of playtests in the terminal, and as a page, JSON or a spreadsheet."""

import csv
from collections.abc import Iterator, Sequence
from io import StringIO
from statistics import median

from rich.console import RenderableType

from tablekit.lab.playtests import outline
from tablekit.lab.playtests.matches import Playtest, Playtests
from tablekit.lab.playtests.versions import Version, together
from tablekit.lab.reports import page, printing
from tablekit.lab.reports.figures import Json, standing_figures, totals_figures
from tablekit.lab.reports.spreadsheet import inert, result_cells, result_columns
from tablekit.lab.reports.wording import seat_name

_HOW_TO_READ = (
    "Black lines and ± are 95% intervals. Usual seconds are the median. Moves that took under "
    "half a second, and bots' moves, are not timed."
)


def report_text(found: Playtests, versions: Sequence[Version], hints: Sequence[str]) -> str:
    """The report for standard output. The latest version is last, where it stays on the screen."""
    parts: list[RenderableType] = [printing.styled(outline.title(found), "bold")]
    for version in versions:
        parts += ["", printing.styled(outline.heading(version), "bold")] if versions[1:] else []
        parts += [*printing.totals(version), *map(printing.table, outline.habits(version).values())]
        parts.append(printing.findings_list(outline.headlines(version, len(versions))))
    if versions[1:]:
        parts.append(printing.table(outline.side_by_side(versions)))
    for note in outline.notes(found):
        parts += ["", printing.styled(note)]
    return printing.set_out(parts, [*outline.left_out(found), *hints])


def report_page(found: Playtests, versions: Sequence[Version]) -> str:
    """The report as one HTML page, the latest version first."""

    def body() -> Iterator[str]:
        yield from (page.tag("p", note) for note in outline.notes(found))
        yield from (page.tag("p", line, "note") for line in outline.left_out(found))
        if versions[1:]:
            yield page.tag("h2", "The versions side by side")
            yield page.table(outline.side_by_side(versions))
        for version in reversed(versions):
            parts = [page.findings_list(outline.headlines(version, len(versions)))]
            for name, grid in outline.habits(version).items():
                parts += [page.tag("h2", name), page.table(grid)]
            parts += page.totals(version)
            if version is not versions[-1]:
                yield page.around(
                    "details", [page.tag("summary", outline.heading(version)), *parts]
                )
            else:
                yield from [page.tag("h2", outline.heading(version))] * (len(versions) > 1) + parts
        yield page.tag("footer", _HOW_TO_READ, "note")

    return page.document(outline.title(found), body())


def report_figures(found: Playtests, versions: Sequence[Version]) -> Json:
    """Plain JSON data. Scripts rely on these keys: docs/playtests.md lists them."""
    games = {match.header.game for match in found.matches}
    whole = together(found.matches)
    return {
        "game": games.pop() if len(games) == 1 else None,
        "games": len(found.matches),
        **(_figures(whole, len(versions)) if whole else {}),
        "versions": [_edition(each) | _figures(each, len(versions)) for each in versions],
        "notes": [{"file": source, "text": words} for source, words in found.notes],
        "left_out": {
            "unfinished": found.unfinished,
            "bots_alone": found.bots_alone,
            "unreadable": found.unreadable,
        },
    }


def report_rows(versions: Sequence[Version]) -> bytes:
    """A CSV file with a row a match."""
    rows = [_row(version.label, match) for version in versions for match in version.matches]
    result = result_columns(max(len(version.seats) for version in versions))
    columns = ["match", "version", "save", *result, "seconds", "take_backs", "refused"]
    writer = csv.writer(text := StringIO())
    writer.writerow(columns)
    for number, row in enumerate(rows, 1):
        writer.writerow([inert({**row, "match": number}.get(column)) for column in columns])
    return text.getvalue().encode("utf-8" if text.getvalue().isascii() else "utf-8-sig")


def _edition(version: Version) -> Json:
    header = version.header
    return {
        "label": version.label,
        "changes": version.changes,
        "game": header.game,
        "version": header.version,
        "decks": header.decks,
        "rules": version.matches[-1].summary.rules,
        "house_rules": [each.name for each in header.house_rules],
        "options": header.options,
    }


def _figures(version: Version, versions: int) -> Json:
    return {
        **totals_figures(version),
        "players": [
            {"name": name, "games": own.score.count, **standing_figures(own)}
            for name, own in version.by_name.items()
        ],
        "thinking": [
            {"action": action, "moves": len(times), "median": median(times), "longest": max(times)}
            for action, times in version.seconds.items()
        ],
        "take_backs": version.take_backs.total(),
        "taken_back": dict(version.take_backs),
        "refused": [{"reason": r, "times": n, "move": m} for r, n, m in version.most_refused],
        "findings": [each.text for each in outline.headlines(version, versions) if each.claim],
    }


def _row(label: str, match: Playtest) -> dict[str, object]:
    notes = [entry.note for entry in match.entries if entry.note]
    return {
        "version": label,
        "save": match.source,
        **result_cells(match.summary),
        **{f"{seat_name(seat)}_player": each.name for seat, each in enumerate(match.players)},
        "seconds": round(sum(note.seconds or 0 for note in notes), 1),
        "take_backs": sum(entry.take_back for entry in match.entries),
        "refused": sum(len(note.refused) for note in notes),
    }
