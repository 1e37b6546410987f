"""The checks that look closely at one moment of a match."""

import json
from collections import Counter
from itertools import chain, islice
from operator import eq
from random import Random

from tablekit import IllegalMove, Match, Move
from tablekit.core import internal
from tablekit.core.internal import offer_of, rulebook, stage_of
from tablekit.display.choosing.controls import controls_of
from tablekit.display.faces import Cast
from tablekit.testing.explorer import Explorer
from tablekit.testing.play import MOST_MOVES, moves_of, why_unfinished
from tablekit.testing.promises import blaming, broken

_MOST_TYPED = 8
_MOST_TWINS = 3
_MOST_COMPARED = 2_000


def moves_read_back(match: Match, seat: int, rng: Random) -> None:
    """Each legal move, typed in any case, means that move and no other."""
    legal = match.legal_moves(seat)
    advice = "cards and choices that differ need names that differ by more than case or spaces"
    twice, times = Counter(legal[:_MOST_COMPARED]).most_common(1)[0]
    if times > 1:
        raise broken("typing", f"seat {seat} has two moves typed {str(twice)!r}; {advice}", match)
    for move in rng.sample(legal, min(len(legal), _MOST_TYPED)):
        try:
            read = f"is read as {str(match.parse(seat, _as_typed(move)))!r}"
        except IllegalMove as refusal:
            read = f"is refused: {refusal}"
        if read != f"is read as {str(move)!r}":
            raise broken("typing", f"{str(move)!r} of seat {seat} {read}; {advice}", match)
    controls_of(match, seat, Cast.of(match.game))
    match.evaluate(seat)


def views_are_json(match: Match, seat: int | None, since: int) -> None:
    """A view comes back whole from JSON."""
    view = match.view(seat, since).to_dict()
    for part in (*view.pop("log"), *({key: value} for key, value in view.items())):
        try:
            is_json = json.loads(json.dumps(part, allow_nan=False)) == part
        except (TypeError, ValueError):
            is_json = False
        if not is_json:
            how = "; use text, finite numbers, cards, or lists of those"
            raise broken("views", f"players would be sent {str(part)[:200]}{how}", match)


def deduction_is_sound(match: Match, seat: int) -> None:
    """The truth is among a seat's samples."""
    with blaming("deduction", match):
        is_sound = internal.deduces_soundly(match, seat)
    if not is_sound:
        offers = [offer for stage in rulebook(match.game).stages.values() for offer in stage.offers]
        rules = {rule.name for each in offers for rule in chain(*each.rules) if rule.deduce}
        how = f"seat {seat} has wrongly worked out that the real deal cannot be; "
        raise broken("deduction", f"{how}drop deduce= from {' or '.join(sorted(rules))}", match)


def question_is_fair(match: Match, seat: int, rng: Random) -> None:
    """What a seat is asked does not rest on a secret that the effect holds."""
    with blaming("questions", match):
        tells = any(
            internal.question_tells(match, seat, rng.getrandbits(16)) for _ in range(_MOST_TWINS)
        )
    if tells:
        how = f"the prompt or the choices that seat {seat} is given rest on what it has not seen; "
        raise broken("questions", f"{how}if it should know, call table.reveal first", match)


def sample_is_fair(match: Match, seat: int, rng: Random) -> None:
    """A sample shows its seat nothing new."""
    seed, since = rng.getrandbits(16), max(match.log_length - 50, 0)
    with blaming("sample-view", match, _afresh(seat, seed)):
        sample = match.sample(seat, seed)
        if (seen := sample.view(seat, since)) != (real := match.view(seat, since)):
            how = "it sees a difference"
            if seen.sides != real.sides:
                how = "it sees other sides; if they are a secret, give About secret_sides=True"
            raise broken("sample-view", _afresh(seat, seed) + how, match)
        ours, theirs = (set(each.legal_moves(seat)[:_MOST_COMPARED]) for each in (match, sample))
        if differing := ours ^ theirs:
            how = f"whether seat {seat} may play {str(min(differing))!r} rests on what it cannot "
            how += "see, which gives that away; have the rule look only at what the player sees, "
            raise broken("sample-view", f"{how}or show that zone with seen_by=", match)


def sample_plays_out(match: Match, seat: int, explorer: Explorer, most: int, rng: Random) -> None:
    """A bot can play a sample to its end or, where matches are very long, for the `most` moves."""
    seed = rng.getrandbits(16)
    preface = _afresh(seat, seed)
    with blaming("sample-ending", match, preface):
        sample = match.sample(seat, seed)
        made = sum(1 for _ in islice(moves_of(sample, explorer, rng), most))
        if sample.to_act and (made < most or most == MOST_MOVES):
            raise broken("sample-ending", preface + why_unfinished(sample)[1], match)


def take_back_is_safe(match: Match, seat: int, move: str, rng: Random) -> str | None:
    """If a seat can undo a move, it would have seen it turn out the same in any sample.

    That `until` lets the next seat off tells only a little, so for that this gives a remark.
    """
    real, sample, since = match.copy(), match.sample(seat, rng.getrandbits(16)), match.log_length
    real.play(seat, move)
    if real.open_moves(seat) and move in sample.legal_moves(seat):
        with blaming("sample-ending", match, "with the hidden cards dealt afresh: "):
            sample.play(seat, move)
        ours, theirs = real.view(seat, since), sample.view(seat, since)
        goes_on_apart = (ours.log_length, ours.to_act) != (theirs.log_length, theirs.to_act)
        is_same_at_first = goes_on_apart and all(map(eq, ours.log, theirs.log))
        if is_same_at_first and any(stage_of(each).until for each in (real, sample)):
            name = move.partition(" ")[0]
            return f"A seat can {name}, see who is let off, and undo it; final=True stops that."
        if ours != theirs:
            how = f"seat {seat} can play {move!r}, learn of what is hidden from how it turns out, "
            raise broken("take-back", f"{how}and take it back; give the action final=True", match)
    return None


def sample_keeps_secrets(match: Match, mover: int, rng: Random) -> None:
    """If another seat cannot tell two moves apart, it gets the same sample after either."""
    legal, others = match.legal_moves(mover), match.game.seating.opponents(mover)
    if not others or len(legal) < 2:
        return
    seat, seed, order = rng.choice(others), rng.getrandbits(16), rulebook(match.game).order
    seen: list[tuple[Move, object, object]] = []
    for move in rng.sample(legal, min(len(legal), _MOST_TWINS)):
        twin = match.copy()
        twin.play(mover, move)
        internal.knowledge(
            twin, seat
        )  # This tries other moves, which would cover a variable's tracks.
        match.copy().play(mover, move)
        view, sample = twin.view(seat, match.log_length), twin.sample(seat, seed)
        piles = [[*map(order, pile)] for pile in internal.true_piles(sample).values()]
        dealt = (piles, internal.true_counters(sample))
        for other, other_view, other_dealt in seen:
            if view == other_view and dealt != other_dealt:
                how = f"seat {seat} cannot see whether seat {mover} plays {str(move)!r} or "
                how += f"{str(other)!r}, but a bot can; does a counter's values= peek?"
                raise broken("sample-secrets", how, match)
        seen.append((move, view, dealt))


def _afresh(seat: int, seed: int) -> str:
    return f"with the cards that seat {seat} cannot see dealt afresh (by seed {seed}): "


def _as_typed(move: Move) -> str:
    """A move in lower case, unless it holds a player's own words."""
    return move if any(each.longest_text for each in offer_of(move).choices) else move.lower()
