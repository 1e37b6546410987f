"""A match behind PettingZoo's turn-by-turn (AEC) interface."""

from numbers import Integral
from operator import attrgetter
from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv
from pettingzoo.utils import OrderEnforcingWrapper

from tablekit import BadInput, Card, Game, IllegalMove, Match, Move
from tablekit.bots.memory import Memory
from tablekit.bots.network.observation import encoder_of
from tablekit.bots.standing import outcome_of
from tablekit.bots.turn import stuck
from tablekit.core.internal import in_answering_order, offer_of, own_stretch
from tablekit.core.randomness import checked_seed, derive, fresh_seed
from tablekit.core.text import quoted, unknown
from tablekit.display.scene.text import describe

RENDER_MODES = ("ansi", "human")
_INT8 = np.dtype(np.int8)
_WHOLE = (int, np.integer, Integral)
"""The last alone would do, but slowly."""


class Environment(AECEnv):  # type: ignore[misc]
    """What `pettingzoo_env` wraps. Seats that choose at once take their turns unseen, in order."""

    match: Match
    """The match in progress. It holds every secret, so it is not for a policy."""
    moves: tuple[Move, ...]
    """The move that each action stands for."""
    cards: tuple[Card, ...]
    """The columns of each part of an observation that is for cards."""
    layout: dict[str, slice]
    """The parts of an observation, by name."""
    _memories: list[Memory]
    _log: object
    """The log that the memories were made from."""

    def __init__(self, game: Game, max_moves: int, render_mode: str | None) -> None:
        if render_mode is not None and render_mode not in RENDER_MODES:
            raise BadInput(unknown("render mode", render_mode, RENDER_MODES))
        if not isinstance(max_moves, int) or max_moves < 1:
            raise BadInput(f"max_moves is a whole number from 1 up, not {quoted(max_moves)}")
        self._game, self._max_moves, self.render_mode = game, max_moves, render_mode
        self._take_encoder()
        self._next_seed = fresh_seed()
        name = f"{self._game.name.replace('-', '_')}_v{self._game.about.version}"
        self.metadata = {"name": name, "render_modes": [*RENDER_MODES], "is_parallelizable": False}
        self._seats = {f"player_{seat}": seat for seat in self._game.seating.seats}
        self.possible_agents = list(self._seats)
        self.action_spaces = {agent: spaces.Discrete(len(self.moves)) for agent in self._seats}
        self.observation_spaces = {agent: self._observation_space() for agent in self._seats}

    def action_space(self, agent: str) -> spaces.Space[Any]:
        """An index into `moves`."""
        return self.action_spaces[agent]

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        """The `observation`, whose parts `layout` names, and the `action_mask`."""
        return self.observation_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Deal as `game.start(seed)` does. Without a seed, the deal follows from the last one's."""
        seed = self._next_seed if seed is None else checked_seed(seed)
        self.match, self._next_seed = self._game.start(seed), derive(seed, "next episode")
        self._made, self._seed = 0, seed
        self._begun: list[int] = []
        """The actions so far of a move that takes several."""
        self.agents = list(self._seats)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self._move_on()

    def observe(self, agent: str) -> dict[str, Any]:
        """What an agent knows, made from its view, and its legal moves."""
        seat, moves, numbers = self._seats[agent], self.moves, self._encoder.numbers
        is_begun = self._begun and agent == self.agent_selection
        begun = [moves[at] for at in self._begun] if is_begun else ()
        mask = bytearray(len(moves))
        if self._made < self._max_moves:
            for piece in self.match.pieces(seat, begun):
                mask[numbers[piece]] = 1
        if self._log is not (log := own_stretch(self.match)):  # A new match, or a take-back.
            self._log, self._memories = log, [Memory(self._game, s) for s in self._seats.values()]
        memory = self._memories[seat].catch_up(self.match)
        vector = self._encoder.observers[seat](self.match, memory, begun)
        return {"observation": vector, "action_mask": np.frombuffer(mask, _INT8)}

    def step(self, action: Any) -> None:
        """Make the selected agent's move. A masked one raises IllegalMove, and changes nothing."""
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        if isinstance(action, np.ndarray) and action.size == 1:
            action = action.item()
        moves = self.moves
        if not isinstance(action, _WHOLE) or not 0 <= (number := int(action)) < len(moves):
            last = len(moves) - 1
            raise IllegalMove(f"an action is a whole number from 0 to {last}, not {quoted(action)}")
        seat, move = self._seats[agent], moves[number]
        begun = [moves[at] for at in self._begun] if self._begun else ()
        if move not in self.match.pieces(seat, begun):
            # Not left to `play`, which would take a move's words as shorthand for another.
            reason = self.match.refused_moves(seat).get(move, "it is not on offer")
            raise IllegalMove(f"action {action}, {str(move)!r}, is masked: {reason}")
        whole = self.match.completed(seat, [*begun, move]) if offer_of(move).has_pieces else move
        self._cumulative_rewards[agent] = 0.0
        if whole is None:
            self._begun.append(number)
            return
        self.match.play(seat, whole)
        self._made, self._begun = self._made + 1, []
        self._move_on()

    def render(self) -> str | None:
        """The table as the selected agent sees it."""
        if self.render_mode is None:
            return None
        text = describe(self.match.view(self._seats[self.agent_selection]), self.possible_agents)
        if self.render_mode == "ansi":
            return text
        print(text, end="\n\n")
        return None

    def close(self) -> None:
        """There is nothing to release."""

    def __getstate__(self) -> dict[str, Any]:
        remade = ("moves", "cards", "layout", "_encoder", "_memories", "_log")
        return {name: value for name, value in vars(self).items() if name not in remade}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__.update(state)
        self._take_encoder()

    def _take_encoder(self) -> None:
        self._encoder = encoder = encoder_of(self._game)
        self.moves, self.cards, self.layout = encoder.moves, encoder.cards, encoder.layout
        self._log, self._memories = None, []

    def _observation_space(self) -> spaces.Dict:
        return spaces.Dict(
            observation=spaces.Box(self._encoder.low, self._encoder.high, dtype=np.float32),
            action_mask=spaces.Box(0, 1, (len(self.moves),), dtype=np.int8),
        )

    def _move_on(self) -> None:
        """Say whose turn it is, or how it ended. One who is out waits, as its team may yet win."""
        match, result = self.match, self.match.result
        scores, self.infos = match.scores, {}
        for agent, seat in self._seats.items():
            self.infos[agent] = {"score": scores[seat]}
        is_over = result is not None or self._made >= self._max_moves
        if is_over or not self._made:
            self.terminations = dict.fromkeys(self.agents, result is not None)
            self.truncations = dict.fromkeys(self.agents, is_over and result is None)
        if result and not result.draw:
            self.rewards = {a: float(outcome_of(result, s)) for a, s in self._seats.items()}
            self._accumulate_rewards()
        seat = 0 if is_over else in_answering_order(match, self._seed)[0]
        self.agent_selection = self.possible_agents[seat]
        if not (is_over or match.legal_moves(seat)):
            raise stuck(match, seat)
        if self.render_mode == "human":
            self.render()


class InOrder(OrderEnforcingWrapper):  # type: ignore[misc]
    """PettingZoo's usual wrapper and its checks, with a shorter way for calls that pass them."""

    agents = property(attrgetter("env.agents"))
    agent_selection = property(attrgetter("env.agent_selection"))
    rewards = property(attrgetter("env.rewards"))
    terminations = property(attrgetter("env.terminations"))
    truncations = property(attrgetter("env.truncations"))
    infos = property(attrgetter("env.infos"))
    _cumulative_rewards = property(attrgetter("env._cumulative_rewards"))

    def last(self, observe: bool = True) -> tuple[Any, ...]:
        """The selected agent's observation, reward, termination, truncation and info."""
        last: tuple[Any, ...] = self.env.last(observe) if self._has_reset else super().last(observe)
        return last

    def step(self, action: Any) -> None:
        """Make the selected agent's move."""
        if self._has_reset and self.env.agents:
            self._has_updated = True
            self.env.step(action)
        else:
            super().step(action)

    def __str__(self) -> str:
        return str(self.env)
