"""A game's options: an attrs class, filled from typed text, JSON or Python values."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from os import PathLike, fspath
from os.path import expanduser
from types import NoneType, UnionType
from typing import Any, Literal, Self, Union, get_args, get_origin, get_type_hints

import attrs

from tablekit.core.errors import BadInput, DeclarationError
from tablekit.core.text import listed, quoted, unknown

LONGEST_LIST = 1_000
_BOOLS = {"true": True, "yes": True, "on": True, "1": True}
_BOOLS |= {"false": False, "no": False, "off": False, "0": False}


class Pack(tuple[str, ...]):
    """People's own words, from a file or typed in. Saves carry the words, and not the `files`."""

    files: Mapping[str, PathLike[str]]
    """The file behind each word that has one, such as a photo."""

    def __new__(
        cls, words: Iterable[str] = (), files: Mapping[str, PathLike[str]] | None = None
    ) -> Self:
        pack = super().__new__(cls, words)
        pack.files = dict(files or {})
        return pack


def option(
    default: Any,
    help: str,
    *,
    low: float | None = None,
    high: float | None = None,
    read: Callable[[str], Pack] | None = None,
    formerly: Any = ...,
    pooled: bool = False,
    seat: int | None = None,
) -> Any:
    """A field of an options class.

    Its type is bool, int, float, str, a Literal, a tuple of one of those, or Pack, and may allow
    None. `low` and `high` bound a number, each number of a tuple, or the length of a Pack. A
    Pack is given as a list of words, or as a path for `read`. `formerly` is the value for saves
    that are older than the option, where that is not the default. On phones, every player can
    add words in secret to a Pack that is `pooled`, and a Pack with a `seat` is typed in secret by
    whoever sits there.
    """
    terms = (help, low, high, read, formerly, pooled, seat)
    return attrs.field(default=default, metadata={Option: terms})


@attrs.frozen
class Option:
    """One option, as a front end needs it."""

    name: str
    default: Any
    kind: type
    """bool, int, float, str or Pack; for a tuple, the type of its items."""
    choices: tuple[Any, ...]
    several: bool
    optional: bool
    help: str = ""
    low: float | None = None
    high: float | None = None
    read: Callable[[str], Pack] | None = None
    formerly: Any = ...
    pooled: bool = False
    seat: int | None = None

    @property
    def allowed(self) -> str:
        """The values that it takes, in words."""
        if self.kind is Pack:
            return "a path" if self.read else "a list"
        if self.choices or self.kind is bool:
            return listed(self.choices or ("true", "false"), "or")
        noun = {int: "a whole number", float: "a number", str: "text"}[self.kind]
        return ("a list, each " if self.several else "") + noun + self._bounds

    @property
    def _bounds(self) -> str:
        if self.low is None:
            return "" if self.high is None else f" up to {self.high:,}"
        return f" from {self.low:,}" + (" up" if self.high is None else f" to {self.high:,}")

    def value_of(self, given: Any, trusted: bool) -> Any:
        """The value that `given` stands for. The default, as a save has it, always stands."""
        if type(given) is type(saved := _as_json(self.default)) and given == saved:
            return self.default
        if self.optional and (given is None or str(given).strip().lower() in ("", "none")):
            return None
        if self.kind is Pack:
            return self._pack(given, trusted)
        if not self.several:
            return self._single(given)
        items = given.split(",") if isinstance(given, str) else given
        items = items if isinstance(items, list | tuple) else [items]
        if not 0 < len(items) <= LONGEST_LIST:
            raise BadInput(f"option {self.name} takes 1 to {LONGEST_LIST:,} values")
        return tuple(map(self._single, items))

    def _single(self, given: Any) -> Any:
        text = str(given).strip()
        value: Any = None
        if self.choices:
            value = next((c for c in self.choices if str(c).lower() == text.lower()), None)
        elif self.kind is bool:
            value = _BOOLS.get(text.lower())
        elif isinstance(given, str | int | float):
            with suppress(ValueError):
                value = self.kind(text)
        if value is None or (self.kind in (int, float) and not self._within(value)):
            raise BadInput(f"option {self.name} takes {self.allowed}, not {quoted(given)}")
        return value

    def _within(self, number: float) -> bool:
        low = -1e18 if self.low is None else self.low
        return low <= number <= (1e18 if self.high is None else self.high)

    def _pack(self, given: Any, trusted: bool) -> Pack:
        where = f"option {self.name}"
        if isinstance(given, str | PathLike) and self.read:
            if not trusted:
                raise BadInput(f"{where} cannot be a path here; give it as a list")
            where, given = fspath(given), self.read(expanduser(given))  # noqa: PTH111
        if not isinstance(given, list | tuple) or not all(isinstance(w, str) for w in given):
            raise BadInput(f"{where} takes a list of words")
        if not self._within(len(given)):
            raise BadInput(f"{where} has {len(given):,} {self.name}; it takes{self._bounds}")
        return given if isinstance(given, Pack) else Pack(given)


def options_of(cls: type | None) -> dict[str, Option]:
    """The options that a class declares."""
    if cls is None:
        return {}
    if not attrs.has(cls):
        raise DeclarationError("its options must be an attrs class")
    hints = get_type_hints(cls)
    return {field.name: _option(field, hints.get(field.name)) for field in attrs.fields(cls)}


def changed_in(options: Any) -> dict[str, Any]:
    """The values of a game's options that are not their defaults."""
    declared = options_of(None if options is None else type(options))
    values = {name: getattr(options, name) for name in declared}
    return {name: value for name, value in values.items() if value != declared[name].default}


def spelled(key: str) -> str:
    """An option's name as it was typed, in the form in which names are compared."""
    return key.strip().lower().replace("-", "_")


def fill(cls: type | None, given: Mapping[str, Any], trusted: bool) -> Any:
    """An instance of the class. Names may be in any case, and have - for _."""
    declared, values = options_of(cls), {}
    folded = {name.lower(): name for name in declared}
    for key, value in given.items():
        name = key if key in declared else folded.get(spelled(str(key)))
        if name is None:
            raise BadInput(unknown("option", key, declared))
        values[name] = declared[name].value_of(value, trusted)
    try:
        return cls(**values) if cls else None
    except ValueError as refusal:  # From the class's own validators.
        raise BadInput(str(refusal.args[0] if refusal.args else refusal)) from None


def as_saved(cls: type | None, saved: Mapping[str, Any]) -> dict[str, Any]:
    """A save's values, with what each option that is newer than the save formerly was."""
    changed = (each for each in options_of(cls).values() if each.formerly is not ...)
    return {each.name: _as_json(each.formerly) for each in changed} | dict(saved)


def as_json(options: Any) -> dict[str, Any]:
    """The values, in the form that `fill` reads back."""
    values = attrs.asdict(options, recurse=False) if options else {}
    return {name: _as_json(value) for name, value in values.items()}


def _as_json(value: Any) -> Any:
    return list(value) if isinstance(value, tuple) else value


def as_typed(value: Any) -> str:
    """A value as it would follow `--set NAME=`."""
    if isinstance(value, Pack):
        return f"({len(value):,} of your own)"
    if isinstance(value, tuple):
        return ",".join(map(as_typed, value))
    return str(value).lower() if isinstance(value, bool | NoneType) else str(value)


def _option(field: "attrs.Attribute[Any]", hint: Any) -> Option:
    parts = get_args(hint) if get_origin(hint) in (Union, UnionType) else (hint,)
    kind = next(part for part in parts if part is not NoneType)
    if several := get_origin(kind) is tuple:
        kind = get_args(kind)[0]
    choices = get_args(kind) if get_origin(kind) is Literal else ()
    kind = type(choices[0]) if choices else kind
    if kind not in (bool, int, float, str, Pack) or field.default is attrs.NOTHING:
        raise DeclarationError(
            f"option {field.name!r} needs a default, and a type of bool, int, float, str, "
            "Literal, a tuple of one of those, or Pack"
        )
    terms = field.metadata.get(Option, ())
    found = Option(field.name, field.default, kind, choices, several, NoneType in parts, *terms)
    if found.seat is not None and (kind is not Pack or found.pooled):
        raise DeclarationError(f"option {field.name!r}: only a Pack that is not pooled has a seat")
    return found
