"""Single hands of Gin Rummy against OpenSpiel's simple bot. Our engine finds both sides' melds."""

import os
from functools import partial

import pyspiel

import tablekit
from benchmarks._contests import many, mean
from tablekit.core.internal import true_piles

WORDS = {"take": 52, "draw": 53, "pass": 54}
KNOCK = 55
GAME = tablekit.load("gin-rummy", options={"hands": 1, "put_back": True})


def number_of(card: tablekit.Card) -> int:
    return 13 * "SCDH".index(card.suit) + card.rank - 1


def hand(bot: str, number: int) -> float:
    """Our points less theirs."""
    deal, own = divmod(number, 2)
    match = GAME.start(deal)
    game, piles = pyspiel.load_game("gin_rummy"), true_piles(match)
    state, rival = (
        game.new_initial_state(),
        pyspiel.make_simple_gin_rummy_bot(game.get_parameters(), 1 - own),
    )
    for card in (*piles["hand:0"], *piles["hand:1"], *piles["discard"]):
        state.apply_action(number_of(card))
    while match.to_act and not state.is_terminal():
        (seat,) = match.to_act
        if state.legal_actions() == [WORDS["draw"]]:  # Both have passed, and our engine has drawn.
            state.apply_action(rival.step(state) if seat != own else WORDS["draw"])
        if state.is_chance_node():
            state.apply_action(number_of(true_piles(match)[f"hand:{seat}"][-1]))
        moves = match.legal_moves(seat)
        if seat == own:
            move = tablekit.suggest(match, seat, bot, number)
        else:
            if knocks := (action := rival.step(state)) == KNOCK:
                state.apply_action(KNOCK)
                action = rival.step(state)
            move = next(
                m for m in moves if action_of(m) == action and (m.action == "knock") == knocks
            )
        match.play(seat, move)
        if move.action != "knock":
            state.apply_action(action_of(move))
    return match.scores[own] - match.scores[1 - own]


def action_of(move: tablekit.Move) -> int:
    return number_of(move.args[0]) if move.args else WORDS[move]


def run() -> None:
    for bot in os.environ.get("BOTS", "normal,hard").split(","):
        gaps = many(partial(hand, bot), int(os.environ.get("HANDS", 2_000)))
        won = mean([gap > 0 for gap in gaps if gap], ".0%")
        print(f"{bot}: {mean(gaps, '+.1f')} points a hand, and {won} of the hands that were scored")
