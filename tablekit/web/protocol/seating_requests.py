"""The requests that change who sits where, and who is the host."""

from time import monotonic

from attrs import evolve

from tablekit import BadInput
from tablekit.bots.roster import bot_names, default_bot
from tablekit.core.text import unknown
from tablekit.web.protocol.host_requests import checked_seat, with_room_for
from tablekit.web.rooms.room import Client, Room
from tablekit.web.rooms.seats import checked_name, seat_called
from tablekit.web.storage.record import Claim, Seat, TableRecord, is_word


async def sit(room: Room, client: Client, *, name: str, seat: int | None = None) -> None:
    """Take a seat, move to one, or take one's own back from a bot. Ask for any other.

    With no seat to be had now, one waits for the next match.
    """
    seats, own = room.record.seats, room.record.seat_of(client.holder)
    if seat is not None:
        checked_seat(room, seat)
    namesake = seat_called(name, seats) if own is None else None
    is_back = namesake is not None and seats[namesake].holder and _is_free(room, seats[namesake])
    if namesake is not None and is_back and (seat in (None, namesake) or not room.play):
        await _claim(room, client, namesake, name)
    elif not room.play:
        await _sit_in_lobby(room, client, name, own, seat)
    elif own is not None:
        if seat not in (None, own):
            raise BadInput("seats cannot be changed during a match")
        if seats[own].bot:
            record = room.record.with_seat(own, evolve(seats[own], bot=None))
            await room.hand_over(record, own, f"{seats[own].name} took over from the bot")
    else:
        await _claim(room, client, seat, name)


async def stand(room: Room, client: Client) -> None:
    """Give up one's seat, which during a match goes to a bot, or stop asking for one."""
    record, own = room.record.without_claim(client.holder), room.record.seat_of(client.holder)
    if own is None:
        if record != room.record:
            await room.keep(record)
    elif not room.play:
        await room.keep(record.with_seat(own, Seat()))
    elif not (there := record.seats[own]).bot:
        record = record.with_seat(own, evolve(there, bot=default_bot(room.game)))
        await room.hand_over(record, own, f"{there.name} left the seat to a bot")


async def give(
    room: Room, client: Client, *, seat: int, bot: str | None = None, claim: int | None = None
) -> None:
    """Give a seat to a bot or to someone who asks for it, or else clear it.

    During a match a seat cannot be cleared, so that turns down all who ask for it.
    """
    record, is_host = room.record, client.holder == room.record.host
    if not (is_host or (room.may_give_seats(client.holder) and (room.play or claim is not None))):
        raise BadInput("only the host can do that")
    there, giver = record.seats[checked_seat(room, seat)], record.name_of(client.holder)
    if bot is not None and bot not in bot_names(room.game):
        raise BadInput(unknown("bot", bot, bot_names(room.game)))
    rivals = [each for each in record.claims if each.seat == seat]
    if claim is not None:
        await _grant(room, _claim_numbered(record, claim, seat), seat, giver)
    elif not room.play:
        news = f"{giver} took you off your seat."
        record = _turned_down(record, rivals).telling({there.holder} - {client.holder}, news)
        await room.keep(record.with_seat(seat, Seat(bot=bot)))
    elif bot is None:
        await room.keep(_turned_down(record, rivals))
    else:
        _check_free(room, there)
        remark = f"{giver} gave {there.name}'s seat to the bot {bot}"
        await room.hand_over(record.with_seat(seat, evolve(there, bot=bot)), seat, remark)


async def turn_down(room: Room, client: Client, *, claim: int) -> None:
    """Refuse someone's request for a seat."""
    if not room.may_give_seats(client.holder):
        raise BadInput("only the host can do that")
    await room.keep(_turned_down(room.record, [_claim_numbered(room.record, claim)]))


async def recover(room: Room, client: Client, *, word: str) -> None:
    """Have one's place back by its word, on any device. The owner's word makes one the host."""
    room.wrong_words.check(client.address)
    record, new = room.record, client.holder
    if is_word(word, room.services.owners_word):
        room.owners.add(new)
        room.announce()
        await _make_host(room, new, "The server's owner")
        return
    old = next((holder for holder, own in record.words.items() if is_word(word, own)), None)
    if old is None:
        room.wrong_words.spend(client.address)
        raise BadInput("that is not the word of anyone at this table")
    if old == new:
        return
    seat = record.seat_of(old)
    if seat is not None and record.seat_of(new) is not None:
        raise BadInput("you have a seat already")
    record = _succeeded(record, old, new)
    record = record.telling([old], "Your word was used on another device, which has your place.")
    if seat is None:
        await room.keep(record)
    else:
        there = Seat(record.seats[seat].name, new)
        await room.hand_over(record.with_seat(seat, there), seat, f"{there.name} changed device")


async def become_host(room: Room, client: Client) -> None:
    """As a player, take over from a host who has gone, or who does not answer a nudge."""
    record = room.record
    if record.seat_of(client.holder) is None:
        raise BadInput("only a player can become the host")
    is_here = room.is_here(record.host)
    since = room.nudged.get(record.host or "") if is_here else room.host_last_seen
    if since is None:
        raise BadInput("the host is here")
    has_retired = not is_here and any(s.bot and s.holder == record.host for s in record.seats)
    if (left := since + room.services.limits.host_grace - monotonic()) > 0 and not has_retired:
        what = "been nudged" if is_here else "gone"
        raise BadInput(f"the host has only just {what}; try again in {left + 0.5:.0f} seconds")
    await _make_host(room, client.holder, record.name_of(client.holder))


ALL = sit, stand, give, turn_down, recover, become_host


async def _make_host(room: Room, holder: str, name: str) -> None:
    record = room.record
    if holder != record.host:
        record = record.telling(record.members - {holder}, f"{name} is the host now.")
        await room.keep(evolve(record.telling([holder], "You are the host now."), host=holder))
    for claim in record.claims:
        seat = claim.seat if claim.holder == holder else None
        if seat is not None and _is_free(room, record.seats[seat]):
            await _grant(room, claim, seat, name)


async def _sit_in_lobby(
    room: Room, client: Client, name: str, own: int | None, seat: int | None
) -> None:
    record, game = room.record, room.game
    if seat is None and (seat := own) is None:
        record, game, seat = await with_room_for(room, name)
    if seat is None:
        await _claim(room, client, None, name)
        return
    there = record.seats[seat]
    if there.holder and own is None:
        raise BadInput(f"{there.name} has that seat")
    name = checked_name(name, record.seats, [own, None if there.holder else seat])
    if own is not None:
        record = record.with_seat(own, there if there.is_person else Seat())
        record = record.telling({there.holder} - {client.holder}, f"{name} swapped seats with you.")
    record = record.without_claim(client.holder).with_seat(seat, Seat(name, client.holder))
    await room.keep(evolve(record, host=record.host or client.holder), game)


async def _claim(room: Room, client: Client, seat: int | None, name: str) -> None:
    record = room.record.without_claim(client.holder).telling([client.holder], "")
    if seat is not None:
        _check_free(room, record.seats[seat])
    waiting = [Seat(each.name) for each in record.claims if each.seat is None]
    name = checked_name(name, [*record.seats, *waiting], [seat])
    claim = Claim(record.claims_made + 1, client.holder, seat, name)
    if client.holder == record.host and seat is not None:
        await _grant(room, claim, seat, "The host")
    else:
        claims = (*record.claims, claim)[-room.services.limits.spectators :]
        await room.keep(evolve(record, claims=claims, claims_made=claim.number))


async def _grant(room: Room, claim: Claim, seat: int, giver: str) -> None:
    record, there = room.record.without_claim(claim.holder), room.record.seats[seat]
    _check_free(room, there)
    name = checked_name(claim.name, record.seats, [seat])
    if record.seat_of(claim.holder) is not None:
        raise BadInput("they have a seat already")
    is_same_person = seat_called(name, record.seats) == seat
    if there.holder and is_same_person and not room.is_here(there.holder):
        record = _succeeded(record, there.holder, claim.holder)
    record = _turned_down(record, [each for each in record.claims if each.seat == seat])
    remark = f"{giver} gave {there.name}'s seat, and its cards, to {name} on another device"
    if room.play:
        record = record.telling(record.members - {claim.holder}, f"{remark}.")
    record = record.telling([there.holder], f"{giver} gave your seat to {name}, on another device.")
    await room.hand_over(record.with_seat(seat, Seat(name, claim.holder)), seat, remark)


def _succeeded(record: TableRecord, old: str, new: str) -> TableRecord:
    """Someone on a new device keeps their word and their packs, and a host is still the host."""
    record = record.without_claim(new).telling([new], "")
    typed_by = {pack: new if who == old else who for pack, who in record.typed_by.items()}
    added = {
        pack: {new if who == old else who: words for who, words in each.items()}
        for pack, each in record.added.items()
    }
    host = new if record.host == old else record.host
    words = record.words | {new: record.words[old]}
    return evolve(record, host=host, typed_by=typed_by, added=added, words=words)


def _claim_numbered(record: TableRecord, number: int, seat: int | None = None) -> Claim:
    for claim in record.claims:
        if claim.number == number and seat in (None, claim.seat):
            return claim
    raise BadInput("nobody is asking for that seat now")


def _turned_down(record: TableRecord, claims: list[Claim]) -> TableRecord:
    for claim in claims:
        record = record.without_claim(claim.holder)
    return record.telling([each.holder for each in claims], "You were not given the seat.")


def _is_free(room: Room, seat: Seat) -> bool:
    return bool(seat.bot) or not room.is_here(seat.holder)


def _check_free(room: Room, seat: Seat) -> None:
    if not _is_free(room, seat):
        raise BadInput(f"{seat.name} is here, and keeps that seat")
