"""Which card, seat, slot or value some typed words name."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import Any

from tablekit.core.declare.arguments import OtherSeat, SlotOf
from tablekit.core.declare.cards import Card
from tablekit.core.declare.standard import RANKS, SUIT_NAMES
from tablekit.core.declare.zones import SEAT
from tablekit.core.errors import IllegalMove
from tablekit.core.rulebook.choices import CardChoice, Choice, GridChoice, SetChoice, standing_for
from tablekit.core.rulebook.judging import Judge, Values
from tablekit.core.rulebook.moves import Move
from tablekit.core.state.table import Table
from tablekit.core.text import folded, listed, nearest, quoted, unknown

_FILLERS = frozenset({"on", "onto", "to", "at", "for", "from", "in", "the", "and"})
_RANK_NAMES = "two three four five six seven eight nine ten jack queen king ace"
_SPOKEN = {
    f"{rank}{joint}{suit}": letters + letter
    for letters, name in zip(RANKS, _RANK_NAMES.split(), strict=True)
    for letter, suits in SUIT_NAMES.items()
    for rank in (name, letters.lower())
    for joint in ("of", "")
    for suit in (suits, suits[:-1])
}
"""Standard cards as people say them, folded: `aceofhearts`."""


def is_filler(choice: Choice, word: str) -> bool:
    """Whether a word may just lead up to an argument, as two do in `place 5 on spot 1`."""
    return word.lower() in (*_FILLERS, choice.name.lower(), *map(str.lower, choice.zones))


def named(judge: Judge, earlier: Values, words: Sequence[str], names: Sequence[str]) -> Any:
    """The next argument's value. `names` are the players'."""
    choice, text = judge.offer.choices[len(earlier)], " ".join(words)
    if isinstance(choice, CardChoice):
        return _owned_card(judge, choice, earlier, text, names)
    candidates = judge.candidates(earlier)
    if isinstance(candidates, range) and re.fullmatch(r"-?[1-9][0-9]{0,17}|0", text):
        if int(text) in candidates:
            return int(text)
        spellings = {}
    else:
        few = () if isinstance(candidates, range) else candidates
        spellings = {choice.typed(value): value for value in few}
    if isinstance(choice.argument, OtherSeat) and names and text.lower() not in spellings:
        own = {"me": judge.seat} if text.lower() == "me" and judge.seat in candidates else {}
        spellings = own | {names[seat]: seat for seat in candidates} | spellings
    if spellings and all(value in SUIT_NAMES for value in choice.domain):
        spellings |= {SUIT_NAMES[suit]: suit for suit in candidates}
    slot_form = r"[A-Za-z]\d+" if isinstance(choice, GridChoice) else r"\d+"
    if isinstance(choice.argument, SlotOf) and not re.fullmatch(slot_form, text):
        spellings = _tops(judge, choice, earlier, text)
    if (value := _spelled(text, spellings, may_begin=True)) is not None:
        return value
    if isinstance(candidates, range) and candidates:
        raise IllegalMove(f"the {choice.name} must be from {candidates[0]} to {candidates[-1]}")
    if isinstance(choice.argument, OtherSeat) and names:
        raise IllegalMove(unknown("player to choose called", text, [names[s] for s in candidates]))
    raise IllegalMove(unknown(choice.name, text, map(choice.typed, candidates)))


def set_named(judge: Judge, earlier: Values, words: Sequence[str], names: Sequence[str]) -> Any:
    """The next argument's set of cards, named in any order, with or without commas."""
    choice = judge.offer.choices[len(earlier)]
    assert isinstance(choice, SetChoice), "only a set's argument has sets"
    longest = max((len(name.split()) for name in judge.table._book.named), default=1)

    def read(start: int, taken: tuple[Card, ...]) -> tuple[Card, ...]:
        if start == len(words):
            return taken
        refusal = None
        for end in range(min(start + max(longest, 3), len(words)), start, -1):
            try:
                card = _card(judge, choice, earlier, " ".join(words[start:end]), taken)
            except IllegalMove as error:
                refusal = error
            else:
                return read(end, (*taken, card))
        if words[start].lower() in (",", *_FILLERS):
            return read(start + 1, taken)
        raise refusal or IllegalMove("name some cards")

    if any(judge.table._book.zones[zone].tokens for zone in choice.zones):
        words = _one_by_one(words, {card.name for card in choice.faces})
    commas = not any("," in name for name in judge.table._book.named)
    words = " ".join(words).replace(",", " , ").split() if commas else words
    if len(words) > (longest + 4) * (len(judge.candidates(earlier)) + 1):
        raise IllegalMove("that is more cards than there are to choose from")
    return standing_for(choice.groups(judge.table, judge.seat, earlier), read(0, ()))


def _one_by_one(words: Sequence[str], names: Iterable[str]) -> list[str]:
    """`2 wood` as `wood wood`, and `2 coins` as `coin coin`."""
    kinds = sorted((re.escape(n) for n in names if not n.isdecimal()), key=len, reverse=True)
    counted = re.compile(
        rf"\b(\d{{1,3}}) ?x? ?({'|'.join(kinds) or '$^'})(?:e?s)?\b", re.IGNORECASE
    )
    return counted.sub(lambda found: f"{found[2]} " * int(found[1]), " ".join(words)).split()


def as_spoken(judge: Judge, move: Move, names: Sequence[str]) -> str:
    """A move as a person would type it: with the players' names, and whose a card is."""
    words, earlier = [move.action], tuple[Any, ...]()
    for choice, key in zip(judge.offer.choices, move._keys, strict=True):
        value = choice.value(judge.table, judge.seat, earlier, key)
        owned = _by_owner(judge, earlier, value, names) if type(choice) is CardChoice else {}
        usual = names[value] if isinstance(choice.argument, OtherSeat) else choice.typed(key)
        words.append(owned.get(value, usual))
        earlier += (value,)
    return " ".join(words)


def _by_owner(judge: Judge, earlier: Values, card: Card, names: Sequence[str]) -> dict[Card, str]:
    """A card's namesakes as `my Wolf` and `Bo's Wolf#2`, if several players have one to choose."""
    choice: Any = judge.offer.choices[len(earlier)]
    held: dict[int | None, list[Card]] = {}
    for each in choice.visible(judge.table, judge.seat, earlier):
        if each.name == card.name:
            held.setdefault(_holder(judge.table, each), []).append(each)
    if not names or len(held) < 2 or None in held:
        return {}
    whose = {seat: "my" if seat == judge.seat else f"{names[seat or 0]}'s" for seat in held}
    return {
        each: f"{whose[seat]} {card.name}" + f"#{number}" * (number > 1)
        for seat, cards in held.items()
        for number, each in enumerate(cards, 1)
    }


def _holder(table: Table, card: Card) -> int | None:
    place = table.pile_of(card)._place
    return place.owner if place.zone.per is SEAT else None


def _owned_card(
    judge: Judge, choice: CardChoice, earlier: Values, text: str, names: Sequence[str]
) -> Card:
    """A person must say whose card is meant, where several players have one that fits."""
    owners = [("my", judge.seat), *((name, seat) for seat, name in enumerate(names))]
    is_a_name = folded(text) in map(folded, judge.table._book.named)
    for word, seat in owners if choice.argument.of and not is_a_name else ():
        if rest := re.fullmatch(rf"{re.escape(word)}(?:['’]?s)? (.+)", text, re.IGNORECASE):
            return _card(judge, choice, earlier, rest[1], (), seat)
    card = _card(judge, choice, earlier, text, ())
    owned = {} if "#" in text else _by_owner(judge, earlier, card, names)
    fitting = [c for c in judge.candidates(earlier) if c in owned and not judge.refusal(earlier, c)]
    if len({_holder(judge.table, each) for each in fitting}) > 1:
        raise IllegalMove(f"{quoted(text)} could be {listed(map(owned.get, fitting[:6]), 'or')}")
    return card


def _card(
    judge: Judge,
    choice: CardChoice,
    earlier: Values,
    text: str,
    taken: Sequence[Card],
    owner: int | None = None,
) -> Card:
    """The card of a name or, as in `Wolf#2`, the second of that name, of one seat's or of all."""
    table, seat = judge.table, judge.seat
    visible = choice.visible(table, seat, earlier)
    visible = [card for card in visible if owner in (None, _holder(table, card))]
    groups = choice.grouped(table, choice.untaken(visible, earlier))
    keys = choice.keys(table, seat, earlier)
    spellings: dict[str, Card] = {}
    # A bare name means the first card of that name or, failing that, any.
    for card in sorted(chain(*groups), key=lambda each: str(keys[each]) != each.name):
        if card not in taken:
            spellings.setdefault(card.name, card)
    exists = any(folded(name) == unspoken(text) for name in table._book.named)
    if trait := getattr(choice.argument, "alike", ""):
        exists = exists or any(folded(_kind_name(c, trait)) == folded(text) for c in choice.faces)
    for card in list(spellings.values()):
        for name in _other_names(table, choice, card):
            spellings.setdefault(name, card)
    found: Card | None = _spelled(text, spellings, may_begin=not exists)
    name, _, number = text.rpartition("#")
    if found is None and name and number.isdecimal() and len(number) < 6:
        meant = _spelled(name.strip(), {card.name: card.name for card in visible}, may_begin=True)
        alike = [card for card in visible if card.name == meant][int(number) - 1 : int(number)]
        found = next((c for g in groups for c in g if c in alike and c not in taken), None)
    if found is not None:
        # Equal cards are one choice, for which the first stands.
        return found if isinstance(choice, SetChoice) else next(g[0] for g in groups if found in g)
    of_rank = [name for name in spellings if name[:-1] == text.upper() and name[-1] in SUIT_NAMES]
    if of_rank and not exists:
        raise IllegalMove(f"give the suit too: {listed(sorted(of_rank), 'or')}")
    close = None if exists else nearest(text, spellings, 0.7)
    hint = f"; did you mean {close!r}?" if close else ""
    used = (name for card in taken for name in (card.name, *_other_names(table, choice, card)))
    other = "other " * (unspoken(text) in map(folded, used))
    if choice.zones == ("hand",) and not choice.argument.of and _sees_all(judge, choice, earlier):
        raise IllegalMove(f"there is no {other}{quoted(text)} in your hand{hint}")
    where = listed(choice.zones, "or")
    raise IllegalMove(f"there is no {other}{quoted(text)} to choose in the {where}{hint}")


def _other_names(table: Table, choice: CardChoice, card: Card) -> Iterator[str]:
    """What else names a card: the trait by which it is alike, or any card of its group."""
    if trait := getattr(choice.argument, "alike", ""):
        yield _kind_name(card, trait)
    pile = table.pile_of(card)
    if pile._place.zone.groups and pile._place.zone.name in choice.tops:
        yield from (each.name for each in pile if table.sees(None, each))


def _kind_name(card: Card, trait: str) -> str:
    """A card's trait as it is typed: `Q` for the rank of `QH`."""
    if trait == "rank" and card.name[:-1] in RANKS and card.name[-1] in SUIT_NAMES:
        return card.name[:-1]
    return str(card.traits.get(trait) or card.name)


def _sees_all(judge: Judge, choice: CardChoice, earlier: Values) -> bool:
    """Whether every card where the seat chooses is on offer."""
    places = choice.places(judge.table._book, judge.seat, earlier)
    held = sum(len(judge.table._piles[place.index]) for place in places)
    return held == sum(map(len, choice.groups(judge.table, judge.seat, earlier)))


def _tops(judge: Judge, choice: Choice, earlier: Values, text: str) -> dict[str, int]:
    """A zone's slots by the names of the cards that the seat sees on top, or in a group."""
    table, slots = judge.table, dict[str, list[int]]()
    for place in choice.places(table._book, judge.seat, earlier):
        seen = table._seen_in(table._piles[place.index], judge.seat)
        for name in dict.fromkeys(c.name for c in seen[0 if place.zone.groups else -1 :] if c):
            slots.setdefault(name, []).append(place.slot or 0)
    found = _spelled(text, slots, may_begin=True) or ()
    if len(fitting := [slot for slot in found if not judge.refusal(earlier, slot)] or found) > 1:
        slots_named = listed(map(choice.typed, fitting), "or")
        raise IllegalMove(f"{quoted(text)} could be {choice.name} {slots_named}")
    return {text: fitting[0]} if fitting else {}


def _spelled(text: str, spellings: dict[str, Any], may_begin: bool) -> Any:
    """What some text spells, in full or, for a word, by a start that only one has."""
    if text in spellings:
        return spellings[text]
    for spelling, value in spellings.items():  # Two names may differ by an accent alone.
        if spelling.casefold() == text.casefold():
            return value
    if " " in text and folded(text).isdigit():
        return None
    by_folded = {folded(spelling): spelling for spelling in spellings}
    for wanted in (folded(text), unspoken(text)):
        if wanted in by_folded:
            return spellings[by_folded[wanted]]
    if not (may_begin and (wanted := folded(text))[:1].isalpha()):
        return None
    started = [by_folded[word] for word in by_folded if len(word) > 2 and word.startswith(wanted)]
    if len(started) > 1:
        raise IllegalMove(f"{quoted(text)} could be {listed(started[:6], 'or')}")
    return spellings[started[0]] if started else None


def unspoken(text: str) -> str:
    """Folded text, with `ace of hearts` as `ah`."""
    return _SPOKEN.get(plain := folded(text), plain).lower()
