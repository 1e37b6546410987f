"""The log as sentences. They are in the past tense, which suits "You" and "Bo" alike."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import attrs
from msgspec import Struct
from msgspec.structs import replace

from tablekit import EVERYONE, OWNER, SEAT, View
from tablekit.core.declare.arguments import Argument, CardIn, CardsIn, OtherSeat, SlotOf, Text
from tablekit.core.internal import LogEntry, action_in, rulebook, slot_name
from tablekit.core.text import listed, printable
from tablekit.display.faces import Cast, Front, value_text, words
from tablekit.display.moments.sheets import is_deal
from tablekit.display.moments.spotlights import (
    Spotlight,
    beats_of,
    spotlight_of,
    spotlight_of_cards,
)
from tablekit.display.words.calls import Call, call_of
from tablekit.display.words.phrases import Phrases
from tablekit.display.words.targets import owners_of

_IN_SECRET = " chose in secret"
_UNTOLD: dict[type, str] = {CardIn: "a card", OtherSeat: "someone"}


class Column(Struct, frozen=True):
    """One pile of a comparison."""

    title: str
    cards: tuple[Front, ...]


class Line(Struct, frozen=True):
    """A sentence of the log. A comparison has `columns` too, and a note for each position."""

    index: int
    """The number of the entry that it tells of."""
    text: str
    seat: int | None = None
    """Whose doing it was."""
    columns: tuple[Column, ...] = ()
    notes: tuple[str, ...] = ()
    links: tuple[tuple[int, int], ...] = ()
    """Where two piles are compared, the positions in each of every card that both have."""
    kind: str = ""
    """`move`; `call`, for a move that names no card; `score`; `deal`, which begins a hand;
    `sheet`, which ends one; or `whisper`, which the others have not noticed."""
    points: tuple[tuple[int, float], ...] = ()
    """The seats that scored here, each with its points."""
    roll: int = 0
    """What the die showed, if this tells of a roll."""
    spotlight: Spotlight | None = None
    """What a table stops to show of it."""
    call: Call | None = None
    """What a table shows of it beside the players whose doing it was."""
    tags: tuple[str, ...] = ()
    """In a comparison, the token that lies on each position, if there are any."""


def narrate(view: View, cast: Cast) -> list[Line]:
    """The view's log in words. What a game says itself stands for the card moves behind it."""
    return _merged(_Narrator(view, cast).lines(), cast)


def narrate_each(views: Sequence[View], cast: Cast) -> list[list[Line]]:
    """The same for several viewers of one moment. What reads alike to them is worded once."""
    told: list[tuple[_Narrator, list[Line]]] = []

    def lines_for(view: View) -> list[Line]:
        for narrator, lines in told:
            seats = narrator.view.seat, view.seat
            if narrator.concerned.isdisjoint(seats) and narrator.view.log == view.log:
                return lines
        narrator = _Narrator(view, cast)
        told.append((narrator, _merged(narrator.lines(), cast)))
        return told[-1][1]

    return [*map(lines_for, views)]


def _merged(told: Iterable[Line], cast: Cast) -> list[Line]:
    """The lines, with one for each run of players who did the same thing."""
    lines: list[Line] = []
    run: list[str] = []  # The names of those who have just done the same thing.
    for line in told:
        name = cast.names[line.seat] if line.seat is not None else None
        deed = line.text.removeprefix(name) if name and line.text.startswith(name) else None
        if name and deed and run and lines[-1].text == listed(run) + deed and not line.spotlight:
            if name not in run:
                run.append(name)
                points, call = lines[-1].points + line.points, lines[-1].call
                call = call and line.call and replace(call, seats=call.seats + line.call.seats)
                text = listed(run) + deed
                lines[-1] = replace(lines[-1], text=text, seat=None, points=points, call=call)
                continue
            if deed == _IN_SECRET:
                continue
        lines.append(line)
        run = [name] if name and deed and deed[0] == " " else []
    return lines


def _links(columns: Sequence[Column]) -> tuple[tuple[int, int], ...]:
    if len(columns) != 2:
        return ()
    one, other = (column.cards for column in columns)
    links = {at: at for at, pair in enumerate(zip(one, other, strict=False)) if len({*pair}) == 1}
    for at, card in enumerate(one):
        free = (to for to, twin in enumerate(other) if twin == card and to not in links.values())
        if at not in links and (to := next(free, None)) is not None:
            links[at] = to
    return tuple(sorted(links.items()))


def _values(saying: LogEntry) -> Iterator[Any]:
    """The cards and values that an announcement or a comparison names, seats apart."""
    for key, value in saying["values"].items():
        if key not in ("seat", "other", "team"):
            yield from value if isinstance(value, list) else [value]
    for column in (*saying.get("columns", ()), *saying.get("rows", ())):
        yield from column["cards"]


def _cards_in(riders: Iterable[LogEntry]) -> list[dict[str, Any]]:
    """The cards that some entries show, or else name."""
    shown = [card for each in riders for card in each.get("cards", ())]
    named = (value for each in riders if "values" in each for value in _values(each))
    return shown or [value for value in named if isinstance(value, dict)]


def _points(entries: Iterable[LogEntry]) -> tuple[tuple[int, float], ...]:
    return tuple((e["seat"], e["points"]) for e in entries if e["kind"] == "score")


def _roll(entry: LogEntry) -> int:
    """What a die showed: by the entry's own account, or in an announcement's field `roll`."""
    value = entry["value"] if entry["kind"] == "roll" else entry.get("values", {}).get("roll")
    return value if isinstance(value, int) else 0


def _is_call(play: LogEntry) -> bool:
    """Whether a move is only said, as a bid or a pass is."""
    return bool(play["move"]) and not any(isinstance(v, dict | list) for v in play["args"].values())


def _is_another(play: LogEntry, saying: LogEntry) -> bool:
    """Whether what follows a secret move is about another seat, and so does not stand for it."""
    return "action" not in play and saying["values"].get("seat", play["seat"]) != play["seat"]


def _was(cards: Sequence[object]) -> str:
    return "was" if len(cards) == 1 else "were"


def _capital(text: str) -> str:
    return "A card" if text == "a card" else text


def _with_move(lines: Sequence[Line], play: LogEntry) -> list[Line]:
    """A move's lines, with one marked as the move, though the game may have worded it itself."""
    own = [at for at, line in enumerate(lines) if line.seat in (play["seat"], None)]
    if not own or any(line.kind in ("move", "call") for line in lines):
        return list(lines)
    at, kind = own[0], "call" if _is_call(play) else "move"
    return [*lines[:at], replace(lines[at], seat=play["seat"], kind=kind), *lines[at + 1 :]]


def _with_deal(lines: Sequence[Line], index: int) -> list[Line]:
    """A step's lines, with one marked as the deal: the game's own, if it has said nothing else."""
    lines = [line for line in lines if line.index != index]
    before = [line for line in lines if line.index < index]
    after = lines[len(before) :]
    if len(before) == 1 and not (before[0].points or before[0].spotlight):
        return [replace(before[0], kind="deal"), *after]
    return [*before, Line(index, "The cards were dealt", kind="deal"), *after]


@attrs.frozen
class _Narrator(Phrases):
    concerned: set[int | None] = attrs.field(factory=set, init=False)
    """The seats to whom the log so far may read differently than to anyone else."""

    def _is_viewer(self, seat: int | None) -> bool:
        """Nothing else here may look at whose view it is."""
        self.concerned.add(seat)
        return seat == self.view.seat

    def lines(self) -> Iterator[Line]:
        log = self.view.log
        starts = [at for at, entry in enumerate(log) if entry["kind"] in ("play", "step")]
        for start, end in zip([0, *starts], [*starts, len(log)], strict=True):
            if start == end:
                continue
            first, entries = self.view.since + start, log[start:end]
            lines = list(self._passage(first, entries))
            if entries[0]["kind"] == "play" and not entries[0].get("built_in"):
                lines = _with_move(lines, entries[0])
            if (shuffle := self._fresh_deal(entries)) is not None:
                lines = _with_deal(lines, first + shuffle)
            if whispers := list(self._whispers(first, entries)):
                lines = sorted([*lines, *whispers], key=lambda line: line.index)
            yield from lines

    def _whispers(self, first: int, entries: Sequence[LogEntry]) -> Iterator[Line]:
        """A line for each private moment, and one for all else that was noticed with an entry."""
        for index, entry in enumerate(entries, first):
            riders = entry.get("unnoticed", ())
            if rest := [each for each in riders if not each.get("rows")]:
                said = (
                    self._show(each) if "cards" in each else self.fill(each["text"], each["values"])
                    for each in rest
                )
                spotlight = spotlight_of_cards(_cards_in(rest), self.cast)
                yield Line(index, ". ".join(said), kind="whisper", spotlight=spotlight)
            for each in (each for each in riders if each.get("rows")):
                text = self.fill(each["text"], each["values"])
                spotlight = spotlight_of(each["rows"], self.cast, is_private=True)
                yield Line(index, text, kind="whisper", spotlight=spotlight)

    def _fresh_deal(self, entries: Sequence[LogEntry]) -> int | None:
        """Where a step shuffles the cards for a hand, if it does."""
        for at, entry in enumerate(entries if entries[0]["kind"] == "step" else ()):
            if entry["kind"] == "shuffle" and self.zone(entry["zone"])[0].per is None:
                moves = ((each["from"], each["to"]) for each in entries if each["kind"] == "move")
                if is_deal(entry["zone"], moves):
                    return at
        return None

    def _passage(self, first: int, entries: Sequence[LogEntry]) -> Iterator[Line]:
        """One move, or one step, or what is left of one after a pause."""
        head = entries[0]
        sayings = [entry for entry in entries if entry["kind"] in ("announce", "compare")]
        says = "action" in head and action_in(self.view.game, head).says
        # A sealed move, and the tail of a passage, have been spoken for too.
        spoken = bool(sayings or says) or not (head["kind"] == "step" or "action" in head)
        said = [value for saying in sayings for value in _values(saying)]
        named = [*_values({"values": head.get("args", {})}), *said]
        last_roll = next((e["value"] for e in reversed(entries) if e["kind"] == "roll"), None)
        compared = [e for e in entries if e["kind"] == "score" and self._is_compared(entries, e)]
        for index, entry in self._joined(entries, first):
            seat, text, kind, spotlight = entry.get("seat"), "", "", None
            match entry["kind"]:
                case "play" if entry.get("built_in") and entry["action"] == "pass":
                    continue  # Not answering a question is no news.
                case "tell" if entry["matches"] and not spoken:
                    text = self._hint(entry)
                case "play" if says or not sayings or _is_another(entry, sayings[0]):
                    text, kind = self._play(entry, index), "call" if _is_call(entry) else "move"
                case "disclose" if "action" in entry:
                    text, kind = self._play(entry, index), "move"
                case "move" if self._is_private(entry) or any(
                    card is None or card not in named for card in entry["cards"]
                ):
                    seat, text = self._move(entry, spoken)
                case "show" if all(entry["cards"]) or not spoken:
                    is_told = all(card in named for card in entry["cards"])
                    text = "" if is_told else self._show(entry)
                case "shuffle" if not sayings and self.zone(entry["zone"])[0].shown:
                    seat, text = self._shuffle(entry["zone"])
                case "roll" if entry["value"] and last_roll not in said:
                    text = f"The die came up {entry['value']}"
                case "score" if entry["points"] and entry not in compared:
                    kind = "score"
                    text = f"{self.cast.names[entry['seat']]} scored {value_text(entry['points'])}"
                case "announce":
                    seat = entry["values"].get("seat")
                    text = self._announcement(entry, head, first)
                    if "rows" in entry:
                        spotlight = spotlight_of(entry["rows"], self.cast, is_private=False)
                case "compare":
                    points = _points(e for e in compared if self._is_compared([entry], e))
                    yield replace(self._comparison(index, entry), points=points)
            if text:
                seat = seat if seat in self.view.game.seating.seats else None
                line = Line(index, text, seat, kind=kind, spotlight=spotlight, roll=_roll(entry))
                is_called = seat is not None and not entry.get("rows")
                call = call_of(entry, entries, seat or 0, text, self) if is_called else None
                yield replace(line, points=_points([entry]), call=call)

    def _joined(self, entries: Sequence[LogEntry], first: int) -> list[tuple[int, LogEntry]]:
        """The entries by number, with each run of moves from one zone to one place as one move."""
        joined: list[tuple[int, LogEntry]] = []
        for index, entry in enumerate(entries, first):
            if joined and entry["kind"] == "move" and self._way(entry) == self._way(joined[-1][1]):
                at, earlier = joined.pop()
                joined.append((at, {**earlier, "cards": [*earlier["cards"], *entry["cards"]]}))
            else:
                joined.append((index, entry))
        return joined

    def _way(self, entry: LogEntry) -> object:
        if entry["kind"] != "move":
            return None
        return self.zone(entry["from"])[0].name, entry["to"], entry["top"], all(entry["cards"])

    def _is_private(self, entry: LogEntry) -> bool:
        """Whether cards have come to the viewer unseen by the rest, whatever else was named."""
        (origin, giver), (zone, taker) = self.zone(entry["from"]), self.zone(entry["to"])
        is_hidden = EVERYONE not in (origin.seen_by, zone.seen_by)
        return is_hidden and zone.per is SEAT and giver != taker and self._is_viewer(taker)

    def _is_compared(self, entries: Sequence[LogEntry], score: LogEntry) -> bool:
        """Whether a comparison with notes has given these points already."""
        return any(
            self.zone(column["zone"])[1] == score["seat"]
            for entry in entries
            if entry["kind"] == "compare" and entry["notes"]
            for column in entry["columns"]
        )

    def _play(self, entry: LogEntry, index: int) -> str:
        name = self.cast.names[entry["seat"]]
        if "action" not in entry:
            return name + _IN_SECRET
        action = action_in(self.view.game, entry)
        args = {key: self._argument(action.arguments[key], v) for key, v in entry["args"].items()}
        seats = [key for key in args if isinstance(action.arguments[key], OtherSeat)]
        plainly = " ".join(["{seat}:", action.name, *(f"{{{key}}}" for key in args)])
        owners = owners_of(self.view, index, self.cast)
        return self.fill(action.says or plainly, {"seat": entry["seat"], **args}, seats, owners)

    def _announcement(self, entry: LogEntry, play: LogEntry, index: int) -> str:
        """A card is the target of the move that it follows if it has that argument's name."""
        values, aimed = entry["values"], owners_of(self.view, index, self.cast)
        owners = {key: name for key, name in aimed.items() if values.get(key) == play["args"][key]}
        return self.fill(entry["text"], values, owners=owners)

    def _argument(self, argument: Argument, value: Any) -> Any:
        """An argument as it is told: its cards may be unseen, and a player's text is quoted."""
        if isinstance(argument, CardsIn):
            return self.cards(value) if value else "nothing"
        if value is None:
            return _UNTOLD.get(type(argument), "something")
        if isinstance(argument, Text):
            return f"“{value}”"
        if isinstance(argument, SlotOf):
            return slot_name(rulebook(self.view.game).zones[argument.zone], value)
        return value

    def _hint(self, entry: LogEntry) -> str:
        traits = listed(f"{words(t)} {self.cast.trait(t, v)}" for t, v in entry["traits"].items())
        count = sum(entry["matches"])
        which = f"{count or 'no'} card{'s' * (count > 1)} in {self.place(entry['zone'])}"
        who = "Everyone" if entry["to"] is None else listed(self.cast.names[s] for s in entry["to"])
        return f"{who} heard that {which} had {traits}"

    def _move(self, entry: LogEntry, spoken: bool) -> tuple[int | None, str]:
        """Where the game has spoken, only cards that have just come into sight are told."""
        (origin, giver), (zone, taker) = self.zone(entry["from"]), self.zone(entry["to"])
        cards = entry["cards"]
        was_own = origin.per is SEAT and origin.seen_by is OWNER and self._is_viewer(giver)
        is_news = all(cards) and origin.seen_by is not EVERYONE and not was_own
        if zone.per is SEAT and giver == taker and not entry["top"]:
            is_news &= zone.seen_by is EVERYONE  # Cards that a seat takes back tell nothing.
        if not zone.shown or not (is_news or not spoken):
            return None, ""
        if zone.per is SEAT and taker is not None and (giver != taker or entry["top"]):
            verb = "drew" if entry["top"] and not spoken else "got"
            return taker, f"{self.cast.names[taker]} {verb} {self.cards(cards)}"
        if zone.slots and (not any(cards) or (entry["top"] and len(cards) > 2)):
            return None, ""
        what, where = self.cards(cards), self.place(entry["to"])
        if not (is_news and entry["top"]):
            return None, f"{_capital(what)} went to {where}"
        where = f" on {where}" if zone.slots else ""
        if origin.per is SEAT and giver is not None:
            return giver, f"{self.cast.names[giver]} turned up {what}{where}"
        return None, f"{_capital(what)} {_was(cards)} turned up{where}"

    def _show(self, entry: LogEntry) -> str:
        what, where = self.cards(entry["cards"]), self.place(entry["zone"])
        if entry["to"] is None:
            return f"{_capital(what)} {_was(entry['cards'])} shown in {where}"
        names = listed(self.cast.names[seat] for seat in entry["to"])
        return f"{names} saw {what} in {where}" if names else ""

    def _shuffle(self, key: str) -> tuple[int | None, str]:
        zone, owner = self.zone(key)
        if zone.per is SEAT and owner is not None:
            return owner, f"{self.cast.names[owner]} shuffled"
        return None, f"Shuffled {self.place(key)}"

    def _comparison(self, index: int, entry: LogEntry) -> Line:
        columns = []
        for column in entry["columns"]:
            zone, owner = self.zone(column["zone"])
            title = self.cast.names[owner or 0] if zone.per is SEAT else self.place(column["zone"])
            columns.append(Column(title, tuple(map(self.cast.front, column["cards"]))))
        notes = tuple(map(printable, entry["notes"]))
        text = self.fill(entry["text"], entry["values"])
        spotlight = Spotlight(beats_of(max((len(each.cards) for each in columns), default=0)))
        line = Line(index, text, None, tuple(columns), notes, _links(columns), spotlight=spotlight)
        tags = entry["values"].get("tags")
        return replace(line, tags=tuple(map(self.cast.said, tags))) if type(tags) is list else line
