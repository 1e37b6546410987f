"""What is on each card: a game's `Face` declarations, applied to its cards."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, cached_property, lru_cache
from hashlib import sha256
from itertools import cycle, pairwise
from pathlib import Path
from secrets import token_hex
from typing import Any, NamedTuple

import attrs
from msgspec import Struct
from msgspec.structs import replace

from tablekit import Card, Game, turned
from tablekit.core.declare.looks import Face, Looks, Part, PluginLooks, is_art, shade, texts_of
from tablekit.core.declare.options import options_of
from tablekit.core.declare.standard import SUIT_SYMBOLS
from tablekit.core.internal import looks_of, rulebook
from tablekit.core.text import printable
from tablekit.display.art import Art
from tablekit.display.rich_text import (
    RichText,
    TextRun,
    icons_of,
    in_words,
    literal,
    parsed,
    plain_name,
)
from tablekit.display.values import card_label, ink_of, suit_of, value_text, words
from tablekit.files.art import art_finder
from tablekit.files.headings import among
from tablekit.files.placing import KINDS, corner_traits, flavours_among
from tablekit.loading.discovery import reporting

LONGEST_INDEX = 3
"""A title of no more characters is drawn in the corner, where it shows in a fan."""

_DRAWN_ANYWAY = ("name", "label", "emoji", "colour", "color")
_KIND_COLOURS = ("blue", "orange", "green", "purple", "red", "teal", "yellow", "pink", "brown")
_SUIT = re.compile(r"^(\d+|(?=.$))([CDHS])\b")
_SALT = token_hex()
_UNDECLARED = PluginLooks(Looks(faces=[Face()]), None)


class Stat(Struct, frozen=True, omit_defaults=True):
    """A value on a card, and what it is called. One that is merely true has no value."""

    label: str
    value: str
    is_altered: bool = False
    """Whether play has made it other than what is printed."""
    gaps: int = 0
    """For a corner, how many are empty between it and the one before."""

    def __str__(self) -> str:
        return f"{self.label} {self.value}".strip()


class Front(Struct, frozen=True):
    """The front of a card, in words."""

    name: str
    """What is typed."""
    label: str
    """What is printed large, such as `Q♠`."""
    colour: str = ""
    """`#rrggbb`, or empty for ordinary ink."""
    tag: str = ""
    """Its colour as a word, so that colour is never the only sign."""
    emoji: str = ""
    text: str = ""
    """Its lines, with no markup. Any flavour is the last."""
    details: str = ""
    """Its corners, stats and paths, such as `cost 3, kind spell`."""
    key: str = ""
    """Names its drawing."""
    suit: str = ""
    """`C`, `D`, `H` or `S` on an ordinary playing card."""
    corners: tuple[Stat, ...] = ()
    stats: tuple[Stat, ...] = ()
    indexed: bool = False
    """Whether its top left corner says which card it is, so that it can be fanned tightly."""
    paths: str = ""
    """The edges that paths leave it by, of `NESW`."""

    def __str__(self) -> str:
        return " ".join(filter(None, (self.emoji, self.label, self.tag and f"({self.tag})")))


class RichStat(NamedTuple):
    """A `Stat` as it is drawn, with its icons."""

    label: str
    text: RichText
    is_altered: bool = False
    """Whether play has made it other than what is printed."""

    @property
    def stat(self) -> Stat:
        """The same in words."""
        return Stat(self.label, in_words(self.text, " "), self.is_altered)


@attrs.frozen
class Back:
    """The back of a card: its art, or else our pattern in a colour, with any word on it."""

    colour: str = ""
    art: Art | None = None
    word: str = ""
    deck: "Designs | None" = attrs.field(default=None, eq=False, repr=False)


@attrs.frozen(kw_only=True, cache_hash=True)
class Design:
    """All that a drawing of a card needs."""

    front: Front
    title: RichText
    corners: tuple[RichStat | None, ...]
    """By position, with None where this card has no value."""
    stats: tuple[RichStat, ...]
    text: RichText
    flavour: RichText
    art: Art | None
    full_art: bool
    template: Art | None
    values: tuple[RichStat, ...]
    """For a template's boxes: every trait and every caption, even if it is empty."""
    is_token: bool
    cost: "tuple[tuple[int, Design], ...]"
    """So many of each token."""
    back: Back = attrs.field(repr=False)
    deck: "Designs" = attrs.field(eq=False, repr=False)

    @property
    def runs(self) -> Iterator[TextRun]:
        """All of its words and icons."""
        values = [each for each in (*self.corners, *self.stats, *self.values) if each]
        yield from (TextRun(each.label) for each in values)
        yield from map(TextRun, (self.front.label, self.front.tag, self.back.word))
        for text in (self.title, self.text, self.flavour, *(each.text for each in values)):
            for paragraph in text:
                yield from (TextRun(paragraph.marker), *paragraph.runs)

    @property
    def arts(self) -> list[Art]:
        """The pictures on either side, and its template."""
        arts = (self.art, self.back.art, self.template, *(run.icon for run in self.runs))
        return list(dict.fromkeys(filter(None, arts)))


def key_of(*things: object) -> str:
    """A short name for what is drawn, which tells nothing about it."""
    return sha256(ascii(things).encode()).hexdigest()[:12]


class Designs:
    """The design of each of some cards, worked out when it is first wanted."""

    def __init__(
        self,
        name: str,
        cards: Iterable[Card],
        looks: Sequence[PluginLooks],
        template: Art | None = None,
        tokens: Iterable[Card] = (),
        salt: object = "",
    ) -> None:
        """A `template` is for every card, whatever its face says. `salt` goes into every key."""
        self.tokens, self._salt = {card.name: card for card in tokens}, salt
        self.altered: dict[str, Design] = {}
        """By key, the designs that have been made of cards with present values."""
        self.front_now = cache(self._front_now)
        """The front of a card, given those of its traits that are not as printed."""
        self._name, self._looks, self._template = name, (*looks, _UNDECLARED), template
        self.kinds = {frozenset(card.to_dict().items()): card for card in cards}
        self.shape = next((each.looks.shape for each in looks if each.looks.shape), "poker")
        self.font = next(filter(None, (Art.of(e.looks.font, e.folder) for e in looks)), None)
        signs = {plain_name(name): c.traits.get("emoji") or name for name, c in self.tokens.items()}
        self._icons = {**{k: printable(str(v)) for k, v in signs.items()}, **icons_of(looks)}
        self._remembered = cache(self._designed)
        self.front = cache(lambda card: self.of(card).front if card else None)
        """The front of a card in a view, or None for a back."""
        self._columns: dict[str, list[Any]] = defaultdict(list)
        said: dict[str, int] = defaultdict(int)
        for traits in (card.to_dict() for card in self.kinds.values()):
            for trait, value in traits.items():
                column = self._columns[trait]
                if value is not None:
                    column.append(value)
                    said[trait] += 1 if _is_said(value, card_label(traits)) else -1
        self._in_titles = {trait for trait, lead in said.items() if lead > 0}
        """What most titles say already. That `Card 3` costs 3 is mere chance."""
        suits = {suit for suit in self._columns.get("suit", ()) if len(str(suit)) == 1}
        self.has_suits = bool(suits) and suits <= SUIT_SYMBOLS.keys()
        self.has_suits |= any(suit_of(card.to_dict()) for card in self.kinds.values())
        self._corners = cache(self._corners_without)
        self._flavours = flavours_among(self._columns)
        self._art_in = cache(art_finder)
        self._palette = cache(lambda trait: _palette(self._columns.get(trait, [])))

    @cached_property
    def all(self) -> list[Design]:
        """The design of each different card."""
        return [self.of(card) for card in self.kinds.values()]

    def said(self, trait: str, value: Any) -> str:
        """A trait's value. Only as a suit, or in a bid such as `2C`, is `C` the sign for clubs."""
        if trait == "suit" and self.has_suits and isinstance(value, str):
            value = _SUIT.sub(lambda found: found[1] + SUIT_SYMBOLS[found[2]], value)
        return value_text(value)

    def of(self, card: Card | Mapping[str, Any]) -> Design:
        """The design of a card, or of its form in a view's JSON."""
        if isinstance(card, Card):
            return self._remembered(card)
        if known := self.kinds.get(frozenset(card.items())):
            return self._remembered(known)
        traits = dict(card)
        return self._designed(Card(traits.pop("name"), **traits))

    def _front_now(self, card: Card, changes: tuple[tuple[str, Any], ...]) -> Front:
        now = self._designed(card.with_traits(**dict(changes)), printed=self.of(card))
        return self.altered.setdefault(now.front.key, now).front

    def _designed(self, card: Card, printed: Design | None = None) -> Design:
        faces = ((face, each.folder) for each in self._looks for face in each.looks.faces)
        with reporting(f"{self._name}, drawing {card.name!r}"):
            face, folder = next(each for each in faces if not each[0].when or each[0].when(card))
            return self._applied(face, card, folder, printed)

    def _applied(
        self, face: Face, card: Card, folder: str | None, printed: Design | None
    ) -> Design:
        traits = card.to_dict()

        def read(part: Part | None, *usual: str) -> Any:
            if part is None:
                free = (trait for trait in usual if trait not in (face.title, *face.hidden))
                return next(filter(None, map(traits.get, free)), None)
            if callable(part):
                return part(card)
            return traits.get(part) if isinstance(part, str) and part in self._columns else part

        def value(caption: str, part: Part | None) -> RichStat | None:
            held = read(part)
            if held is None or held is False or not str(held).strip():
                return None
            trait = part if isinstance(part, str) else caption
            stat = RichStat(words(caption), () if held is True else self._rich(trait, held))
            is_altered = printed and stat not in (*printed.corners, *printed.stats)
            return stat._replace(is_altered=bool(is_altered))

        title = self._rich(face.title, read(face.title)) or self._rich("", card_label(traits))
        label = in_words(title, " ")
        suit = suit_of(traits) if label == card_label(traits) else ""
        colour = printable(str(read(face.colour, "colour", "color") or ""))
        text = tuple(line for part in texts_of(face) for line in self._rich("", read(part, "text")))
        flavour = self._rich("", read(self._flavour(face)))
        is_token = card.name in self.tokens
        priced = {} if is_token else self._priced(face, traits)
        cost = tuple((count, self.of(self.tokens[kind])) for kind, count in priced.items() if count)
        price = " ".join(f"{n}{each.front.emoji or ' ' + each.front.label}" for n, each in cost)
        brief = " ".join(f"{n}{self._sign(each.front)}" for n, each in cost)
        unpriced = {trait: held for trait, held in traits.items() if trait not in priced}
        corner_parts, stat_parts = self._placed(face, unpriced, label, suit)
        corners = tuple(value(*each) for each in corner_parts.items())
        stats = tuple(filter(None, (value(*each) for each in stat_parts.items())))
        paths = turned(str(read(face.paths) or ""), 0)
        values = [each.stat for each in (*corners, *stats) if each]
        values += [Stat("paths", paths)] * bool(paths)
        front = Front(
            name=printable(card.name),
            label=label,
            colour=self._ink(face.colour, colour or ("red" if suit in ("D", "H") else "")),
            tag="" if colour.startswith("#") or colour.lower() in label.lower() else colour,
            emoji=printable(str(read(face.emoji, "emoji") or "")),
            text=in_words(text + flavour),
            details=", ".join(map(str, [Stat("cost", price)] * bool(cost) + values)),
            suit=suit,
            corners=(*[Stat("", brief)] * bool(cost), *_filled(corners)),
            stats=tuple(each.stat for each in stats),
            paths=paths,
        )
        art = Art.of(read(face.art), folder) or (Art.at(card.photo) if card.photo else None)
        template = self._template or Art.of(read(face.template), folder)
        named = {**{t: t for t in self._columns}, **corner_parts, **stat_parts} if template else {}
        is_indexed = not (face.full_art or template) and _is_indexed(front, card, art)
        tint = front.colour if is_indexed else front.colour or self._tint(face, traits, stat_parts)
        if is_token and not front.colour:
            tint = ink_of(card.name) or _palette([*self.tokens])[printable(card.name)]
        design = Design(
            front=replace(front, indexed=is_indexed, colour=tint),
            title=title,
            corners=corners,
            stats=stats,
            text=text,
            flavour=flavour,
            art=art,
            full_art=face.full_art,
            template=template,
            values=tuple(
                _or_empty(name, value(name, part or name)) for name, part in named.items()
            ),
            is_token=is_token,
            cost=cost,
            back=self._back(face.back, read(face.back), folder),
            deck=self,
        )
        return attrs.evolve(design, front=replace(design.front, key=key_of(design, self._salt)))

    def _sign(self, token: Front) -> str:
        """Its emoji, or else as little of its name as tells it from the other tokens."""
        others = [name for name in self.tokens if name != token.name]
        starts = (token.name[:length] for length in range(2, len(token.name)))
        brief = (start for start in starts if not any(name.startswith(start) for name in others))
        return token.emoji or next(brief, token.name)

    def _priced(self, face: Face, traits: Mapping[str, Any]) -> dict[str, int]:
        """The traits that are numbers of tokens, unless the face puts them somewhere else."""
        kinds = (kind for kind in self.tokens if kind in traits and kind not in _named_by(face))
        return {kind: traits[kind] or 0 for kind in kinds if isinstance(traits[kind], int | None)}

    def _rich(self, trait: object, value: Any) -> RichText:
        if value is None:
            return ()
        is_words = isinstance(value, str) and trait != "suit"
        return parsed(value if is_words else self.said(str(trait), value), self._icons)

    def _flavour(self, face: Face) -> Part | None:
        return face.flavour or next((t for t in self._flavours if t not in _named_by(face)), None)

    def _ink(self, part: Part | None, colour: str) -> str:
        """A colour or, if a face names a trait of kinds such as factions, that kind's colour."""
        return ink_of(colour) or (self._palette(str(part)).get(colour, ""))

    def _tint(self, face: Face, traits: Mapping[str, Any], stats: Mapping[str, Part]) -> str:
        """In a deck with no colours, each of a few kinds of card gets one."""
        kinds = among(list(stats), KINDS)
        if face.colour or not kinds or self._columns.keys() & {"colour", "color"}:
            return ""
        palette = self._palette(kinds[0])
        is_a_few = 1 < len(palette) <= len(_KIND_COLOURS)
        return palette.get(str(traits.get(kinds[0])), "") if is_a_few else ""

    def _back(self, part: Part | None, back: object, folder: str | None) -> Back:
        if isinstance(back, Art) or is_art(back):
            return Back(art=Art.of(back, folder))
        word = printable(str(back or ""))
        if word and folder and not ink_of(word) and self._art_in(Path(folder))(word):
            return Back(art=Art(word, folder))
        return Back(self._ink(part, word), word="" if ink_of(word) else word, deck=self)

    def _placed(
        self, face: Face, traits: Mapping[str, Any], label: str, suit: str
    ) -> tuple[Mapping[str, Part | None], Mapping[str, Part]]:
        """The corners and the stats. Where a face names neither, numbers go in the corners."""
        if face.stats is not None:
            return face.corners, face.stats
        parts = (face.title, face.art, face.emoji, face.colour, face.back, face.template)
        texts = [part if isinstance(part, str) else "text" for part in texts_of(face)]
        shown = {*_DRAWN_ANYWAY, *face.hidden, *parts, *texts, *face.corners.values(), face.paths}
        is_standard = suit or traits == {"name": "Joker", "rank": 0, "suit": ""}
        shown.update([self._flavour(face), *(("suit", "rank") if is_standard else ())])
        left: dict[str, Part] = {t: t for t in self._unsaid(traits, label) if t not in shown}
        has_text = face.text or traits.get("text")
        is_index = len(label) <= LONGEST_INDEX and not (_is_word(label) or has_text)
        if face.corners or is_index:
            return face.corners, left
        places = self._corners(frozenset(shown))
        corners = [next((trait for trait in place if trait in left), place[0]) for place in places]
        return {trait: left.pop(trait, None) for trait in corners}, left

    def _corners_without(self, shown: frozenset[object]) -> list[list[str]]:
        """A trait has the same corner on every card, and it is empty on a card that has none."""
        placed, rows = {*shown, *self.tokens}, (card.to_dict() for card in self.kinds.values())
        cards = (tuple(t for t in self._unsaid(r, card_label(r)) if t not in placed) for r in rows)
        return corner_traits(dict.fromkeys(cards), self._columns)

    def _unsaid(self, traits: Mapping[str, Any], label: str) -> list[str]:
        """A card's traits, less those that its title says."""
        return [t for t in traits if not (t in self._in_titles and _is_said(traits[t], label))]


@lru_cache(maxsize=256)
def designs_of(game: Game) -> Designs:
    """The designs of a game's cards.

    Where players bring their own, asking for a drawing must not tell which cards those are.
    """
    options = options_of(game.about.options).values()
    lists = [getattr(game.options, each.name) for each in options if each.seat is not None]
    cards, salt = dict.fromkeys(rulebook(game).faces.values()), (_SALT, lists) if lists else ""
    return Designs(game.name, cards, looks_of(game), tokens=tokens_of(game), salt=salt)


def tokens_of(game: Game) -> list[Card]:
    """One of each kind of card that starts in a zone of tokens."""
    book = rulebook(game)
    piles = (book.start[place.index] for place in book.places if place.zone.tokens is True)
    return [*dict.fromkeys(book.faces[card] for pile in piles for card in pile)]


def _named_by(face: Face) -> tuple[Part | None, ...]:
    return *face.hidden, *texts_of(face), *face.corners.values(), *(face.stats or {}).values()


def _filled(corners: Sequence[RichStat | None]) -> Iterator[Stat]:
    filled = {at: each.stat for at, each in enumerate(corners) if each}
    return (replace(filled[at], gaps=at - before - 1) for before, at in pairwise([-1, *filled]))


def _palette(values: Sequence[object]) -> dict[str, str]:
    """A colour for each word of a column that is not one, in the order in which they come."""
    kinds = dict.fromkeys(printable(str(each)) for each in values if each and not ink_of(str(each)))
    return dict(zip(kinds, cycle(map(shade, _KIND_COLOURS))))


def _is_indexed(front: Front, card: Card, art: Art | None) -> bool:
    label = front.label
    room = 2 if front.suit and not art else 0  # An ordinary card's indexes leave two corners free.
    if front.text or front.paths or len(front.corners) > room or len(front.stats) > 2:
        return False
    if not art and "joker" in label.lower().split():
        return True
    is_spelt = len(label) > 1 and not label.isupper()
    is_a_name = card.photo or (_is_word(label) and (art or front.emoji or is_spelt))
    return len(label) <= LONGEST_INDEX and not (is_a_name and not front.tag)


def _is_word(label: str) -> bool:
    return label.isalpha() and (len(label) > 1 or label.islower())


def _is_said(value: object, label: str) -> bool:
    """Whether the title is this value already, as `7` and `red 7` are the number 7."""
    return str(value) == label or re.findall(r"-?\d+", label) == [str(value)]


def _or_empty(name: str, value: RichStat | None) -> RichStat:
    """As a template's box shows it: what is merely true is its own name."""
    return RichStat(words(name), (value.text or literal(value.label)) if value else ())
