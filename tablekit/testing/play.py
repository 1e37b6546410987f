"""Playing a match through, with the checks that are cheap enough for every move."""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import chain, islice
from random import Random

from tablekit import NOBODY, Match, Move
from tablekit.core import internal
from tablekit.core.blame import where
from tablekit.core.internal import MOST_SETS, Judge, SetChoice, offer_of, rulebook, stage_of
from tablekit.core.text import listed
from tablekit.testing.explorer import Explorer
from tablekit.testing.promises import blaming, broken

MOST_MOVES = 20_000
_LATEST = 200


def play_through(match: Match, explorer: Explorer, watch: Callable[[Match, int], object]) -> None:
    """Play a match to its end, with `watch` given each seat that is about to choose."""

    def before_a_move(match: Match, seat: int) -> None:
        _count_cards(match)
        _count_moves(match, seat)
        watch(match, seat)

    with blaming("code", match):
        for _ in moves_of(match, explorer, Random(match.seed), before_a_move):
            pass
        _count_cards(match)
    if match.to_act:
        raise broken(*why_unfinished(match), match)


def moves_of(
    match: Match,
    explorer: Explorer,
    rng: Random,
    watch: Callable[[Match, int], object] = lambda match, seat: None,
) -> Iterator[Move]:
    """Play on, giving each move once it is made, until it is over, stuck or endless."""
    for made in range(MOST_MOVES):
        if not match.to_act:
            return
        watch(match, seat := rng.choice(match.to_act))
        if not match.legal_moves(seat):
            return
        match.play(seat, move := explorer.choose(match, seat, made, rng))
        yield move


def why_unfinished(match: Match) -> tuple[str, str]:
    """The promise that is broken by a match which `moves_of` gave up on, and how."""
    phase = stage_of(match).name
    for seat in match.to_act:
        if not match.legal_moves(seat):
            reasons = dict.fromkeys(f'"{each}"' for each in match.refused_moves(seat).values())
            why = f"the rules say {listed(reasons)}" if reasons else "it has nothing to choose from"
            if unseen := _unseen_zones(match, seat):
                why += f", and it cannot see its cards in {listed(unseen)}, for want of seen_by="
            return "moves", (
                f"seat {seat} is to act in phase {phase!r}, but {why}; {_in_mid_turn(match, seat)}"
                "give it an action such as a pass, let it off with the phase's until=, "
                "or end the match in the win condition"
            )
    return "ending", "\n".join(
        [f"after {MOST_MOVES:,} moves it is still going, in phase {phase!r}", *_why_endless(match)]
    )


def _in_mid_turn(match: Match, seat: int) -> str:
    """The advice for a seat whose own last move has left it with no other."""
    mover, move = match.history[-1] if match.history else (None, "")
    is_again = isinstance(move, Move) and offer_of(move).again
    if mover != seat or not (is_again or match.game.seats > 1):
        return ""
    return (
        f"it is in the middle of its turn, after {str(move)!r}. "
        "To refuse such a move, ask tk.can_finish in a rule. Or else "
    )


def _unseen_zones(match: Match, seat: int) -> list[str]:
    """Those from which a seat is to choose a card, where it sees none."""
    view, book = match.view(seat, match.log_length), rulebook(match.game)
    arguments = [a for offer in stage_of(match).offers for a in offer.action.arguments.values()]
    names = {name for each in arguments for name in getattr(each, "zones", ())}
    unseen = (name for name in names if book.zones[name].seen_by is NOBODY)
    return sorted(n for n in unseen if any(view.every(n)) and not any(chain(*view.every(n))))


def _why_endless(match: Match) -> Iterator[str]:
    """The functions to look at, going by the latest moves."""
    latest, stage = match.history[-_LATEST:], stage_of(match)
    made = {offer_of(move).action for _, move in latest if isinstance(move, Move)}
    is_alone = len({seat for seat, _ in latest}) == 1 < match.game.seats
    if len(made) == 1:
        (action,) = made
        advice = "does it call table.pass_turn()?" if is_alone else "does it change anything?"
        by = f", by seat {latest[0][0]}" * is_alone
        yield f"{where(action.effect)}: the last {_LATEST} moves were all this{by}; {advice}"
    for offer in stage.offers if not is_alone else ():
        for rule in chain(offer.gates, *offer.rules) if offer.action not in made else ():
            yield f"{where(rule.test)}: does this rule ever allow {offer.action.name!r}?"
    yield f"{where(stage.outcome)}: this win condition has not returned a Result"


def _count_moves(match: Match, seat: int) -> None:
    """Find a list that explodes, without making it."""
    with internal.blaming(match, f"listing the moves of seat {seat}"):
        judges = [each for each in internal.judges_of(match, seat) if not each.offer.is_small]
        advice = next(filter(None, (_too_many(each) for each in judges if not each.shut())), "")
    if advice:
        raise broken("lists", f"seat {seat} has over {MOST_SETS:,} ways to {advice}", match)


def _too_many(judge: Judge) -> str:
    choices, name = judge.offer.choices, judge.offer.action.name
    values: tuple[object, ...] = ()
    ways = 1
    for choice in choices:
        if judge.is_cut_short(values):
            return (
                f"choose the {choice.name} of {name!r}, and a rule must see each; give CardsIn "
                "a smaller count or among=, or judge single cards with narrows=True or each="
            )
        if isinstance(choice, SetChoice) or not (allowed := list(judge.allowed(values))):
            return ""
        values, ways = (*values, allowed[0]), ways * len(allowed)
    if ways > MOST_SETS and next(islice(judge.completions(), MOST_SETS, None), None):
        return f"{name}; take several cards as one CardsIn, or ask in turn with table.ask"
    return ""


def _count_cards(match: Match) -> None:
    cards, piles = rulebook(match.game).cards, internal.true_piles(match).values()
    if sum(map(len, piles)) == len(cards) == len(set(cards).intersection(chain(*piles))):
        return
    there, declared = Counter(chain(*piles)), Counter(cards)
    faults = [f"{card} has gone" for card in declared - there]
    faults += [f"there is an extra {card}" for card in there - declared]
    how = f"{listed(faults[:3])}; change piles only by the table's verbs, such as table.move"
    raise broken("cards", how, match)
