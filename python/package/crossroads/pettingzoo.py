"""One game as a PettingZoo environment, with the batch's observations and actions. It needs the extra `pettingzoo`."""

from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv
from pettingzoo.utils.wrappers import OrderEnforcingWrapper

from . import learning
from ._native import FIFTY_MOVES, STARTING_FEN, Board

Observation = dict[str, NDArray[Any]]

_COLORS = {"player_0": True, "player_1": False}
_AGENTS = {color: agent for agent, color in _COLORS.items()}
_RENDER_MODES = ["ansi", "human"]


def env(*, fen: str = STARTING_FEN, render_mode: str | None = None) -> AECEnv[str, Observation, int | None]:
    """The environment, in PettingZoo's wrapper that checks the order of calls."""
    return OrderEnforcingWrapper(CrossroadsEnv(fen=fen, render_mode=render_mode))


class CrossroadsEnv(AECEnv[str, Observation, int | None]):
    """A game between White, who is `player_0`, and Red. The winner gets a reward of 1, and the loser -1.

    `board` is the game so far. An illegal action raises `IllegalMoveError`.
    """

    metadata = {"name": "crossroads_v0", "render_modes": _RENDER_MODES, "is_parallelizable": False}  # noqa: RUF012

    def __init__(self, *, fen: str = STARTING_FEN, render_mode: str | None = None) -> None:
        if render_mode is not None and render_mode not in _RENDER_MODES:
            raise ValueError(f"render_mode must be None or one of {_RENDER_MODES}")
        self.board = Board(fen)
        if self.board.is_game_over():
            raise ValueError(f"{fen!r}: the game is already over")
        self.render_mode = render_mode
        self.possible_agents = list(_COLORS)
        self.observation_spaces = {agent: _observation_space() for agent in self.possible_agents}
        self.action_spaces = {agent: _action_space() for agent in self.possible_agents}

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Starts the game again. Nothing in it is random, so `seed` has no effect."""
        self.board = self.board.root()
        self.agents = list(self.possible_agents)
        self.agent_selection = _AGENTS[self.board.turn]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos = {agent: {} for agent in self.agents}

    def observe(self, agent: str) -> Observation:
        color = _COLORS[agent]
        mask = learning.action_mask(self.board) & (color == self.board.turn)
        return {"observation": learning.observation(self.board, color), "action_mask": mask.astype(np.int8)}

    def step(self, action: int | None) -> None:
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        if action is None:
            raise ValueError("the game goes on, so the action cannot be None")
        self.board.push(learning.action_to_move(self.board, action))
        self.agent_selection = _AGENTS[self.board.turn]

        outcome = self.board.outcome()
        if outcome is not None:
            self.terminations = dict.fromkeys(self.agents, True)
            if outcome.winner is not None:
                self.rewards[_AGENTS[outcome.winner]] = 1.0
                self.rewards[_AGENTS[not outcome.winner]] = -1.0
                self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        """Prints the board as text in the mode `human`, and otherwise returns that text."""
        if self.render_mode == "human":
            print(self.board, end="\n\n")
            return None
        return str(self.board)

    def close(self) -> None:
        """There is nothing to release, but PettingZoo asks for this method wherever there is a `render`."""


def _observation_space() -> spaces.Space[Any]:
    # No number is greater than the halfmove clock at which the game ends.
    planes = spaces.Box(0, FIFTY_MOVES, learning.OBSERVATION_SHAPE, np.uint8)
    mask = spaces.Box(0, 1, (learning.ACTIONS,), np.int8)
    return spaces.Dict({"observation": planes, "action_mask": mask})


def _action_space() -> spaces.Space[Any]:
    return spaces.Discrete(learning.ACTIONS)
