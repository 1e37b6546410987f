"""The instances of zones and counters in a loaded game, and how they are addressed."""

from collections.abc import Collection

import attrs

from tablekit.core.declare.triggers import Reaction
from tablekit.core.declare.zones import Counter, Zone
from tablekit.core.seating import ALL
from tablekit.core.text import unknown

Address = str | tuple[str, int] | tuple[str, int, int]
"""How rules name a zone or counter: `"stock"`, `"hand", seat` or `"row", seat, slot`."""


@attrs.frozen(eq=False)
class Place:
    """One instance of a zone, such as `hand:2`."""

    zone: Zone
    owner: int | None
    """Its seat or team or, in a shared zone, its slot."""
    slot: int | None
    address: Address
    key: str
    index: int
    seen: int
    """The viewers of all its cards."""
    seen_on_top: int
    """The further viewers of its top cards."""
    on_enter: tuple[Reaction, ...]
    on_leave: tuple[Reaction, ...]
    """The triggers, each taking the table, the card and both piles."""
    shows_ends: bool
    """Whether its top or its bottom shows when the rest does not."""
    is_plain: bool
    """Whether cards come and go with no more to be done, unless they are marked or counted on."""

    @property
    def slot_name(self) -> int | str | None:
        """Its slot as it is typed, and as its key has it."""
        return slot_name(self.zone, self.slot)

    def is_apart_from(self, other: "Place") -> bool:
        """Whether a card leaves its zone in going there. From slot to slot it does not."""
        return other.zone is not self.zone or bool(self.zone.per and other.owner != self.owner)


@attrs.frozen(eq=False)
class Cell:
    """One instance of a counter, such as `tokens:1`."""

    counter: Counter
    owner: int | None
    key: str
    seen: int
    known: int
    """Those who see it, and those who can work it out."""
    at_rest: object = attrs.field(init=False)
    """The value that needs no reset. A secret has none, or the log would tell that it held it."""

    @at_rest.default
    def _at_rest(self) -> object:
        return self.counter.start if self.seen == ALL else object()


def slot_name(zone: Zone, slot: int | None) -> int | str | None:
    """A slot's number or, in a grid, its name."""
    return zone.grid.name(slot) if zone.grid and slot else slot


def key_of(name: str, *owners: int | str | None) -> str:
    """How views name an instance."""
    return ":".join([name, *(str(owner) for owner in owners if owner is not None)])


def key_at(address: Address) -> str:
    """The same, from the way in which rules name it."""
    return key_of(*address) if isinstance(address, tuple) else address


def address_of(name: str, owner: int | None) -> Address:
    """How rules name an instance."""
    return name if owner is None else (name, owner)


def misaddressed(what: str, address: object, known: Collection[Address]) -> LookupError:
    """The error for an address that names no zone or counter, with how to write it."""
    name = address[0] if isinstance(address, tuple) else address
    if found := [each[1:] for each in known if isinstance(each, tuple) and each[0] == name]:
        ranges = list(zip(("n", "slot"), found[0], found[-1], strict=False))
        form = ", ".join([repr(name), *(letter for letter, _, _ in ranges)])
        spans = " and ".join(f"{letter} from {low} to {high}" for letter, low, high in ranges)
        return LookupError(f"{what} {name!r} is written [{form}], with {spans}")
    if name in known:
        return LookupError(f"{what} {name!r} is shared, so it is written [{name!r}]")
    return LookupError(unknown(what, name, [k if isinstance(k, str) else k[0] for k in known]))
