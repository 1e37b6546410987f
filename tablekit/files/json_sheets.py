"""The lists in a JSON file, as the sheets that a spreadsheet would have for them."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from tablekit.core.text import printable, quoted
from tablekit.files import earlier
from tablekit.files.problems import File, bad_file, shown
from tablekit.files.text import Sheet, cell_text, check_size, trimmed

MAX_LISTS = 10_000

_MOST_REPEATS = 1_000
_LONGEST_BY_HAND = 500_000
"""In characters. The reader that allows comments is slow."""


def json_sheets(text: str, path: File, limit: int, spread: bool) -> list[Sheet] | None:
    """Each list of the file, with the keys of its objects as row 0. None if it is not JSON.

    A list within an object is one cell or, if it is `spread`, a column for each of its items.
    """
    is_named_so = Path(path).suffix.lower() in (".json", ".jsonl", ".ndjson", ".jsonc")
    if not re.match(r"\s*(?:[\[{]|//|/\*)", text):
        return None
    check_size(text.count(","), path)
    try:
        lists = {name: items for name, items in _lists(_parsed(text), "") if items}
        if len(lists) > MAX_LISTS:
            raise bad_file(path, f"the file has more than {MAX_LISTS:,} lists, which is the limit")
        if any(len(items) > limit for items in lists.values()):
            raise bad_file(path, f"a list has more than {limit:,} items, which is the limit")
        return [_sheet(items, name, len(lists) > 1, path, spread) for name, items in lists.items()]
    except (ValueError, RecursionError) as error:
        if not is_named_so:
            return None
        cause = "it is nested too deeply" if isinstance(error, RecursionError) else str(error)
        cause = cause.replace("<string>:", "in line ").replace(" Unexpected", ", unexpected")
        raise bad_file(path, f"this is not valid JSON: {printable(cause)}") from None


def _parsed(text: str) -> Any:
    """JSON, also with a value on each line or, as people write it, with comments or last commas."""
    options: dict[str, Any] = {"strict": False, "object_pairs_hook": _object}
    try:
        return json.loads(text, **options)
    except json.JSONDecodeError as error:
        if error.msg == "Extra data":
            with suppress(ValueError):
                return [json.loads(line, **options) for line in text.split("\n") if line.strip()]
        if len(text) > _LONGEST_BY_HAND:
            raise
    import json5

    return json5.loads(text, **options)


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """An object with all of its values, even those of a repeated key. Such lists are joined."""
    if len(whole := dict(pairs)) == len(pairs) or earlier.reading():
        return whole
    whole, seen = {}, Counter[str]()
    for key, value in pairs:
        if isinstance(value, list) and isinstance(whole.get(key), list):
            whole[key] += value
        elif seen[key] == _MOST_REPEATS:
            raise ValueError(f"the key {quoted(key)} comes more than {_MOST_REPEATS:,} times")
        else:
            whole[key + " " * seen[key]] = value  # A cell loses the spaces again.
            seen[key] += 1
    return whole


def _lists(data: Any, name: str) -> Iterator[tuple[str, list[Any]]]:
    if isinstance(data, list):
        yield name, data
    elif isinstance(data, dict):
        values = list(data.values())
        if all(type(value) is int for value in values):
            yield name, [{"name": key, "count": count} for key, count in data.items()]
        elif all(isinstance(value, dict) and not _holds_records(value) for value in values):
            keys = {str(key).lower() for value in values for key in value}
            heading = "key" if keys & {"name", "title"} else "name"
            yield name, [{heading: key, **value} for key, value in data.items()]
        elif not any(isinstance(value, list | dict) for value in values):
            yield name, [data] if not name else []
        else:
            for key, value in data.items():
                yield from _lists(value, f"{name}.{key}" if name else key)


def _holds_records(data: dict[str, Any]) -> bool:
    """Whether an object wraps the cards, and is not itself a card."""
    values = list(data.values())
    records = (value for value in values if isinstance(value, list) and value)
    is_wrapper = "cards" in data or all(isinstance(value, list | dict) for value in values)
    is_keyed = bool(values) and all(isinstance(value, dict) for value in values)
    return is_wrapper and (is_keyed or any(isinstance(each[0], dict) for each in records))


def _sheet(items: list[Any], name: str, is_one_of_many: bool, path: File, spread: bool) -> Sheet:
    name = cell_text(name)
    place = shown(path) + (f", list {quoted(name)}" if is_one_of_many else "")
    rows: list[list[Any]] = [[], *(item if isinstance(item, list) else [item] for item in items)]
    if any(isinstance(item, dict) for item in items):
        records = [
            dict(_flat(i, "", spread)) if isinstance(i, dict) else {"name": i} for i in items
        ]
        keys = list(dict.fromkeys(key for record in records for key in record))
        check_size(len(keys) * len(records), path)
        rows = [keys, *([record.get(key) for key in keys] for record in records)]
    cells = (trimmed([_text(value) for value in row]) for row in rows)
    return Sheet({number: row for number, row in enumerate(cells) if row}, place, name)


def _flat(record: dict[str, Any], outer: str, spread: bool) -> Iterator[tuple[str, Any]]:
    """{"cost": {"wood": 2}} has the column "cost wood"."""
    for key, value in record.items():
        if spread and isinstance(value, list):
            value = {str(number): each for number, each in enumerate(value, 1)}
        if isinstance(value, dict):
            yield from _flat(value, f"{outer}{key} ", spread)
        else:
            yield f"{outer}{key}", value


def _text(value: Any) -> str:
    if isinstance(value, dict):
        return " ".join(f"{cell_text(key)}: {_text(each)}" for key, each in value.items())
    return ", ".join(map(_text, value)) if isinstance(value, list) else cell_text(value)
